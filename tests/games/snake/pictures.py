"""Games made from pictures, and pictures made from games.

`^>v<` is a head and `o` a body, `*` an apple, `P` one end of a portal, `!` poison and `#` a rock.
`B` is a box and `K` its key, `C` a crate and `M` its mark.
"""

import assets
from games.snake import commands, rules
from games.snake.entry import GAME
from games.snake.grid import DIRECTIONS, OUTSIDE
from games.snake.layout import HEADS, trace
from games.snake.options import Options
from games.snake.state import Crate, Food, Kind, Phase, Snake


def drawn(text):
    return [line.split() for line in text.strip().splitlines()]


def game_from(text, seed=1, **options):
    """A game under way. Heads take their seats in reading order."""
    rows = drawn(text)
    signs = [sign for row in rows for sign in row]
    heads = [cell for cell, sign in enumerate(signs) if sign in HEADS]
    if len(heads) > 1:
        options |= {"mode": "versus", "humans": 2, "bots": len(heads) - 2}
    size = {"width": len(rows[0]), "height": len(rows), "start_length": 1, "speed": 3}
    state = rules.start(Options(**size | options), seed)
    state.phase = Phase.PLAYING
    state.snakes = [_snake_at(state.grid, signs, seat, head) for seat, head in enumerate(heads)]
    state.taken = {cell for snake in state.snakes for cell in snake.body}
    state.rocks = {cell for cell, sign in enumerate(signs) if sign == "#"}
    kinds = {"*": Kind.APPLE, "!": Kind.POISON}
    state.foods = {cell: Food(kinds[sign], 0) for cell, sign in enumerate(signs) if sign in kinds}
    ends = [cell for cell, sign in enumerate(signs) if sign == "P"]
    for end, twin in zip(ends, reversed(ends), strict=True):
        state.foods[end] = Food(Kind.APPLE, 0, twin)

    def cells(wanted):
        return [cell for cell, sign in enumerate(signs) if sign == wanted]

    state.boxes = dict(zip(cells("B"), cells("K"), strict=True))
    state.crates = {at: Crate(mark, 0) for at, mark in zip(cells("C"), cells("M"), strict=True)}
    return state


def _snake_at(grid, signs, seat, head):
    """From the head backwards, the body goes straight on wherever it can."""
    facing = DIRECTIONS[HEADS.index(signs[head])]
    cells, way = [head], facing.opposite
    while True:
        sides = grid.neighbours[cells[-1]]
        ways = [
            turn
            for turn in ([way, *DIRECTIONS] if len(cells) > 1 else [way])
            if sides[turn] != OUTSIDE and signs[sides[turn]] == "o" and sides[turn] not in cells
        ]
        if not ways:
            return Snake.lying(seat, trace(grid, cells, facing))
        way = ways[0]
        cells.append(sides[way])


def picture(state):
    """The snakes and the rocks. Food lands at random, so it is left out."""
    signs = ["#" if cell in state.rocks else "." for cell in state.grid.cells]
    for snake in state.snakes:
        for cell in snake.body:
            signs[cell] = "o"
        signs[snake.head] = HEADS[snake.headings[0]]
    width = state.grid.width
    return [signs[start : start + width] for start in range(0, len(signs), width)]


def play(state, *turns, steps=1):
    """Press the keys within one tick, then play until the first snake has made its steps."""
    snake = state.snakes[0]
    goal = snake.steps + steps
    events = rules.step(state, [(0, commands.steer(turn)) for turn in turns])
    for _ in range(100 * steps):
        if snake.steps < goal and state.phase == Phase.PLAYING:
            events += rules.step(state, [])
    return events


def wait(state, ticks):
    return [event for _ in range(ticks) for event in rules.step(state, [])]


def play_out(state, controller, until=lambda: False, ticks=100_000):
    """Let a bot play, and fail rather than hang."""
    for _ in range(ticks):
        if state.is_over or until():
            return state
        rules.step(state, controller.decide(state))
    raise AssertionError("the game did not end")


def new_game(preset="classic", seed=1, **values):
    values = {key: str(value) for key, value in values.items()}
    return rules.start(GAME.configure(preset, values, assets), seed)


def bots_for(state, seed=1):
    return GAME.bots(state.options, seed, range(len(state.snakes)))
