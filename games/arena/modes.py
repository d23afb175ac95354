"""The league's and the drills' options, and the level that any options are filed under."""

from collections.abc import Mapping

from games.arena import league
from games.arena.drills import DRILLS, load_drill
from games.arena.options import LOOKS, MODES, Options, configure, is_standard
from games.errors import InputError
from games.protocol import CUSTOM, Library
from games.values import read_values

PRESETS = (*MODES, "league", "drill")


def configure_preset(preset: str, values: Mapping[str, str], library: Library) -> Options:
    """Raises ValueError, naming the key. A league match or a drill takes only a look besides."""
    if preset.lower() == "league":
        looks = read_values(values, ["rank", *LOOKS])
        return _league_match(looks.pop("rank", "1").lower(), looks, library)
    if preset.lower() == "drill":
        looks = read_values(values, ["drill", *LOOKS])
        return _drill(looks.pop("drill", DRILLS[0]).lower(), looks, library)
    return configure(preset, values, library)


def level_of(options: Options) -> str:
    if options.rank:
        return league.level(options.rank)
    if options.drill:
        return f"drill/{options.drill.name}" if options.drill.name in DRILLS else CUSTOM
    return f"{options.mode}/{options.bots}" if is_standard(options) else CUSTOM


def _league_match(typed: str, looks: Mapping[str, str], library: Library) -> Options:
    for number, rank in enumerate(league.RANKS, 1):
        if typed in (str(number), rank.name):
            match = {"players": league.PLAYERS, "minutes": league.MINUTES, "map": rank.map}
            options = _timed(looks, match | league.TUNING, library)
            return options.model_copy(update={"rank": number})
    names = ", ".join(rank.name for rank in league.RANKS)
    raise InputError("arena.cause.no-such", key="rank", name=typed, names=names)


def _drill(name: str, looks: Mapping[str, str], library: Library) -> Options:
    drill = load_drill(name)
    bare = {
        "players": 1 + len(drill.partners),
        "minutes": max(drill.stars) / 60,
        "share_area": drill.area,
        **dict.fromkeys(("particles", "virus_density", "shield_seconds", "decay"), 0),
    }
    return _timed(looks, bare, library).model_copy(update={"drill": drill})


def _timed(looks: Mapping[str, str], fixed: Mapping[str, object], library: Library) -> Options:
    values = {**looks, **{key: str(value) for key, value in fixed.items()}}
    return configure("timed", values, library)
