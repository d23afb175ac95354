"""The players as they are shown: named in the player's language, and in their teams' colours."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.language import Translator
from engine.shell import images
from games.arena.options import COLOURS
from games.arena.roster import Persona, roster
from games.arena.world import World
from games.protocol import Occupant, Seat

_FEWEST_BOT_COLOURS = 5


class Look(NamedTuple):
    name: str
    flag: str
    """An emoji, or nothing."""
    colour: str
    """A key of the arena's palette."""
    skin: str
    """An emoji, or nothing."""

    @property
    def title(self) -> str:
        return f"{self.flag} {self.name}".strip()

    @staticmethod
    def of(name: str, region: str | None, colour: str, skin: str) -> "Look":
        flag = images.flag(region) if region and has_flag(region) else ""
        return Look(name, flag, colour, {"colour": "", "flag": flag}.get(skin, skin))


def has_flag(region: str) -> bool:
    file = images.emoji_file(images.flag(region))
    return file is not None and "-" in file.name  # and not merely its first letter


def looks_of(
    t: Translator, world: World, occupants: Mapping[Seat, Occupant], viewer: Seat
) -> list[Look]:
    personas, looks = roster(world, occupants), []
    own_colour = personas[viewer].colour
    reserved = {own_colour, *(persona.colour for persona in personas if not persona.bot)}
    others = [colour for colour in COLOURS if colour not in reserved]
    if len(others) < _FEWEST_BOT_COLOURS:
        reserved, others = {own_colour}, [colour for colour in COLOURS if colour != own_colour]
    for seat, persona in enumerate(personas):
        colour: str = persona.colour
        if world.options.teams:
            colour = f"team{world.team[seat]}"
        elif seat != viewer and (colour == own_colour or (persona.bot and colour in reserved)):
            colour = others[seat % len(others)]  # or its shards would pass for a person's
        looks.append(Look.of(_name(t, persona), persona.flag, colour, persona.skin))
    return looks


def _name(t: Translator, persona: Persona) -> str:
    if persona.name_is == "handle":
        mood, thing = persona.name.lower().split()
        return t("arena.handle", mood=t(f"arena.mood.{mood}"), thing=t(f"arena.thing.{thing}"))
    if persona.name_is == "placeholder":
        return persona.name.replace("Player", t("common.player"))
    return persona.name
