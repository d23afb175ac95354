"""Errors that are explained to the player, in the player's language."""

from pydantic import ValidationError


class ArcadeError(Exception):
    """Names a message in `assets/text/problem.toml`, and holds the values that fill it."""

    def __init__(self, kind: str, /, **values: object) -> None:
        super().__init__(kind, values)
        self.kind = kind
        self.values = values


def cause(error: BaseException) -> str:
    """One short line on what went wrong, naming the field where there is one."""
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"]))
        message = first["msg"].removeprefix("Value error, ")
        return (f"{field}: {message}" if field else message)[:300]
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return str(error)[:300]
