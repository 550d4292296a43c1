"""A table as named parts of plain JSON: the unit of storage, history and undo.

character:<id>:state      kind, sheet, injuries and prompts; null if there is no such character
character:<id>:<field>    one field of the profile
shared:<key>              one entry of `Table.shared`
scene, house_rules
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from rules.core.facts import Fact
from rules.core.model import Model
from rules.core.ruleset import Ruleset
from rules.core.table import Character, H, Injury, Profile, Prompt, S, Table

Parts = Mapping[str, Any]
STATE = "state"
SHARED = "shared:"
SCENE = "scene"
HOUSE_RULES = "house_rules"

STATE_LISTS: Mapping[str, type[Model]] = {
    "afflictions": Injury,
    "wounds": Injury,
    "prompts": Prompt,
}
"""The lists in a character's state. Each is the field of `Character` that has its name."""
STATE_KEYS = ("version", "kind", "sheet", *STATE_LISTS)
CHARACTER_FIELDS = (STATE, *Profile.model_fields)
"""What each of a character's parts is called."""


class Change(NamedTuple):
    before: Any
    after: Any


def character_part(character: str, field: str = STATE) -> str:
    return f"character:{character}:{field}"


def split(part: str) -> tuple[str | None, str]:
    """The character that a part belongs to, if any, and the rest of its name."""
    kind, _, rest = part.partition(":")
    if kind != "character":
        return None, part
    character, _, field = rest.partition(":")
    return character, field


def strings_in(value: Any) -> Iterator[str]:
    """Every string in a part's value. A part refers to a character if the id is among them."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from strings_in([*value, *value.values()])
    elif isinstance(value, list):
        for each in value:
            yield from strings_in(each)


def changes(game: Ruleset[S, H], before: Table[S, H], after: Table[S, H]) -> dict[str, Change]:
    changed = {}
    for character in after.characters.values():
        old = before.characters.get(character.id)
        if old is not character:
            was = character_parts(game, old) if old else {}
            for part, value in character_parts(game, character).items():
                if part not in was or was[part] != value:
                    changed[part] = Change(was.get(part), value)
    for key in {**before.shared, **after.shared}:
        pair = before.shared.get(key), after.shared.get(key)
        if pair[0] != pair[1]:
            changed[SHARED + key] = Change(*(each and versioned(game, each) for each in pair))
    if before.house_rules != after.house_rules:
        changed[HOUSE_RULES] = Change(*(versioned(game, t.house_rules) for t in (before, after)))
    if before.scene != after.scene:
        changed[SCENE] = Change(before.scene, after.scene)
    return changed


def table_parts(game: Ruleset[S, H], table: Table[S, H]) -> dict[str, Any]:
    parts = {SCENE: table.scene, HOUSE_RULES: versioned(game, table.house_rules)}
    parts |= {SHARED + key: versioned(game, each) for key, each in table.shared.items()}
    for character in table.characters.values():
        parts |= character_parts(game, character)
    return parts


def character_parts(game: Ruleset[S, H], character: Character[S]) -> dict[str, Any]:
    state = {
        "version": game.version,
        "kind": character.kind,
        "sheet": character.sheet.dump(),
        **{key: [each.dump() for each in getattr(character, key)] for key in STATE_LISTS},
    }
    fields = {STATE: state, **character.profile.dump()}
    return {character_part(character.id, field): value for field, value in fields.items()}


def versioned(game: Ruleset[S, H], model: Model) -> dict[str, Any]:
    return {"version": game.version, "value": model.dump()}


def read_table(game: Ruleset[S, H], parts: Parts, **context: Any) -> Table[S, H]:
    """The table that `parts` describe, its characters in their order and its effects by key."""
    characters, shared = {}, {}
    for part, value in parts.items():
        character, field = split(part)
        if value is None:
            continue
        if character and field == STATE:
            characters[character] = read_character(game, character, parts)
        elif part.startswith(SHARED):
            key = part.removeprefix(SHARED)
            model = game.shared_kinds[key.partition(":")[0]]
            shared[key] = model.load(_upgraded(game, part, value)["value"])
    house_rules = game.house_rules.load(_upgraded(game, HOUSE_RULES, parts[HOUSE_RULES])["value"])
    return Table(house_rules, characters, dict(sorted(shared.items())), parts[SCENE], **context)


def read_character(game: Ruleset[S, H], character: str, parts: Parts) -> Character[S]:
    state = _upgraded(game, character_part(character), parts[character_part(character)])
    names = {field: character_part(character, field) for field in Profile.model_fields}
    lists: dict[str, Any] = {
        key: tuple(map(model.load, state[key])) for key, model in STATE_LISTS.items()
    }
    return Character(
        id=character,
        kind=state["kind"],
        profile=Profile.load(
            {field: parts[part] for field, part in names.items() if part in parts}
        ),
        sheet=game.sheet.load(state["sheet"]),
        **lists,
    )


def read_facts(game: Ruleset[S, H], facts: Iterable[dict[str, Any]], version: int) -> list[Fact]:
    for upgrade in game.upgrades[version - 1 :]:
        facts = map(upgrade.fact, facts)
    return [Fact.load(fact) for fact in facts]


def _upgraded(game: Ruleset[S, H], part: str, value: dict[str, Any]) -> dict[str, Any]:
    for upgrade in game.upgrades[value["version"] - 1 :]:
        value = upgrade.part(part, value)
    return value
