"""Brings a row of an older format up to date as it is read. Each game says how, in `upgrade`."""

from functools import lru_cache

from games.protocol import AnyGame, OldResult
from games.scores import Figures
from games.setups import CUSTOM, OWN_BOARD, Setup, setup


def up_to_date(game: AnyGame | None, stored: str | None, old: OldResult) -> tuple[Setup, Figures]:
    """A row's set-up and figures. `stored` is its column `played_as`."""
    if game is None:  # one that has left the catalog keeps its rows
        return Setup.model_validate_json(stored) if stored else setup(CUSTOM), old.figures
    found = _sound_setup(game, stored) if stored else None
    return (found, old.figures) if found else game.upgrade(old)


@lru_cache(1000)
def _sound_setup(game: AnyGame, stored: str) -> Setup | None:
    try:
        found = Setup.model_validate_json(stored)
        values = {key: text for key, text in found.values.items() if key not in (CUSTOM, OWN_BOARD)}
        game.mode(found.preset).read(values)
    except ValueError:
        return None
    return found
