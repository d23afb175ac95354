"""The game and the set-up of a room's next match. Only the room's owner can change them."""

from collections.abc import Mapping

from engine.net.messages import Choose, Lobby, RoomSetup
from engine.net.plan import room_modes
from engine.problem import ArcadeError
from engine.shell.canvas import HEADING, SMALL, STRONG
from engine.widgets import Choice, Column, Label, Row, Screen, Scroll, Widget
from games.catalog import TOGETHER
from games.modes import Mode
from games.setups import OWN_BOARD
from scenes import names
from scenes.cabinet import AnyCabinet
from scenes.home.form import Form
from scenes.home.selection import Selection
from scenes.together.visit import Visit


class SetupForm:
    def __init__(self, screen: Screen, cabinets: Mapping[str, AnyCabinet], visit: Visit) -> None:
        self._screen, self._context = screen, screen.context
        self._cabinets, self._visit = cabinets, visit
        self._chosen: Selection | None = None
        self._earlier: dict[str, Selection] = {}

    def shown(self, lobby: Lobby) -> Selection:
        """The owner sees a choice at once, before the room has repeated it."""
        if self._chosen:
            return self._chosen
        setup = lobby.setup
        selection = Selection(self._context.games[setup.game], room_modes(setup.game)[setup.preset])
        selection.typed = dict(setup.values)
        return selection

    def build(self, lobby: Lobby) -> list[Widget]:
        t, selection = self._context.t, self.shown(lobby)
        game = selection.game.id
        form = Form(self._screen, self._cabinets[game], selection, lambda: self._send(selection))
        heading: Widget = Label(t(f"{game}.title"), HEADING)
        if self._visit.is_owner:
            games = {each: t(f"{each}.title") for each in self._cabinets if each in TOGETHER}
            heading = Choice(games, game, self._choose_game).sized(height=40)
        lines = (
            self._form(form, selection) if self._visit.is_owner else self._facts(form, selection)
        )
        values = selection.values
        topics = [selection.mode.name, *(values[option.key] for option in form.offered("first"))]
        about = next(filter(None, (names.about(t, game, topic) for topic in topics)), "")
        lines.append(Label(about, SMALL, self._context.canvas.theme.muted, wrap=True))
        return [heading, Scroll(Column(*lines, gap=8)).sized(grow=1)]

    def _form(self, form: Form, selection: Selection) -> list[Widget]:
        def pick(mode: Mode) -> None:
            selection.pick(mode)
            self._send(selection)

        modes = [*room_modes(selection.game.id).values()]
        lines = [form.modes(modes, pick).sized(height=34)] if len(modes) > 1 else []
        lines += map(form.line, form.offered("first"))
        try:
            selection.options()
        except ArcadeError as error:
            lines.append(form.fault(error))
        return lines

    def _facts(self, form: Form, selection: Selection) -> list[Widget]:
        """All that the form would offer, and whatever else is out of the usual."""
        t, game, mode, values = self._context.t, selection.game.id, selection.mode, selection.values
        facts = {} if selection.is_renamed else {t("common.mode"): names.mode_name(t, game, mode)}
        for option in (*form.offered("first"), *mode.changed(values)):
            value = names.value_name(t, game, option, values[option.key])
            facts[names.option_name(t, game, option)] = value or t("home.none-chosen")
        if OWN_BOARD in values:
            facts[t(f"{game}.option.{OWN_BOARD}")] = values[OWN_BOARD] or t("common.own-board")
        return [
            Row(
                Label(name, SMALL),
                Label(value, STRONG, align="right", elide=True).sized(None, 28, 1),
            )
            for name, value in facts.items()
        ]

    def _choose_game(self, game: str) -> None:
        first = next(iter(room_modes(game).values()))
        self._send(self._earlier.get(game) or Selection(self._context.games[game], first))

    def _send(self, selection: Selection) -> None:
        game, mode = selection.game.id, selection.mode
        self._chosen = self._earlier[game] = selection
        values = mode.setup(selection.values).values
        self._visit.guest.tell(Choose(setup=RoomSetup(game=game, preset=mode.name, values=values)))
