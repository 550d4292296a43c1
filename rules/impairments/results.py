"""Checks and Tests are rolled at the table, and whoever may enter dice reports the result."""

from dataclasses import replace

from rules.core.question import Option, Question
from rules.core.sight import Sight
from rules.impairments.sheet import Figure, Play, Table


class RollResult(Question):
    """Asks whether a Check or a Test passed."""

    def options(self) -> tuple[str, ...]:
        return ("pass", "fail")


def ask_for_roll(who: Figure, question: RollResult, *, waits: bool) -> None:
    who.ask_of(_reporter(who), question, waits=waits)


def _reporter(who: Figure) -> str | None:
    return None if who.play.house_rules.player_dice == "server" else who.id


def outcomes(table: Table, sight: Sight, passed: Option, failed: Option) -> dict[str, Option]:
    # A stored prompt may be a player's even though the house rule refuses their answer.
    is_barred = table.house_rules.player_dice == "server" and not sight.is_gm
    barred = "The GM enters results at this table." if is_barred else ""
    return {"pass": replace(passed, barred=barred), "fail": replace(failed, barred=barred)}


def reassign_rolls(play: Play) -> None:
    """Hand each open Check and Test to whoever may now enter its result."""
    if play.house_rules.player_dice == play.before.house_rules.player_dice:
        return
    for who in play.everyone:
        prompts = (
            prompt.but(answerer=_reporter(who))
            if isinstance(play.game.question(prompt), RollResult)
            else prompt
            for prompt in who.prompts
        )
        who.replace(prompts=tuple(prompts))
