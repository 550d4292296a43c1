"""Taking a critical wound in place of a small lethal hit."""

from rules.core.question import Answer, Asking, Option
from rules.core.sight import Sight
from rules.twe import facts
from rules.twe.falls import is_heroic, lower
from rules.twe.injuries import RollsForInjury, injury_odds, roll_by_choice, table_for
from rules.twe.moving import move_die, tell_die, wait_for
from rules.twe.sheet import Character, Figure, Hit, Table
from rules.twe.track import Die


def may_sacrifice(who: Figure, hit: Hit) -> bool:
    able = is_heroic(who) and not who.sheet.knocked_out and not who.wounds
    return able and hit.type == "lethal" and hit.amount <= who.sheet.resolve


def offer_sacrifice(who: Figure, hit: Hit, before: Die) -> None:
    """The hit has landed and play goes on. Taking the offer puts the die back."""
    who.tell(facts.MAY_SACRIFICE)
    who.ask(Sacrifice(hit=hit, put_back=before), waits=False)


def credit_offer(who: Figure, event: int, attacker: str | None) -> None:
    """Taking the offer gives the damage back to its dealer, whom a correction has changed."""
    for prompt in who.prompts:
        if prompt.question == Sacrifice.key and prompt.opened_by == event:
            offer = Sacrifice.load(prompt.work)
            mended = prompt.but(work=offer.but(hit=offer.hit.but(attacker=attacker)).dump())
            who.replace(prompts=tuple(mended if each is prompt else each for each in who.prompts))


def hold_for_sacrifice(who: Figure, hit: Hit) -> None:
    """The hit would make them fall, so nothing lands until they answer."""
    who.tell(facts.MUST_CHOOSE_SACRIFICE)
    wait_for(who, Sacrifice(hit=hit), who.id)


class Sacrifice(RollsForInjury):
    key = "sacrifice"
    doing = "choosing whether to sacrifice"
    lapses_quietly = True
    by_choice = True

    hit: Hit
    put_back: Die | None = None
    """Where the die stood, if the hit has already landed."""

    def options(self) -> tuple[str, ...]:
        return ("sacrifice", "take_damage")

    def asking(self, table: Table, character: Character, sight: Sight) -> Asking:
        name, amount = sight.name(character.id), self.hit.amount
        notes = [f"Sacrifice: {self.odds(table)}"]
        if self.put_back:
            text = f"{name} took {amount} lethal. Trade it for a critical wound?"
            decline = Option("Keep the damage")
        else:
            text = f"{amount} lethal would make {name} fall."
            decline = Option("Take the damage", f"Fall, roll a wound and riven. {self.risk(table)}")
            notes.append(f"Falling: {injury_odds(table_for(table, self.harm), by_choice=False)}")
        sacrifice = Option("Sacrifice", "Roll a critical wound instead.", rolls=True)
        return Asking(text, {"sacrifice": sacrifice, "take_damage": decline}, tuple(notes))

    def answer(self, who: Figure, answer: Answer) -> None:
        if answer.option == "take_damage":
            who.tell(facts.TAKES_IT)
            if not self.put_back:
                lower(who, self.hit)
            return
        who.tell(facts.SACRIFICES)
        if self.put_back:
            move_die(who, "stamina", self.put_back.clamped(who.sheet.resolve))
            who.tally_damage(-self.hit.amount, self.hit.attacker)
            tell_die(who, facts.PUT_BACK, "stamina")
        roll_by_choice(who, self.harm, in_place_of=who.play.answers)
