"""Ending the scene ends the fight, so the GM is shown what will lapse and what wounds are left."""

from rules.core import scenes
from rules.wilder_world.fight import FIGHT, has_fought, is_fighting
from rules.wilder_world.offers import lapse_offers
from rules.wilder_world.sheet import Play
from rules.wilder_world.treatment import renew_allowances
from rules.wilder_world.wounds import end_fight


def end_scene(play: Play) -> None:
    was_fighting = is_fighting(play.table)
    play.shared.pop(FIGHT, None)
    for who in play.everyone:
        after_fight = was_fighting or has_fought(who.character)
        lapse_offers(who)
        renew_allowances(who, after_fight=after_fight)
        end_fight(who, after_fight=after_fight)


class EndSceneAndFight(scenes.EndScene):
    """End the scene and its fight. An attack, treatment or fate that is still open is lost."""

    previews = True
    drops_choices = False  # Its preview has said so.


class LongBreakAfterFight(scenes.LongBreak):
    """End the scene and let the living recover, the benched too. Whatever is open is lost."""

    previews = True
    drops_choices = False  # Its preview has said so.
