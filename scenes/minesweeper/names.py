"""Whose games an import holds. The `import` command imports this: no pygame."""

from collections import Counter
from collections.abc import Iterable

from engine.language import Translator

_MOST_SHOWN = 6


def tally(t: Translator, names: Iterable[str]) -> str:
    """Such as `Ada (120), Ben (3)`."""
    common = Counter(names).most_common()
    shown = [t("minesweeper.import.named", name=name, count=count) for name, count in common]
    return ", ".join(shown[:_MOST_SHOWN] + ["…"] * (len(shown) > _MOST_SHOWN))
