"""The editor's screen: tools above the board, and the level's settings beside it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from engine.problem import ArcadeError, cause
from engine.shell.canvas import CAPTION, HEADING, SMALL
from engine.shell.context import Context
from engine.shell.events import Click, Input, Key, Move
from engine.shell.job import LatestJob
from engine.shell.scene import Push
from engine.widgets import Button, Choice, Column, Label, Row, Screen, Scroll, Slider, Widget
from games.protocol import BoardFile
from games.snake.bots.timing import suggest_star_seconds
from games.snake.draft import Draft
from games.snake.entry import GAME
from games.snake.options import MAX_FOODS, MAX_SIDE, MIN_SIDE, RULE_NAMES, TICK_RATE, Goal, Options
from scenes.snake import text
from scenes.snake.editor.board import Board
from scenes.snake.editor.editing import MIRRORS, TOOLS, Editing
from scenes.snake.editor.trial import Trial
from scenes.snake.forms import line, numbers, rules_button

T = TypeVar("T")

_TARGETS: dict[Goal, tuple[range, int]] = {
    "food": (range(1, 101), 10),
    "length": (range(2, 201), 20),
    "score": (range(50, 5001, 50), 300),
}
"""What each goal's slider offers, and where it starts."""
_SECONDS = range(1, 301)
_KEYS = {
    "try": ("t", "f5", "pad-start"),
    "undo": ("z", "pad-lt"),
    "redo": ("y", "pad-rt"),
    "tool": ("e", "pad-y"),
    "mirror": ("m", "pad-back"),
}


