"""What is chosen before a game."""

from types import MappingProxyType
from typing import Annotated, Literal, Self, TypeAlias, get_args

from pydantic import Field, model_validator

from games.errors import InputError
from games.minesweeper.grid import Cell, Grid
from games.protocol import Model
from games.text import Name

MIN_SIDE = 2
MAX_SIDE = 200
MAX_CELLS = MAX_SIDE * MAX_SIDE
SMALLEST_OPENING = 4
"""A corner and its neighbours."""
LESSON = "lesson/"
"""How a lesson's occasion begins."""

Start: TypeAlias = Literal["safe", "opening", "no-guess"]
STARTS: tuple[Start, ...] = get_args(Start)
ModeName: TypeAlias = Literal["solo", "race", "co-op"]
Milliseconds: TypeAlias = Annotated[int, Field(ge=0, lt=1 << 31)]
MAX_PLAYERS = 8
RACE_SIDES = range(8, 51)
"""With at most a quarter of the cells mined, a no-guess board is always found at once."""
LEVELS = MappingProxyType(
    {
        "beginner": (9, 9, 10),
        "intermediate": (16, 16, 40),
        "expert": (30, 16, 99),
        "tournament": (8, 8, 10),
    }
)
"""Width, height and mines."""


def most_mines(width: int, height: int, start: Start) -> int:
    return width * height - (1 if start == "safe" else SMALLEST_OPENING)


class Rival(Model):
    """An earlier game on the same board, to race against."""

    name: Name | None = None
    times: tuple[Milliseconds, ...] = Field(max_length=MAX_CELLS)
    """When it did each unit of the board's 3BV, in order. A win has them all."""
    time_ms: Milliseconds
    """When it ended."""


class Options(Model):
    width: int = Field(ge=MIN_SIDE, le=MAX_SIDE)
    height: int = Field(ge=MIN_SIDE, le=MAX_SIDE)
    mines: int = Field(ge=1)
    start: Start = "opening"
    layout: tuple[Cell, ...] | None = Field(default=None, max_length=MAX_CELLS)
    """The mines of a board that is fixed beforehand. Any other is dealt at the first click."""
    marked: Cell | None = None
    """The cell of a fixed board that has to be opened first."""
    occasion: str | None = Field(default=None, pattern=r"^(daily|lesson/[a-z0-9-]{1,30})$")
    """What a fixed board's results are filed under."""
    pace: int = Field(default=10, ge=1, le=100)
    """The bot's clicks a second."""
    bbbv: tuple[int, int] | None = None
    """The least and the most 3BV of a practice board."""
    mode: ModeName = "solo"
    players: int = Field(default=1, ge=1, le=MAX_PLAYERS)
    penalty: int = Field(default=5, ge=1, le=60)
    """In a race, the seconds that a player has to wait after opening a mine."""
    rival: Rival | None = None
    limit_ms: Milliseconds | None = Field(default=None, exclude_if=lambda ms: ms is None)
    """A race ends at this time, even if nobody has finished."""

    @model_validator(mode="after")
    def _fits(self) -> Self:
        size, most = self.width * self.height, most_mines(self.width, self.height, self.start)
        if self.mines > most:
            raise InputError(
                "minesweeper.cause.crowded",
                start=self.start,
                free=size - most,
                cells=size,
                most=most,
                mines=self.mines,
            )
        if self.bbbv and not 1 <= self.bbbv[0] <= self.bbbv[1] <= size - self.mines:
            raise InputError("minesweeper.cause.bbbv", most=size - self.mines)
        if self.layout is None:
            if self.marked is not None or self.occasion or self.rival:
                raise InputError("minesweeper.cause.not-fixed")
        elif not is_layout(self.layout, self.mines, size):
            raise InputError("minesweeper.cause.layout", mines=self.mines)
        elif self.marked is not None and (
            self.marked in self.layout or not 0 <= self.marked < size
        ):
            raise InputError("minesweeper.cause.marked")
        return self

    @model_validator(mode="after")
    def _suits_mode(self) -> Self:
        if not self.is_race:
            if self.players > 1:
                raise InputError("minesweeper.cause.players")
        elif self.layout is None:
            if self.bbbv:
                raise InputError("minesweeper.cause.race-bbbv")
            if self.start != "no-guess":
                raise InputError("minesweeper.cause.race-start")
            sides_fit = self.width in RACE_SIDES and self.height in RACE_SIDES
            if not sides_fit or 4 * self.mines > self.width * self.height:
                raise InputError(
                    "minesweeper.cause.race-size", least=RACE_SIDES[0], most=RACE_SIDES[-1]
                )
        return self

    @property
    def is_race(self) -> bool:
        return self.mode != "solo"

    def grid(self) -> Grid:
        return Grid(self.width, self.height)

    @property
    def size_name(self) -> str | None:
        """The level that has this size and this many mines, if one has."""
        size = (self.width, self.height, self.mines)
        return next((name for name, standard in LEVELS.items() if standard == size), None)

    @property
    def lesson(self) -> str | None:
        """The name of the lesson that this board is for, if it is for one."""
        return (self.occasion or "").partition(LESSON)[2] or None


def is_layout(cells: tuple[Cell, ...], mines: int, size: int) -> bool:
    return len(cells) == len(set(cells)) == mines and min(cells) >= 0 and max(cells) < size


def fixed_board(
    width: int,
    height: int,
    mines: list[Cell],
    marked: Cell | None = None,
    occasion: str | None = None,
) -> Options:
    return Options(
        width=width,
        height=height,
        mines=len(mines),
        start="safe",
        layout=tuple(sorted(mines)),
        marked=marked,
        occasion=occasion,
    )


def checked_grid(width: int, height: int) -> Grid:
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
        raise InputError(
            "minesweeper.cause.sides", width=width, height=height, least=MIN_SIDE, most=MAX_SIDE
        )
    return Grid(width, height)


def checked_board(grid: Grid, mines: list[Cell]) -> Options:
    if not 0 < len(mines) < grid.size:
        raise InputError("minesweeper.cause.no-mines")
    return fixed_board(grid.width, grid.height, mines)
