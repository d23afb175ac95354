"""Pictures of maps, and the list of a player's own."""

from collections.abc import Callable
from functools import cache

from pygame import Rect

from engine.options import OWN_BOARD, options_for
from engine.problem import ArcadeError
from engine.shell import desktop
from engine.shell.canvas import SMALL, Canvas
from engine.shell.context import Context
from engine.ticker import SECOND
from engine.widgets import Button, Cell, Heading, Label, Screen, Still, Table, Widget, page
from games.arena import spawner
from games.arena.entry import GAME
from games.arena.options import Options
from games.arena.world import World
from scenes.arena.camera import Lens
from scenes.arena.render import ground
from scenes.arena.render.viruses import Viruses

_PARTICLES_SHOWN = 400


def map_picture(options: Options) -> Widget:
    @cache
    def stocked() -> World:
        """Not until it is drawn, so that a screen's maps do not all fall in one frame."""
        world = World(options.model_copy(update={"particles": _PARTICLES_SHOWN}), seed=3)
        spawner.stock(world)
        return world

    return Still(lambda canvas, area: _draw_map(stocked(), canvas, area))


class OwnMaps(Screen):
    game = "arena"

    def __init__(self, context: Context, choose: Callable[[str], object]) -> None:
        super().__init__(context)
        self._choose, self._library = choose, context.library
        self._names = self._library.own_names("arena")
        self._since_listed = 0

    def build(self) -> Widget:
        t, muted = self.context.t, self.context.canvas.theme.muted
        table = Table(
            [Heading(t("arena.own.file"), 1)],
            len(self._names),
            lambda index: [Cell(self._names[index], elide=True)],
            empty=t("arena.own.empty"),
            activate=self._pick,
        )
        return page(
            self,
            t("arena.own.title"),
            table.focus_first(bool(self._names)),
            Label(t("arena.own.about"), SMALL, muted, "center", wrap=True),
            beside=Button(t("arena.own.folder"), self._show_folder, "folder"),
            width=640,
        )

    def update(self, elapsed: int) -> None:
        """A file that is put in the folder appears by itself."""
        super().update(elapsed)
        self._since_listed += elapsed
        if self._since_listed > SECOND:
            self._since_listed, self._names = 0, self._library.own_names("arena")
            self.refresh()

    def _pick(self, index: int) -> None:
        try:
            options_for(GAME, "classic", {OWN_BOARD: self._names[index]}, self._library)
        except ArcadeError as error:
            self.context.warn(error)
        else:
            self._choose(self._names[index])
            self.back()

    def _show_folder(self) -> None:
        folder = self._library.own_folder("arena")
        if not desktop.show_folder(folder):
            self.context.toasts.show(str(folder))


def _draw_map(world: World, canvas: Canvas, area: Rect) -> None:
    canvas.box(area, canvas.theme.palette("arena")["void"], 8)
    lens = Lens.on_all_of(world.terrain, area.inflate(-canvas.px(8), -canvas.px(8)))
    shown = round(len(world.particles) * min(lens.scale * 7, 1))
    with canvas.clipped(lens.area):
        ground.draw_map(canvas, lens, world.terrain)
        ground.draw_particles(canvas, lens, world.particles.place[:shown])
        Viruses().draw(canvas, lens, world, 1, is_soft=False)
