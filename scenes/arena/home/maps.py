"""Pictures of maps, and the list of a player's own."""

from functools import partial

from pygame import Rect

from engine.files.own_boards import OwnBoards
from engine.options import options_for
from engine.problem import ArcadeError
from engine.shell import desktop
from engine.shell.canvas import SMALL, Canvas
from engine.shell.scene import Replace
from engine.ticker import SECOND
from engine.widgets import (
    Button,
    Cell,
    Heading,
    Label,
    Screen,
    Still,
    Table,
    Widget,
)
from games.arena import spawner
from games.arena.entry import GAME
from games.arena.options import COLOURS, Options
from games.arena.world import World
from games.setups import OWN_BOARD, Setup
from scenes.arena.camera import Lens
from scenes.arena.looks import Look
from scenes.arena.render import ground
from scenes.arena.render.balls import draw_body
from scenes.arena.render.viruses import Viruses
from scenes.cabinet import Page, Sketch, Way
from scenes.home.lines import heading, point
from scenes.places import GameHome

_PARTICLES_SHOWN = 400
_PLAYERS_SHOWN = 60
_EXAMPLE, _COPY = "reef", "my-reef.toml"


def map_sketch(options: Options, *, with_players: bool = False) -> Sketch:
    def draw(canvas: Canvas, area: Rect) -> None:
        world = World(options.model_copy(update={"particles": _PARTICLES_SHOWN}), seed=3)
        spawner.stock(world)
        lens = _draw_map(world, canvas, area)
        if with_players:
            _draw_players(world, canvas, lens)

    return draw


def shipped_map(name: str) -> Sketch:
    """Its file is read only when it is painted, and not each time that a screen is built."""

    def draw(canvas: Canvas, area: Rect) -> None:
        map_sketch(options_for(GAME, GAME.presets[0], {"map": name}, None))(canvas, area)

    return draw


class MapsWay(Way):
    name, icon = "maps", "pencil"

    def __init__(self, screen: Screen, game: str) -> None:
        super().__init__(screen, game)
        self._names: list[str] = []
        self._chosen, self._since_listed = 0, 0

    def enter(self) -> None:
        self._since_listed, self._names = 0, self.context.library.own_names("arena")

    def update(self, elapsed: int) -> None:
        """A file that is put in the folder appears by itself."""
        self._since_listed += elapsed
        if self._since_listed > SECOND:
            before = self._names
            self.enter()
            if self._names != before:
                self.screen.refresh()

    def build(self) -> Page:
        t, theme, names = self.context.t, self.context.canvas.theme, self._names
        title = heading(self.context, t("arena.own.title"))
        folder = Button(t("arena.own.folder"), self._show_folder, "folder").sized(height=38)
        if not names:
            copy = Button(t("arena.own.copy"), self._copy_example, "copy", kind="primary")
            steps = {"pencil": "write", "folder": "empty", "open": "drop"}
            points = [
                point(self.screen, icon, t(f"arena.own.{key}")) for icon, key in steps.items()
            ]
            return Page(Still(shipped_map(_EXAMPLE)), [title, *points], copy, folder)
        chosen = Setup(preset=GAME.presets[0], values={OWN_BOARD: names[self._chosen % len(names)]})
        table = Table(
            [Heading(t("arena.own.file"), 1)],
            len(names),
            lambda index: [Cell(names[index], elide=True)],
            activate=lambda index: self._set_up(chosen),
            selected=self._chosen % len(names),
            select=partial(setattr, self, "_chosen"),
        )
        picture: Widget
        try:
            options = options_for(GAME, chosen.preset, chosen.values, self.context.library)
            picture, is_sound = Still(map_sketch(options)).sized(height=100, grow=1), True
        except ArcadeError as error:
            picture = Label(t.explain(error), SMALL, theme.danger, "center", wrap=True)
            is_sound = False
        use = partial(self._set_up, chosen)
        return Page(
            table,
            [title, picture],
            Button(t("arena.own.use"), use, "play", kind="primary", enabled=is_sound),
            folder,
        )

    def _copy_example(self) -> None:
        context, maps = self.context, OwnBoards(self.context.store, "arena")
        if not maps.names():  # one may have been put there since the last look
            maps.write(_COPY, context.library.read(f"arena/maps/{_EXAMPLE}.toml"))
        self._names = maps.names()
        if _COPY in self._names:
            context.toasts.show(context.t("arena.own.copied", file=_COPY))

    def _set_up(self, setup: Setup) -> None:
        self.screen.go(Replace(GameHome("arena", setup=setup)))

    def _show_folder(self) -> None:
        folder = self.context.library.own_folder("arena")
        if not desktop.show_folder(folder):
            self.context.toasts.show(str(folder))


def _draw_players(world: World, canvas: Canvas, lens: Lens) -> None:
    """As many balls as will play, or a crowd's worth, at sizes that a game soon has."""
    count = min(world.options.players, _PLAYERS_SHOWN)
    for number, place in enumerate(world.particles.place[-count:]):
        radius = lens.area.height * (0.014 + 0.07 / (1 + number / 2.5))
        colour = COLOURS[number % (world.options.teams or len(COLOURS))]
        with canvas.clipped(lens.area):
            draw_body(canvas, lens.pixel(place * 0.86), radius, Look("", "", colour, ""))


def _draw_map(world: World, canvas: Canvas, area: Rect) -> Lens:
    canvas.box(area, canvas.theme.palette("arena")["void"], 8)
    lens = Lens.on_all_of(world.terrain, area.inflate(-canvas.px(8), -canvas.px(8)))
    shown = round(len(world.particles) * min(lens.scale * 7, 1))
    with canvas.clipped(lens.area):
        ground.draw_map(canvas, lens, world.terrain)
        ground.draw_particles(canvas, lens, world.particles.place[:shown])
        Viruses().draw(canvas, lens, world, 1, is_soft=False)
    return lens
