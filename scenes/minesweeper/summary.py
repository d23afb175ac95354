"""What the results card says about a finished game."""

from collections.abc import Callable, Mapping, Sequence
from itertools import starmap

from engine.language import Translator
from engine.shell.context import Context
from engine.shell.keymap import Action
from engine.store.entry import Entry
from engine.widgets import Widget
from games.minesweeper.options import Options
from games.minesweeper.ranking import least_bbbv
from games.minesweeper.state import State
from games.scores import as_seconds
from scenes.minesweeper import actions, ghost, text
from scenes.play.parts import offer
from scenes.stage import Figure, Host, Summary


def personal_bests(context: Context, entry: Entry) -> frozenset[str]:
    """The figures in which no ranked game of the level has done better."""
    results, bests = context.store.results, set[str]()
    if entry.merit is None:
        return frozenset()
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
    figures, lead = host.entry.figures, None
    if state.is_lost:
        done = (figures["bbbv_solved"] or 0) / (figures["bbbv"] or 1)
        lead = Figure(t("minesweeper.figure.progress"), text.share(done))
    return Summary(
        t("minesweeper.result.won" if state.is_won else "minesweeper.result.lost"),
        lead=lead,
        details=_details(t, state, figures, bests),
        offers=_offers(host, act),
    )


def remarks(host: Host[Options, State]) -> list[str]:
    """What a competitor wants to be told."""
    t, state, least = host.context.t, host.run.state, least_bbbv(host.run.mode.name)
    said = [ghost.outcome(t, rival, state)] if (rival := state.options.rival) else []
    if not (host.entry and state.is_won):
        return said
    if (host.entry.figures["bbbv"] or 0) < least:
        said.append(t("minesweeper.result.too-easy", least=least))
    return said


def compact_phrases(host: Host[Options, State]) -> list[str]:
    """The results in the compact window's one line."""
    assert host.entry is not None
    t, state = host.context.t, host.run.state
    figures = _details(t, state, host.entry.figures, frozenset())
    return [as_seconds(t, state.time_ms()), *(f"{each.label} {each.value}" for each in figures)]


def _details(
    t: Translator, state: State, figures: Mapping[str, float | None], bests: frozenset[str]
) -> Sequence[Figure]:
    """A lost game is measured by the part of its 3BV that was done, as it is in the history."""
    ms, solved = figures["time_ms"] or 0, figures["bbbv_solved"] or 0
    values = {
        "bbbv": f"{solved}" if state.is_won else f"{solved}/{figures['bbbv']}",
        "bbbv_per_second": text.speed(solved, ms),
        "efficiency": text.efficiency(solved / state.clicks.total),
    }
    if figures.get("zini"):
        values["zini"] = str(figures["zini"])
    if figures.get("stnb"):
        values["stnb"] = f"{figures['stnb']:.1f}"
    elif state.is_lost:
        values["time_ms"] = f"{ms / 1000:.3f}"

    def figure(name: str, value: str) -> Figure:
        tip = t(key) if t.has(key := f"minesweeper.meaning.{name}") else ""
        return Figure(t(f"minesweeper.figure.{name}"), value, name in bests, tip)

    clicks = {"left": state.clicks.left, "right": state.clicks.right, "chords": state.clicks.double}
    name, tip = t("minesweeper.figure.clicks"), t("minesweeper.result.clicks", **clicks)
    if state.is_won and not state.flags_placed:
        name, tip = f"{name} · NF", text.joined(t, t("minesweeper.result.nf"), tip)
    counted = Figure(name, "+".join(map(str, clicks.values())), tip=tip)
    more = {"openings": f"{figures['openings']}/{figures['islands']}"}
    for key, form in (("path", ".0f"), ("ios", ".2f")):
        more |= {} if figures[key] is None else {key: format(figures[key], form)}
    return [*starmap(figure, values.items()), counted, *starmap(figure, more.items())]


def _offers(host: Host[Options, State], act: Callable[[Action], None]) -> list[Widget]:
    t, state = host.context.t, host.run.state

    def button(name: str, icon: str, action: Action) -> Widget:
        tip = host.context.keys.tip(t(f"minesweeper.result.{name}-tip"), action)
        return offer(t(f"minesweeper.result.{name}"), lambda: act(action), icon, tip)

    offers = [button("undo", "minesweeper/undo", actions.UNDO)] if state.is_lost else []
    if not (state.options.occasion or state.options.rival):
        offers.append(button("retry", "minesweeper/same-board", actions.RETRY))
    return offers
