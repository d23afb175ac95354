"""The arena's entry in the catalog of screens. NumPy is slow to import, so the rest comes late."""

from __future__ import annotations

from collections.abc import Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING

from engine.language import Translator, clock
from engine.replay import Playback
from engine.run import Position
from engine.shell.context import Context
from engine.shell.keymap import Action
from engine.shell.scene import Home
from engine.store.entry import Entry
from engine.widgets import Screen
from games.protocol import Event, Occupant
from games.setups import Setup
from scenes.arena import actions, preferences
from scenes.cabinet import (
    Cabinet,
    Control,
    Marker,
    NextStep,
    Picture,
    Ranking,
    Sketch,
    Statistic,
    Way,
)
from scenes.places import NewGame
from scenes.stage import Figure, Host, Stage

if TYPE_CHECKING:
    from games.arena.options import Options
    from games.arena.world import World

# A crowded pond, in which bots soon blunder into viruses and nobody stays whole for long.
_DEMO = MappingProxyType(
    {
        "players": 6,
        "share_area": 50_000,
        "particles": 110,
        "regrowth": 0.6,
        "shield_seconds": 0,
        "start_mass": 170,
        "giant_mass": 800,
        "virus_density": 0.35,
        "speed": 260,
        "split_distance": 170,
        "merge_seconds": 3,
        "decay": 0.003,
        "decay_doubles_at": 400,
    }
)
_HERO_FIGURES = MappingProxyType(
    {
        "classic": ("figure.kills", "end.time-alive"),
        "royale": ("figure.kills", "figure.peak_mass", "end.time-alive"),
    }
)