class Editor(Screen):
    game = "snake"

    def __init__(
        self, context: Context, name: str, draft: Draft, save: Callable[[bytes], object]
    ) -> None:
        super().__init__(context)
        self._name, self._save = name, save
        self.editing = Editing(draft, self._changed)
        self.board = Board(self.editing)
        self.board.faults = draft.faults()
        self._timing: LatestJob[tuple[int, int]] = LatestJob()

    @property
    def is_moving(self) -> bool:
        return self._timing.is_running

    def build(self) -> Widget:
        t, editing, theme = self.context.t, self.editing, self.context.canvas.theme
        header = Row(
            Button("", self.back, "back", tip=t("common.back")),
            Label(self._name, HEADING, elide=True).sized(grow=1),
            Label(t("snake.editor.saved"), SMALL, theme.muted),
            Button(
                "", editing.undo, "snake/undo", tip=self._tip("undo"), enabled=bool(editing.undos)
            ),
            Button(
                "", editing.redo, "snake/redo", tip=self._tip("redo"), enabled=bool(editing.redos)
            ),
            Button(self._tip("try"), self._try, "play", kind="primary"),
            gap=10,
        )
        fault = next(iter(self.board.faults), None)
        note = t(f"snake.editor.fault.{fault}" if fault else f"snake.editor.hint.{editing.tool}")
        advice = Label(note, SMALL, theme.danger if fault else theme.muted, "center", wrap=True)
        work = Column(self._tools(), self.board.focus_first(), advice.sized(height=38), gap=4)
        side = Column(Scroll(Column(*self._settings(), gap=7)), pad=14, panel=True)
        return Column(header, Row(work.sized(grow=1), side.sized(296)).sized(grow=1), pad=14)

    def handle(self, event: Input) -> None:
        if (
            isinstance(event, Move | Click)
            and self.ui.pressed in (None, self.board)
            and self.board.point(event)
        ):
            self.ui.focused = self.board  # a key acts on the cell that the pointer shows
            self.refresh()
        super().handle(event)

    def on_input(self, event: Input) -> None:
        editing = self.editing
        handlers: dict[str, Callable[[], None]] = {
            "try": self._try,
            "undo": editing.undo,
            "redo": editing.redo,
            "tool": lambda: setattr(editing, "tool", _next(TOOLS, editing.tool)),
            "mirror": lambda: setattr(editing, "mirror", _next(MIRRORS, editing.mirror)),
        }
        if not (isinstance(event, Key) and event.down):
            return
        key = {"z": "y" if event.shift else "z", "y": "y"}.get(event.shortcut, event.name)
        if command := next((command for command, keys in _KEYS.items() if key in keys), None):
            if event.pressed or command in ("undo", "redo"):
                handlers[command]()
                self.refresh()
        else:
            super().on_input(event)

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        if not self._timing.poll():
            return
        self.refresh()
        if (seconds := self._timing.result) is None:
            self.context.toasts.show(self.context.t("snake.editor.no-suggestion"), warning=True)
        else:
            self.editing.change(replace(self.editing.draft, star_seconds=seconds))

    def cover(self) -> None:
        super().cover()
        self.editing.release()

    def close(self) -> None:
        self._timing.clear()

    def _tools(self) -> Widget:
        t, editing = self.context.t, self.editing
        tools = {tool: t(f"snake.editor.tools.{tool}") for tool in TOOLS}
        mirrors = {mirror: t(f"snake.editor.mirrors.{mirror}") for mirror in MIRRORS}
        tool = Choice(tools, editing.tool, partial(setattr, editing, "tool"))
        mirror = Choice(mirrors, editing.mirror, partial(setattr, editing, "mirror"))
        tool.tip, mirror.tip = self._tip("tool"), self._tip("mirror")
        return Row(tool.sized(grow=1), mirror.sized(grow=1), gap=8)

    def _settings(self) -> list[Widget]:
        context, t, draft = self.context, self.context.t, self.editing.draft
        change, sides = self.editing.change, range(MIN_SIDE, MAX_SIDE + 1)
        goals = {goal: t(f"snake.editor.goals.{goal}") for goal in _TARGETS}
        two, three = draft.star_seconds

        def set_stars(two: int, three: int, which: str) -> None:
            change(replace(draft, star_seconds=(two, three)), which)

        def seconds(value: int, slide: Callable[[int], object]) -> Widget:
            return Slider(_SECONDS, value, slide, lambda count: text.time_of(count * TICK_RATE))

        controls = {
            "width": Slider(
                sides, draft.width, lambda side: change(draft.resized(side, draft.height), "width")
            ),
            "height": Slider(
                sides, draft.height, lambda side: change(draft.resized(draft.width, side), "height")
            ),
            "figure.length": Slider(range(1, 13), draft.length, self._setter("length")),
            "speed": Choice(text.speeds(t), draft.speed, self._setter("speed")),
            "foods": Choice(numbers(range(1, MAX_FOODS + 1)), draft.foods, self._setter("foods")),
        }
        aims = {
            "goal-label": Choice(
                goals,
                draft.goal,
                lambda goal: change(replace(draft, goal=goal, target=_TARGETS[goal][1])),
            ),
            "editor.target": Slider(_TARGETS[draft.goal][0], draft.target, self._setter("target")),
            "editor.two-stars": seconds(two, lambda new: set_stars(new, min(three, new), "two")),
            "editor.three-stars": seconds(
                three, lambda new: set_stars(max(two, new), new, "three")
            ),
        }
        label = t("snake.editor.timing" if self._timing.is_running else "snake.editor.suggest")
        suggest = Button(label, self._suggest, "snake/autopilot", style=CAPTION)
        suggest.name = "suggest"
        return [
            *(line(context, name, control) for name, control in controls.items()),
            rules_button(self, RULE_NAMES, draft.rules, self._setter("rules")),
            *(line(context, name, control) for name, control in aims.items()),
            suggest.sized(height=36),
        ]

    def _setter(self, field: str) -> Callable[[Any], None]:
        return lambda value: self.editing.change(
            replace(self.editing.draft, **{field: value}), field
        )

    def _tip(self, command: str) -> str:
        key = _KEYS[command][-1 if self.context.keys.on_gamepad else 0]
        return f"{self.context.t(f'snake.editor.{command}')} ({self.context.keys.key_label(key)})"

    def _changed(self, draft: Draft) -> None:
        """A draft with no floor is not a level, and would leave a file that cannot be opened."""
        self._timing.clear()
        self.board.faults = draft.faults()
        if "no-room" not in self.board.faults:
            self._save(draft.text().encode())

    def _options(self) -> Options | None:
        try:
            level = BoardFile("", self.editing.draft.text().encode())
            return GAME.read_board(level, None, {}, self.context.library)
        except ValueError as error:
            self.context.warn(ArcadeError("snake.editor.unplayable", cause=cause(error)))
            return None

    def _try(self) -> None:
        if options := self._options():
            self.go(Push(Trial(self.context, options)))

    def _suggest(self) -> None:
        if options := self._options():
            self._timing.start(partial(suggest_star_seconds, options))


def _next(values: Sequence[T], value: T) -> T:
    return values[(values.index(value) + 1) % len(values)]
