"""The arena's own settings."""

from scenes.cabinet import Preference

CLICK_SPLITS = Preference("arena.click-splits", True)
NAMES = Preference("arena.names", True)
MASSES = Preference("arena.masses", True)
SKINS = Preference("arena.skins", True)
ALL = (CLICK_SPLITS, NAMES, MASSES, SKINS)

ZOOM = "arena.zoom"
"""In percent of a player's whole sight. The wheel sets it."""
