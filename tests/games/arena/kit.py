from games.arena import commands, snapshot

SMALL = {"players": "6", "particles": "200", "bots": "mixed", "share_area": "100000"}
GROWN = {**SMALL, "start_mass": "150", "shield_seconds": "0.5", "merge_seconds": "1"}

SETUPS = [
    ("classic", {**GROWN, "map": "reef"}, 130),
    ("timed", {**SMALL, "map": "thicket", "minutes": "0.05"}, 100),
    ("teams", {**GROWN, "map": "channel", "minutes": "0.05"}, 100),
    ("squads", {"bots": "mixed", "teams": "2", "minutes": "0.05"}, 100),
    ("royale", {**GROWN, "map": "petri", "minutes": "0.06"}, 120),
    ("league", {"rank": "shark"}, 40),
    ("drill", {"drill": "hide"}, 40),
]


def random_command(rng, state):
    steer = (commands.STEER, rng.below(256), rng.choice((0, 3, 50, 255)))
    signal = rng.choice(commands.SIGNALS)
    return rng.choice((steer, steer, commands.SPLIT, commands.EJECT, commands.RESPAWN, signal))


def check(state):
    snapshot.check(state)
    assert state.balls.mass.min() > 0
    assert state.tally.mass.sum() == state.balls.mass.sum()
