"""The game and the set-up of a room's next match. Only the room's owner can change them."""

import contextlib
from collections.abc import Mapping
from pathlib import Path

from engine.net.messages import BoardPart, Lobby, RoomSetup
from engine.net.plan import board_parts, room_modes, short_name
from engine.problem import ArcadeError
from engine.shell.canvas import CAPTION, HEADING, SMALL, STRONG
from engine.widgets import Button, Choice, Column, Label, Row, Screen, Scroll, Widget
from games.catalog import TOGETHER
from games.modes import Mode
from games.options import Option
from games.protocol import BoardFile
from games.setups import OWN_BOARD
from games.text import printable
from scenes import names
from scenes.cabinet import AnyCabinet
from scenes.home.form import Form
from scenes.home.selection import Selection
from scenes.together.visit import Visit

_NAME_SHOWN = 18


class SetupForm:
    def __init__(self, screen: Screen, cabinets: Mapping[str, AnyCabinet], visit: Visit) -> None:
        self._screen, self._context = screen, screen.context
        self._cabinets, self._visit = cabinets, visit
        self._chosen: Selection | None = None
        self._earlier: dict[str, Selection] = {}
        self._shows_more = False

    def shown(self, lobby: Lobby) -> Selection:
        """The owner sees a choice at once, before the room has repeated it."""
        if self._chosen:
            return self._chosen
        setup = lobby.setup
        selection = self._selection(setup.game, room_modes(setup.game)[setup.preset])
        selection.typed = dict(setup.values)
        return selection

    @property
    def fault(self) -> ArcadeError | None:
        """With one, the room still has an earlier choice, which Start must not play."""
        try:
            if self._chosen:
                self._check(self._chosen)
        except ArcadeError as error:
            return error
        return None

    def build(self, lobby: Lobby) -> list[Widget]:
        t, selection = self._context.t, self.shown(lobby)
        game = selection.game.id
        form = Form(self._screen, self._cabinets[game], selection, lambda: self._send(selection))
        level = [] if selection.is_renamed else [names.mode_name(t, game, selection.mode)]
        heading: Widget = Label(" · ".join([t(f"{game}.title"), *level]), HEADING, wrap=True)
        if self._visit.is_owner:
            games = {each: t(f"{each}.title") for each in self._cabinets if each in TOGETHER}
            heading = Choice(games, game, self._choose_game).sized(height=40)
        lines = (
            self._form(form, selection) if self._visit.is_owner else self._facts(form, selection)
        )
        values = selection.values
        topics = [selection.mode.name, *(values[option.key] for option in form.offered("first"))]
        about = next(filter(None, (names.about(t, game, topic) for topic in topics)), "")
        if any(self._label(game, option) for option in form.offered("first")):
            about = f"{about}\n{t('together.bots-fill')}".strip()
        lines.append(Label(about, SMALL, self._context.canvas.theme.muted, wrap=True))
        faults = [form.fault(fault)] if (fault := self.fault) else []
        return [heading, Scroll(Column(*lines, gap=8)).sized(grow=1), *faults]

    def _form(self, form: Form, selection: Selection) -> list[Widget]:
        def pick(mode: Mode) -> None:
            selection.pick(mode)
            self._send(selection)

        modes = [*room_modes(selection.game.id).values()]
        lines = [form.modes(modes, pick).sized(height=34)] if len(modes) > 1 else []
        game, more = selection.game.id, form.offered("more")
        options = [*form.offered("first"), *(more if self._shows_more else ())]
        lines += [form.line(option, self._label(game, option)) for option in options]
        if selection.mode.own_board and (boards := self._boards(selection)):
            lines.append(form.own_board_line(boards))
        return [*lines, self._more_button()] if more else lines

    def _more_button(self) -> Widget:
        def switch() -> None:
            self._shows_more = not self._shows_more

        text = self._context.t("home.fewer" if self._shows_more else "home.more")
        button = Button(text, switch, "up" if self._shows_more else "down", style=CAPTION)
        return button.sized(height=34)

    def _label(self, game: str, option: Option) -> str:
        """For an option that means something else here, since people take the bots' seats."""
        t, key = self._context.t, f"together.option.{game}-{option.key}"
        return t(key) if t.has(key) else ""

    def _boards(self, selection: Selection) -> dict[str, str]:
        """The owner's files, and the board that the room came with."""
        files = self._context.library.own_names(selection.game.id)
        chosen = selection.typed.get(OWN_BOARD)
        boards = {chosen: chosen} if chosen else {}
        return boards | {file: printable(Path(file).stem)[:_NAME_SHOWN] for file in files}

    def _own_file(self, selection: Selection) -> BoardFile | None:
        """Raises ArcadeError."""
        library, game, name = (
            self._context.library,
            selection.game.id,
            selection.typed.get(OWN_BOARD),
        )
        return library.own(game, name) if name and name in library.own_names(game) else None

    def _check(self, selection: Selection) -> list[BoardPart]:
        """Returns the board to send, if any. Raises ArcadeError, naming what is wrong."""
        file = self._own_file(selection)
        parts = board_parts(file) if file else []
        if file or OWN_BOARD not in selection.typed:  # otherwise only the room has it
            selection.options()
        return parts

    def _selection(self, game: str, mode: Mode) -> Selection:
        return Selection(self._context.games[game], mode, self._context.library)

    def _facts(self, form: Form, selection: Selection) -> list[Widget]:
        """All that the form would offer, and whatever else is out of the usual."""
        t, game, mode, values = self._context.t, selection.game.id, selection.mode, selection.values
        facts = {}
        for option in (*form.offered("first"), *mode.changed(values)):
            value = names.value_name(t, game, option, values[option.key])
            label = self._label(game, option) or names.option_name(t, game, option)
            facts[label] = value or t("home.none-chosen")
        if OWN_BOARD in values:
            facts[t("together.hosts-board")] = values[OWN_BOARD] or t("common.own-board")
        return [
            Row(
                Label(name, SMALL),
                Label(value, STRONG, align="right", elide=True).sized(None, 28, 1),
            )
            for name, value in facts.items()
        ]

    def _choose_game(self, game: str) -> None:
        first = next(iter(room_modes(game).values()))
        self._send(self._earlier.get(game) or self._selection(game, first))

    def _send(self, selection: Selection) -> None:
        game, mode = selection.game.id, selection.mode
        self._chosen = self._earlier[game] = selection
        values = mode.setup(selection.values).values
        values = {key: short_name(text) for key, text in values.items()}
        with contextlib.suppress(ArcadeError):  # the form shows it
            setup = RoomSetup(game=game, preset=mode.name, values=values)
            self._visit.choose(setup, self._check(selection))
