"""The report's rows, and the measures of one table."""

from collections import defaultdict
from itertools import count
from math import ceil
from statistics import median
from typing import NamedTuple

from tests.bench.tables import opened


class Row(NamedTuple):
    measure: str
    figure: str
    against: str
    result: float
    target: float
    unit: str = "x"
    at_least: bool = False

    def __str__(self):
        met = self.result >= self.target if self.at_least else self.result <= self.target
        bound = "at least" if self.at_least else "at most"
        cells = (*self[:3], f"{self.result:.2f}{self.unit}", f"{bound} {self.target}{self.unit}")
        return f"| {' | '.join(cells)} | {'yes' if met else 'NO'} |"


def p99(samples):
    return sorted(samples)[ceil(len(samples) * 0.99) - 1]


def ms(seconds):
    return f"{seconds * 1000:.1f} ms"


def in_seconds(seconds):
    return f"{seconds:.2f} s"


def timed(measure, seconds, against, other, target):
    return Row(measure, ms(seconds), f"{against}, {ms(other)}", seconds / other, target)


def against(run, measure, figures, target, unit=ms, at_least=False):
    """`figures` has the present code's and then the baseline's."""
    now, then = figures
    other = f"{run.then.code.name}, {unit(then)}"
    return Row(measure, unit(now), other, now / then, target, at_least=at_least)


async def delivery(run):
    """Each side's new table and the long campaign take turns, so noise falls on all alike."""
    async with (
        opened(run.now.url, [run.now.tables[0], run.now.special[0]]) as (new, long),
        opened(run.then.url, run.then.tables[:1]) as (old,),
    ):
        hits, loads, pushes = {new: [], old: [], long: []}, defaultdict(list), []
        for turn in count():
            for table, seconds in hits.items():
                command = table.next_command()
                taken = await table.deliver(command)
                if command["action"] == "damage":
                    seconds.append(taken)
                    if table is new:
                        pushes.append([page.arrivals[-1][2] for page in new.pages])
                # The GM's page after one hit, and a player's after another.
                if table is not long and (seat := turn % 7) < 2:
                    loads[table, seat].append(await table.pages[seat].load())
            if len(hits[long]) >= max(2, run.options.samples):
                break
        sizes = [(await page.load())[1] for page in new.pages]

    def of_pages(seat, figure):
        return [median(load[figure] for load in loads[each, seat]) for each in (new, old)]

    run.alone, middle = p99(hits[new]), median(hits[new])
    # A player is sent most when their own character is hit, so take each seat's largest push.
    largest = [max(seat) for seat in zip(*pushes[15:] or pushes, strict=True)]
    pushed, size = max(zip(largest, sizes, strict=True), key=lambda pair: pair[0] / pair[1])
    history = f"A hit with {run.options.events:,} events and {run.options.benched} benched"
    return [
        against(run, "The GM's page, just after a hit", of_pages(0, 0), 0.4),
        against(run, "A player's page, just after a hit", of_pages(1, 0), 0.4),
        against(run, "Bytes of the GM's page", of_pages(0, 1), 0.75, "{:,.0f}".format),
        against(run, "Bytes of a player's page", of_pages(1, 1), 0.75, "{:,.0f}".format),
        against(run, "Hit until six seats have it, median", (middle, median(hits[old])), 1.0),
        against(run, "The same, 99th percentile", (run.alone, p99(hits[old])), 1.0),
        timed(history, median(hits[long]), "a new campaign", middle, 1.2),
        Row(
            "Bytes pushed for a hit, worst seat",
            f"{pushed:,}",
            f"its page, {size:,}",
            pushed / size,
            0.15,
        ),
    ]
