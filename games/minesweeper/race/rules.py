"""The rules of a race. A mine costs time and not the game, and a command's own time is ignored."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from games.minesweeper.board import Board
from games.minesweeper.commands import TICK_MS, Action, cell_at
from games.minesweeper.grid import Cell, Cells, first_of, has, members, set_of
from games.minesweeper.options import Options, is_layout
from games.minesweeper.race.snapshot import restore as restore
from games.minesweeper.race.snapshot import snapshot as snapshot
from games.minesweeper.race.state import Blast, BySeat, Player, Race
from games.minesweeper.race.view import RaceView
from games.minesweeper.state import MAX_CLOCK_MS, Ended, Marked, Move
from games.protocol import Command, Event, Order, Outcome, Result, Seat
from games.rng import Rng, derive

PLAYERS_ACTIONS = frozenset(
    {Action.MOVE, Action.OPEN, Action.FLAG}
    | {Action.UNCOVER, Action.CHORD, Action.SET_FLAG, Action.CLEAR_FLAG}
)


def start(options: Options, seed: int) -> Race:
    dealt = Board(options.grid(), options.mines)
    race = Race(options, dealt)
    if options.layout is None:
        rng, width, height = Rng(derive(seed, "first")), options.width, options.height
        x, y = width // 4 + rng.below(width // 2), height // 4 + rng.below(height // 2)
        race.first = race.awaiting_deal = y * width + x
    else:
        dealt.lay(set_of(options.layout))
        best = first_of(dealt.zeros or dealt.grid.everything & ~dealt.mines)
        race.first = best if options.marked is None else options.marked
    race.seat_players()
    return race


def step(race: Race, orders: Sequence[Order]) -> list[Event]:
    if race.is_over:
        return []
    if race.board.mines:
        race.clock_ms = min(race.clock_ms + TICK_MS, MAX_CLOCK_MS)
    events: list[Event] = []
    for seat, command in orders:
        if command[:1] == (Action.DEAL,):
            _deal(race, command[2:])
        elif 0 <= seat < len(race.players):
            events += [BySeat(seat, event) for event in obey(race, race.players[seat], command)]
    if events:
        for seat, player in enumerate(race.players):
            if player.cleared_ms is None and player.board.is_cleared:
                player.cleared_ms = race.time_ms()
                events.append(BySeat(seat, Ended(True)))
    return events


def is_players(command: Command) -> bool:
    """Whether a person at a window could have given it."""
    return len(command) == 4 and command[0] in PLAYERS_ACTIONS


def obey(race: Race, player: Player, command: Command) -> list[Event]:
    """Changes only the player and their board, so a window can try a command on a copy."""
    if not is_players(command):
        return []
    action, _, x, y = command
    player.pointer = (x, y)
    board, cell = player.board, cell_at(player.board.grid, player.pointer)
    if action == Action.MOVE or cell is None or board.is_cleared or race.wait_ms(player):
        return []
    if action in (Action.FLAG, Action.SET_FLAG, Action.CLEAR_FLAG):
        wanted = not has(board.flags, cell) if action == Action.FLAG else action == Action.SET_FLAG
        return _flag(player, cell, wanted)
    if action == Action.CHORD or (action == Action.OPEN and not has(board.covered, cell)):
        player.clicks.double += 1
        return _open(race, player, cell, board.chord(cell))
    player.clicks.left += 1
    may_open = board.can_open(cell) and (cell == race.first or not board.is_untouched)
    return _open(race, player, cell, may_open << cell)


def predict(race: Race, seat: Seat, commands: Iterable[Command]) -> Player:
    """A copy of a player, as they will be once the commands that are on their way have arrived."""
    real = race.players[seat]
    player = replace(real, board=real.board.copy(), clicks=replace(real.clicks))
    for command in commands:
        obey(race, player, command)
    return player


def _flag(player: Player, cell: Cell, wanted: bool) -> list[Event]:
    board = player.board
    player.clicks.right += 1
    if not has(board.covered & ~board.hit, cell) or has(board.flags, cell) == wanted:
        return []
    board.flags ^= 1 << cell
    return [Marked(cell, wanted)]


def _open(race: Race, player: Player, cell: Cell, chosen: Cells) -> list[Event]:
    board, events = player.board, list[Event]()
    if safe := chosen & ~board.mines:
        opened = board.reach(safe)
        board.uncover(opened)
        player.opened += opened.bit_count()
        events.append(Move(race.time_ms(), cell, tuple(members(safe)), tuple(members(opened))))
    if mines := chosen & board.mines:
        board.hit |= mines
        board.flags |= mines
        player.mines_hit += mines.bit_count()
        player.out_until_ms = race.time_ms() + 1000 * race.options.penalty
        events.append(Blast(mines))
    return events


def _deal(race: Race, mines: tuple[Cell, ...]) -> None:
    board = race.board
    if board.mines or race.first in mines:
        return
    if is_layout(mines, board.mine_count, board.grid.size):
        race.awaiting_deal = None
        for each in (board, *race.boards):
            each.lay(set_of(mines))


def view(race: Race, seats: Sequence[Seat]) -> RaceView:
    first = RaceView(race, seats[0])
    first.others = {seat: RaceView(race, seat) for seat in seats[1:]}
    return first


def has_result(race: Race, seat: Seat) -> bool:
    return race.players[seat].cleared_ms is not None or race.is_over


def result(race: Race, seat: Seat) -> Result:
    player, place = race.players[seat], race.place(seat)
    outcome: Outcome = "lost" if race.is_over else "unfinished"
    if player.cleared_ms is not None:
        outcome = "won" if place == 1 and player.opened else "finished"
    elif race.is_over and place == 1:  # furthest ahead when the time ran out
        outcome = "finished"
    solved, bbbv = player.board.bbbv() if player.board.mines else (0, 0)
    return Result(
        outcome=outcome,
        score=player.cleared_ms,
        figures={
            "time_ms": race.time_ms() if player.cleared_ms is None else player.cleared_ms,
            "place": place,
            "bbbv": bbbv or None,
            "bbbv_solved": solved,
            "left": player.clicks.left,
            "right": player.clicks.right,
            "double": player.clicks.double,
            "opened": player.opened,
            "mines_hit": player.mines_hit,
        },
    )


def fingerprint(race: Race) -> Iterator[int | bytes]:
    for board in race.boards:
        for cells in (board.mines, board.covered, board.flags, board.hit):
            yield cells.to_bytes(board.grid.size // 8 + 1, "little")
    for player in race.players:
        yield from (*player.pointer, player.clicks.left, player.clicks.right, player.clicks.double)
        yield from (player.opened, player.mines_hit, player.out_until_ms)
        yield -1 if player.cleared_ms is None else player.cleared_ms
    yield from (race.clock_ms, race.first)
