"""What the results panel says about a finished game."""

from collections.abc import Callable, Mapping, Sequence

from engine.language import Translator
from engine.shell.canvas import CAPTION
from engine.shell.context import Context
from engine.shell.keymap import Action
from engine.store.results import Entry
from engine.widgets import Button, Column, Label, Progress, Row, Widget
from games.minesweeper.options import Options
from games.minesweeper.state import State
from scenes.minesweeper import actions, text
from scenes.stage import Figure, Host, Summary


def personal_bests(context: Context, entry: Entry) -> frozenset[str]:
    """The figures in which no ranked game of the level has done better."""
    results, bests = context.store.results, set[str]()
    fastest = results.best(entry.game, entry.level) or entry
    if (entry.score or 0) <= (fastest.score or 0):
        bests.add("time_ms")
    for name in ("bbbv_per_second", "efficiency"):
        value = entry.figures[name]
        if value is not None and value >= (results.highest(entry.game, entry.level, name) or 0):
            bests.add(name)
    return frozenset(bests)


def summarise(
    host: Host[Options, State], bests: frozenset[str], act: Callable[[Action], None]
) -> Summary:
    assert host.entry is not None
    t, state = host.context.t, host.run.state
    extras = [_practice(host, act), _cleared(host) if state.is_lost else None]
    return Summary(
        t("minesweeper.result.won" if state.is_won else "minesweeper.result.lost"),
        figures=_figures(t, host.entry.figures, bests),
        extras=[extra for extra in extras if extra],
    )


def _figures(
    t: Translator, figures: Mapping[str, float | None], bests: frozenset[str]
) -> Sequence[Figure]:
    """A lost game is measured by the part of the board that was cleared."""
    ms, solved = figures["time_ms"] or 0, figures["bbbv_solved"] or 0
    clicks = [figures[button] or 0 for button in ("left", "right", "double")]
    values = {
        "time_ms": f"{ms / 1000:.3f}",
        "bbbv": f"{solved}" if figures["efficiency"] else f"{solved}/{figures['bbbv']}",
        "bbbv_per_second": text.speed(solved, ms),
        "clicks": f"{sum(clicks)}",
        "buttons": "·".join(map(str, clicks)),
        "efficiency": f"{solved / sum(clicks):.0%}",
    }
    return [Figure(t(f"minesweeper.figure.{k}"), value, k in bests) for k, value in values.items()]


def _cleared(host: Host[Options, State]) -> Widget:
    """How near a lost game came, for a player to whom 3BV says nothing."""
    board = host.run.state.board
    safe = board.grid.everything & ~board.mines
    share = (safe & ~board.covered).bit_count() / safe.bit_count()
    words = host.context.t("minesweeper.result.share-cleared", percent=int(100 * share))
    return Column(Progress(lambda: share), Label(words, CAPTION, align="center"), gap=4)


def _practice(host: Host[Options, State], act: Callable[[Action], None]) -> Widget | None:
    def button(name: str, icon: str, action: Action) -> Widget:
        t, key = host.context.t, f"minesweeper.result.{name}"
        label, tip = t(key), host.context.keys.tip(t(f"{key}-tip"), action)
        return Button(label, lambda: act(action), icon, tip=tip).sized(height=38, grow=1)

    buttons = [button("undo", "back", actions.UNDO)] if host.run.state.is_lost else []
    if host.run.options.occasion is None:
        buttons.append(button("retry", "restart", actions.RETRY))
    return Row(*buttons, gap=8) if buttons else None
