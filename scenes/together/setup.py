"""The game and the set-up of a room's next match. Only the room's owner can change them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from engine.net.messages import Choose, Lobby, RoomSetup
from engine.shell.canvas import HEADING, SMALL, STRONG
from engine.shell.context import Context
from engine.widgets import Choice, Column, Label, Row, Scroll, Widget
from games.catalog import TOGETHER
from scenes.cabinet import AnyCabinet
from scenes.together.visit import Visit

_SCALE = ("small", "easy", "normal", "large", "hard")


class SetupForm:
    def __init__(self, context: Context, cabinets: Mapping[str, AnyCabinet], visit: Visit) -> None:
        self._context, self._cabinets, self._visit = context, cabinets, visit
        self._chosen: RoomSetup | None = None
        self._earlier: dict[str, RoomSetup] = {}

    def shown(self, lobby: Lobby) -> RoomSetup:
        """The owner sees a choice at once, before the room has repeated it."""
        return self._chosen or lobby.setup

    def build(self, lobby: Lobby) -> list[Widget]:
        t, setup = self._context.t, self.shown(lobby)
        together, cabinet = TOGETHER[setup.game], self._cabinets[setup.game]
        presets = {preset: cabinet.level_name(t, preset) for preset in together.presets}
        lines = []
        if len(presets) > 1:
            choose = partial(self._choose, setup, "preset")
            lines.append(self._line(setup.game, "preset", presets, setup.preset, choose))
        for key, values in together.choices(setup.preset).items():
            names = {value: self._name(setup.game, key, value) for value in _in_order(values)}
            value = setup.values.get(key, values[0])
            lines.append(
                self._line(setup.game, key, names, value, partial(self._choose, setup, key))
            )
        mode = setup.values.get("mode", setup.preset)
        about = next(filter(t.has, (f"together.about.{mode}", f"together.about.{setup.game}")))
        muted = self._context.canvas.theme.muted
        lines.append(Label(t(about), SMALL, muted, wrap=True))
        heading: Widget = Label(t(f"{setup.game}.title"), HEADING)
        if self._visit.is_owner:
            games = {game: t(f"{game}.title") for game in self._cabinets if game in TOGETHER}
            heading = Choice(games, setup.game, partial(self._choose_game, setup)).sized(height=40)
        return [heading, Scroll(Column(*lines, gap=8)).sized(grow=1)]

    def _line(
        self, game: str, key: str, names: dict[str, str], value: str, choose: Callable[[str], None]
    ) -> Widget:
        label = Label(self._context.t(f"together.{game}.{key}"), SMALL, wrap=True).sized(grow=1)
        if self._visit.is_owner:
            return Row(label, Choice(names, value, choose).sized(height=34, grow=2.4), gap=8)
        shown = Label(names.get(value, "—"), STRONG, align="right")
        return Row(label, shown.sized(height=28, grow=1), gap=8)

    def _name(self, game: str, key: str, value: str) -> str:
        t = self._context.t
        table = key if key in ("map", "skill") else "level"
        keys = (f"together.value.{value}", f"{game}.{table}.{value}")
        return next(map(t, filter(t.has, keys)), value)

    def _choose_game(self, setup: RoomSetup, game: str) -> None:
        self._earlier[setup.game] = setup
        self._send(
            self._earlier.get(game) or RoomSetup(game=game, preset=TOGETHER[game].presets[0])
        )

    def _choose(self, setup: RoomSetup, key: str, value: str) -> None:
        preset = value if key == "preset" else setup.preset
        offered = TOGETHER[setup.game].choices(preset)
        values = {
            name: one for name, one in (setup.values | {key: value}).items() if name in offered
        }
        self._send(RoomSetup(game=setup.game, preset=preset, values=values))

    def _send(self, setup: RoomSetup) -> None:
        self._chosen = setup
        self._visit.guest.tell(Choose(setup=setup))


def _in_order(values: Sequence[str]) -> Sequence[str]:
    if all(map(str.isdecimal, values)):
        return sorted(values, key=int)
    return sorted(values, key=_SCALE.index) if {*values} <= {*_SCALE} else values
