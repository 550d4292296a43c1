"""The measures taken over HTTP and sockets. Each gives rows for the report."""

import asyncio
import time
from math import ceil
from statistics import median
from typing import NamedTuple

import psutil

from tests.bench.tables import Page, opened

SECONDS_A_COMMAND = 5
STALE_SECONDS = 2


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


def timed(measure, seconds, against, other, target):
    return Row(measure, ms(seconds), f"{against}, {ms(other)}", seconds / other, target)


async def delivery(run):
    """A new table, the long campaign and the page loads take turns, so noise falls on all alike."""
    async with opened(run.server.url, [run.tables[0], run.long_campaign]) as (new, long):
        hits, loads, pushes = {new: [], long: []}, [], []
        while len(hits[long]) < run.samples:
            for table, seconds in hits.items():
                command = table.next_command()
                taken = await table.deliver(command)
                if command["action"] == "damage":
                    seconds.append(taken)
                    if table is new:
                        pushes.append([page.arrivals[-1][2] for page in new.pages])
            if len(hits[long]) % 5 == 0:
                loads.append((await new.gm.load())[0])
        player_loads = [(await new.pages[1].load())[0] for _ in range(20)]
        sizes = [(await page.load())[1] for page in new.pages]

    run.alone, middle = p99(hits[new]), median(hits[new])
    run.notes.append(
        f"Pages: the GM's {ms(median(loads))} and {sizes[0]:,} bytes, "
        f"a player's {ms(median(player_loads))} and {sizes[1]:,} bytes."
    )
    # A player is sent most when their own character is hit, so take each seat's largest push.
    largest = [max(seat) for seat in zip(*pushes[15:] or pushes, strict=True)]
    pushed, size = max(zip(largest, sizes, strict=True), key=lambda pair: pair[0] / pair[1])
    target = 1.0 if run.database == "sqlite" else 1.5
    history = f"The same, with {run.events:,} events and {run.benched} benched"
    return [
        timed(
            "Hit until six seats have it, median", middle, "the GM's page", median(loads), target
        ),
        timed("The same, 99th percentile", run.alone, "its median", middle, 2.5),
        timed(history, median(hits[long]), "a new campaign", middle, 1.2),
        Row(
            "Bytes pushed for a hit, worst seat",
            f"{pushed:,}",
            f"its page, {size:,}",
            pushed / size,
            0.15,
        ),
    ]


async def play(tables, per_second, count):
    """Sends `count` commands at a steady pace, to each table in turn, without waiting for any.

    Returns, for each command, the seconds until each of its table's pages had it.
    """
    start, sending = time.perf_counter(), []
    for number in range(count):
        await asyncio.sleep(start + number / per_second - time.perf_counter())
        table = tables[number % len(tables)]
        sending.append((table, asyncio.create_task(table.send(table.next_command()))))
    sent = [(table, *await task) for table, task in sending]
    for table in tables:
        await table.settle()
    return [[page.shown_at(event) - at for page in table.pages] for table, at, event in sent]


async def warm_up(tables):
    for table in tables:
        await table.send(table.next_command())
        if len(tables) > 50:
            await table.settle()
    for table in tables:
        await table.settle()


async def load(run):
    if run.alone is None:
        await delivery(run)
    async with opened(run.server.url, run.tables[:200]) as tables:
        await warm_up(tables)
        seconds = p99([max(pages) for pages in await play(tables, 50, run.samples)])
    measure = f"Delivery, 99th percentile, 50 commands a second over {len(tables)} tables"
    return [timed(measure, seconds, "one table alone", run.alone, 4)]


async def capacity(run):
    polled, live = await _most_tables(run, Page.poll, 16), await _most_tables(run, Page.listen, 300)
    figures = (str(live), f"polling, {polled}", live / max(polled, 1))
    return [Row("Most tables held", *figures, 10, at_least=True)]


async def _most_tables(run, how, guess):
    """Steps by a factor of 1.5 until the verdict turns, then halves the gap twice."""
    held, failed, count = 0, None, min(guess, len(run.tables))
    while not (held and failed) and count not in (0, held):
        if await _holds(run, how, count):
            held, count = count, min(ceil(count * 1.5), len(run.tables))
        else:
            failed, count = count, int(count / 1.5)
    for _ in range(2):
        if held and failed and failed - held > 1:
            count = (held + failed) // 2
            held, failed = (count, failed) if await _holds(run, how, count) else (held, count)
    return held


async def _holds(run, how, count):
    per_second = count / SECONDS_A_COMMAND
    commands = ceil(max(run.samples / 6, per_second * run.samples / 50))
    async with opened(run.server.url, run.tables[:count], how) as tables:
        await warm_up(tables)
        stale = p99([each for pages in await play(tables, per_second, commands) for each in pages])
    run.progress(f"{count} tables by {how.__name__}: 99% of pages within {stale:.2f} s")
    return stale < STALE_SECONDS


async def memory(run):
    def usage():
        server = psutil.Process(run.server.process.pid)
        processes = [server, *server.children(recursive=True)]
        threads = sum(each.num_threads() for each in processes)
        return (
            sum(each.memory_info().rss for each in processes),
            threads,
            run.connections(processes),
        )

    async with opened(run.server.url, run.tables[:8]) as tables:
        await warm_up(tables)
    before = usage()
    async with opened(run.server.url, run.tables) as tables:
        await asyncio.sleep(5)
        after = usage()
    sockets = 6 * len(tables)
    grown = (
        f"{(after[0] - before[0]) / 2**20:.0f} MB more, {after[1]} threads, {after[2]} connections"
    )
    against = f"none, {before[1]} threads, {before[2]} connections"
    each = (after[0] - before[0]) / sockets / 1000
    return [Row(f"Memory with {sockets:,} idle sockets", grown, against, each, 45, " KB")]
