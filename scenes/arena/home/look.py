"""The player's nickname, flag, colour and skin. They belong to the profile."""

import contextlib
from collections.abc import Callable
from functools import partial
from itertools import product
from string import ascii_uppercase

from pygame import Rect

import assets
from engine.shell import images
from engine.shell.canvas import CAPTION, Canvas
from engine.shell.context import Context
from engine.shell.scene import Push
from engine.store.players import Player
from engine.widgets import (
    Button,
    Cell,
    Column,
    Drawing,
    Heading,
    Label,
    Row,
    Screen,
    Space,
    Still,
    Table,
    TextField,
    Tile,
    Widget,
    page,
)
from games.arena.entry import GAME
from games.arena.options import COLOURS, Options
from games.arena.roster import THINGS
from games.protocol import Occupant
from scenes.arena.looks import Look, has_flag
from scenes.arena.render import balls, labels

_SKINS = ("colour", "flag", *list(THINGS.values())[1:])
_SKINS_ACROSS = 8


def dressed(context: Context, person: Occupant, *, is_alone: bool) -> Occupant:
    """Among other people a player goes by their own name, and not by a nickname."""
    players = context.store.players
    if (player := players.current if is_alone else players.get(person.player or "")) is None:
        return person
    worn = _worn(context, player)
    look = worn.model_dump(include={"flag", "colour", "skin"}, exclude_none=True)
    name = worn.nickname if is_alone else person.name
    return person.model_copy(update={"look": look, "name": name})


def _stored_look(context: Context, player: Player) -> dict[str, str | None]:
    preferences = context.store.settings.profile(player.id).now.preferences
    colour = "lime" if player.colour == "green" else player.colour  # green is the viruses'
    profile = {"nickname": player.name, "flag": None, "colour": colour, "skin": player.face}
    return {
        key: str(preferences.get(f"arena.{key}", "")).strip() or usual
        for key, usual in profile.items()
    }


def _worn(context: Context, player: Player) -> Options:
    """A value that does not fit, as after an edit by hand, is left out."""
    options = GAME.configure("classic", {}, assets)
    for key, value in _stored_look(context, player).items():
        with contextlib.suppress(ValueError):
            options = Options.model_validate({**dict(options), key: value or None})
    return options


def own_look(context: Context) -> Look:
    worn = _worn(context, context.store.players.current)
    name = worn.nickname or context.player
    return Look.of(name, worn.flag, worn.colour or COLOURS[0], worn.skin or "colour")


class LookScreen(Screen):
    game = "arena"

    def build(self) -> Widget:
        context, t, look = self.context, self.context.t, own_look(self.context)
        nickname = TextField(
            context.preference("arena.nickname", ""),
            partial(context.prefer, "arena.nickname"),
            placeholder=context.player,
        )
        region = (
            t.region(context.preference("arena.flag", "")) if look.flag else t("arena.look.none")
        )
        flag = Button(f"{look.flag} {region}".strip(), self._choose_flag)
        colours = [self._colour(look, colour) for colour in COLOURS]
        skins = [self._skin(look, skin) for skin in _SKINS]
        starts = range(0, len(skins), _SKINS_ACROSS)
        form = Column(
            self._heading("nickname"),
            nickname.focus_first(),
            self._heading("region"),
            flag,
            self._heading("colour"),
            Row(*colours, gap=5),
            self._heading("skin"),
            *(Row(*skins[start : start + _SKINS_ACROSS], gap=5) for start in starts),
            Space(),
            gap=6,
        )
        preview = Column(Drawing(partial(_draw_preview, look)), pad=12, panel=True)
        return page(
            self,
            t("arena.look.title"),
            Row(preview.sized(grow=2), form.sized(grow=3), gap=20).sized(grow=1),
            beside=Button(t("common.done"), self.back, "check", kind="primary"),
            width=860,
        )

    def _heading(self, key: str) -> Widget:
        return Label(self.context.t(f"arena.look.{key}"), CAPTION, self.context.canvas.theme.muted)

    def _colour(self, look: Look, colour: str) -> Widget:
        wear = partial(self.context.prefer, "arena.colour", colour)
        tip = self.context.t(f"arena.colour.{colour}")
        return _swatch(look._replace(colour=colour, skin=""), wear, colour == look.colour, tip, 42)

    def _skin(self, look: Look, skin: str) -> Widget:
        def wear() -> None:
            self.context.prefer("arena.skin", skin)
            if skin == "flag" and not look.flag:
                self._choose_flag()

        picture = {"colour": "", "flag": look.flag or "🏳"}.get(skin, skin)
        tip = self.context.t(f"arena.look.skin-{skin}") if skin in ("colour", "flag") else ""
        return _swatch(look._replace(skin=picture), wear, picture == look.skin, tip, 52)

    def _choose_flag(self) -> None:
        self.go(Push(FlagPicker(self.context)))


class FlagPicker(Screen):
    game = "arena"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._search = ""
        codes = map("".join, product(ascii_uppercase, repeat=2))
        names = {code: context.t.region(code) for code in codes if has_flag(code)}
        self._regions = sorted(names.items(), key=lambda region: region[1])

    def build(self) -> Widget:
        t, wanted = self.context.t, self._search.strip().casefold()
        rows = [
            (code, f"{images.flag(code)}  {name}")
            for code, name in self._regions
            if wanted in name.casefold() or wanted == code.casefold()
        ]
        if not wanted:
            rows.insert(0, ("", t("arena.look.none")))

        def choose(index: int) -> None:
            if rows:
                self.context.prefer("arena.flag", rows[index][0])
                self.back()

        search = TextField(
            self._search,
            self.setter("_search"),
            submit=partial(choose, 0),
            placeholder=t("arena.look.search"),
        )
        table = Table(
            [Heading(t("arena.look.region"), 1)],
            len(rows),
            lambda index: [Cell(rows[index][1], elide=True)],
            empty=t("arena.look.no-match"),
            activate=choose,
        )
        return page(self, t("arena.look.region"), search.focus_first(), table, width=560)


def _swatch(look: Look, wear: Callable[[], None], chosen: bool, tip: str, height: int) -> Widget:
    def draw(canvas: Canvas, area: Rect) -> None:
        balls.draw_body(canvas, complex(*area.center), min(area.size) * 0.39, look)

    return Tile(Still(draw), wear, chosen=chosen, tip=tip).sized(height=height, grow=1)


def _draw_preview(look: Look, canvas: Canvas, area: Rect) -> None:
    centre, size = complex(*area.center), min(area.size) * 0.42
    balls.draw_body(canvas, centre, size, look)
    labels.draw_label(canvas, centre, size, look, "", [])
