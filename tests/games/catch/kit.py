from games.catch import rules

SETUPS = [("classic", {}, 600)]


def random_command(rng, state):
    return rng.choice([rules.LEFT, rules.RIGHT])


def check(state):
    assert 0 <= state.basket < state.lanes
    assert 0 <= state.height <= rules.SKY
