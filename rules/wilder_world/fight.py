"""Whether a fight is under way. It begins with the first blow, and ends with the scene."""

from rules.core.model import Model
from rules.wilder_world.sheet import Character, Figure, Table

FIGHT = "fight"


class Fight(Model):
    """Stands for the attacks of this scene, since one that misses leaves nothing on a sheet."""


def note_attack(attacker: Figure, target: Figure) -> None:
    if _is_seen(attacker.character) or _is_seen(target.character):
        attacker.play.shared[FIGHT] = Fight()


def is_fighting(table: Table) -> bool:
    """What the hidden do among themselves counts for nothing, or it would give them away."""
    return FIGHT in table.shared or any(
        _is_seen(each) and has_fought(each) for each in table.in_play
    )


def has_fought(character: Character) -> bool:
    sheet = character.sheet
    return bool(sheet.physical or sheet.mental) and not sheet.dead


def _is_seen(character: Character) -> bool:
    return character.profile.visibility != "hidden"
