"""What a race adds to a stored game."""

from dataclasses import astuple
from typing import Annotated

from pydantic import Field

from games.minesweeper.options import MAX_CELLS, MAX_PLAYERS
from games.minesweeper.race.rules import seat_players
from games.minesweeper.race.state import Race
from games.minesweeper.state import Clicks
from games.protocol import Model

_Bits = Annotated[bytes, Field(max_length=MAX_CELLS // 8)]
"""A set of cells, with a bit for each."""
_Count = Annotated[int, Field(ge=0, lt=2**62)]
_Coordinate = Annotated[int, Field(ge=-(2**31), lt=2**31)]


class _Board(Model):
    opened: _Bits
    flags: _Bits
    hit: _Bits


class _Player(Model):
    pointer: tuple[_Coordinate, _Coordinate]
    clicks: tuple[_Count, _Count, _Count]
    opened: _Count
    mines_hit: _Count
    out_until_ms: _Count
    cleared_ms: _Count | None


class RaceSnapshot(Model):
    first: int = Field(ge=0, lt=MAX_CELLS)
    boards: tuple[_Board, ...] = Field(max_length=MAX_PLAYERS)
    players: tuple[_Player, ...] = Field(max_length=MAX_PLAYERS)


def snapshot(race: Race) -> RaceSnapshot:
    grid = race.board.grid

    def bits(cells: int) -> bytes:
        return cells.to_bytes(-(-grid.size // 8))

    boards = [
        _Board(opened=bits(grid.everything ^ b.covered), flags=bits(b.flags), hit=bits(b.hit))
        for b in race.boards
    ]
    players = [
        _Player(
            pointer=player.pointer,
            clicks=astuple(player.clicks)[:3],
            opened=player.opened,
            mines_hit=player.mines_hit,
            out_until_ms=player.out_until_ms,
            cleared_ms=player.cleared_ms,
        )
        for player in race.players
    ]
    return RaceSnapshot(first=race.first, boards=tuple(boards), players=tuple(players))


def restore(race: Race, stored: RaceSnapshot) -> Race:
    """Fill in a race that has its dealt board and its clock. Raises ValueError if unsound."""
    seat_players(race)
    mines, race.first = race.board.mines, stored.first
    safe = race.board.grid.everything & ~mines
    if not safe >> race.first & 1 or race.awaiting_deal != (None if mines else race.first):
        raise ValueError("the first cell is not a safe one")
    for board, kept in zip(race.boards, stored.boards, strict=True):
        opened, board.flags, board.hit = map(int.from_bytes, (kept.opened, kept.flags, kept.hit))
        if opened & ~safe or (opened and not mines):
            raise ValueError("an open cell is not a safe one")
        board.uncover(opened)
        if board.flags & ~board.covered or board.hit & ~(board.flags & mines):
            raise ValueError("a mark is in the wrong place")
    for player, own in zip(race.players, stored.players, strict=True):
        if (own.cleared_ms is not None) != player.board.is_cleared:
            raise ValueError("a time is not that of a cleared board")
        player.pointer, player.clicks = own.pointer, Clicks(*own.clicks)
        player.opened, player.mines_hit = own.opened, own.mines_hit
        player.out_until_ms, player.cleared_ms = own.out_until_ms, own.cleared_ms
    return race
