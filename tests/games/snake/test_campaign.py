import codecs

import pytest

import assets
from games.protocol import CUSTOM, BoardFile
from games.snake import rules
from games.snake.bots.paths import opening_times, spread
from games.snake.entry import GAME
from games.snake.grid import OUTSIDE
from games.snake.levels import FOLDER, read_level
from games.snake.modes import LEVEL_COUNT
from games.snake.state import Phase
from tests.games.snake.pictures import bots_for, new_game, play_out

LEVELS = range(1, LEVEL_COUNT + 1)
LEVEL = "goal: food 3\nstars: 20 10\nrules: wrap\n\n. . . .\no > . .\n. . # .\n. . . .\n"


class OneLevel:
    def __init__(self, text):
        self.text = text

    def names(self, folder):
        return ["01.txt"]

    def read(self, path):
        return self.text.encode()


def test_there_are_thirty_levels_and_they_never_slow_down_by_much():
    speeds = [new_game("campaign", level=number).speed for number in LEVELS]
    assert len(speeds) == 30
    assert all(speed >= max(speeds[: place + 1]) - 1 for place, speed in enumerate(speeds))


@pytest.mark.parametrize("number", LEVELS)
def test_every_level_can_be_finished_with_three_stars_at_its_own_speed(number):
    game = new_game("campaign", level=number)
    result = rules.result(play_out(game, bots_for(game)), 0)
    assert (result.outcome, GAME.mode_of(game.options).score.merit(result)) == ("won", 3)
    assert GAME.level(game.options) == f"campaign/{number}"


@pytest.mark.parametrize("number", LEVELS)
def test_no_level_has_a_closed_room_or_a_dead_end(number):
    game = new_game("campaign", level=number)
    grid, floor = game.grid, set(game.grid.cells) - game.rocks
    layers = spread(grid.neighbours, opening_times(grid, [], game.rocks), game.snakes[0].head)
    assert 1 + sum(map(len, layers)) == len(floor)
    assert min(len(set(grid.neighbours[cell]) - game.rocks - {OUTSIDE}) for cell in floor) >= 2


@pytest.mark.parametrize(
    ("phase", "ticks", "stars"),
    [(Phase.WON, 600, 3), (Phase.WON, 601, 2), (Phase.WON, 1201, 1), (Phase.LOST, 60, None)],
)
def test_stars_follow_the_time(phase, ticks, stars):
    game = rules.start(GAME.configure("campaign", {}, OneLevel(LEVEL)), 1)
    game.phase, game.clock = phase, ticks
    assert GAME.mode("campaign").score.merit(rules.result(game, 0)) == stars


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + LEVEL.replace("\n", "\r\n").encode(),
        LEVEL.encode("utf-16"),
        LEVEL.upper().encode(),
        ("\n\n" + LEVEL.replace("\n", " \t\n\n")).encode(),
        LEVEL.replace(". ", ".").encode(),
    ],
)
def test_a_level_reads_the_same_however_it_was_saved(data):
    assert read_level(1, data) == read_level(1, LEVEL.encode())


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("goal: food 3", "", "needs a goal"),
        ("food 3", "cake 3", "goal"),
        ("stars: 20 10", "stars: 20", "two stars"),
        ("rules", "rools", "rools"),
        ("wrap", "warp", "warp"),
        (">", "o", "one head"),
        ("#", "?", "row 3 .* '\\?'"),
        ("# .", "#", "row 3 .* 3 cells"),
        ("#", "o", "straight behind"),
        ("#", "#" * 70_000, "larger than"),
    ],
    ids=lambda text: text[:20],
)
def test_a_faulty_level_is_refused_with_the_cause(old, new, complaint):
    with pytest.raises(ValueError, match=complaint):
        GAME.configure("campaign", {}, OneLevel(LEVEL.replace(old, new)))


@pytest.mark.parametrize("name", ["01.txt", "My Level.TXT", "湖.txt", ""])
def test_a_players_own_level_never_passes_for_the_campaigns(name):
    file = BoardFile(name, assets.read("snake/levels/01.txt"))
    options = GAME.read_board(file, None, {}, assets)
    assert (GAME.board_kind(file), GAME.level(options)) == ("level", CUSTOM)
    assert options.stage.name == name[:-4]
    assert options.layout() == new_game("campaign", level=1).options.layout()


def test_the_later_levels_bring_in_the_six_rules_one_by_one():
    met = set(new_game("campaign", level=15).options.rules)
    news = []
    for number in LEVELS[15:]:
        names = set(new_game("campaign", level=number).options.rules)
        news += [names - met] if names - met else []
        met |= names
    assert news == [{name} for name in ("keys", "lights", "cheese", "twin", "crates", "winged")]


def test_a_preset_adds_its_rule_to_an_own_level():
    options = GAME.read_board(BoardFile("", LEVEL.encode()), "poison", {"speed": "4"}, assets)
    assert (options.rules, options.speed) == (("wrap", "poison"), 4)


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"  Stars : 3\n", "level"),
        ("goal\uff1afood 3".encode("utf-16"), "level"),
        (b"..*.\n....\n", None),
        (b'name = "goal: 3"\n', None),
        (b"\x89PNG\xff\xfe", None),
    ],
)
def test_a_level_is_known_by_its_lines_even_if_it_is_faulty(data, kind):
    assert GAME.board_kind(BoardFile("file.txt", data)) == kind


def test_no_food_lands_in_a_walled_off_part_of_an_own_level():
    level = b"goal: food 3\nstars: 20 10\no>.#.\n...#.\n...#.\n...#.\n"
    options = GAME.read_board(BoardFile("", level), None, {}, assets)
    games = [rules.start(options, seed) for seed in range(10)]
    assert {play_out(game, bots_for(game)).phase for game in games} == {Phase.WON}


def test_the_ladder_has_every_level_file():
    assert sorted(assets.names(FOLDER)) == [f"{number:02}.txt" for number in LEVELS]
