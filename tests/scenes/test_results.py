"""The results card: how a result stands, what is celebrated, and that all of it fits."""

import pytest

from engine.run import Run
from engine.shell import sounds
from engine.shell.audio import Audio
from engine.shell.scene import Home
from games.arena.drills import DRILLS
from games.arena.modes import DRILL_LADDER
from scenes.places import NewGame, Resume
from tests.scenes import catching
from tests.scenes.arena import moves
from tests.scenes.minesweeper import sweeping
from tests.scenes.snake import games as snake
from tests.support.audit import faults

JINGLES = {
    sounds.BEST: "best",
    sounds.FIRST: "first",
    sounds.PROMOTION: "promotion",
    sounds.LADDER: "ladder",
}


@pytest.fixture
def heard(monkeypatch):
    """Returns the jingles that have been played since it was last called."""
    played = []
    monkeypatch.setattr(Audio, "play", lambda _, sound, **__: played.append(sound))

    def take():
        jingles = [JINGLES[sound] for sound in played if sound in JINGLES]
        played.clear()
        return jingles

    return take


def beside(player, label):
    texts = player.texts()
    return texts[texts.index(label) + 1]


def test_a_result_stands_against_the_players_best_and_the_familys(arcade, heard):
    player = arcade(NewGame("catch"), name="Ada", fps=10)

    def play(stars):
        player.press("f2")
        catching.finish(player, stars)
        return heard()

    assert play(1) == []  # the only result is no feat
    assert play(2) == ["best"]
    assert (player.sees("play.new-best"), beside(player, "Your best before")) == (True, "1")
    assert play(2) == []
    player.context.switch_player(player.store.players.add("Ben"))
    assert (play(1), beside(player, "Ada")) == ([], "2")
    assert (play(3), player.sees("play.new-first", name="Ada")) == (["first"], True)
    assert play(4) == ["best"]
    assert (play(1), beside(player, "Your best"), beside(player, "Ada")) == ([], "4", "2")


def test_the_league_celebrates_a_win_and_a_promotion_but_no_mass(arcade, heard, monkeypatch):
    monkeypatch.setattr("games.arena.league.DIVISION_POINTS", 200)  # so that one win is not both
    player = arcade(moves.game("league"), games=["arena"], fps=10)
    for place, jingles in [(9, []), (8, []), (1, ["first"]), (2, ["promotion"])]:
        moves.begin(player)
        moves.finish_at(player, place)
        assert heard() == jingles
        player.press("return")


def test_a_ladder_is_celebrated_when_its_last_open_step_is_taken(arcade, heard, monkeypatch):
    player = arcade(moves.game("drill", viewer=0, drill="double-split"), games=["arena"], fps=10)
    earned, step = player.store.results.earned, DRILLS.index("double-split")

    def all_others_done(*ladder, **but):
        return [held or int(at != step) for at, held in enumerate(earned(*ladder, **but))]

    monkeypatch.setattr(player.store.results, "earned", all_others_done)
    for is_new in (True, False):
        moves.begin(player)
        moves.put(player, 1, player.run.state.tally.centre[0])
        player.until(lambda: player.run.is_over)
        assert ("ladder" in heard()) == player.sees("play.all-steps") == is_new
        total = len(DRILL_LADDER.steps)
        assert player.sees("home.progress", name="Drills", done=total, total=total)
        player.press("f2")


def test_the_compact_window_celebrates_too(arcade, heard):
    player = arcade(games=["minesweeper"], fps=10)
    player.context.prefer("minesweeper.compact", True)
    sweeping.start(player)
    sweeping.sweep(player, (4, 4))
    board = player.run.state.board
    player.wait(0.5)
    sweeping.sweep(player, *sweeping.members(board.covered & ~board.mines))
    assert (heard(), player.sees("play.new-best")) == (["best"], True)
    player.wait(3.1)
    assert not player.sees("play.new-best")


@pytest.mark.parametrize(("name", "is_in_full"), [({"name": "Ada"}, True), ({}, False)])
def test_new_trophies_are_each_named_and_explained_where_there_is_room(arcade, name, is_in_full):
    """Asking for a name takes some of the room."""
    player = arcade(games=["minesweeper"], size=(1280, 800), fps=10, **name)
    sweeping.start(player)
    sweeping.sweep(player, (4, 4))
    sweeping.win(player)
    said = " ".join(player.texts())
    for words in ("Win a game at any level.", "Win at Beginner in under 15 seconds."):
        assert (words in said) == is_in_full
    assert "Quick hands" in said
    assert "All clear" in said
    assert not list(faults(player))


@pytest.mark.parametrize("level", ["intermediate", "expert"])
@pytest.mark.parametrize("language", ["en", "zh-Hans"])
def test_details_stay_open_and_move_nothing_that_matters(arcade, level, language):
    player = arcade(games=["minesweeper"], language=language, text_size=130, fps=10)

    def lose():
        sweeping.start(player, level)
        sweeping.sweep(player, (9, 9))
        sweeping.lose(player)

    def places():
        main = next(each for each in player.scene.root.walk() if each.is_default)
        return main.rect, player.scene.stage.camera.rect(0)

    lose()
    before = places()
    assert not player.sees("minesweeper.figure.bbbv")
    sweeping.details(player)
    assert places() == before
    lose()
    for key in ("figure.bbbv", "result.undo", "result.retry"):
        assert player.sees(f"minesweeper.{key}")
    if level == "intermediate":  # Expert has a row, and no card
        assert player.sees("play.leave")
        assert player.sees("common.heroes")
        assert player.scene.card.summary().lead.value in player.texts()
    assert not list(faults(player))


def test_the_ranking_gives_way_to_whoever_ate_the_player(arcade):
    player = arcade(moves.game(players=3, particles=0), games=["arena"], fps=10)
    moves.begin(player)
    bystander = player.scene.stage.viewpoint.looks[0].title
    assert bystander in player.texts()
    moves.be_eaten(player, by=1)
    assert bystander not in player.texts()


def test_a_time_attack_is_neither_saved_nor_piloted_unless_it_came_from_a_save(arcade):
    player = arcade(snake.new("time-attack"), games=["snake"])
    player.press("up")
    player.wait(0.2)
    assert not player.scene.stage.controls.has_autopilot
    save = player.run.save()
    player.press("escape")
    assert (player.sees("play.save"), player.sees("play.load")) == (False, False)
    player.choose("play.leave")
    assert catching.saves(player) == []
    player.scene.go(Home(Resume(Run.load(save, player.context.games))))
    player.frames(2)
    assert (player.run.tick, player.scene.can_save) == (save.header.ticks, True)
