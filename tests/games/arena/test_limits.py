"""Whatever the rules can reach, a save can hold."""

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from engine.recording import MAX_HOURS, decode, encode
from engine.run import Run
from games.arena import rules
from games.arena.commands import EJECT, RESPAWN, SPLIT, steer
from games.arena.entry import GAME
from games.arena.maps import STANDARD_MAPS
from games.arena.measures import UNIT
from games.arena.options import MAX_PLAYERS, TICK_RATE, Tuning
from games.catalog import GAMES
from games.rng import Rng
from tests.games.arena.stage import options

RANGES = {
    key: (field.metadata[0].ge, field.metadata[1].le) for key, field in Tuning.model_fields.items()
}
# Only a respawn, a virus or a particle brings mass in.
A_TICK = MAX_PLAYERS * RANGES["start_mass"][1] + RANGES["virus_mass"][1] + 50_000
MOST_MASS = MAX_HOURS * 3600 * TICK_RATE * A_TICK


@st.composite
def any_options(draw):
    """Each number is at one end of its range, or as usual."""
    values = {
        key: draw(st.sampled_from([Tuning.model_fields[key].default, *ends]))
        for key, ends in RANGES.items()
    }
    values["spore_mass"] = min(values["spore_mass"], values["eject_cost"])
    values["eject_mass"] = max(values["eject_mass"], values["eject_cost"] + 1)
    values["split_mass"] = min(values["split_mass"], values["giant_mass"] - 1)
    assume(values["start_mass"] < values["giant_mass"])
    return options(
        draw(st.sampled_from([mode.name for mode in GAME.modes if "speed" in mode.by_key])),
        map=draw(st.sampled_from(STANDARD_MAPS)),
        players=draw(st.sampled_from([3, 12])),
        particles=draw(st.sampled_from([0, 1, 500])),
        **values,
    )


@settings(max_examples=60)
@given(any_options(), st.sampled_from([0, 2 * 10**8, MOST_MASS]), st.integers(0, 99))
def test_a_save_opens_whatever_the_options_and_however_large_a_ball_has_grown(chosen, grown, seed):
    run, rng = Run(GAME, chosen, seed, humans=chosen.players), Rng(seed)
    run.state.balls.mass[0] += grown * UNIT
    run.state.recount()
    for tick in range(16):
        turns = [steer(2000 * 1j ** (4 * rng.fraction())), SPLIT, EJECT, RESPAWN]
        run.step([(seat, rng.choice(turns)) for seat in range(chosen.players)])
        if tick % 5 == 0:
            rules.restore(chosen, rules.snapshot(run.state))
    assert Run.load(decode(encode(run.save())), GAMES).digest() == run.digest()
