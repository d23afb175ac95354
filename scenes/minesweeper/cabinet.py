"""Minesweeper's entry among the cabinets. The launcher needs only the demo, so the rest waits."""

from collections.abc import Sequence
from pathlib import Path
from types import MappingProxyType

from engine.language import Translator, clock
from engine.problem import ArcadeError
from engine.replay import Playback
from engine.run import Position, Run
from engine.shell.context import Context
from engine.shell.keymap import Action
from engine.shell.scene import Route, Scene
from engine.store.entry import Entry
from engine.widgets import Screen
from games.ladders import Ladder
from games.minesweeper.formats.boardfiles import read_view
from games.minesweeper.options import Options
from games.minesweeper.ranking import RANKING_LEVELS, is_nf
from games.minesweeper.state import State
from games.protocol import BoardFile, Outcome
from games.scores import Figures, as_seconds
from games.setups import Setup
from scenes.cabinet import (
    BoardFilter,
    Cabinet,
    Control,
    Marker,
    Picture,
    Sketch,
    Statistic,
    StatisticsTab,
    Way,
)
from scenes.minesweeper import actions, preferences, text
from scenes.minesweeper.picture.demo import DemoPicture
from scenes.places import NewGame
from scenes.stage import Figure, Host, Stage


class MinesweeperCabinet(Cabinet[Options, State]):
    id = "minesweeper"
    actions = actions.ACTIONS
    preferences = preferences.PREFERENCES
    statistics = (
        Statistic("bbbv_per_second", "{:.2f}".format, wins_only=True),
        Statistic("efficiency", text.efficiency, wins_only=True),
        Statistic("stnb", "{:.1f}".format, wins_only=True),
    )
    marks = MappingProxyType(
        {"needless": "help", "forced": "minesweeper/percent", "mine": "minesweeper/mine"}
    )
    board_filters = (BoardFilter("nf", is_nf),)
    saving_unranks = True

    def stage(self, host: Host[Options, State]) -> Stage[Options, State]:
        from scenes.minesweeper.race.stage import RaceStage
        from scenes.minesweeper.stage import MinesweeperStage

        return MinesweeperStage(host) if host.run.options.mode == "solo" else RaceStage(host)

    def demo(self, context: Context, position: Position[Options, State]) -> Picture:
        return DemoPicture(context, position)

    def preview(self, context: Context, position: Position[Options, State]) -> Picture:
        """With the clock stopped, a game that still counts is hidden, as it is in a pause."""
        counts = isinstance(position, Run) and set(position.unranked) <= {"daily"}
        return DemoPicture(context, position, is_hidden=counts)

    def demo_setup(self) -> Setup:
        """With no guess to think over, no tick takes long."""
        values = {"width": "10", "height": "9", "mines": "14", "start": "no-guess", "pace": "4"}
        return Setup(preset="beginner", values=values)

    def theatre(self, context: Context, playback: Playback) -> Picture:
        from scenes.minesweeper.picture.race import RacePicture
        from scenes.minesweeper.picture.theatre import TheatrePicture

        kind = TheatrePicture if playback.options.mode == "solo" else RacePicture
        return kind(context, playback)

    def marker(self, scout: Playback) -> Marker:
        from scenes.minesweeper.coach.marker import GuessMarker
        from scenes.minesweeper.picture.race import mark_mines

        return GuessMarker(scout) if scout.options.mode == "solo" else mark_mines

    def statistics_tab(self, screen: Screen) -> StatisticsTab:
        from scenes.minesweeper.trainer.entry import ReportTab

        return ReportTab(screen)

    def ways(self, screen: Screen) -> Sequence[Way]:
        from scenes.minesweeper.home import ways

        return ways(screen, self)

    def step_route(self, context: Context, ladder: Ladder, step: int) -> Route:
        from scenes.minesweeper.trainer.lesson import route_to

        return route_to(context, ladder.steps[step].name)

    def has_ghost(self, entry: Entry) -> bool:
        return True

    def race(self, context: Context, entry: Entry) -> NewGame | None:
        from scenes.minesweeper.ghost import race_against

        try:
            playback = Playback(context.store.replays.read(entry.replay), context.games)
            return NewGame(self.id, options=race_against(playback, entry.name), unranked=("race",))
        except ArcadeError as error:
            context.warn(error)
            return None

    def file_screen(self, context: Context, kind: str, file: BoardFile) -> Scene | None:
        from scenes.minesweeper.position import PositionScreen

        return PositionScreen(context, read_view(file.data)) if kind == "position" else None

    def import_screen(self, context: Context, paths: Sequence[Path] = ()) -> Scene:
        from scenes.minesweeper.importing import ImportDialog

        return ImportDialog(context, paths)

    def controls(self, context: Context) -> Sequence[Control]:
        t, label = context.t, context.keys.label

        def mouse(button: str, does: str, *same: Action) -> Control:
            inputs = (f"mouse-{button}", *context.keys.in_hand(*same))
            return Control(t(f"minesweeper.control.{button}"), t(f"minesweeper.{does}"), inputs)

        opens, flags = (
            ("right", "left") if preferences.SWAPPED.is_on(context) else ("left", "right")
        )
        clicks = [
            mouse(opens, "control.open", actions.OPEN),
            mouse(flags, "action.flag", actions.FLAG),
            mouse("both", "control.chord"),
        ]
        steps = context.keys.in_hand(*actions.STEPS) if context.keys.on_gamepad else ()
        cursor = Control(
            " ".join(map(label, actions.STEPS)), t("minesweeper.control.cursor"), steps
        )
        others = [
            actions.HINT,
            actions.OPEN,
            actions.FLAG,
            actions.ODDS,
            actions.SWAP,
            actions.UNDO,
            actions.RETRY,
            actions.SHARE,
            actions.COMPACT,
        ]
        hint, *pressed = (Control.of(context, action, every=True) for action in others)
        zooms = f"{label(actions.ZOOM_IN)} {label(actions.ZOOM_OUT)}"
        zoom = Control(t("minesweeper.control.wheel", keys=zooms), t("minesweeper.control.zoom"))
        levels = Control(" ".join(map(label, actions.LEVELS)), t("minesweeper.control.level"))
        if context.keys.on_gamepad:
            return [cursor, *pressed[:2], hint, *pressed[2:], zoom]
        return [*clicks, hint, cursor, *pressed, levels, zoom, mouse("drag", "control.pan")]

    def sketches(self, context: Context) -> Sequence[Sketch]:
        from scenes.minesweeper.sketches import sketches

        return sketches(context)

    def describe_daily(self, t: Translator, options: Options) -> str:
        size = text.size(t, options.width, options.height, options.mines)
        return f"{size}\n{t('minesweeper.level.no-guess')}"

    def hero_figures(self, t: Translator, entry: Entry) -> Sequence[Figure]:
        bbbv = entry.figures.get("bbbv")
        values = {
            "bbbv": str(bbbv or "—"),
            "bbbv_per_second": text.speed(bbbv or 0, entry.score or 0),
            "nf": t(
                "minesweeper.records.nf" if is_nf(entry.figures) else "minesweeper.records.flags"
            ),
        }
        return [Figure(t(f"minesweeper.figure.{name}"), value) for name, value in values.items()]

    def board_note(self, context: Context, level: str, only: BoardFilter | None) -> str:
        """The sum by which the community ranks a player, for the start of the board on show."""
        results, game = context.store.results, context.games[self.id]
        shown = game.setup_at(level)
        if shown.preset not in RANKING_LEVELS:
            return ""

        def best(level: str) -> Entry | None:
            if only is None:
                return results.best(self.id, level)
            board = results.board(self.id, level, only=only.allows)
            return next((entry for entry in board if entry.player == results.player), None)

        bests = [
            best(mode.level(mode.read(shown.values))) for mode in map(game.mode, RANKING_LEVELS)
        ]
        if None in bests:
            return context.t("minesweeper.records.no-sum")
        total = sum(entry.score or 0 for entry in bests if entry)
        return context.t("minesweeper.records.sum", time=as_seconds(context.t, total))

    def show_unscored(self, t: Translator, outcome: Outcome, figures: Figures) -> str:
        ms, solved, bbbv = (figures.get(name) for name in ("time_ms", "bbbv_solved", "bbbv"))
        if "opened" in figures:  # a race goes by cells, so a share of the 3BV would not match it
            return clock(int(ms or 0))
        return f"{clock(int(ms or 0))} · {text.share((solved or 0) / bbbv)}" if bbbv else "—"


CABINET = MinesweeperCabinet()
