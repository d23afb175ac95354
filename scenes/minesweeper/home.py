"""Minesweeper's home screen."""

from functools import partial

from pygame import Rect

from engine.run import Run
from engine.shell.canvas import Canvas
from engine.shell.context import Context
from engine.shell.scene import Push
from engine.widgets import Button, Column, Label, Row, Screen, Still, Tile, Widget
from games.ladders import Step
from games.minesweeper.commands import flag_cell, open_cell
from games.minesweeper.entry import GAME
from games.minesweeper.generator import generate
from games.minesweeper.grid import has, members
from games.minesweeper.modes import RACES
from games.minesweeper.options import Options, fixed_board
from games.minesweeper.trainer.drills import Skill
from games.minesweeper.trainer.ladder import COURSE, SKILLS
from games.protocol import Model
from games.rng import Rng
from games.setups import Setup
from scenes.cabinet import AnyCabinet, Page, Sketch, Way
from scenes.home.ladder import LadderWay
from scenes.home.lines import heading, note
from scenes.home.play import PlayWay, TogetherWay
from scenes.home.tiles import TINY, grid
from scenes.minesweeper.picture.demo import DemoPicture
from scenes.minesweeper.text import size
from scenes.minesweeper.trainer import text
from scenes.minesweeper.trainer.diagrams import diagram

_LEVELS = ("beginner", "intermediate", "expert")
_LARGEST_DRAWN = (50, 36)


def ways(screen: Screen, cabinet: AnyCabinet) -> list[Way]:
    levels = [GAME.mode(name) for name in _LEVELS]
    return [
        _Alone(screen, cabinet, levels, [GAME.mode("tournament")]),
        _Course(screen, cabinet, COURSE),
        _Practice(screen, cabinet.id),
        _Race(screen, cabinet, [mode.in_room for mode in levels]),
    ]


class _OnABoard(PlayWay):
    def picture(self, options: Model) -> Widget:
        assert isinstance(options, Options)
        return Still(partial(_draw_begun, self.context, options))

    def title(self, options: Model | None) -> tuple[str, str]:
        t, (name, _) = self.context.t, super().title(options)
        about = size(t, *(self.selection.values[key] for key in ("width", "height", "mines")))
        return t("common.custom") if self.selection.is_renamed else name, about


class _Alone(_OnABoard):
    def show(self, setup: Setup) -> bool:
        return setup.values.get("mode") not in RACES and super().show(setup)


class _Race(_OnABoard, TogetherWay):
    def show(self, setup: Setup) -> bool:
        return setup.values.get("mode") in RACES and super().show(setup)


class _Course(LadderWay):
    icon = "minesweeper/trainer"

    def show(self, setup: Setup) -> bool:
        return False

    def title(self, step: Step) -> str:
        return text.name(self.context.t, step.name)

    def sketch(self, step: Step) -> Sketch:
        skill = next((skill for skill in SKILLS if skill == step.name), None)
        return diagram(self.context, skill) if skill else _draw_trophy

    def about(self, step: Step) -> str:
        return self.context.t("trainer.about-game" if step.setup else "trainer.about-lesson")


class _Practice(Way):
    name, icon = "practice", "clock"
    _chosen = SKILLS[0]

    def build(self) -> Page:
        # The home screen opens sooner without the trainer.
        from scenes.minesweeper.trainer.drill import Drill
        from scenes.minesweeper.trainer.logbook import Logbook
        from scenes.minesweeper.trainer.screen import TrainerScreen

        context, t, skill = self.context, self.context.t, self._chosen
        usual = Logbook(context.store).drilled(skill).median_ms
        time = "" if usual is None else t("trainer.usual-time", time=text.seconds(t, usual))
        details = [
            heading(context, text.name(t, skill), t("trainer.drills-note")),
            Still(diagram(context, skill)).sized(height=100, grow=1),
            note(context, time),
        ]

        def visit(tab: str) -> Widget:
            button = Button(
                t(f"trainer.tab.{tab}"), lambda: self.screen.go(Push(TrainerScreen(context, tab)))
            )
            return button.sized(height=38, grow=1)

        def begin() -> None:
            self.screen.go(Push(Drill(context, skill)))

        return Page(
            grid(4, [*map(self._tile, SKILLS)]),
            details,
            Button(t("home.play"), begin, "play", kind="primary"),
            Row(visit("mistakes"), visit("report"), gap=6),
        )

    def _tile(self, skill: Skill) -> Widget:
        name = Label(text.name(self.context.t, skill), TINY, align="center", wrap=True)
        content = Column(Still(diagram(self.context, skill)), name.sized(height=34), gap=0, pad=6)
        tile = Tile(content, partial(setattr, self, "_chosen", skill), chosen=skill == self._chosen)
        tile.name = skill
        return tile


def _draw_begun(context: Context, options: Options, canvas: Canvas, area: Rect) -> None:
    """A board like the chosen one, or a corner of a very large one, with a third of it open."""
    width, height = map(min, (options.width, options.height), _LARGEST_DRAWN)
    share = options.mines / (options.width * options.height)
    count = min(max(round(share * width * height), 1), width * height - 1)
    like = Options(width=width, height=height, mines=count, start="safe")
    mines = generate(like, 0, Rng(1))
    run, board = Run(GAME, fixed_board(width, height, members(mines)), 0), like.grid()
    for cell in range(board.size):
        x, y = cell % width / width, cell // width / height
        if (x - 0.3) ** 2 + (y - 0.4) ** 2 < 0.09:
            run.step([(0, (flag_cell if has(mines, cell) else open_cell)(board, cell))])
    DemoPicture(context, run).draw(canvas, area, 1)


def _draw_trophy(canvas: Canvas, area: Rect) -> None:
    canvas.icon("trophy", area.center, 0.7 * min(area.size) / canvas.scale, canvas.theme.gold)
