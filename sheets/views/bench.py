"""The GM's bench: foes prepared ahead and the characters of absent players."""

from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.core.bench import group_key
from sheets.models import Character, Seat
from sheets.seeing import SeatSight
from sheets.seeing.characters import SeenCharacter, see_characters
from sheets.storage.tables import read_board
from sheets.views.access import gm_only, is_htmx, seat_context


@require_safe
@gm_only
def bench(request: HttpRequest, seat: Seat) -> HttpResponse:
    board = read_board(seat.campaign, Character.objects.benched())
    everyone = see_characters(
        board.game, board.table, SeatSight.at(board, seat), drawn=False, bench=True
    )
    benched = [each for each in everyone if each.presence == "benched"]
    benched.sort(key=lambda each: (not each.group, _group(each)))
    groups = [list(members) for _, members in groupby(benched, _group)]
    context = seat_context(seat) | {"groups": [(each[0].group, each) for each in groups]}
    return render(
        request, "table/bench.html#dialog" if is_htmx(request) else "table/bench.html", context
    )


def _group(character: SeenCharacter) -> str:
    return group_key(character.group or "")
