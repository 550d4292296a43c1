"""The measures of many tables at once."""

import asyncio
import time
from contextlib import AsyncExitStack
from math import ceil

import psutil

from tests.bench.measures import Row, against, delivery, in_seconds, ms, p99, timed
from tests.bench.tables import a_few_at_a_time, opened

SECONDS_A_COMMAND = 5
STALE_SECONDS = 2
BUSY_TABLES, COMMANDS_A_SECOND = 200, 50
FIRST_TRIAL, STEP = 200, 50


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
    await a_few_at_a_time((table.deliver(table.next_command()) for table in tables), 2)


async def load(run):
    """Each side in turn has its tables played, and is then restarted under them."""
    if run.alone is None:
        await delivery(run)
    figures = [await _busy(run, side) for side in run.sides]
    (delivered, before), pauses, returns, firsts = zip(*figures, strict=True)
    busy = len(run.now.tables[: BUSY_TABLES + 1]) - 1
    now, then = (f"{each * 1000:.0f} ms" for each in firsts)
    run.notes.append(f"A table's first hit after the restart: {now}, against {then}.")
    run.notes.append(f"Under that load, {run.then.code.name} delivers 99% within {ms(before)}.")
    measure = f"Delivery, 99th percentile, {COMMANDS_A_SECOND} commands a second over {busy} tables"
    return [
        timed(measure, delivered, "one table alone", run.alone, 4),
        against(run, f"The longest pause of a worker with {busy} busy tables", pauses, 0.25),
        against(run, f"{busy} tables reconnecting after a restart", returns, 0.33, in_seconds),
    ]


async def _busy(run, side):
    async with opened(side.url, side.tables[: BUSY_TABLES + 1]) as (idle, *tables):
        pauses = []
        async with idle.probing(pauses):
            await warm_up(tables)
            played = await play(tables, COMMANDS_A_SECOND, 9 * run.options.samples)
        await asyncio.to_thread(lambda: (side.stop(), side.start()))
        start = time.perf_counter()
        await asyncio.gather(*(table.open() for table in tables))
        returned = time.perf_counter() - start
        await idle.open()
        await idle.until_quiet()
        first = await tables[0].deliver(tables[0].next_command())
    return p99([max(pages) for pages in played]), max(pauses), returned, first


async def capacity(run):
    """The sides take turns at each size. Their tables stay open, and more are added."""
    held, standing = dict.fromkeys(run.sides, 0), {side: [] for side in run.sides}
    most = len(run.now.tables)
    async with AsyncExitStack() as stack:
        for count in sorted({*range(min(FIRST_TRIAL, most), most, STEP), most}):
            for side, tables in list(standing.items()):
                more = await stack.enter_async_context(
                    opened(side.url, side.tables[len(tables) : count])
                )
                await warm_up(more)
                tables += more
                if await _holds(run, side, tables):
                    held[side] = count
                else:
                    del standing[side]
    now, then = held.values()
    return [against(run, "Most tables held", (now, max(then, 1)), 1.5, str, at_least=True)]


async def _holds(run, side, tables):
    per_second = len(tables) / SECONDS_A_COMMAND
    commands = ceil(per_second * run.options.samples / 50)
    stale = p99([each for pages in await play(tables, per_second, commands) for each in pages])
    run.progress(f"{side.code.name}, {len(tables)} tables: 99% of pages within {stale:.2f} s")
    return stale < STALE_SECONDS


async def memory(run):
    side = run.now

    def usage():
        server = psutil.Process(side.process.pid)
        processes = [server, *server.children(recursive=True)]
        threads = sum(each.num_threads() for each in processes)
        size = sum(each.memory_info().rss for each in processes)
        return size, threads, side.connections(processes)

    async with opened(side.url, side.tables[:8]) as tables:
        await warm_up(tables)
    before = usage()
    async with opened(side.url, side.tables) as tables:
        await asyncio.sleep(5)
        after = usage()
    sockets = 6 * len(tables)
    grown = (
        f"{(after[0] - before[0]) / 2**20:.0f} MB more, {after[1]} threads, {after[2]} connections"
    )
    none = f"none, {before[1]} threads, {before[2]} connections"
    each = (after[0] - before[0]) / sockets / 1000
    return [Row(f"Memory with {sockets:,} idle sockets", grown, none, each, 45, " KB")]
