"""What the program says, in English and in Simplified and Traditional Chinese.

A key such as `snake.mode.wrap` names a line of `assets/text/snake.toml`, which holds the three
languages side by side. English may add `<key>-one`, for a `count` of 1. A text may have a
`<key>-pad`, for a player who is using a gamepad.
"""

import locale
import os
import re
import sys
from collections.abc import Iterable, Mapping
from datetime import date, datetime

from assets import has_line, line
from engine.problem import ArcadeError, Text, cause, shortened

LANGUAGES = ("en", "zh-Hans", "zh-Hant")
_LISTS = {"expected", "keys", "choices", "presets"}
"""The values of a cause that list its choices, which Chinese parts with its own comma."""
_TRADITIONAL = {"hant", "tw", "hk", "mo"}


class Translator:
    """Call it with a text's key, and the values for its blanks."""

    def __init__(self, language: str, *, on_gamepad: bool = False) -> None:
        self.language = language
        self._on_gamepad = on_gamepad

    def __call__(self, key: str, /, **values: object) -> str:
        if values.get("count") == 1 and self.has(f"{key}-one"):
            key = f"{key}-one"
        if self._on_gamepad and self.has(f"{key}-pad"):
            key = f"{key}-pad"
        return line(key)[LANGUAGES.index(self.language)].format(**values)

    def has(self, key: str) -> bool:
        return has_line(key)

    def explain(self, error: ArcadeError) -> str:
        return self(error.key, **self._translated(error.values))

    def cause(self, error: BaseException) -> str:
        """What went wrong, as a phrase to go in a sentence."""
        return self._phrase(cause(error))

    def date(self, day: date) -> str:
        from babel.dates import format_date  # slow to import, and not needed for the first frame

        return format_date(day, "medium", self._locale)

    def moment(self, moment: datetime) -> str:
        return f"{self.date(moment)} {moment:%H:%M}"

    def region(self, code: str) -> str:
        """The name of a country or region, from its two-letter code."""
        from babel import Locale

        return str(Locale.parse(self._locale).territories.get(code.upper(), code))

    def _translated(self, values: Mapping[str, object]) -> dict[str, object]:
        return {k: self._phrase(v) if isinstance(v, Text) else v for k, v in values.items()}

    def _phrase(self, text: Text) -> str:
        text = text.known()
        values = self._translated(text.values)
        if self.language != "en":
            for name in values.keys() & _LISTS:
                values[name] = re.sub(", | or ", "、", str(values[name]).replace("'", ""))
        return shortened(self(text.key, **values))

    @property
    def _locale(self) -> str:
        return self.language.replace("-", "_")


def nearest_language(preferred: Iterable[str]) -> str:
    """Ours for the first that we speak of these locales, named like `zh_TW.UTF-8`."""
    for name in preferred:
        language, *rest = re.split("[^a-z]+", name.lower().partition(".")[0])
        if language == "zh":
            is_traditional = _TRADITIONAL & set(rest) and "hans" not in rest
            return "zh-Hant" if is_traditional else "zh-Hans"
        if language == "en":
            break
    return "en"


def system_locales() -> list[str]:
    """What the user asks for, first choice first: by gettext's variables, or else in Windows."""
    chosen = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    names = [name for name in (*os.environ.get("LANGUAGE", "").split(":"), chosen) if name]
    if not names and sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return names


def clock(ms: int) -> str:
    """A length of time, as `4:07` or `1:04:07`."""
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
