"""What a race adds to a stored game."""

from dataclasses import astuple

from games.minesweeper import snapshot as common
from games.minesweeper.options import Options
from games.minesweeper.race.state import Race
from games.minesweeper.snapshot import RaceSnapshot, Snapshot, StoredBoard, StoredPlayer
from games.minesweeper.state import Clicks


def snapshot(race: Race) -> Snapshot:
    grid = race.board.grid

    def bits(cells: int) -> bytes:
        return cells.to_bytes(-(-grid.size // 8))

    boards = [
        StoredBoard(opened=bits(grid.everything ^ b.covered), flags=bits(b.flags), hit=bits(b.hit))
        for b in race.boards
    ]
    players = [
        StoredPlayer(
            pointer=player.pointer,
            clicks=astuple(player.clicks)[:3],
            opened=player.opened,
            mines_hit=player.mines_hit,
            out_until_ms=player.out_until_ms,
            cleared_ms=player.cleared_ms,
        )
        for player in race.players
    ]
    stored = RaceSnapshot(first=race.first, boards=tuple(boards), players=tuple(players))
    return common.snapshot(race, stored)


def restore(options: Options, snapshot: Snapshot) -> Race:
    if (stored := snapshot.match) is None:
        raise ValueError("the mode is not the game's own")
    dealt = common.dealt_board(options, snapshot)
    race = Race(options, dealt, clock_ms=snapshot.clock_ms, awaiting_deal=snapshot.awaiting_deal)
    race.seat_players()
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
