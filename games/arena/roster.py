"""Who is playing: every seat's nickname, flag, colour and skin. None of it affects the rules."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from games.arena.options import COLOURS, FLAG, Colour, Options, is_skin
from games.arena.world import World
from games.protocol import PERSON, Occupant, Seat
from games.rng import Rng, derive

# fmt: off
MOODS = (
    "Soggy", "Turbo", "Sleepy", "Wobbly", "Spicy", "Cosmic", "Sneaky", "Fluffy", "Grumpy", "Jolly",
    "Crispy", "Dizzy", "Mighty", "Tiny", "Hungry", "Bouncy", "Frosty", "Lucky", "Shy", "Fancy",
    "Zesty", "Rowdy", "Neon",
)
THINGS = {
    "Waffle": "🧇", "Panda": "🐼", "Pickle": "🥒", "Noodle": "🍜", "Donut": "🍩", "Otter": "🦦",
    "Mango": "🥭", "Squid": "🦑", "Taco": "🌮", "Comet": "🌠", "Frog": "🐸", "Peach": "🍑",
    "Robot": "🤖", "Cactus": "🌵", "Ghost": "👻", "Potato": "🥔", "Penguin": "🐧", "Melon": "🍉",
    "Dumpling": "🥟", "Fox": "🦊", "Cookie": "🍪", "Owl": "🦉", "Kitten": "🐱",
}
_FLAGS = (
    "AR", "AU", "BR", "CA", "CH", "CL", "CN", "CO", "DE", "DK", "EG", "ES", "FI", "FR", "GB", "GR",
    "ID", "IE", "IN", "IT", "JM", "JP", "KE", "KR", "MA", "MX", "MY", "NG", "NL", "NO", "NZ", "PE",
    "PH", "PL", "PT", "SE", "SG", "TH", "TR", "UA", "US", "VN", "ZA",
)
# fmt: on


class Persona(NamedTuple):
    name: str
    flag: str | None
    colour: Colour
    skin: str
    bot: str | None = None
    """A built-in bot's level, or the name of someone's own bot. None for a person."""
    name_is: Literal["given", "handle", "placeholder"] = "given"
    """A handle is one of `MOODS` and one of `THINGS`. A placeholder is for a nameless person."""


def roster(world: World, occupants: Mapping[Seat, Occupant]) -> list[Persona]:
    options, personas = world.options, list(_bots(world.options, world.seed))
    if options.rules_version == 1 and world.first_seat_is_bot and occupants.get(0) == PERSON:
        # An old file does not say who has each seat, and so seems to have a person in the first.
        occupants = {seat: occupant for seat, occupant in occupants.items() if seat}
    people = sorted(seat for seat, occupant in occupants.items() if occupant.is_person)
    for seat, occupant in occupants.items():
        if occupant.kind == "script":
            file = occupant.name or "script"
            personas[seat] = personas[seat]._replace(name=file, bot=file, name_is="given")
        elif occupant.level:
            personas[seat] = personas[seat]._replace(bot=occupant.level)
    taken: set[str] = set()
    for number, seat in enumerate(people, 1):
        name, look = occupants[seat].name, _wearable(occupants[seat].look)
        if number == 1 and (len(people) == 1 or name is None):
            name = options.nickname or name
            look |= options.model_dump(include={"flag", "colour", "skin"}, exclude_none=True)
        # People must be able to tell their balls apart, for as long as there are colours enough.
        free = [colour for colour in COLOURS if colour not in taken] or COLOURS
        colour = next((each for each in free if each == look.get("colour")), free[0])
        taken.add(colour)
        personas[seat] = Persona(
            name or ("Player" if len(people) == 1 else f"Player {number}"),
            look.get("flag"),
            colour,
            look.get("skin", "colour"),
            name_is="given" if name else "placeholder",
        )
    return personas


def _wearable(look: Mapping[str, str]) -> dict[str, str]:
    """A look may come from another machine, and hold anything."""
    fits: dict[str, Callable[[str], object]] = {
        "flag": re.compile(FLAG).fullmatch,
        "colour": COLOURS.__contains__,
        "skin": is_skin,
    }
    look = {**look, "colour": "lime"} if look.get("colour") == "green" else look  # the viruses'
    return {key: look[key] for key, test in fits.items() if key in look and test(look[key])}


@lru_cache(4)
def _bots(options: Options, seed: int) -> tuple[Persona, ...]:
    rng = Rng(derive(seed, "roster"))
    handles = list(product(MOODS, THINGS))
    rng.shuffle(handles)
    colours = list(COLOURS)
    rng.shuffle(colours)
    return tuple(
        Persona(
            f"{mood} {thing}",
            rng.choice(_FLAGS),
            colours[seat % len(colours)],
            rng.choice(("colour", "colour", "colour", "flag", THINGS[thing], THINGS[thing])),
            options.skill(seat),
            "handle",
        )
        for seat, (mood, thing) in enumerate(handles[: options.players])
    )
