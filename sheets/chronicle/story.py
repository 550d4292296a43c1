"""Drafts a game session's story, scene by scene, from what every player may know.

It is Markdown of the kinds that Discord shows: bold lines and lists.
"""

from collections import defaultdict
from collections.abc import Iterator

from rules.core.wording import isolated, listed
from sheets.markup import escaped
from sheets.models import Campaign, GameSession, Scene
from sheets.seeing import SeatSight
from sheets.seeing.encounters import counted
from sheets.seeing.journal import shown_pages
from sheets.seeing.story import APPEARED, Turn, turns_of


def draft_story(campaign: Campaign, session: GameSession) -> str:
    """Empty if nothing happened that a story would tell."""
    turns, pages = defaultdict(list), defaultdict(list)
    for turn in turns_of(SeatSight.public(campaign), session):
        turns[turn.scene].append(turn)
    shown = shown_pages(campaign).filter(session=session.number)
    for number, title in shown.values_list("scene", "title"):
        pages[number].append(f"“{escaped(isolated(title))}”")
    written = _written(campaign, session)
    passages = []
    for number in sorted({*turns, *pages, *written}):
        scene = written.get(number) or Scene(number=number)
        lines = [*_lines(turns[number])]
        lines += [f"The party was shown {listed(pages[number])}."] if pages[number] else []
        recap = scene.recap.strip() and f"\n{scene.recap.strip()}\n"
        text = [f"**{escaped(str(scene))}**", recap, *(f"- {line}" for line in lines)]
        passages.append("\n".join(filter(None, text)).strip())
    return "\n\n".join(passages)


def recap_of(campaign: Campaign, session: GameSession) -> str:
    """The GM's words or, until there are any, the draft."""
    return session.recap or draft_story(campaign, session)


def as_a_post(session: GameSession, recap: str) -> str:
    return f"## {escaped(str(session))}\n{recap or 'The session has ended.'}"


def _written(campaign: Campaign, session: GameSession) -> dict[int, Scene]:
    """The scenes that were played in it, and that the GM has named or recapped."""
    played = campaign.events.filter(session.events).values("scene")
    scenes = Scene.objects.filter(campaign=campaign, number__in=played)
    return {each.number: each for each in scenes if each.name or each.recap}


def _lines(turns: list[Turn]) -> Iterator[str]:
    """One for those who appeared, and then one for all to whom the same things happened."""
    names = {turn.character: turn.name for turn in turns}
    deeds: dict[str, list[str]] = defaultdict(list)
    for turn in turns:
        if turn.words != APPEARED and turn.words not in deeds[turn.character]:
            deeds[turn.character].append(turn.words)
    if met := dict.fromkeys(turn.character for turn in turns if turn.words == APPEARED):
        yield f"The party met {_named([names[each] for each in met])}."
    alike = defaultdict(list)
    for character, words in deeds.items():
        alike[tuple(words)].append(names[character])
    for shared, who in alike.items():
        told = [_for_several(each) if len(who) > 1 else each for each in shared]
        yield f"{_named(who)} {escaped(listed(told))}."


def _named(names: list[str]) -> str:
    return escaped(listed(counted(names)))


def _for_several(words: str) -> str:
    return f"were {words.removeprefix('was ')}" if words.startswith("was ") else words
