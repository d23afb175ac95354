"""The rounds of the next cup. Only the room's owner can change them."""

from functools import partial

from engine.language import Translator
from engine.net import cup
from engine.net.messages import ChooseCup, Lobby
from engine.shell.canvas import CAPTION, SMALL, STRONG
from engine.shell.scene import Push
from engine.widgets import (
    Button,
    Choice,
    Column,
    Label,
    Row,
    Screen,
    Scroll,
    Space,
    Tile,
    Widget,
    dialog,
    rows_of,
)
from scenes.together.cup.parts import Disc, game_colour, round_name
from scenes.together.visit import Visit


class Planner:
    def __init__(self, screen: Screen, visit: Visit, lobby: Lobby) -> None:
        self._screen, self._context, self._visit = screen, screen.context, visit
        self.is_chosen, self.rounds = lobby.offers_cup, lobby.rounds or cup.draw(cup.USUAL_LENGTH)

    def follow(self, lobby: Lobby) -> None:
        """The owner's own choices show at once, and the room's echo of an earlier one never."""
        if not self._visit.is_owner or self._visit.is_reconnecting:
            self.is_chosen, self.rounds = lobby.offers_cup, lobby.rounds or self.rounds

    def choose(self, is_chosen: bool) -> None:
        self.is_chosen = is_chosen
        self._send(self.rounds)

    def build(self) -> list[Widget]:
        t, muted = self._context.t, self._context.canvas.theme.muted
        about = Label(_length(t, self.rounds), SMALL, muted, "center", wrap=True)
        lines = Scroll(Column(*map(self._line, range(len(self.rounds))), gap=4)).sized(grow=1)
        if not self._visit.is_owner:
            return [lines, about]
        lengths = {count: t("cup.rounds", count=count) for count in cup.LENGTHS}
        length = Choice(lengths, len(self.rounds), lambda n: self._send(cup.draw(n, self.rounds)))
        shuffle = Button("", self._shuffle, "dice", tip=t("cup.shuffle")).sized(34, 34)
        return [Row(length.sized(height=34, grow=1), shuffle, gap=6), lines, about]

    def swap(self, at: int, name: str) -> None:
        self._send((*self.rounds[:at], name, *self.rounds[at + 1 :]))

    def _line(self, at: int) -> Widget:
        context, t, name = self._context, self._context.t, self.rounds[at]
        words = Row(
            Disc(str(at + 1), game_colour(context, name), 22),
            Label(round_name(t, name), CAPTION, elide=True).sized(grow=1),
            Label(t(f"{cup.game_of(name)}.title"), SMALL, context.canvas.theme.muted),
            gap=8,
            pad=5,
        )
        if not self._visit.is_owner:
            goal = Label(t(f"cup.{name}-goal"), SMALL, context.canvas.theme.muted, wrap=True)
            return Column(words, Row(Space().sized(27), goal.sized(grow=1), gap=8), gap=0)
        chooser = partial(_Chooser, self._screen, self, at)
        tile = Tile(words, lambda: self._screen.go(Push(chooser())), raised=True)
        tile.name, tile.tip = f"round {at}", t("cup.swap")
        earlier = Button("", partial(self._move_up, at), "up", kind="quiet", tip=t("cup.earlier"))
        earlier.name = f"earlier {at}"
        return Row(tile.sized(grow=1), (earlier if at else Space()).sized(34, 32), gap=6)

    def _move_up(self, at: int) -> None:
        rounds = list(self.rounds)
        rounds.insert(at - 1, rounds.pop(at))
        self._send(tuple(rounds))

    def _shuffle(self) -> None:
        self._send(cup.draw_at_random(len(self.rounds)))

    def _send(self, rounds: tuple[str, ...]) -> None:
        self.rounds = rounds
        self._visit.guest.tell(ChooseCup(rounds=rounds, is_chosen=self.is_chosen))


class _Chooser(Screen):
    is_overlay = True

    def __init__(self, under: Screen, planner: Planner, at: int) -> None:
        super().__init__(under.context)
        self._planner, self._at = planner, at

    def build(self) -> Widget:
        tiles = [*map(self._tile, sorted(cup.all_rounds(), key=cup.game_of))]
        rows = [Row(*row, *[Space()] * (2 - len(row)), gap=8) for row in rows_of(2, tiles)]
        title = self.context.t("cup.round", number=self._at + 1, count=len(self._planner.rounds))
        return dialog(title, Scroll(Column(*rows, gap=8)).sized(height=460), width=760)

    def _tile(self, name: str) -> Widget:
        def pick() -> None:
            self.back()
            self._planner.swap(self._at, name)

        context, t = self.context, self.context.t
        game = Label(t(f"{cup.game_of(name)}.title"), CAPTION, game_colour(context, name))
        words = Column(
            Row(Label(round_name(t, name), STRONG).sized(grow=1), game),
            Label(t(f"cup.{name}-goal"), SMALL, context.canvas.theme.muted, wrap=True),
            gap=2,
            pad=10,
        )
        tile = Tile(words, pick, raised=True)
        tile.name = name
        return tile.sized(grow=1).focus_first(name == self._planner.rounds[self._at])


def _length(t: Translator, rounds: tuple[str, ...]) -> str:
    return t("cup.length", minutes=round(sum(cup.round_of(name).seconds for name in rounds) / 60))
