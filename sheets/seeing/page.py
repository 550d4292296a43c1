"""Everything that a seat's page shows."""

from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from rules.core.refusals import NotFound
from sheets.board import Board
from sheets.forms.building import Form, build_form
from sheets.live.presence import connected
from sheets.models import Seat
from sheets.seats.seating import rejoins
from sheets.seeing.characters import SeenCharacter, see_character, see_characters
from sheets.seeing.choices import choices_for
from sheets.seeing.prompts import see_prompts
from sheets.seeing.sight import SeatSight


@dataclass(frozen=True)
class LastHit:
    fields: list[tuple[str, str]]
    values: dict[str, Any]
    summary: str


def page_context(board: Board, sight: SeatSight, focus: str | None) -> dict[str, Any]:
    """`focus` is the one character whose sheet the page shows in place of the seat's own."""
    game, table, seat = board.game, board.table, sight.seat
    characters = see_characters(game, table, sight, drawn=True)
    sheets = [each for each in characters if each.mine and not seat.is_gm]
    if focus:
        sheets = _focused(board, sight, focus)
    others = [each for each in characters if each.id not in {sheet.id for sheet in sheets}]
    prompts = see_prompts(game, table, sight)
    context = {
        "game": game,
        "campaign": board.campaign,
        "seat": seat,
        "is_gm": seat.is_gm,
        "focus": focus,
        "scene": table.scene,
        "house_rules": table.house_rules,
        "overview": game.overview(table, sight),
        "prompts": prompts,
        "characters": characters,
        "sheets": sheets,
        "party": [each for each in others if each.kind == "pc"],
        "foes": [each for each in others if each.kind != "pc"],
    }
    if seat.is_gm:
        last_hit, presets = _last_hit(seat, sight), game.presets(table)
        context |= {
            "players": [each for each in board.seats if each.is_player and not each.is_revoked],
            "connected": connected(board.campaign),
            "waiting_for": list(dict.fromkeys(p.answered_by or "you" for p in prompts if p.waits)),
            "rejoins": list(rejoins(board.campaign).filter(is_approved=False)),
            "presets": presets,
            "last_hit": last_hit,
            "hit": _hit_form(board, sight, {**(last_hit.values if last_hit else {}), **presets}),
        }
    elif seat.is_player and not sheets:
        benched = seat.characters.filter(presence="benched", is_removed=False)
        context["benched"] = list(benched.values("public_id", "name"))
    return context


def require_focus(board: Board, sight: SeatSight, focus: str | None) -> SeenCharacter:
    if not (found := _focused(board, sight, focus or "")):
        raise NotFound("There is no such character at this table.")
    return found[0]


def _focused(board: Board, sight: SeatSight, focus: str) -> list[SeenCharacter]:
    character = board.table.characters.get(focus)
    seen = character and see_character(board.game, board.table, character, sight, drawn=True)
    return [seen] if seen else []


def _hit_form(board: Board, sight: SeatSight, remembered: dict[str, Any]) -> Form:
    """It starts on the last hit's attacker and type: leaving those out changes the result."""
    query = QueryDict("action=damage&dice=", mutable=True)
    for name in remembered.keys() & {"attacker", "type", *board.game.presets(board.table)}:
        query[f"_{name}"] = remembered[name]
    return build_form(board.game, query, choices_for(board, sight, query))


def _last_hit(gm: Seat, sight: SeatSight) -> LastHit | None:
    hits = sight.cast.campaign.events.filter(action="damage", seat=gm)
    command = hits.order_by("-number").values_list("command", flat=True).first()
    if command is None:
        return None
    values = {name: value for name, value in command.items() if name != "dice" and value}
    fields = [
        (name, "true" if each is True else str(each))
        for name, value in values.items()
        for each in (value if isinstance(value, list) else [value])
    ]
    what = f"{values['amount']} {values.get('type', 'damage')}"
    return LastHit(fields, values, f"{what} to {', '.join(map(sight.name, values['targets']))}")
