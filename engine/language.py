"""What the program says, in English and in Simplified and Traditional Chinese.

A key such as `snake.mode.wrap` names a line of `assets/text/snake.toml`, which holds the three
languages side by side. English may add `<key>-one`, for a `count` of 1. A text may have a
`<key>-pad`, for a player who is using a gamepad.
"""

import locale
import os
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, datetime
from functools import cache
from typing import Any

import assets
from engine.problem import ArcadeError

LANGUAGES = ("en", "zh-Hans", "zh-Hant")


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
        line = lines(key.partition(".")[0])[key]
        return line[LANGUAGES.index(self.language)].format(**values)

    def has(self, key: str) -> bool:
        return key in lines(key.partition(".")[0])

    def explain(self, error: ArcadeError) -> str:
        return self(f"problem.{error.kind}", **error.values)

    def date(self, day: date) -> str:
        from babel.dates import format_date  # slow to import, and not needed for the first frame

        return format_date(day, "medium", self._locale)

    def moment(self, moment: datetime) -> str:
        return f"{self.date(moment)} {moment:%H:%M}"

    def region(self, code: str) -> str:
        """The name of a country or region, from its two-letter code."""
        from babel import Locale

        return str(Locale.parse(self._locale).territories.get(code.upper(), code))

    @property
    def _locale(self) -> str:
        return self.language.replace("-", "_")


@cache
def lines(file: str) -> Mapping[str, list[str]]:
    """Every line of one text file, by its full key."""
    return dict(_flatten(file, tomllib.loads(assets.read(f"text/{file}.toml").decode())))


def _flatten(prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, list[str]]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(f"{prefix}.{key}", value)
        else:
            yield f"{prefix}.{key}", value


def nearest_language(preferred: Iterable[str]) -> str:
    """Ours for the first of the system's locales that we speak, such as `zh_TW.UTF-8`."""
    for name in preferred:
        language, *rest = name.lower().partition(".")[0].replace("-", "_").split("_")
        if language == "zh":
            traditional = "hans" not in rest and {"hant", "tw", "hk", "mo"} & set(rest)
            return "zh-Hant" if traditional else "zh-Hans"
        if language == "en":
            break
    return "en"


def environment_locales() -> list[str]:
    """The locales that the terminal asks for, first choice first."""
    chosen = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    return [*os.environ.get("LANGUAGE", "").split(":"), chosen or locale.setlocale(locale.LC_CTYPE)]


def clock(ms: int) -> str:
    """A length of time, as `4:07` or `1:04:07`."""
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
