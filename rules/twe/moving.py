"""The one place where a die moves or a prompt starts waiting, since both end an offer."""

from rules.core.facts import Phrase
from rules.core.question import Question
from rules.twe.sheet import Figure
from rules.twe.track import Die, TrackName, tier_of


def move_die(who: Figure, track: TrackName, die: Die) -> None:
    if track == "stamina" and die != who.sheet.stamina:
        lapse_offer(who)
    who.set(**{str(track): die})


def tell_die(who: Figure, phrase: Phrase, track: TrackName, **more: object) -> None:
    die = who.sheet.die(track)
    who.tell(phrase, track=track, tier=tier_of(track, die), value=die.value, **more)


def wait_for(who: Figure, question: Question, answerer: str | None) -> None:
    lapse_offer(who)
    who.ask_of(answerer, question)


def lapse_offer(who: Figure) -> None:
    who.close(*(each for each in who.prompts if each.question == "sacrifice" and not each.waits))
