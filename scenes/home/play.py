"""The way to a single game: a mode, its options, and a look at what they make."""

from collections.abc import Mapping, Sequence
from functools import partial

from pygame import Rect

from engine.problem import ArcadeError
from engine.shell.canvas import CAPTION, Canvas
from engine.shell.scene import Home, Push
from engine.widgets import Button, Column, Drawing, Row, Screen, Space, Widget, rows_of
from games.modes import Mode
from games.options import OneOf, Option
from games.protocol import Model, Occupant
from games.setups import CUSTOM, Setup
from scenes import names, places
from scenes.cabinet import AnyCabinet, Page, Way
from scenes.demo import Demo
from scenes.home.best import best_line, top_of_board
from scenes.home.form import Form
from scenes.home.lines import heading, note
from scenes.home.selection import Selection
from scenes.home.tiles import Pictures
from scenes.players.picker import people_at_screen, people_picker
from scenes.setups import with_own_choices


class PlayWay(Way):
    name, icon = "play", "play"

    def __init__(
        self,
        screen: Screen,
        cabinet: AnyCabinet,
        modes: Sequence[Mode],
        rarer: Sequence[Mode] = (),
    ) -> None:
        """`rarer` modes are offered with the further options."""
        super().__init__(screen, cabinet.id)
        self.cabinet, self._modes, self._rarer = cabinet, modes, rarer
        self.selection = Selection(self.game, modes[0], self.context.library)
        familiar = with_own_choices(self.context, cabinet.id, Setup(preset=modes[0].name)).values
        self.selection.typed = {**self._earlier(modes[0]), **familiar}
        self._form = Form(screen, cabinet, self.selection)
        self._shows_more = False
        self._options: Model | None = None
        self._demo: Demo | None = None
        self._lacks_demo = False

    def show(self, setup: Setup) -> bool:
        for mode in (*self._modes, *self._rarer):
            if mode.name == setup.preset:
                self.selection.mode, self.selection.typed = mode, dict(setup.values)
                has_more = any(option.key in setup.values for option in self.lines()[1])
                self._shows_more = has_more or mode in self._rarer
                return True
        return False

    def update(self, elapsed: int) -> None:
        if self._demo and self.is_moving:
            self._demo.update(elapsed)
        elif self._options and self._lacks_demo:
            self._demo, self._lacks_demo = Demo(self.context, self.cabinet, self._options), False
            self.screen.refresh()

    def picture(self, options: Model) -> Widget:
        """By default, bots play it. They take a while to start, so that waits for a frame."""
        demo = self._demo

        def draw(canvas: Canvas, area: Rect) -> None:
            if demo:
                demo.draw(canvas, area)
            self._lacks_demo = demo is None

        self.is_moving = demo is None or not self.context.settings.reduced_motion
        return Drawing(draw)

    def own_boards(self) -> Mapping[str, str]:
        """The player's files that the modes can be played on, with their names."""
        return {}

    def extras(self) -> list[Widget | None]:
        """Lines after the options."""
        return []

    def shortcut(self) -> Button | None:
        """A button that makes several choices at once."""
        return None

    def people(self) -> Sequence[Occupant]:
        return ()

    def lines(self) -> tuple[list[Option], list[Option]]:
        """The options that are offered at once, and those that are one step further in."""
        return self._form.offered("first"), self._form.offered("more")

    def title(self, options: Model | None) -> tuple[str, str]:
        """The mode's name, and a line on it."""
        t, game, mode = self.context.t, self.game.id, self.selection.mode
        return names.mode_name(t, game, mode), names.about(t, game, mode.name)

    def build(self) -> Page:
        context, form, (first, more) = self.context, self._form, self.lines()
        standing: Widget | None
        try:
            sound = self.selection.options()
        except ArcadeError as error:
            options, standing = None, form.fault(error)
        else:
            options, standing = sound, self.standing(sound)
            if options != self._options:
                self._options, self._demo = options, None
        strip = next((s for s in map(form.pictures, first) if s and s.has_words), None)
        modes = [*self._modes, *self._rarer] if self._shows_more else self._modes
        picture = Column(
            form.modes(modes, self.pick).sized(height=40) if len(modes) > 1 else None,
            self.picture(self._options) if self._options else Space(),
            strip and strip.strip(),
            gap=8,
        )
        own_boards = self.own_boards() if self.selection.mode.own_board else {}
        buttons = (self.shortcut(), self._more_button() if more or self._rarer else None)
        details = [
            heading(context, *self.title(options)),
            *(self._explained(option, strip) for option in first),
            form.own_board_line(own_boards) if own_boards else None,
            *self.extras(),
            *map(form.line, more if self._shows_more else ()),
            Row(*(button.sized(height=34, grow=1) for button in buttons if button), gap=6),
            self._heroes(options) if options else None,
        ]
        play = Button(
            context.t("home.play"), self._play, "play", kind="primary", enabled=bool(options)
        )
        return Page(picture, details, play, standing)

    def standing(self, options: Model) -> Widget | None:
        """The best to beat, or that there is no hero board for it."""
        if best := best_line(self.screen, self.cabinet, options):
            return best
        is_custom = self.selection.mode.has_boards and self.game.level(options) == CUSTOM
        return note(self.context, self.context.t("home.no-board")) if is_custom else None

    def pick(self, mode: Mode) -> None:
        self.selection.pick(mode, self._earlier(mode))

    def _explained(self, option: Option, strip: Pictures | None) -> Widget | None:
        """An option that is chosen under the picture has only its words here."""
        about = self._form.about(option)
        if not (strip and option is strip.option):
            return Column(self._form.line(option), note(self.context, about), gap=3)
        if isinstance(option, OneOf):
            about = self.context.t("home.value", name=strip.name(strip.value), about=about)
        return note(self.context, about)

    def _heroes(self, options: Model) -> Widget | None:
        level = self.game.level(options)
        is_ranked = level in self.game.boards and not self.people()
        return top_of_board(self.context, self.game.id, level) if is_ranked else None

    def _more_button(self) -> Button:
        def switch() -> None:
            self._shows_more = not self._shows_more or self.selection.mode in self._rarer

        text = self.context.t("home.fewer" if self._shows_more else "home.more")
        button = Button(text, switch, "up" if self._shows_more else "down", style=CAPTION)
        button.name = "more"
        return button

    def _earlier(self, mode: Mode) -> Mapping[str, str]:
        """A player comes back for the hero board that they last played for."""
        latest = self.context.store.results.latest_at(self.game.id, [*mode.boards()])
        if latest is None:
            return {}
        values = mode.read(self.game.setup_at(latest.level).values)
        return {option.key: option.write(values[option.key]) for option in mode.board_options}

    def _play(self) -> None:
        new = places.NewGame(self.game.id, self.selection.setup(), people=self.people())
        self.screen.go(Home(new))


class TogetherWay(PlayWay):
    """With friends at this screen, or against bots. It also leads to the rooms."""

    name, icon = "together", "together"

    def __init__(self, screen: Screen, cabinet: AnyCabinet, modes: Sequence[Mode]) -> None:
        super().__init__(screen, cabinet, modes)
        self._seated: list[str] = []

    def headcount(self) -> int:
        """How many people play at this screen."""
        return 1

    def people(self) -> Sequence[Occupant]:
        count = self.headcount()
        return people_at_screen(self.context, count, self._seated) if count > 1 else ()

    def extras(self) -> list[Widget | None]:
        names = people_picker(self.screen, self.people(), partial(setattr, self, "_seated"))
        # Two to a row, since four names would not fit in one.
        return [Row(*pair, gap=6).sized(height=34) for pair in rows_of(2, names)]

    def standing(self, options: Model) -> Widget:
        visit = partial(self.screen.go, Push(places.Together()))
        return Button(self.context.t("home.rooms"), visit, "together").sized(height=36)
