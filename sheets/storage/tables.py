"""Reads a campaign's table as it is now: from the cache where it can, and else from the rows."""

from collections.abc import Set

from rules.core.design.ruleset import DesignedRuleset
from rules.core.games import Game
from sheets.models import Campaign, Character
from sheets.models.character import CharacterQuerySet
from sheets.storage.board import Board
from sheets.storage.cache import cache_board, cached_board
from sheets.storage.rows import read_rows


def read_board(campaign: Campaign, also: CharacterQuerySet | None = None) -> Board:
    """The table at one revision, with those of `also` who are off it."""
    return (also is None and cached_board(campaign)) or _read(campaign, also)


def game_of(campaign: Campaign) -> Game:
    """As this table plays it, for whatever people type or pick. Most games need no query."""
    game = campaign.game
    return read_board(campaign).game if isinstance(game, DesignedRuleset) else game


def private_board(campaign: Campaign, *, is_locked: bool) -> Board:
    """A board whose rows are the caller's own, to widen or to change."""
    board = cached_board(campaign) or _read(campaign, None, is_locked=is_locked)
    return Board(board.rows.copy(campaign if is_locked else board.campaign), board.table)


def board_with(campaign: Campaign, characters: Set[str], *, in_play: bool = False) -> Board:
    """The table with these characters, who are looked for on the bench only if need be.

    One that is `in_play` is cached, as it will soon be wanted again.
    """
    board = cached_board(campaign)
    if board is None or not characters <= board.table.characters.keys():
        board = _read(campaign, Character.objects.with_ids(characters) if characters else None)
        if in_play and board.campaign is campaign:
            cache_board(board)
    return board


def _read(campaign: Campaign, also: CharacterQuerySet | None, *, is_locked: bool = False) -> Board:
    for _ in range(5):
        rows = read_rows(campaign)
        if also is not None:
            rows.read_characters(also)
        # Readers take no lock, so a write may have landed between two of the queries above.
        latest = campaign if is_locked else Campaign.objects.get(pk=campaign.pk)
        if latest.revision == campaign.revision:
            break
        campaign = latest
    return Board(rows, rows.table())
