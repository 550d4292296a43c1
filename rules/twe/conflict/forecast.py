"""The odds that a preview adds before a roll."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.command import Command
from rules.core.facts import Fact
from rules.core.play import Outcome
from rules.core.refusals import NotAllowed
from rules.core.sender import Sender
from rules.core.wording import Who
from rules.twe.conflict import facts
from rules.twe.conflict.attempt import Attempt
from rules.twe.conflict.reckoning import chance_of_success, listed, reckon
from rules.twe.conflict.request import AskRoll
from rules.twe.conflict.roll import Roll
from rules.twe.sheet import Character, HouseRules, Sheet, Table


def with_odds(
    preview: Outcome[Sheet, HouseRules], table: Table, command: Command, sender: Sender
) -> Outcome[Sheet, HouseRules]:
    # Previewing each Light die in turn would tell a player which of them beats a secret number.
    if not sender.is_gm and any(fact.key == facts.SECRET_RESULT.key for fact in preview.facts):
        raise NotAllowed("Only the GM can preview this, as it depends on a secret.")
    return replace(preview, facts=(*preview.facts, *_odds_before(table, command)))


def _odds_before(table: Table, command: Command) -> Iterator[Fact]:
    if isinstance(command, Roll):
        roller = table.characters[command.character]
        attempt = command.attempt_by(roller)
        if not command.result:
            yield from _odds(table, roller, attempt)
            if attempt.failure_kills(table, roller):
                yield facts.FAILURE_KILLS(who=roller)
    elif isinstance(command, AskRoll):
        for target in command.targets:
            for attempt in command.attempt().choices().values():
                yield from _odds(table, table.characters[target], attempt)


def _odds(table: Table, roller: Character, attempt: Attempt) -> Iterator[Fact]:
    reckoning = reckon(table, roller, attempt)
    chance = chance_of_success(reckoning)
    yield facts.ODDS(
        who=roller,
        opponent=attempt.opponent and Who(attempt.opponent),
        parts=listed(reckoning.bonuses),
        number=reckoning.number_in_words,
        chance=str(chance),
    )
    if not chance.ways:
        yield facts.HOPELESS(who=roller)
