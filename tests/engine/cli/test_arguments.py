import pytest

from engine import __version__
from tests.engine.cli.terminal import run


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("dance", "dance"),
        ("sim", "GAME"),
        ("sim pinball", "pinball"),
        ("heroes pinball", "pinball"),
        ("saves --csv", "--csv"),
        ("--lang fr saves", "fr"),
        ("sim snake --preset nightmare", "nightmare"),
        ("sim snake --set width", "KEY=VALUE"),
        ("sim snake --set flavour=mint", "flavour"),
        ("sim snake --set width=wide", "width"),
        ("sim snake --set width=1000000", "width"),
        ("sim snake --set speed=6", "speed"),
        ("sim snake --set rules=wrap,flying", "rules"),
        ("sim snake --preset campaign --set level=999", "level"),
        ("sim minesweeper --set mines=81", "mines"),
        ("sim minesweeper --set start=lucky", "start"),
        ("sim arena --ticks 1 --set players=0", "players"),
        ("sim arena --ticks 1 --set map=../../README", "map"),
        ("sim arena --preset timed --set minutes=nan", "minutes"),
        ("sim arena", "--ticks"),
        ("sim snake --preset peaceful", "--ticks"),
        ("sim snake --games 0", "--games"),
        ("sim snake --ticks -1", "--ticks"),
        ("sim snake --seed 1.5", "--seed"),
        ("sim snake --seed 18446744073709551616", "--seed"),
        ("verify", "FILE"),
        ("verify no-such.replay", "no-such.replay"),
        ("verify .", "Cannot read"),
    ],
)
def test_a_bad_argument_gets_a_short_message_that_names_it(command, cause):
    answer = run(command)
    assert (answer.status, answer.out) == (2, "")
    assert cause in answer.err
    assert len(answer.err.splitlines()) <= 2


def test_letter_case_and_spaces_do_not_matter():
    plain = run("sim snake --preset wrap --set speed=auto --ticks 40 --json")
    loose = run("sim SNAKE --preset Wrap --set ' Speed = AUTO' --ticks 40 --json")
    assert plain.rows[0]["digest"] == loose.rows[0]["digest"]


def test_messages_come_in_the_chosen_language():
    assert "无法读取" in run("--lang zh_hans verify no-such.replay").err
    assert "無法讀取" in run("verify no-such.replay --lang zh-Hant").err


def test_the_version_is_printed():
    assert run("--version") == (0, f"hero-arcade {__version__}\n", "")