class ArenaCabinet(Cabinet["Options", "World"]):
    id = "arena"
    shares_a_screen = True
    actions = actions.ALL
    preferences = preferences.ALL
    statistics = (
        Statistic("peak_mass"),
        Statistic("kills"),
        Statistic("best_rank", lowest_is_best=True),
    )
    marks = MappingProxyType({"kill": "arena/prey", "death": "arena/threat"})

    def stage(self, host: Host[Options, World]) -> Stage[Options, World]:
        from scenes.arena.stage import ArenaStage

        return ArenaStage(host)

    def demo(self, context: Context, position: Position[Options, World]) -> Picture:
        from scenes.arena.picture import Showcase
        from scenes.arena.viewpoint import Viewpoint

        return Showcase(Viewpoint(context, position))

    def preview(self, context: Context, position: Position[Options, World]) -> Picture:
        from scenes.arena.picture import WorldPicture
        from scenes.arena.viewpoint import Viewpoint

        return WorldPicture(Viewpoint(context, position))

    def theatre(self, context: Context, playback: Playback) -> Picture:
        from scenes.arena.picture import HudPicture
        from scenes.arena.viewpoint import Viewpoint

        return HudPicture(Viewpoint(context, playback))

    def demo_setup(self) -> Setup:
        values = {key: str(value) for key, value in _DEMO.items()}
        return Setup(preset="classic", values={**values, "bots": "easy"})

    def ways(self, screen: Screen) -> Sequence[Way]:
        from scenes.arena.home.ways import ways

        return ways(screen, self)

    def value_sketch(self, context: Context, key: str, value: str) -> Sketch | None:
        from scenes.arena.home.maps import shipped_map

        return shipped_map(value) if key == "map" else None

    def next_step(self, context: Context) -> NextStep:
        from games.arena import league
        from scenes.arena.progress import standing
        from scenes.arena.text import standing_name

        t, now = context.t, standing(context)
        match = Home(NewGame(self.id, Setup(preset="league")))
        done = min(now.points / league.Standing.at(len(league.RANKS)).points, 1)
        return NextStep(f"{t('home.way.league')} · {standing_name(t, now)}", done, lambda: match)

    def rankings(self, context: Context) -> Sequence[Ranking]:
        from scenes.arena.progress import table
        from scenes.arena.text import standing_name

        rows = [(player, standing_name(context.t, now)) for player, now in table(context)]
        return [Ranking(context.t("home.way.league"), rows, Setup(preset="league"))]

    def personalise(self, context: Context, options: Options, seats: int = 0) -> Options:
        from games.arena.together import TOGETHER
        from scenes.arena.progress import at_own_rank

        if options.bots == "none":
            return TOGETHER.with_seats_for(seats or len(actions.SIDE_BY_SIDE), options)
        return at_own_rank(context, options) if options.rank else options

    def dress(self, context: Context, person: Occupant, *, is_alone: bool = False) -> Occupant:
        from scenes.arena.home.look import dressed

        return dressed(context, person, is_alone=is_alone)

    def marker(self, scout: Playback) -> Marker:
        from games.arena.events import Died

        def mark(events: Sequence[Event]) -> str | None:
            deaths = [event for event in events if isinstance(event, Died)]
            if any(death.seat == scout.viewer for death in deaths):
                return "death"
            return "kill" if any(death.killer == scout.viewer for death in deaths) else None

        return mark

    def controls(self, context: Context) -> Sequence[Control]:
        t, label, held = context.t, context.keys.label, context.keys.in_hand

        def inputs(mouse: str, *same: Action) -> tuple[str, ...]:
            return held(*same) if context.keys.on_gamepad else (mouse, *held(*same))

        if context.keys.on_gamepad:
            move, split, eject = t("arena.keys.stick"), label(actions.SPLIT), label(actions.EJECT)
        else:
            move = t("arena.keys.mouse", keys="".join(map(label, actions.MOVES)))
            split = label(actions.SPLIT)
            if context.preference(preferences.CLICK_SPLITS.key, True):
                split = t("arena.keys.left-click", key=split)
            eject = t("arena.keys.right-click", key=label(actions.EJECT))
        zoom = f"{label(actions.ZOOM_IN)} {label(actions.ZOOM_OUT)}"
        steps = filter(context.keys.has, (actions.WATCH_PREVIOUS, actions.WATCH_NEXT))
        watch = " ".join(map(label, steps))
        return [
            Control(move, t("arena.keys.move"), inputs("move", *actions.MOVES)),
            Control(split, t(actions.SPLIT.id), inputs("mouse-left", actions.SPLIT)),
            Control(eject, t(actions.EJECT.id), inputs("mouse-right", actions.EJECT)),
            Control(
                t("arena.keys.wheel", keys=zoom),
                t("arena.keys.zoom"),
                inputs("wheel", actions.ZOOM_IN, actions.ZOOM_OUT),
            ),
            Control.of(context, actions.DOUBLE_SPLIT),
            Control.of(context, actions.FULL_SPLIT),
            Control(" ".join(map(label, actions.SIGNALS)), t("arena.keys.signals")),
            Control.of(context, actions.LAST_SECONDS),
            Control(watch, t("arena.keys.watch")),
            Control.of(context, actions.WATCH_LEADER),
            Control.of(context, actions.WHOLE_MAP),
        ]

    def sketches(self, context: Context) -> Sequence[Sketch]:
        from scenes.arena.sketches import sketches

        return sketches()

    def describe_daily(self, t: Translator, options: Options) -> str:
        return t(
            "arena.daily", minutes=f"{options.minutes:g}", map=t(f"arena.map.{options.map.name}")
        )

    def hero_figures(self, t: Translator, entry: Entry) -> Sequence[Figure]:
        kills, peak = entry.figures.get("kills"), entry.figures.get("peak_mass")
        seconds, place = entry.figures.get("seconds_alive"), entry.figures.get("place")
        figures = {
            "figure.kills": kills is not None and f"{kills:,.0f}",
            "figure.peak_mass": peak is not None and f"{peak:,.0f}",
            "end.time-alive": seconds is not None and clock(int(1000 * seconds)),
            "place": place is not None and f"#{place:.0f}",
        }
        keys = _HERO_FIGURES.get(entry.played_as.preset, ("figure.kills", "place"))
        return [Figure(t(f"arena.{key}"), figures[key] or "—") for key in keys]


CABINET = ArenaCabinet()
