"""What the results panel says about a finished game."""

from collections.abc import Callable, Mapping, Sequence

from engine.language import Translator
from engine.shell.canvas import SMALL
from engine.shell.context import Context
from engine.shell.keymap import Action
from engine.store.entry import Entry
from engine.widgets import Button, Label, Row, Widget
from games.minesweeper.options import Options
from games.minesweeper.ranking import least_bbbv
from games.minesweeper.state import State
from scenes.minesweeper import actions, ghost, text
from scenes.minesweeper.hud.parts import tool
from scenes.stage import Figure, Host, Summary


def personal_bests(context: Context, entry: Entry) -> frozenset[str]:
    """The figures in which no ranked game of the level has done better."""
    results, bests = context.store.results, set[str]()
    if entry.merit is None:
        return frozenset()
    fastest = results.best(entry.game, entry.level, entry.setup) or entry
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
    t, state, muted = host.context.t, host.run.state, host.context.canvas.theme.muted
    clicks = {"left": state.clicks.left, "right": state.clicks.right, "chords": state.clicks.double}
    counted = Label(t("minesweeper.result.clicks", **clicks), SMALL, muted, "center")
    return Summary(
        t("minesweeper.result.won" if state.is_won else "minesweeper.result.lost"),
        figures=_figures(t, state, host.entry.figures, bests),
        extras=[extra for extra in (state.is_won and counted, _practice(host, act)) if extra],
    )


def remarks(host: Host[Options, State]) -> list[str]:
    """What a competitor wants to be told."""
    t, state, least = host.context.t, host.run.state, least_bbbv(host.run.mode.name)
    said = [ghost.outcome(t, rival, state)] if (rival := state.options.rival) else []
    if not (host.entry and state.is_won):
        return said
    if not state.flags_placed:
        said.append(t("minesweeper.result.nf"))
    if (host.entry.figures["bbbv"] or 0) < least:
        said.append(t("minesweeper.result.too-easy", least=least))
    return said


def compact_phrases(host: Host[Options, State]) -> list[str]:
    """The results in the compact window's one line."""
    assert host.entry is not None
    t, state = host.context.t, host.run.state
    _, *figures = _figures(t, state, host.entry.figures, frozenset())
    return [text.seconds(t, state.time_ms()), *(f"{each.label} {each.value}" for each in figures)]


def _figures(
    t: Translator, state: State, figures: Mapping[str, float | None], bests: frozenset[str]
) -> Sequence[Figure]:
    """A lost game is measured by the part of its 3BV that was done, as it is in the history."""
    ms, solved = figures["time_ms"] or 0, figures["bbbv_solved"] or 0
    values = {
        "time_ms": f"{ms / 1000:.3f}",
        "bbbv": f"{solved}" if state.is_won else f"{solved}/{figures['bbbv']}",
        "bbbv_per_second": text.speed(solved, ms),
        "efficiency": text.efficiency(solved / state.clicks.total),
    }
    if figures.get("zini"):
        values["zini"] = str(figures["zini"])
    if figures.get("stnb"):
        values["stnb"] = f"{figures['stnb']:.1f}"
    elif state.is_lost:
        values["progress"] = text.share(solved / (figures["bbbv"] or 1))
    else:
        values["clicks"] = str(state.clicks.total)

    def figure(name: str, value: str) -> Figure:
        tip = t(key) if t.has(key := f"minesweeper.meaning.{name}") else ""
        return Figure(t(f"minesweeper.figure.{name}"), value, name in bests, tip)

    return [figure(*each) for each in values.items()]


def practice_tools(host: Host[Options, State], act: Callable[[Action], None]) -> list[Widget]:
    """For the row of results, which has room for icons alone."""
    return [
        tool(host.context, action, act, icon, tip=host.context.t(f"{key}-tip"))
        for key, icon, action in _ways_on(host.run.state)
    ]


def _practice(host: Host[Options, State], act: Callable[[Action], None]) -> Widget | None:
    def button(key: str, icon: str, action: Action) -> Widget:
        t = host.context.t
        tip = host.context.keys.tip(t(f"{key}-tip"), action)
        return Button(t(key), lambda: act(action), icon, tip=tip).sized(height=38, grow=1)

    buttons = [button(*way) for way in _ways_on(host.run.state)]
    return Row(*buttons, gap=8) if buttons else None


def _ways_on(state: State) -> list[tuple[str, str, Action]]:
    ways = [("minesweeper.result.undo", "minesweeper/undo", actions.UNDO)] if state.is_lost else []
    if not (state.options.occasion or state.options.rival):
        ways.append(("minesweeper.result.retry", "minesweeper/same-board", actions.RETRY))
    return ways
