"""The one place where a die moves or a prompt starts waiting, since both end an offer."""

from rules.core.facts import Phrase
from rules.core.question import Question
from rules.twe.sheet import Figure
from rules.twe.track import Die, TrackName


def move_die(who: Figure, track: TrackName, die: Die) -> None:
    if track == "stamina" and die != who.sheet.stamina:
        lapse_offer(who)
    if track == "stamina" and who.sheet.is_mob:
        who.set(members=die.tiers_left)
    clamped = tuple(each for each in who.sheet.clamped if each != track)
    who.set(**{str(track): die}, clamped=clamped)


def tell_die(who: Figure, phrase: Phrase, track: TrackName, **more: object) -> None:
    who.tell(phrase, track=track, place=who.sheet.place(track), **more)


def wait_for(who: Figure, question: Question, answerer: str | None) -> None:
    lapse_offer(who)
    who.ask_of(answerer, question)


def lapse_offer(who: Figure) -> None:
    who.close(*(each for each in who.prompts if each.question == "sacrifice" and not each.waits))
