"""Which boons count right now, and how they are lost."""

from rules.twe import facts
from rules.twe.effects import entangled_with
from rules.twe.sheet import Character, Figure, Table
from rules.twe.traits import Boon, Form, Loss, Use


def cannot_hold(character: Character, boon: Boon) -> bool:
    in_hand = (boon.form, boon.carried) == ("physical", "held")
    return in_hand and any(each.key == "crippled" for each in character.wounds)


def usable(table: Table, character: Character, use: Use) -> list[Boon]:
    if entangled_with(table, character.id):
        return []
    return [
        boon
        for boon in character.sheet.boons
        if boon.use == use and boon.state == "readied" and not cannot_hold(character, boon)
    ]


def weapon(table: Table, character: Character, form: Form) -> Boon | None:
    return next((each for each in usable(table, character, "offensive") if each.form == form), None)


def takeable(character: Character, form: Form) -> list[Boon]:
    """What a Disarm can take. A worn physical boon is attached."""
    return [
        boon
        for boon in character.sheet.boons
        if boon.form == form and not boon.lost and (form, boon.carried) != ("physical", "worn")
    ]


def put(who: Figure, boon: Boon) -> None:
    """Store a changed boon. One offensive boon of each form is readied at a time."""
    armed = boon.use == "offensive" and boon.readied

    def after(each: Boon) -> Boon:
        if each.id == boon.id:
            return boon
        displaced = armed and (each.use, each.form) == (boon.use, boon.form)
        return each.but(readied=False) if displaced else each

    who.set(boons=tuple(map(after, who.sheet.boons)))


def lose(who: Figure, boon: Boon, loss: Loss) -> None:
    put(who, boon.but(lost=loss))
    who.tell(facts.BOON_LOST[loss], boon=boon.name)


def drop_what_cannot_be_held(who: Figure) -> None:
    for boon in who.sheet.boons:
        if boon.state == "readied" and cannot_hold(who.character, boon):
            lose(who, boon, "dropped")


def return_denied(who: Figure) -> None:
    for boon in who.sheet.boons:
        if boon.lost == "denied":
            put(who, boon.but(lost=None))
            who.tell(facts.BOON_RETURNS, boon=boon.name)
