"""The catalogs with the example game added, as docs/developers/adding-a-game.md says."""

from games.catalog import GAMES, Catalog
from scenes.catalog import CABINETS

ALL_GAMES = Catalog(**GAMES.places | {"catch": "games.catch.entry:GAME"})
ALL_CABINETS = Catalog(**CABINETS.places | {"catch": "scenes.catch.cabinet:CABINET"})


def only(*games):
    """Both catalogs, cut down to these games."""
    return [Catalog(**{g: full.places[g] for g in games}) for full in (ALL_GAMES, ALL_CABINETS)]
