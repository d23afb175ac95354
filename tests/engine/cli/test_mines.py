import json

import pytest

from engine.cli import main
from games.minesweeper.entry import GAME
from games.protocol import BoardFile


def board_options(path):
    return GAME.read_board(BoardFile(path.name, path.read_bytes()), None, {}, None)


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Runs a command line in an empty folder. Returns its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        status = main(["--lang", "en", "--data-dir", "data", *line.split()])
        return status, *capsys.readouterr()

    return run


def test_generate_prints_repeatable_boards_that_play_can_open(command, tmp_path):
    _, two, _ = command("mines generate --set start=no-guess --first 8,0 --count 2 --seed 4")
    first, second = two.split("\n\n")
    assert second == command("mines generate --set start=no-guess --first 8,0 --seed 5")[1]
    assert [row[7:] for row in first.splitlines()[:2]] == ["..", ".."]
    (tmp_path / "board.txt").write_text(first, encoding="utf-16")
    options = board_options(tmp_path / "board.txt")
    assert (options.width, options.height, options.mines) == (9, 9, 10)


def test_analyse_gives_probabilities_and_a_reasoned_hint(command, tmp_path):
    (tmp_path / "wall.txt").write_text("1 1 #\n# # F\n")
    status, out, _ = command("mines analyse wall.txt --mines 1 --json")
    assert (status, json.loads(out)) == (
        0,
        {
            "probabilities": [[0, 0, 0], [0.5, 0.5, 0]],
            "exact": True,
            "hint": {
                "cell": [2, 0],
                "kind": "safe",
                "reason": "The 1 at 0,0 needs one mine in cells that the 1 at 1,0 touches too. "
                "That is all the 1 at 1,0 needs, so its other cells are safe. (Safe: 2,0 2,1)",
            },
        },
    )


def test_analyse_takes_the_count_of_mines_from_a_header(command, tmp_path):
    (tmp_path / "a.mine").write_text("3x2x2\n02H\n02H\n")
    assert json.loads(command("mines analyse a.mine --json")[1])["probabilities"][0] == [0, 0, 1]


def test_analyse_offers_a_guess_with_its_odds(command, tmp_path):
    (tmp_path / "toss.txt").write_text("1#\n1#\n")
    _, out, _ = command("mines analyse toss.txt --mines 1")
    assert out.splitlines()[:2] == ["  1   50%", "  1   50%"]
    assert "No cell is certainly safe" in out


def test_an_export_is_the_same_game_and_the_same_board(command, tmp_path):
    played = json.loads(command("sim minesweeper --seed 1 --record . --json")[1])
    for suffix in ("EVF", "mbf", "txt"):
        assert command(f"export minesweeper-beginner-1.replay out.{suffix}") == (0, "", "")
    verified = json.loads(command("verify out.EVF --json")[1])
    for name in ("outcome", "time_ms", "bbbv", "left", "right", "double"):
        assert verified[name] == played[name]
    assert board_options(tmp_path / "out.mbf") == board_options(tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_text() == command("mines generate --first 2,2 --seed 1")[1]
    assert "is the replay being read" in command("export out.EVF out.EVF")[2]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("mines generate --first 9,0", "outside the 9×9 board"),
        ("mines generate --set width=5 --set height=5 --set mines=20 --first 2,2", "needs 9 cells"),
        ("mines analyse ragged.txt --mines 1", "line 2 is 3 wide"),
        ("mines analyse toss.txt", "--mines"),
        ("mines analyse missing.txt --mines 1", "Cannot read missing.txt"),
        ("export minesweeper-beginner-0.replay out.png", ".evf, .mbf or .txt"),
        ("export minesweeper-beginner-0.replay out.evf", "nothing to export"),
        ("export toss.txt out.mbf", "position"),
        ("export snake-classic-0.replay out.evf", "this one is of snake"),
        ("play minesweeper --board ragged.txt --preset expert", "no --preset or --set"),
        ("play minesweeper --board ragged.txt --set mines=3", "no --preset or --set"),
        ("play snake --board ragged.txt", "Name that game instead"),
        ("verify ragged.evf", "nor as EVF 2, 3 or 4"),
    ],
)
def test_a_bad_request_is_refused_by_its_cause(command, tmp_path, line, cause):
    for name in ("ragged.txt", "ragged.evf"):
        (tmp_path / name).write_text("1#\n1##\n")
    (tmp_path / "toss.txt").write_text("1#\n1#\n")
    for game in ("minesweeper", "snake"):
        command(f"sim {game} --ticks 1 --record .")
    status, out, errors = command(line)
    assert (status, out) == (2, "")
    assert cause in errors


def test_a_board_that_is_named_mbf_is_refused_as_one(tmp_path):
    (tmp_path / "short.mbf").write_bytes(bytes([9, 9, 0, 10, 1, 1]))
    with pytest.raises(ValueError, match="cut short for its 10 mines"):
        board_options(tmp_path / "short.mbf")
