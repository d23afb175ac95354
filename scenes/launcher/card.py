"""One game on the launcher."""

from collections.abc import Mapping, Sequence
from functools import partial

from pygame import Rect

from engine.language import clock
from engine.recording import identify
from engine.shell import fonts
from engine.shell.canvas import CAPTION, HEADING, SMALL, STRONG, Canvas
from engine.shell.events import Input
from engine.shell.scene import Home, Push
from engine.store.entry import Entry
from engine.store.save_folder import Save
from engine.widgets import (
    Button,
    Column,
    Drawing,
    Icon,
    Label,
    ProgressBar,
    Row,
    Screen,
    Space,
    Tile,
    Widget,
)
from scenes import places, starting
from scenes.cabinet import AnyCabinet, NextStep
from scenes.demo import Demo
from scenes.names import game_name
from scenes.setups import configure, setup_to_play
from scenes.text import score_text

_ROOMY_WIDTH = 1000
_NAME_LINES = 4


class Card:
    """Its game is imported only in `load`, so that the first frame comes sooner."""

    def __init__(self, screen: Screen, cabinets: Mapping[str, AnyCabinet], game: str) -> None:
        self._screen, self._context, self._cabinets = screen, screen.context, cabinets
        self.game = game
        self.demo: Demo | None = None
        self.preview = _Preview(self)
        self._name = ""
        self._best: Entry | None = None
        self._next: NextStep | None = None
        self._waiting: Save | None = None

    def load(self) -> None:
        """Start the demo, and look up what the player has done."""
        context, cabinet = self._context, self._cabinets[self.game]
        starting.check_preferences(context, cabinet)
        game = context.games[self.game]
        self.demo = self.demo or Demo(context, cabinet, configure(game, cabinet.demo_setup()))
        options = configure(game, setup_to_play(context, self.game), context.library)
        self._waiting = context.store.saves.waiting(self.game)
        if self._waiting:
            _, options = identify(self._waiting.header, context.games)
        self._name = game_name(context.t, game, options)
        self._best = context.store.results.best_with(game, options)
        self._next = cabinet.next_step(context)

    def build(self, is_current: bool, cards: Sequence["Card"]) -> Widget:
        t, theme = self._context.t, self._context.canvas.theme
        accent = theme.palette(self.game)["accent"]
        waiting, text, canvas = self._waiting, t("launcher.play"), self._context.canvas
        home = partial(self._screen.go, Push(places.GameHome(self.game)))
        others = [Button(t("play.set-up"), home, None if waiting else "menu").sized(grow=1)]
        if waiting:
            text = t("launcher.continue", time=clock(waiting.header.clock_ms))
            new = Button(t("launcher.new"), self._play, tip=t("launcher.new-tip"))
            others.insert(0, new.sized(grow=1.3))
        main = Button(text, self.start, "play", kind="primary", fill=theme.fill(self.game))
        main.name = self.game  # so that Continue inherits Play's focus
        tagline = Label(t(f"{self.game}.tagline"), SMALL, theme.muted)
        is_roomy = canvas.area.width >= canvas.px(_ROOMY_WIDTH)  # or the demo would be tiny
        words = Column(
            Label(t(f"{self.game}.title"), HEADING, accent),
            tagline if is_roomy else None,
            _Level(self._record(), [card._record() for card in cards if card is not self]),
            gap=0,
        )
        details = Column(
            words,
            main.focus_first(is_current),
            Row(*others, gap=6).sized(height=36),
            self._progress(),
            gap=6,
            pad=4,
        )
        return Column(self.preview, details, gap=4, pad=8, panel=True).sized(grow=1)

    def start(self) -> None:
        """What the card's main button does."""
        if self._waiting:
            self._screen.go(Home(places.Load(self._waiting)))
        else:
            self._play()

    def _play(self) -> None:
        self._screen.go(Home(places.NewGame(self.game, setup_to_play(self._context, self.game))))

    def _progress(self) -> Widget:
        """One line, which starts the next step."""
        if (step := self._next) is None:
            return Row().sized(height=42)
        theme = self._context.canvas.theme
        arrow = Icon("play", 14, theme.palette(self.game)["accent"])
        words = Row(Label(step.text, CAPTION).sized(grow=1), arrow, gap=2).sized(grow=1)
        bar = ProgressBar(lambda: step.done, theme.fill(self.game)).sized(height=5)
        content = Row(
            Space().sized(3),
            Column(words, bar, gap=2).sized(grow=1),
            Space().sized(3),
            gap=0,
            pad=7,
        )
        tile = Tile(content, lambda: self._screen.go(step.route()), raised=True)
        tile.name = f"{self.game} next"
        return tile.sized(height=42)

    def _record(self) -> Widget:
        theme = self._context.canvas.theme
        best = self._best
        return Row(
            _Name(self._name).sized(grow=1),
            Icon("trophy", 16, theme.gold) if best else None,
            Label(score_text(self._context, best), STRONG, theme.gold) if best else None,
            gap=5,
        )


class _Name(Label):
    """A set-up's name on a few lines, broken between its parts. An endless one is cut short."""

    def __init__(self, name: str) -> None:
        super().__init__(name, SMALL, wrap=True)
        self._parts = name.split(" · ")

    def natural_height(self, canvas: Canvas, width: int) -> int:
        font, lines = canvas.font(SMALL), list[str]()
        for part in self._parts:
            if lines and fonts.width(longer := f"{lines[-1]} · {part}", font) <= width:
                lines[-1] = longer
            else:
                lines += fonts.wrap(part, font, width)
        if len(lines) > _NAME_LINES:
            lines[_NAME_LINES - 1 :] = [fonts.elide(f"{lines[_NAME_LINES - 1]}…", font, width)]
        self._text = "\n".join(lines)
        return len(lines) * font.height


class _Level(Column):
    """As tall as its like on the other cards, so that the demos and the titles line up."""

    def __init__(self, own: Widget, others: Sequence[Widget]) -> None:
        super().__init__(own)
        self._rows = [own, *others]

    def natural_height(self, canvas: Canvas, width: int) -> int:
        return max(row.wanted_height(canvas, width) for row in self._rows) + canvas.px(4)


class _Preview(Drawing):
    """The demo, with rounded corners. A click on it starts the game."""

    interactive, focusable = True, False

    def __init__(self, card: Card) -> None:
        super().__init__(self._paint_demo)
        self._card, self.name = card, card.game

    def handle(self, event: Input) -> bool:
        if activated := self.is_activated_by(event):
            self._card.start()
        return activated

    def _paint_demo(self, canvas: Canvas, area: Rect) -> None:
        canvas.rounded(area, canvas.theme.ground)
        if demo := self._card.demo:
            demo.draw(canvas, area)
        canvas.outline(area.inflate(2 * canvas.px(6), 2 * canvas.px(6)), canvas.theme.panel, 16, 6)
        if self.ui.hovered is self:
            canvas.outline(area, canvas.theme.palette(self._card.game)["accent"], 10, 2)
