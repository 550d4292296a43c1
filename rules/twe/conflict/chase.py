"""A chase, from the quarry's next action to cornering or escape."""

from rules.core.question import Answer, Asking, Option, Question
from rules.core.sight import Sight
from rules.core.wording import Who
from rules.twe.conflict import facts
from rules.twe.effects import Effect, EffectKind, begin, end, entangled_with, forget, standing
from rules.twe.sheet import Character, Figure, Play, Table
from rules.twe.track import TrackName


def try_to_escape(quarry: Figure, chaser: Figure, *, success: bool) -> None:
    """Move any chase on, after the quarry's action against the chaser."""
    play = quarry.play
    for chase in standing(play.table, "chase", by=chaser.id, on=quarry.id):
        track: TrackName = "stamina" if chase.form == "physical" else "poise"
        if success:
            _slip_away(quarry, chase)
        elif quarry.sheet.rivening or chaser.sheet.rivening:
            quarry.ask_of(None, Cornered(chaser=chaser.id), waits=False)
        elif quarry.sheet.points(track) < chaser.sheet.points(track):
            _becomes(play, chase, "cornered")
        else:
            quarry.tell(facts.TRIES_AGAIN, chaser=chaser)


def _slip_away(quarry: Figure, chase: Effect) -> None:
    reason = _why_held_back(quarry.play.table, quarry.id)
    if reason is None:
        _becomes(quarry.play, chase, "slipped")
        return
    quarry.tell(facts.CANNOT_SLIP, reason=reason)
    # The entangled may yet break off and run. The cornered have nowhere left to be chased to.
    if reason == "cornered":
        end(quarry.play, [chase])


def _why_held_back(table: Table, quarry: str) -> str | None:
    if standing(table, "cornered", on=quarry):
        return "cornered"
    return "entangled" if entangled_with(table, quarry) else None


def give_up_pursuit(chaser: Figure, quarry: str) -> None:
    """The chaser's action was no Chase of this quarry, who escapes if they had slipped away."""
    play = chaser.play
    for lead in standing(play.table, "slipped", by=chaser.id, on=quarry):
        if _why_held_back(play.table, quarry):
            end(play, [lead])
        else:
            _becomes(play, lead, "escaped")


def _becomes(play: Play, stage: Effect, kind: EffectKind) -> None:
    forget(play, [stage])
    begin(play, stage.but(kind=kind))


class Cornered(Question):
    """A rivening character has no dice to compare, so the GM decides."""

    key = "cornered"
    doing = "ruling on the chase"

    chaser: str

    def options(self) -> tuple[str, ...]:
        return ("cornered", "try_again")

    def asking(self, table: Table, character: Character, sight: Sight) -> Asking:
        return Asking(
            f"{sight.name(character.id)} fails to escape {sight.name(self.chaser)}.",
            {
                "cornered": Option("Cornered", "No maneuvering away this scene."),
                "try_again": Option("Try again", "The chase goes on."),
            },
        )

    def answer(self, who: Figure, answer: Answer) -> None:
        chases = standing(who.play.table, "chase", by=self.chaser, on=who.id)
        if answer.option == "cornered" and chases:
            _becomes(who.play, chases[0], "cornered")
        else:
            who.tell(facts.TRIES_AGAIN, chaser=Who(self.chaser))
