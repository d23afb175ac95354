"""Figures and names in the player's language. The command line uses this too: no pygame."""

from collections import Counter
from collections.abc import Iterable
from unicodedata import normalize

from engine.language import Translator
from games.minesweeper.generator import NoRoomError, OutOfRangeError
from games.scores import as_seconds

_MOST_NAMES = 6


def share(part: float) -> str:
    """Rounded down, so that 100% is all."""
    return f"{int(100 * part)}%"


def efficiency(ratio: float) -> str:
    """From the three decimals that a result keeps, so that it reads the same everywhere."""
    return f"{(round(1000 * ratio) + 5) // 10}%"


def whole_number(typed: str) -> int | None:
    """A Chinese input method types full-width digits."""
    digits = normalize("NFKC", typed).strip()
    return int(digits) if digits.isdecimal() and len(digits) < 10 else None


def percent(chance: float) -> int:
    """0 and 100 are kept for certainties."""
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)


def cleared(t: Translator, ms: int, bbbv: int, clicks: int) -> str:
    figures = {"speed": speed(bbbv, ms), "efficiency": efficiency(bbbv / clicks)}
    return t("minesweeper.theatre.cleared", time=as_seconds(t, ms), bbbv=bbbv, **figures)


def speed(bbbv: float, ms: float) -> str:
    return f"{1000 * bbbv / ms:.2f}" if ms else "—"


def size(t: Translator, width: int, height: int, mines: int) -> str:
    return t("minesweeper.setup.size", width=width, height=height, count=mines)


def no_board(t: Translator, error: ValueError) -> str:
    if isinstance(error, NoRoomError):
        return t("minesweeper.status.no-room", needed=error.needed, free=error.free)
    if isinstance(error, OutOfRangeError):
        return t("minesweeper.status.out-of-range", least=error.least, most=error.most)
    return t("minesweeper.status.not-found")


def joined(t: Translator, *sentences: str) -> str:
    return (" " if t.language == "en" else "").join(sentences)


def tally(t: Translator, names: Iterable[str]) -> str:
    """Whose games an import holds, such as `Ada (120), Ben (3)`."""
    common = Counter(names).most_common()
    shown = [t("minesweeper.import.named", name=name, count=count) for name, count in common]
    return ", ".join(shown[:_MOST_NAMES] + ["…"] * (len(shown) > _MOST_NAMES))
