"""The players as they are shown: named in the player's language, and in their teams' colours."""

from typing import NamedTuple

from engine.shell import images
from engine.shell.context import Context
from games.arena.options import COLOURS
from games.arena.roster import roster
from games.arena.world import World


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


def looks_of(context: Context, world: World) -> list[Look]:
    t, options, looks = context.t, world.options, []
    personas = roster(options, world.seed, first_seat_is_bot=world.first_seat_is_bot)
    own_colour = personas[0].colour
    other_colours = [colour for colour in COLOURS if colour != own_colour]
    for seat, (name, flag, colour, skin) in enumerate(personas):
        if seat or world.first_seat_is_bot:
            mood, thing = name.lower().split()
            name = t("arena.handle", mood=t(f"arena.mood.{mood}"), thing=t(f"arena.thing.{thing}"))
        elif options.nickname is None:
            name = t("common.player")
        if seat and colour == own_colour:  # or a rival's shards would pass for the player's
            colour = other_colours[seat % len(other_colours)]
        worn = f"team{world.team[seat]}" if options.teams else colour
        looks.append(Look.of(name, flag, worn, skin))
    return looks
