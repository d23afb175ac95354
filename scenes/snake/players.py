"""Who has each snake: their names and their colours."""

from typing import TypeAlias

from engine.language import Translator
from engine.run import Position
from games.protocol import Seat
from games.snake.options import Options
from games.snake.state import State
from scenes.snake.render.body import SEAT_COLOURS, seat_colours

SnakePosition: TypeAlias = Position[Options, State]


def people(position: SnakePosition) -> list[Seat]:
    return [seat for seat, occupant in position.occupants.items() if occupant.is_person]


def is_you(position: SnakePosition, seat: Seat) -> bool:
    """Among several people, "you" would not say who is meant, and a room may have spectators."""
    return people(position) == [seat] == [position.viewer] and not _is_in_a_room(position, seat)


def _is_in_a_room(position: SnakePosition, seat: Seat) -> bool:
    occupant = position.occupant(seat)
    return bool(occupant.name and not occupant.player)


def is_piloted(position: SnakePosition, seat: Seat) -> bool:
    return position.occupant(seat).kind == "autopilot" or position.state.snakes[seat].piloted


def name(t: Translator, position: SnakePosition, seat: Seat) -> str:
    occupant, persons = position.occupant(seat), people(position)
    if is_you(position, seat):
        return t("snake.you")
    if occupant.name:
        return occupant.name
    if occupant.is_person:
        return t("snake.player", number=persons.index(seat) + 1)
    bots = [each for each in range(position.options.seats) if each not in persons]
    return t("snake.bot") if len(bots) == 1 else t("snake.bot-number", number=bots.index(seat) + 1)


def colours(position: SnakePosition) -> list[str]:
    """By seat. Someone alone has the chosen colour; several have their own, while those last."""
    persons = people(position)
    is_alone = len(persons) < 2 and not any(_is_in_a_room(position, seat) for seat in persons)
    if is_alone:
        return seat_colours(position.options.colour, next(iter(persons), position.viewer))
    owners: dict[str, Seat] = {}
    for seat in persons:
        if (wish := position.occupant(seat).look.get("colour")) in SEAT_COLOURS:
            owners.setdefault(wish, seat)
    own = {seat: colour for colour, seat in owners.items()}
    spare = (colour for colour in seat_colours(position.options.colour) if colour not in owners)
    return [own.get(seat) or next(spare) for seat in range(position.options.seats)]
