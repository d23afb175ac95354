"""The catalogs with the example game added, just as docs/adding-a-game.md says to add one."""

from games.catalog import GAMES, Catalog
from scenes.catalog import CABINETS

ALL_GAMES = Catalog(**GAMES.places | {"catch": "games.catch.entry:GAME"})
ALL_CABINETS = Catalog(**CABINETS.places | {"catch": "scenes.catch.cabinet:CABINET"})


def only(*games):
    """Both catalogs, cut down to these games."""
    return [Catalog(**{g: full.places[g] for g in games}) for full in (ALL_GAMES, ALL_CABINETS)]
