"""Who is playing: every seat's nickname, flag, colour and skin. None of it affects the rules."""

from itertools import product
from typing import NamedTuple

from games.arena.options import COLOURS, Colour, Options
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
    """A bot's is one of `MOODS` and one of `THINGS`."""
    flag: str | None
    colour: Colour
    skin: str


def roster(options: Options, seed: int, *, first_seat_is_bot: bool = False) -> list[Persona]:
    rng = Rng(derive(seed, "roster"))
    handles = list(product(MOODS, THINGS))
    rng.shuffle(handles)
    colours = list(COLOURS)
    rng.shuffle(colours)
    personas = [
        Persona(
            f"{mood} {thing}",
            rng.choice(_FLAGS),
            colours[seat % len(colours)],
            rng.choice(("colour", "colour", "colour", "flag", THINGS[thing], THINGS[thing])),
        )
        for seat, (mood, thing) in enumerate(handles[: options.players])
    ]
    if not first_seat_is_bot:
        name = options.nickname or "Player"
        personas[0] = Persona(
            name, options.flag, options.colour or COLOURS[0], options.skin or "colour"
        )
    return personas
