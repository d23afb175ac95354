"""The ranking says who has each seat."""

import pytest

from engine.replay import Playback
from engine.run import Run
from games.arena import commands
from games.arena.entry import GAME
from games.arena.roster import roster
from games.catalog import GAMES
from games.protocol import Occupant
from tests.games.arena.stage import options


def named(position):
    return {row["name"]: row["bot"] for row in position.result().details["ranking"]}


def people(position):
    return sorted(name for name, bot in named(position).items() if bot is None)


@pytest.mark.parametrize(
    ("humans", "names"), [(0, []), (1, ["Zoë"]), (3, ["Player 2", "Player 3", "Zoë"])]
)
def test_people_stay_people_in_a_save_and_in_a_replay(humans, names):
    run = Run(GAME, options(players=6, bots="mixed", nickname="Zoë"), 1, humans=humans)
    run.step()
    loaded, playback = Run.load(run.save(), GAMES), Playback(run.replay(), GAMES)
    loaded.step()
    playback.verify()
    assert people(run) == people(loaded) == people(playback) == names
    assert {*named(run).values()} >= {"easy", "normal", "hard"}
    assert not loaded.state.players.reach[:humans].any()  # no bot has steered for them


def test_a_script_goes_by_its_file_and_a_bot_by_its_level():
    run = Run(GAME, options(players=3), 1)
    run.hand_over(1, Occupant(kind="script", name="greedy.py"))
    run.hand_over(2, Occupant(kind="bot", level="hard"))
    run.step()
    assert named(run)["greedy.py"] == "greedy.py"
    assert {*named(run).values()} == {None, "greedy.py", "hard"}


def test_the_ranking_knows_of_a_bot_in_the_first_seat_and_of_who_came_after():
    run = Run(GAME, options(players=2), 1, humans=0)
    run.step()
    assert [row["bot"] for row in run.result().details["ranking"]] == ["easy"] * 2
    run.hand_over(0, Occupant())
    run.step()
    assert people(run) == ["Player"]


def test_an_old_file_can_say_that_a_bot_has_the_first_seat():
    run = Run(GAME, options(players=2, rules_version=1), 1)
    run.step([(0, commands.AUTOPILOT)])
    assert [*named(run).values()] == ["easy", "easy"]


def test_people_wear_what_fits_of_their_looks_and_never_each_others_colour():
    occupants = {
        1: Occupant(name="Ada", look={"colour": "red", "flag": "NZ", "skin": "🐼"}),
        2: Occupant(name="Ben", look={"colour": "red", "flag": "Wales", "skin": "plaid"}),
    }
    _, ada, ben = roster(Run(GAME, options(players=3), 1).state, occupants)
    assert ada[:4] == ("Ada", "NZ", "red", "🐼")
    assert ben[:4] == ("Ben", None, "violet", "colour")
