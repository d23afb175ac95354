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
from games.options import AnyOf
from games.snake.bots.timing import star_seconds, usual_seconds
from games.snake.draft import Draft
from games.snake.entry import GAME
from games.snake.options import (
    MAX_FOODS,
    MAX_SIDE,
    MIN_SIDE,
    PUZZLE_RULES,
    RULE_NAMES,
    TICK_RATE,
    Goal,
    Options,
)
from games.snake.setups import level_options
from scenes.actions import HELP
from scenes.home.form import line
from scenes.home.tiles import Pictures
from scenes.snake import text
from scenes.snake.editor.board import EditorBoard
from scenes.snake.editor.editing import MIRRORS, TOOLS, Editing
from scenes.snake.editor.keys import KEYS, EditorKeys, key_label
from scenes.snake.editor.proof import Proof
from scenes.snake.editor.tools import tool_row
from scenes.snake.editor.trial import PuzzleTrial, Solution, Trial
from scenes.snake.render.fruits import chosen_fruit
from scenes.snake.sketches import sketch

T = TypeVar("T")

_TARGETS: dict[Goal, tuple[range, int]] = {
    "food": (range(1, 101), 10),
    "length": (range(2, 201), 20),
    "score": (range(50, 5001, 50), 300),
    "puzzle": (range(1, 301), 20),
}
"""What each goal's slider offers, and where it starts."""
_SECONDS = range(1, 301)


