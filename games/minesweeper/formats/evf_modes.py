"""EVF's mode, which says how a board was made and whether its player had any help."""

from collections.abc import Collection

from games.errors import InputError
from games.minesweeper.options import Options, Start
from games.setups import CUSTOM

STANDARD, KNOWN_BOARD, CHEAT, DENSITY = range(4)
_OF_START: dict[Start, int] = {"safe": STANDARD, "opening": 4, "no-guess": 5}
_STRICT_NO_GUESS = 6
RECURSIVE = range(11, 17)

_IMPORTED = "imported"
_KNEW_THE_BOARD = frozenset({"known-board", "retry", "race", "seed", "daily", "practice"})


def read_mode(mode: int) -> tuple[Start, tuple[str, ...]]:
    """The start, and the reasons for being unranked. The modes not named here forgive a guess."""
    if mode in RECURSIVE:
        raise InputError("minesweeper.cause.evf-mode", mode=mode)
    starts: dict[int, Start] = {number: start for start, number in _OF_START.items()}
    starts |= {DENSITY: "safe", _STRICT_NO_GUESS: "no-guess"}
    if mode in starts:
        return starts[mode], (_IMPORTED,)
    return "safe", (_IMPORTED, "known-board" if mode == KNOWN_BOARD else "aided")


def mode_of(options: Options, unranked: Collection[str]) -> int:
    """An imported game has a fixed board here, though its player did not know it."""
    reasons = set(unranked) - {CUSTOM, _IMPORTED}
    if options.bbbv or reasons - _KNEW_THE_BOARD:
        return CHEAT
    if reasons or (options.layout is not None and _IMPORTED not in unranked):
        return KNOWN_BOARD
    return _OF_START[options.start]
