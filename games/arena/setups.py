"""From what was chosen for a mode to a game's options, and back."""

from typing import Any

from games.arena import league
from games.arena.drills import DRILLS, load_drill
from games.arena.maps import STANDARD_MAPS, load_map
from games.arena.modes import SQUADS, TEAMS, TIMED, usual_veterans
from games.arena.options import LOOKS, PHYSICS, SQUAD_SIZES, Options, Tuning
from games.modes import Mode
from games.options import Values
from games.protocol import Library
from games.setups import OWN_BOARD


def build(mode: Mode, values: Values, library: Library) -> Options:
    """A league match and a drill are timed games, in which only the look can be chosen."""
    looks = {key: values[key] for key in LOOKS}
    if mode.name == "league":
        number = [rank.name for rank in league.RANKS].index(values["rank"]) + 1
        match = {"players": league.PLAYERS, "minutes": league.MINUTES, **league.TUNING, **looks}
        match["map"] = league.RANKS[number - 1].map
        return build(TIMED, TIMED.complete(match) | {"rank": number}, library)
    if mode.name == "drill":
        drill = load_drill(values["drill"])
        bare = looks | dict.fromkeys(("particles", "virus_density", "shield_seconds", "decay"), 0)
        bare |= {"players": 1 + len(drill.partners), "minutes": max(drill.stars) / 60}
        bare["share_area"] = drill.area
        own = {"drill": drill, "has_squads": any(partner.is_mate for partner in drill.partners)}
        return build(TIMED, TIMED.complete(bare) | own, library)
    if mode.name == SQUADS.name:
        seats = {"players": values["size"] * values["teams"]}
        return build(TEAMS, TEAMS.complete({**values, **seats}), library)
    fields = dict(values, mode=mode.name, rules_version=PHYSICS)
    if teams := values.get("teams"):
        if values["bots"] == "none":  # the people who come decide the seats
            fields["players"] = max(values["players"], teams)
        fields["has_squads"] = fields["players"] <= teams * SQUAD_SIZES[-1]
    fields["tuning"] = Tuning.model_validate({key: fields.pop(key) for key in Tuning.model_fields})
    return Options.model_validate(fields | {"map": load_map(values["map"], library)})


def describe(options: Options) -> tuple[str, Values]:
    values: dict[str, Any] = dict(options) | dict(options.tuning) | {"map": options.map.name}
    if options.rank:
        return "league", values | {"rank": league.RANKS[options.rank - 1].name}
    if drill := values.pop("drill"):
        return "drill", values | {"drill" if drill.name in DRILLS else OWN_BOARD: drill.name}
    if options.map.name not in STANDARD_MAPS:
        values |= {"map": STANDARD_MAPS[0], OWN_BOARD: options.map.title or ""}
    # Each was once the standard, and such games keep their hero boards.
    easy_had_them = options.bots == "easy" and options.veterans == usual_veterans(options.players)
    if options.rules_version == 1 or easy_had_them:
        del values["veterans"]
    if options.teams and options.has_squads:
        size, spare = divmod(options.players, options.teams)
        changed = {option.key for option in TEAMS.changed(TEAMS.complete(values))}
        if size in SQUAD_SIZES and not spare and changed <= {*SQUADS.by_key, "players"}:
            return SQUADS.name, values | {"size": size}
    return options.mode, values