class Editor(Screen):
    game = "snake"

    def __init__(
        self,
        context: Context,
        name: str,
        versions: Sequence[Draft],
        save: Callable[[bytes], object],
    ) -> None:
        super().__init__(context)
        self._name, self._save = name, save
        self.editing = Editing(versions, self._changed)
        self.board = EditorBoard(self.editing, chosen_fruit(context))
        self.board.faults = self.editing.draft.faults()
        self._timing: LatestJob[float] = LatestJob()
        self._proof = Proof(context)
        self._proof.follow(self.editing.draft)
        options = self._options()
        self._timed = (
            self.editing.draft
            if options and context.store.results.best_with(GAME, options)
            else None
        )
        """The version that has the player's best time."""

    @property
    def is_moving(self) -> bool:
        return self._timing.is_running or self._proof.is_running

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
            Button(
                "", self._show_keys, "help", tip=self.context.keys.tip(t("snake.editor.keys"), HELP)
            ),
            Button(self._tip("try"), self._try, "play", kind="primary"),
            gap=10,
        )
        work = Column(
            tool_row(self.context, editing), self.board.focus_first(), self._advice(), gap=4
        )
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
        if self.context.keys.pressed(event, HELP):
            self._show_keys()
        if not (isinstance(event, Key) and event.down):
            return
        key = {"z": "y" if event.shift else "z", "y": "y"}.get(event.shortcut, event.name)
        if command := next((command for command, keys in KEYS.items() if key in keys), None):
            if event.pressed or command in ("undo", "redo"):
                handlers[command]()
                self.refresh()
        else:
            super().on_input(event)

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        if self._proof.poll():
            self.refresh()
            if (par := self._proof.par) and par != self.editing.draft.target:
                self.editing.set_par(par)
        if not self._timing.poll():
            return
        self.refresh()
        t, toasts = self.context.t, self.context.toasts
        if (usual := self._timing.result) is None:
            toasts.show(t("snake.editor.no-suggestion"), warning=True)
        else:
            toasts.show(t("snake.editor.timed", seconds=round(usual)))
            self.editing.change(replace(self.editing.draft, star_seconds=star_seconds(usual)))

    def cover(self) -> None:
        super().cover()
        self.editing.release()

    def close(self) -> None:
        self._proof.close()
        self._timing.clear()

    def _advice(self) -> Widget:
        """Every warning, and how the tool is used."""
        t, theme, draft = self.context.t, self.context.canvas.theme, self.editing.draft
        warnings = [f"fault.{fault}" for fault in self.board.faults]
        if self._timed and not draft.plays_like(self._timed):
            warnings.append("best-dropped")
        lines = dict.fromkeys(warnings, theme.danger) | {f"hint.{self.editing.tool}": theme.muted}
        labels = [
            Label(t(f"snake.editor.{key}"), SMALL, colour, "center", wrap=True)
            for key, colour in lines.items()
        ]
        return Column(Scroll(Column(self._proof.verdict(), *labels, gap=0))).sized(height=76)

    def _show_keys(self) -> None:
        self.go(Push(EditorKeys(self.context)))

    def _settings(self) -> list[Widget]:
        context, t, draft = self.context, self.context.t, self.editing.draft
        change, sides = self.editing.change, range(MIN_SIDE, MAX_SIDE + 1)
        goals = {goal: t(f"snake.editor.goals.{goal}") for goal in _TARGETS}
        two, three = draft.star_seconds

        def set_two(seconds: int) -> None:
            change(replace(draft, star_seconds=(seconds, min(three, seconds - 1))), "two")

        def set_three(seconds: int) -> None:
            change(replace(draft, star_seconds=(max(two, seconds + 1), seconds)), "three")

        def time(seconds: int) -> str:
            return text.time_of(seconds * TICK_RATE)

        def set_goal(goal: Goal) -> None:
            change(draft.with_goal(goal, _TARGETS[goal][1]))

        mirrors = {mirror: t(f"snake.editor.mirrors.{mirror}") for mirror in MIRRORS}
        mirror = Choice(mirrors, self.editing.mirror, partial(setattr, self.editing, "mirror"))
        mirror.tip = self._tip("mirror")
        controls: dict[str, Widget] = {
            "editor.mirror-label": mirror,
            "option.goal": Choice(goals, draft.goal, set_goal),
            "option.width": _stepper(
                sides, draft.width, lambda side: change(draft.resized(side, draft.height), "width")
            ),
            "option.height": _stepper(
                sides, draft.height, lambda side: change(draft.resized(draft.width, side), "height")
            ),
            "figure.length": _stepper(range(1, 13), draft.length, self._setter("length")),
            "option.rules": self._rules_button(),
        }
        timed: dict[str, Widget] = {
            "option.speed": Choice(text.speeds(t), draft.speed, self._setter("speed")),
            "option.foods": Choice(
                {n: str(n) for n in range(1, MAX_FOODS + 1)}, draft.foods, self._setter("foods")
            ),
            "editor.target": _stepper(
                _TARGETS[draft.goal][0], draft.target, self._setter("target")
            ),
            "editor.two-stars": _stepper(_SECONDS[1:], two, set_two, time),
            "editor.three-stars": _stepper(_SECONDS[:-1], three, set_three, time),
        }
        label = t("snake.editor.timing" if self._timing.is_running else "snake.editor.suggest")
        suggest = Button(label, self._suggest, "snake/autopilot", style=CAPTION)
        suggest.name = "suggest"
        last = suggest
        if draft.is_puzzle:
            par = _stepper(_TARGETS["puzzle"][0], draft.target, self._setter("target"))
            timed = {"puzzling.par": par} if self._proof.is_undecided else {}
            label, is_solved = t("snake.editor.solution"), bool(self._proof.solution)
            last = Button(label, self._watch, "film", enabled=is_solved, style=CAPTION)
        shown = (controls | timed).items()
        lines = (line(context, t(f"snake.{name}"), control) for name, control in shown)
        return [*lines, last.sized(height=36)]

    def _rules_button(self) -> Widget:
        fruit, change = chosen_fruit(self.context), self._setter("rules")
        offered = PUZZLE_RULES if self.editing.draft.is_puzzle else RULE_NAMES
        return Pictures(
            self.context,
            "snake",
            AnyOf("rules", offered),
            {name: sketch(name, "green", fruit) for name in offered},
            tuple(name for name in RULE_NAMES if name in self.editing.draft.rules),
            lambda names: change(frozenset(names)),
        ).control(self)

    def _setter(self, field: str) -> Callable[[Any], None]:
        return lambda value: self.editing.change(
            replace(self.editing.draft, **{field: value}), field
        )

    def _tip(self, command: str) -> str:
        name = self.context.t(f"snake.editor.{command}")
        return f"{name} ({key_label(self.context, KEYS[command])})"

    def _changed(self, draft: Draft) -> None:
        """A draft with no floor is not a level, and would leave a file that cannot be opened."""
        self._timing.clear()
        self._proof.follow(draft)
        self.board.faults = draft.faults()
        if "no-room" not in self.board.faults:
            self._save(draft.text().encode())

    def _options(self) -> Options | None:
        try:
            return level_options(self.editing.draft.text())
        except ValueError as error:
            self.context.warn(ArcadeError("snake.editor.unplayable", cause=cause(error)))
            return None

    def _try(self) -> None:
        if options := self._options():
            self.go(Push((PuzzleTrial if options.is_puzzle else Trial)(self.context, options)))

    def _watch(self) -> None:
        if options := self._options():
            self.go(Push(Solution(self.context, options, self._proof.solution)))

    def _suggest(self) -> None:
        if options := self._options():
            self._timing.start(partial(usual_seconds, options))


def _stepper(
    values: range, value: int, change: Callable[[int], object], show: Callable[[int], str] = str
) -> Widget:
    """A slider, with buttons that give a pointer the exact steps which the arrows have."""

    def button(icon: str, to: int) -> Widget:
        step = _Nudge(
            "", partial(change, to), icon, kind="quiet", enabled=values[0] <= to <= values[-1]
        )
        return step.sized(26)

    slider = Slider(values, value, change, show).sized(grow=1)
    return Row(
        slider, button("minus", value - values.step), button("plus", value + values.step), gap=0
    )


class _Nudge(Button):
    focusable = False


def _next(values: Sequence[T], value: T) -> T:
    return values[(values.index(value) + 1) % len(values)]
