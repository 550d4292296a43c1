"""What a change costs the open pages, in queries and bytes, and that shortcuts lose nothing."""

from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.core.dice import ServerDice
from rules.core.games import KEYS
from sheets.board import read_board
from sheets.live.updates import Page, Workings, updates
from sheets.models import Campaign, Seat
from tests.contract.stored_game import StoredGame

MOVES = 25


class Room:
    """Every seat's page, kept current as the sockets' room keeps them."""

    def __init__(self, gm):
        seats = Seat.objects.filter(campaign__public_id=gm.campaign).select_related("campaign")
        self.pages, self.workings = [Page(seat, None, -1, -1) for seat in seats], Workings()
        self.push()

    def push(self):
        campaign = Campaign.objects.get(pk=self.pages[0].seat.campaign_id)
        return updates(read_board(campaign), self.pages, self.workings)


@pytest.fixture
def committing(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.fixture
def players(gm):
    players = [gm.seat(f"Player {place}") for place in range(5)]
    for player in players:
        player.hero = player.add("Hero")
    for visibility in ("condition", "condition", "condition", "full", "full", "hidden"):
        gm.add("Foe", kind="npc", visibility=visibility)
    return players


def test_a_hit_pushes_each_seat_a_small_share_of_its_page(gm, players):
    gm.hit(players[0].hero, 1)
    room = Room(gm)

    gm.hit(players[0].hero, 4)

    for seat, pushed in zip([gm, *players], room.push(), strict=True):
        browser = seat.browser()
        assert "stamina: weakening 3" in pushed
        assert len(pushed) <= 0.15 * len(browser.get(browser.home).content)


def test_a_hit_and_its_six_pushes_take_a_fixed_few_queries(gm, players, committing):
    room = Room(gm)
    with committing():
        gm.hit(players[0].hero, 1)
    room.push()

    with CaptureQueriesContext(connection) as queries:
        with committing():
            gm.hit(players[1].hero, 1)
        room.push()

    verbs = [query["sql"].split()[0] for query in queries]
    assert (verbs.count("INSERT"), verbs.count("UPDATE")) == (2, 2)
    # The seat, the lock, the command id and the campaign; and two more as each minute turns.
    assert verbs.count("SELECT") in (4, 6)


def test_what_players_may_not_know_pushes_them_nothing(gm, players):
    lurker = gm.add("Lurker", kind="npc")
    room = Room(gm)

    gm.hit(lurker, 1)

    assert [bool(pushed) for pushed in room.push()] == [True] + [False] * 5


def test_a_poll_of_an_unchanged_table_is_empty(gm, asha):
    browser, campaign = gm.browser(), Campaign.objects.get()
    address = f"{browser.home}changes?event={campaign.latest_event}&revision={campaign.revision}"
    assert browser.get(address).status_code == 204

    gm.hit(asha, 1)

    assert "stamina: might 3" in browser.get(address).text


def test_a_failed_write_leaves_nothing_in_the_kept_table(gm, asha, committing, monkeypatch):
    with committing():
        gm.hit(asha, 1)
    with monkeypatch.context() as patch:
        patch.setattr("sheets.play.commands.publish", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            gm.hit(asha, 2)

    assert gm.die(asha) == "might 3"
    with committing():
        last = gm.hit(asha, 1)
    gm.send("undo", event=last["number"])
    assert gm.die(asha) == "might 3"


@pytest.mark.parametrize("key", KEYS)
def test_kept_tables_and_remembered_parts_give_what_a_fresh_read_gives(
    http, key, committing, monkeypatch
):
    monkeypatch.setattr("sheets.play.commands.DICE", ServerDice(Random(2)))
    play = StoredGame(http, key, seed=2)
    room, applied = Room(play.gm), 0

    while applied < MOVES:
        seat, body = play.next_move(play.stored())
        with committing():
            if play.send(seat, body).status_code != 200:
                continue
        applied += 1
        room.push()
        with monkeypatch.context() as patch:
            patch.setattr("sheets.board._kept", {})
            fresh = Room(play.gm)
        assert [page.shown for page in room.pages] == [page.shown for page in fresh.pages], body
