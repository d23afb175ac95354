"""A mode's options as the lines of a form, on a home screen and in a room's lobby."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from engine.problem import ArcadeError
from engine.shell.canvas import CAPTION, SMALL
from engine.shell.context import Context
from engine.widgets import Choice, Label, Screen, Slider, TextField, Widget
from games.modes import Mode
from games.options import AnyOf, Number, OneOf, Option
from games.setups import OWN_BOARD
from scenes import names
from scenes.cabinet import AnyCabinet
from scenes.home.lines import Labelled
from scenes.home.selection import Selection
from scenes.home.tiles import Pictures
from scenes.pickers import picker

_MOST_STEPS_IN_A_CHOICE = 8
_MOST_EXPLAINED = 3


def line(context: Context, label: str, control: Widget) -> Widget:
    return Labelled(Label(label, CAPTION, context.canvas.theme.muted), control)


class Form:
    def __init__(
        self,
        screen: Screen,
        cabinet: AnyCabinet,
        selection: Selection,
        changed: Callable[[], object] = lambda: None,
    ) -> None:
        self._screen, self._context, self._cabinet = screen, screen.context, cabinet
        self._selection, self._changed = selection, changed

    def offered(self, shown: str) -> list[Option]:
        mode, values = self._selection.mode, self._selection.values
        fixed = mode.own_board if OWN_BOARD in values else ()
        return [
            option
            for option in mode.options
            if option.shown == shown and option.when(values) and option.key not in fixed
        ]

    def modes(self, modes: Sequence[Mode], pick: Callable[[Mode], object]) -> Widget:
        t, selection = self._context.t, self._selection
        by_name = {mode.name: mode for mode in modes}
        choice = Choice(
            {name: names.mode_name(t, self._cabinet.id, mode) for name, mode in by_name.items()},
            t("common.custom") if selection.is_renamed else selection.mode.name,
            lambda name: pick(by_name[name]),
        )
        choice.name = "preset"
        return choice

    def line(self, option: Option, label: str = "") -> Widget:
        control = self._control(option)
        control.name = option.key
        label = label or names.option_name(self._context.t, self._cabinet.id, option)
        return line(self._context, label, control)

    def about(self, option: Option) -> str:
        """A line on the option in this mode, on the chosen value, or on each of the first few."""
        t, value = self._context.t, self._selection.values[option.key]
        chosen = value[:_MOST_EXPLAINED] if isinstance(option, AnyOf) else [value]
        topics = [f"{self._selection.mode.name}-{option.key}", *chosen]
        return "\n".join(filter(None, (names.about(t, self._cabinet.id, each) for each in topics)))

    def own_board_line(self, files: Mapping[str, str]) -> Widget:
        """`files` names each of the player's own boards."""
        t, chosen = self._context.t, self._selection.typed.get(OWN_BOARD, "")
        choose = partial(self._choose_text, OWN_BOARD)
        control = picker(self._screen, {"": t("home.built-in"), **files}, chosen, choose)
        control.name = OWN_BOARD
        return line(self._context, t(f"{self._cabinet.id}.option.{OWN_BOARD}"), control)

    def pictures(self, option: Option) -> Pictures | None:
        """For an option whose values have them."""
        if not isinstance(option, OneOf | AnyOf):
            return None
        context, value = self._context, self._selection.values[option.key]
        return Pictures.of(context, self._cabinet, option, value, partial(self._choose, option))

    def fault(self, error: ArcadeError) -> Widget:
        """In the form's own words, where the message begins with a `--set` key."""
        t, cause = self._context.t, error.values.get("cause")
        text = t.explain(ArcadeError("home.fault", cause=cause)) if cause else t.explain(error)
        for option in self._selection.mode.options:
            if text.startswith((f"{option.key}:", f"{option.key}：")):
                text = names.option_name(t, self._cabinet.id, option) + text[len(option.key) :]
        return Label(text, SMALL, self._context.canvas.theme.danger, "center", wrap=True)

    def _control(self, option: Option) -> Widget:
        t, selection = self._context.t, self._selection
        value, choose = selection.values[option.key], partial(self._choose, option)
        name = partial(names.value_name, t, self._cabinet.id, option)
        if pictures := self.pictures(option):
            return pictures.control(self._screen)
        if isinstance(option, OneOf):
            value = t("common.custom") if selection.is_replaced(option.key) else value
            return Choice({each: name(each) for each in option.values}, value, choose)
        if isinstance(option, Number) and option.steps:
            steps = sorted({*option.steps, value})
            if len(steps) <= _MOST_STEPS_IN_A_CHOICE:
                return Choice({each: name(each) for each in steps}, value, choose)
            return Slider(
                range(len(steps)),
                steps.index(value),
                lambda at: choose(steps[at]),
                lambda at: name(steps[at]),
            )
        text = selection.typed.get(option.key, option.write(value))
        example = f"{self._cabinet.id}.example.{option.key}"
        return TextField(
            text, partial(self._type, option.key), placeholder=t(example) if t.has(example) else ""
        )

    def _choose(self, option: Option, value: Any) -> None:
        self._choose_text(option.key, option.write(value))

    def _choose_text(self, key: str, text: str) -> None:
        self._selection.choose(key, text)
        self._changed()

    def _type(self, key: str, text: str) -> None:
        self._selection.type(key, text)
        self._changed()
