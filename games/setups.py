"""A set-up: a mode and what was chosen for it, as text that can be typed, stored and sent."""

from collections.abc import Collection, Mapping

from pydantic import Field

from games.errors import InputError
from games.model import Model

CUSTOM = "custom"
"""The level of every set-up that is not a standard one. As a key, it marks one that is unknown."""
OWN_BOARD = "board"
"""The key, in any game's set-up, that names a board, a level or a map of the player's own."""


class Setup(Model):
    """The same as `--preset` and `--set`."""

    preset: str
    values: dict[str, str] = Field(default_factory=dict)


def setup(preset: str, /, **values: object) -> Setup:
    """For set-ups in the code. Validating one would build the model before the first frame."""
    return Setup.model_construct(preset=preset, values={k: str(v) for k, v in values.items()})


def tidy_key(typed: str) -> str:
    return typed.strip().lower().replace("-", "_").replace("color", "colour")


def known_keys(typed: Mapping[str, object], keys: Collection[str]) -> dict[str, str]:
    """The values under the game's own spelling of each key. Raises ValueError for any other key."""
    found = {tidy_key(key): str(value).strip() for key, value in typed.items()}
    for key in found:
        if key not in keys:
            raise InputError("cause.no-option", key=key, keys=", ".join(keys))
    return found
