"""The `--set` values that change a preset, as people type them."""

from collections.abc import Collection, Mapping

from games.errors import InputError


def read_values(values: Mapping[str, str], keys: Collection[str]) -> dict[str, str]:
    """The values under the game's own spelling of each key. Raises ValueError for any other key."""
    found = {}
    for typed, value in values.items():
        key = typed.strip().lower().replace("-", "_").replace("color", "colour")
        if key not in keys:
            raise InputError("cause.no-option", key=key, keys=", ".join(keys))
        found[key] = str(value).strip()  # a script may well give a number
    return found
