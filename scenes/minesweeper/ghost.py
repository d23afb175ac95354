"""Racing a replay: a new game on its board, with its progress as the rival."""

from engine.language import Translator
from engine.problem import ArcadeError
from engine.replay import Playback
from engine.shell.context import Context
from engine.shell.scene import Home
from engine.widgets import Button, Widget
from games.minesweeper import rules
from games.minesweeper.bbbv import Bbbv
from games.minesweeper.grid import has, members
from games.minesweeper.options import Options, Rival, fixed_board
from games.minesweeper.race.state import BySeat
from games.minesweeper.state import Move, State
from games.scores import as_seconds
from scenes import places
from scenes.minesweeper import text


def race_button(context: Context, playback: Playback) -> Widget:
    def race() -> None:
        try:
            options = race_against(playback, player_of(context, playback))
        except ArcadeError as error:
            context.warn(error)
        else:
            button.ui.go(Home(places.NewGame("minesweeper", options=options, unranked=("race",))))

    t = context.t
    button = Button(t("minesweeper.ghost.start"), race, "flag", tip=t("minesweeper.ghost.tip"))
    return button


def player_of(context: Context, playback: Playback) -> str | None:
    """The name in the replay, or else the one that its result is filed under here."""
    header, seat = playback.recording.header, playback.viewer
    return playback.occupant(seat).name or context.store.results.name_in(header.run, seat)


def final_state(playback: Playback) -> State:
    """Of a game for one. Its commands carry their own time, so no tick needs to be played."""
    state = rules.start(playback.options, 0)
    rules.step(state, [order for _, order in playback.orders()])
    return state


def race_against(playback: Playback, name: str | None) -> Options:
    """Both start at the same cell. Raises ArcadeError if the replay opens none."""
    state, moves = _moves_in_race(playback) if playback.options.is_race else _moves(playback)
    if not moves:
        raise ArcadeError("minesweeper.problem.unopened")
    board, first = state.board, moves[0]
    times = tuple(ms - first.ms for ms in Bbbv(board).times(moves))
    rival = Rival(name=name, times=times, time_ms=moves[-1].ms - first.ms)
    marked = None if has(board.mines, first.cell) else first.cell
    options = fixed_board(board.grid.width, board.grid.height, members(board.mines), marked)
    return options.model_copy(update={"rival": rival})


def _moves(playback: Playback) -> tuple[State, list[Move]]:
    state = final_state(playback)
    return state, state.moves


def _moves_in_race(watched: Playback) -> tuple[State, list[Move]]:
    """Those of the seat that is followed, or in co-op, of everyone."""
    playback, moves = Playback(watched.recording, {watched.game.id: watched.game}), []
    while not playback.at_end:
        for each in playback.step():
            if isinstance(each, BySeat) and isinstance(each.event, Move):
                is_rival = each.seat == watched.viewer or watched.options.mode == "co-op"
                moves += [each.event] * is_rival
    return playback.state, moves


def rival_name(t: Translator, rival: Rival) -> str:
    return rival.name or t("minesweeper.ghost.rival")


def standing(t: Translator, rival: Rival, total: int, done: int, ms: int) -> str:
    """How the race stands after `ms`, with `done` of the `total` 3BV done."""
    name, times = rival_name(t, rival), rival.times
    if len(times) < total and ms >= rival.time_ms and done >= len(times):
        return t("minesweeper.ghost.out", name=name, share=text.share(len(times) / total))
    if done < len(times) and times[done] < ms:
        return t("minesweeper.ghost.behind", seconds=f"{(ms - times[done]) / 1000:.1f}")
    reached = times[done - 1] if 0 < done <= len(times) else rival.time_ms * bool(done)
    if reached > ms:
        return t("minesweeper.ghost.ahead", seconds=f"{(reached - ms) / 1000:.1f}")
    return t("minesweeper.ghost.level")


def outcome(t: Translator, rival: Rival, state: State) -> str:
    """For the results."""
    name, total = rival_name(t, rival), state.board.bbbv()[1]
    if len(rival.times) < total:
        return t("minesweeper.ghost.out", name=name, share=text.share(len(rival.times) / total))
    lead = rival.time_ms - state.time_ms()
    if state.is_lost or not lead:
        return t("minesweeper.ghost.took", name=name, time=as_seconds(t, rival.time_ms))
    key = "won" if lead > 0 else "lost"
    return t(f"minesweeper.ghost.{key}", name=name, time=as_seconds(t, abs(lead)))
