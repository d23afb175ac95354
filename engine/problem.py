"""Errors that are explained to the player, in the player's language."""

from pydantic import ValidationError

_LONGEST = 400


class ArcadeError(Exception):
    """Names a message in `assets/text/problem.toml`, and holds the values that fill it."""

    def __init__(self, kind: str, /, **values: object) -> None:
        super().__init__(kind)  # what pickle builds it again from, before it sets the attributes
        self.kind = kind
        self.values = values

    def __str__(self) -> str:
        return ", ".join([self.kind, *(f"{name}: {value}" for name, value in self.values.items())])


def cause(error: BaseException) -> str:
    """One short line on what went wrong, naming the field where there is one."""
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"]))
        message = first["msg"].removeprefix("Value error, ")
        return _short(f"{field}: {message}" if field else message)
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return _short(str(error))


def _short(text: str) -> str:
    """A list of choices that is cut short must not pass for the whole list."""
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"
