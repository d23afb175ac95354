"""Snake's part in the contract suite."""

from games.snake import commands, snapshot
from games.snake.grid import DIRECTIONS

SMALL = {"size": "small", "speed": "5"}
SETUPS = [
    ("classic", {"width": "6", "height": "6", "speed": "5"}, 700),
    ("wrap", SMALL, 200),
    ("walls", SMALL, 250),
    ("portal", SMALL, 200),
    ("poison", SMALL | {"rules": "wrap,walls,portal", "foods": "3"}, 250),
    ("rush", {"size": "small"}, 620),
    ("peaceful", {"width": "5", "height": "5", "speed": "5", "foods": "5"}, 300),
    ("campaign", {"level": "3"}, 300),
    ("puzzle", {"level": "12"}, 150),
    ("time-attack", SMALL | {"foods": "5"}, 300),
    ("keys", SMALL, 200),
    ("lights", SMALL, 100),
    ("cheese", SMALL, 150),
    ("twin", SMALL, 250),
    ("crates", SMALL | {"rules": "keys,portal"}, 300),
    ("winged", SMALL | {"rules": "portal"}, 150),
    ("versus", {"width": "8", "height": "8", "speed": "5", "bots": "3", "skill": "easy"}, 650),
]


def random_command(rng, state):
    steer = commands.steer(rng.choice(DIRECTIONS))
    others = [commands.GO, commands.sprint(rng.below(2)), commands.set_speed(rng.below(6))]
    if state.options.is_puzzle:
        return rng.choice([steer, steer, steer, commands.undo(1 + rng.below(2)), commands.HINT])
    return rng.choice([steer, steer, commands.aim(rng.choice(DIRECTIONS)), *others])


def check(state):
    snapshot.check(state)
    assert state.taken == {cell for snake in state.living for cell in snake.body}
