"""argparse, with short errors in the player's language, and the types of our arguments."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from typing import NoReturn

from assets import lines
from engine.language import LANGUAGES, Translator


class UsageError(Exception):
    """Its arguments are the command that was misused, and argparse's English."""


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(self.prog, message)


def translated(t: Translator, message: str) -> str:
    """argparse gives only finished sentences, so each is matched with the English of our lines."""
    for key, (english, *_) in lines("cause").items():
        if not key.startswith("cause.argument."):
            continue
        pattern = re.sub(r"\\{(\w+)\\}", r"(?P<\1>.*?)", re.escape(english))
        if found := re.fullmatch(pattern, message, re.DOTALL):
            values = found.groupdict()
            if "cause" in values:
                values["cause"] = translated(t, values["cause"])
            return t(key, **values)
    return message


def language(text: str) -> str:
    return {name.lower(): name for name in LANGUAGES}.get(text.lower().replace("_", "-"), text)


def whole(least: int, most: int = 2**31 - 1) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) <= 20 and least <= int(text) <= most):
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")
        return int(text)

    return read


def positive(text: str) -> float:
    if not re.fullmatch(r"\d{0,9}\.?\d{1,9}", text) or not float(text):
        raise ArgumentTypeError(f"{text!r} is not a number above 0")
    return float(text)


def pair(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not (key.strip() and equals):
        raise ArgumentTypeError(f"{text!r} is not KEY=VALUE")
    return key.strip().lower(), value.strip()


def cell(text: str) -> tuple[int, int]:
    x, comma, y = text.partition(",")
    if not comma:
        raise ArgumentTypeError(f"{text!r} is not X,Y")
    return whole(0)(x.strip()), whole(0)(y.strip())
