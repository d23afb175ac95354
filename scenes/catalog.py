"""Each game's screens. A cabinet is imported only when it is asked for."""

from games.catalog import Catalog
from scenes.cabinet import AnyCabinet

CABINETS: Catalog[AnyCabinet] = Catalog(
    minesweeper="scenes.minesweeper.cabinet:CABINET",
    snake="scenes.snake.cabinet:CABINET",
    arena="scenes.arena.cabinet:CABINET",
)
