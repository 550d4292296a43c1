"""What a table several times the usual size costs, against the usual one."""

from statistics import median

from tests.bench.measures import Row, timed
from tests.bench.tables import opened

SAMPLES = 9


async def growth(run):
    """The two tables take turns, so noise falls on both alike."""
    large_table = run.now.special[1]
    async with opened(run.now.url, [run.now.tables[0], large_table]) as tables:
        samples = [[await _sample(table, place) for table in tables] for place in range(SAMPLES)]
    usual, large = (
        {name: median(each[name] for each in taken) for name in taken[0]}
        for taken in zip(*samples, strict=True)
    )
    characters = len(large_table["heroes"] + large_table["foes"])
    run.notes.append(f"The large table: {characters} characters, {len(tables[1].pages)} seats.")

    def size(name, target):
        against = f"the usual table, {usual[name]:,}"
        return Row(
            f"Bytes of {name}", f"{large[name]:,}", against, large[name] / usual[name], target
        )

    def time(measure, name):
        return timed(measure, large[name], "the usual table", usual[name], linear)

    linear = round(1.2 * run.options.times)
    return [
        size("the GM's page", linear),
        size("a player's page", linear),
        time("Loading the GM's page", "load"),
        size("a foe's rename, to one player", 2),
        time("That rename until every seat has it", "rename"),
        time("A hit until every seat has it", "hit"),
    ]


async def _sample(table, place):
    player = table.pages[1]
    load, gm_page = await table.gm.load()
    _, player_page = await player.load()
    hit = await table.deliver(table.next_command())
    foe = table.seeded["foes"][3]
    rename = await table.deliver(
        {"action": "edit_character", "character": foe, "name": f"F{place}"}
    )
    return {
        "the GM's page": gm_page,
        "a player's page": player_page,
        "a foe's rename, to one player": player.arrivals[-1][2],
        "load": load,
        "hit": hit,
        "rename": rename,
    }
