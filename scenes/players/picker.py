"""Choosing players: who is at the window, who played a game, and who sits where."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.problem import ArcadeError
from engine.shell.canvas import CAPTION, SMALL
from engine.shell.context import Context
from engine.shell.scene import Pop, Push, Replace
from engine.store.entry import Entry
from engine.store.players import Player
from engine.widgets import (
    Button,
    Column,
    Confirm,
    Icon,
    Label,
    Row,
    Screen,
    Scroll,
    Space,
    TextField,
    Tile,
    Toggle,
    Widget,
    dialog,
    rows_of,
)
from games.protocol import Occupant
from games.text import clean_name, printable
from scenes.players.badge import player_tile

_ROWS_IN_VIEW = 4
_QUESTION = ("-title", "-text", "")


def player_grid(
    context: Context, players: Sequence[Player], pick: Callable[[Player], object], chosen: str = ""
) -> Widget:
    tiles = [
        player_tile(context, one, partial(pick, one), chosen=one.id == chosen) for one in players
    ]
    rows = [
        Row(*(tile.sized(grow=1) for tile in pair), *[Space()] * (2 - len(pair)), gap=8)
        for pair in rows_of(2, tiles)
    ]
    return Scroll(Column(*rows, gap=8)).sized(height=50 * min(len(rows), _ROWS_IN_VIEW))


class ChoosePlayer(Screen):
    """A dialog with a button for each player, and a field for the name of a new one."""

    is_overlay = True

    def __init__(
        self, context: Context, title: str, choose: Callable[[Player], object], chosen: str = ""
    ) -> None:
        super().__init__(context)
        self._title, self._choose, self._chosen = title, choose, chosen
        self._name = ""

    def build(self) -> Widget:
        t, is_named = self.context.t, bool(printable(self._name).strip())
        field = TextField(self._name, self.setter("_name"), placeholder=t("players.new-name"))
        add = Button(t("players.add"), self._add, "plus", kind="primary", enabled=is_named)
        return dialog(
            self._title,
            *self.choices(),
            Row(field.sized(height=42, grow=1).focus_first(), add),
            Button(t("common.cancel"), self.back),
            width=460,
        )

    def choices(self) -> list[Widget]:
        context = self.context
        return [player_grid(context, context.store.players.all(), self._pick, self._chosen)]

    def _add(self) -> None:
        self._pick(self.context.store.players.add(clean_name(self._name)))

    def _pick(self, player: Player) -> None:
        self.go(Pop())
        self._choose(player)


class AddPlayer(ChoosePlayer):
    def __init__(self, context: Context) -> None:
        super().__init__(context, context.t("players.add-title"), context.switch_player)

    def choices(self) -> list[Widget]:
        t, theme = self.context.t, self.context.canvas.theme
        if namesake := self._namesake():
            taken = t("players.name-taken", name=namesake.shown(t))
            return [Label(taken, SMALL, theme.gold, "center", wrap=True).sized(height=40)]
        return [Label(t("players.about"), SMALL, theme.muted, "center", wrap=True).sized(height=40)]

    def _namesake(self) -> Player | None:
        return self.context.store.players.named(" ".join(printable(self._name).split()))

    def _add(self) -> None:
        if not self._namesake():
            super()._add()


class WhoPlayed(ChoosePlayer):
    """Corrects the owner of a result: on its results card, or `later`, which leaves a trace."""

    def __init__(
        self, context: Context, entry: Entry, done: Callable[[Entry], object], *, later: bool = True
    ) -> None:
        store, owner = context.store, context.store.players.get(entry.player)
        is_owners_name = owner is not None and owner.is_called(entry.name)
        chosen = entry.player if is_owners_name else ""
        super().__init__(context, context.t("players.who"), self._move, chosen)
        self.game, self._entry, self._done, self._later = entry.game, entry, done, later
        # Before there were players, a family told its results apart by name alone.
        self._namesakes = (
            0 if is_owners_name else store.results.count_named(entry.player, entry.name)
        )
        self._takes_all = False

    def build(self) -> Widget:
        if not self._entry.is_daily_attempt:
            return super().build()
        t = self.context.t
        why = Label(t("players.own-attempt", name=self._entry.name), align="center", wrap=True)
        return dialog(self._title, why, Button(t("common.done"), self.back, kind="primary"))

    def choices(self) -> list[Widget]:
        if self._namesakes < 2:
            return super().choices()
        text = self.context.t("players.all-named", count=self._namesakes)
        return [*super().choices(), Toggle(text, self._takes_all, self.setter("_takes_all"))]

    def _pick(self, player: Player) -> None:
        context, t, entry = self.context, self.context.t, self._entry
        if entry.player == context.store.players.current.id or player.is_called(entry.name):
            super()._pick(player)
        else:
            names = {"owner": entry.name, "name": player.shown(t)}
            title, text, verb = (t(f"players.move{part}", **names) for part in _QUESTION)
            self.go(Replace(Confirm(context, title, text, verb, partial(self._move, player))))

    def _move(self, player: Player) -> None:
        context, store, entry = self.context, self.context.store, self._entry
        name = player.shown(context.t)
        try:
            moved = store.reassign(entry, name, player.id, later=self._later)
        except ArcadeError as error:
            context.warn(error)
            return
        if self._takes_all:
            store.reassign_all(entry.player, [entry.name], name, player.id)
        if self._later and player.id != entry.player:
            context.toasts.show(context.t("players.moved", name=name))
        self._done(moved)


def people_at_screen(context: Context, count: int, chosen: Sequence[str] = ()) -> list[Occupant]:
    """Occupants for `NewGame.people`. `chosen` holds players' ids, with "" for a guest.

    Seats beyond it go to the current player, then to the other players, and then to guests.
    """
    players, ids = context.store.players, list(chosen[:count])
    spare = [one.id for one in (players.current, *players.all()) if one.id not in ids]
    ids += [*dict.fromkeys(spare), *[""] * count][: count - len(ids)]
    return [
        context.occupant(player)
        if (player := players.get(player_id)) and player_id not in ids[:place]
        else Occupant(name=context.t("players.guest-number", number=place + 1))
        for place, player_id in enumerate(ids)
    ]


class _SeatPlayer(ChoosePlayer):
    def __init__(self, context: Context, seat: Callable[[str], object], chosen: str) -> None:
        super().__init__(context, context.t("players.who-sits"), lambda one: seat(one.id), chosen)
        self._seat = seat

    def choices(self) -> list[Widget]:
        def seat_a_guest() -> None:
            self.go(Pop())
            self._seat("")

        return [*super().choices(), Button(self.context.t("players.guest"), seat_a_guest)]


def people_picker(
    screen: Screen, people: Sequence[Occupant], change: Callable[[list[str]], object]
) -> list[Widget]:
    """A button for each seat. `change` gets the new `chosen` for `people_at_screen`."""
    context, ids = screen.context, [person.player or "" for person in people]

    def seat(place: int, player_id: str) -> None:
        """Someone who already has a seat changes places."""
        swapped = [ids[place] if player_id and each == player_id else each for each in ids]
        change([*swapped[:place], player_id, *swapped[place + 1 :]])

    def ask(place: int) -> None:
        screen.go(Push(_SeatPlayer(context, partial(seat, place), ids[place])))

    def button(place: int, name: str) -> Widget:
        words = Label(name, CAPTION, elide=True).sized(grow=1)
        tile = Tile(Row(words, Icon("pencil", 14), gap=4, pad=6), partial(ask, place))
        tile.name = f"seat {place + 1}"
        return tile.sized(grow=1)

    return [button(place, person.name or "") for place, person in enumerate(people)]
