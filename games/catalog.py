"""The games there are. Each is imported only when it is asked for."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Generic, TypeVar

from games.protocol import AnyGame
from games.together import AnyTogether

Entry = TypeVar("Entry")


class Catalog(Mapping[str, Entry], Generic[Entry]):
    """Maps a game's id to an object named as `module:attribute`."""

    def __init__(self, **places: str) -> None:
        self.places = places

    def __getitem__(self, game_id: str) -> Entry:
        module, _, attribute = self.places[game_id].partition(":")
        entry: Entry = getattr(import_module(module), attribute)
        return entry

    def __contains__(self, game_id: object) -> bool:
        return game_id in self.places

    def __iter__(self) -> Iterator[str]:
        return iter(self.places)

    def __len__(self) -> int:
        return len(self.places)


GAMES: Catalog[AnyGame] = Catalog(
    minesweeper="games.minesweeper.entry:GAME",
    snake="games.snake.entry:GAME",
    arena="games.arena.entry:GAME",
)
TOGETHER: Catalog[AnyTogether] = Catalog(
    minesweeper="games.minesweeper.together:TOGETHER",
    snake="games.snake.together:TOGETHER",
    arena="games.arena.together:TOGETHER",
)
"""The games that can be played in a room."""
