import csv
from datetime import timedelta
from unittest import mock

import pytest

import assets
from engine.run import Run
from engine.shell import fonts
from engine.widgets import Choice, Table, Tile
from engine.widgets.chart import Spread, Trend
from games.catalog import GAMES
from scenes.names import setup_name
from scenes.theatre.screen import Theatre
from tests.scenes.statistics.tour import LONG_SETUPS, long_named, widgets
from tests.support.past import NOON, add

SCORES = (705, 901, 503)
CUSTOM = {"level": "custom", "unranked": ["custom"], "setup": "a key"}


@pytest.fixture
def statistics(arcade):
    def open_with(*results, games=("catch",)):
        player = arcade(games=games)
        add(player.store, *results)
        player.choose("common.statistics")
        return player

    return open_with


@pytest.fixture
def history(statistics):
    player = statistics(
        {"score": 705, "outcome": "won", "date": NOON - timedelta(2)},
        {"score": 901, "outcome": "lost", "date": NOON - timedelta(1)} | CUSTOM,
        {"score": None, "outcome": "unfinished", "name": "Quitter"},
        {"score": 503, "outcome": "won"},
    )
    player.choose("statistics.tab.history")
    return player


@pytest.fixture
def recorded(arcade):
    """The history of two real games. Only one replay is kept, so the first has expired."""
    player = arcade(replay_limit=1)
    game = player.context.games["catch"]
    for seed in (1, 2):
        run = Run(game, game.options_model(), seed)
        for _ in range(5):
            run.step()
        player.store.finish(run, "Ada")
    player.choose("common.statistics")
    player.choose("statistics.tab.history")
    return player


def figure(player, name):
    """The value and the note that stand under a name."""
    texts = player.texts()
    return tuple(texts[texts.index(name) + 1 :][:2])


def best(player, name):
    return figure(player, player.context.t("statistics.best-of", name=name))


def listed(player):
    return [int(text) for text in player.texts() if text in map(str, SCORES)]


def stars(player):
    player.store.writer.settle()
    return [entry.starred for entry in player.store.results.select("1 ORDER BY number")]


def focus(player, wanted, key):
    for _ in range(12):
        if wanted(player.scene.ui.focused):
            return
        player.press(key)
    raise AssertionError("the focus never got there")


def test_an_empty_history_says_how_to_fill_it(statistics):
    assert statistics().sees("statistics.no-games")


def test_the_figures_of_a_level(statistics):
    player = statistics(
        {"level": "custom", "score": 5000},
        {"outcome": "won", "score": 10},
        {"outcome": "unfinished", "score": 800, "merit": None},
        {"outcome": "won", "score": 20},
        {"outcome": "won", "score": 900, "unranked": ["saved"]},
    )
    assert figure(player, "Games") == ("4", "1 unfinished")
    assert figure(player, "Win rate") == ("75%", "3 of 4")
    assert figure(player, "Win streak") == ("1", "longest 1")
    assert figure(player, "Time played") == ("4 min 0 s", "1 min 0 s a game")
    assert best(player, player.context.t("catch.score")) == ("20", "average 310")


def test_a_game_without_wins_and_losses_has_no_win_rate(statistics):
    player = statistics({"outcome": "finished"})
    assert player.sees("statistics.time-played")
    assert not player.sees("statistics.win-rate")


def test_a_games_own_figures_have_bests_and_charts(statistics):
    def game(rate, **columns):
        figures = {"bbbv_per_second": rate, "efficiency": 0.5}
        won = {"game": "minesweeper", "level": "expert/safe", "outcome": "won", "score": 9000}
        return won | {"figures": figures} | columns

    games = [game(1), game(2), game(6, unranked=["hint"]), game(9, outcome="lost", score=None)]
    player = statistics(*games, *games, games=["minesweeper"])
    name = player.context.t("minesweeper.figure.bbbv_per_second")
    assert best(player, name) == ("2.00", "average 3.00")
    assert name not in player.texts()
    player.click(widgets(player, Tile)[1].rect.center)
    assert player.texts().count(name) == 2  # an axis of each chart


def test_the_pointer_reads_a_chart(statistics):
    player = statistics({"score": 437, "date": NOON - timedelta(3)}, *[{"score": 437}] * 4)
    player.move(widgets(player, Trend)[0].rect.move(60, 0).center)
    player.frames()
    assert f"437 · {player.context.t.date(NOON)}" in player.texts()
    player.move(widgets(player, Spread)[0].rect.center)
    player.frames()
    assert any(text.endswith("×5") for text in player.texts())


def test_the_list_of_levels_leads_to_each(statistics):
    player = statistics(*[{"level": "custom"}] * 5, {"level": "classic"})
    player.choose("statistics.tab.bests")
    assert figure(player, "Games")[0] == "6"
    focus(player, lambda widget: isinstance(widget, Table), "tab")
    player.press("down", "return")
    assert figure(player, "Games")[0] == "5"
    assert widgets(player, Trend)


def test_the_first_games_are_listed_at_the_level_that_has_any(statistics):
    given_up = {"level": "custom", "outcome": "unfinished"}
    player = statistics({"score": 705}, {"score": 503}, given_up)
    assert listed(player)[-2:] == [705, 503]
    assert player.sees("statistics.more-to-chart", count=3)
    assert not widgets(player, Trend)


def test_a_lost_match_lowers_the_win_rate_and_a_game_for_a_score_does_not(statistics):
    def game(preset, outcome):
        snake = GAMES["snake"]
        options = snake.configure(preset, {}, assets)
        played_as = snake.setup(options).model_dump_json()
        known = {"game": "snake", "level": snake.level(options), "played_as": played_as}
        return known | {"outcome": outcome, "score": 1, "merit": None}

    games = [game("versus", "lost"), game("puzzle", "won"), game("classic", "lost")]
    player = statistics(*games, games=["snake"])
    player.choose("statistics.tab.bests")
    assert (figure(player, "Games")[0], figure(player, "Win rate")[0]) == ("3", "50%")


def test_the_mouse_filters_and_sorts(history):
    assert listed(history) == [503, 901, 705]
    table = widgets(history, Table)[0].rect
    score_heading = (table.right - 130, table.top + 20)
    history.click(score_heading)
    assert listed(history) == [901, 705, 503]
    history.click(score_heading)
    assert listed(history) == [503, 705, 901]
    assert history.texts().index("Quitter") > history.texts().index("901")
    history.choose("statistics.filter.won")
    assert listed(history) == [503, 705]
    history.choose("statistics.filter.all")
    history.choose("common.custom")
    assert listed(history) == [901]
    history.choose("statistics.filter.starred")
    assert history.sees("statistics.no-match")


@pytest.mark.parametrize("keys", [("tab", "right", "space"), ("pad-rb", "pad-right", "pad-a")])
def test_the_keyboard_or_a_gamepad_filters_and_sorts(history, keys):
    onward, right, accept = keys
    focus(history, lambda widget: isinstance(widget, Choice) and "won" in widget.options, onward)
    history.press(right)
    assert listed(history) == [503, 705]
    history.press(onward, right, right, right, right)
    assert listed(history) == [705, 503]
    history.press(onward, accept)
    assert listed(history) == [503, 705]


def test_a_row_opens_its_replay_and_the_list_waits(recorded):
    focus(recorded, lambda widget: isinstance(widget, Table), "tab")
    recorded.press("return")
    assert isinstance(recorded.scene, Theatre)
    recorded.store.star(recorded.store.results.select("number = 2")[0], True)
    recorded.press("escape")
    assert recorded.sees("statistics.unstar")


def test_a_row_can_be_starred_with_any_device(recorded):
    recorded.choose("statistics.star")
    assert stars(recorded) == [False, True]
    recorded.press("s")
    assert stars(recorded) == [False, False]
    recorded.press("pad-x")
    assert stars(recorded) == [False, True]


def test_an_expired_replay_says_so(recorded):
    assert recorded.texts().count("Expired") == 1
    focus(recorded, lambda widget: isinstance(widget, Table), "tab")
    recorded.press("down", "s", "return")
    assert recorded.sees("statistics.replay-expired")
    assert recorded.sees("statistics.why-expired")
    assert stars(recorded) == [False, False]


def test_a_bad_row_is_reported_and_the_rest_are_shown(statistics):
    player = statistics({"score": 3}, {"figures": "{"}, {"score": 5})
    assert player.sees("problem.bad-row", number=2)
    assert figure(player, "Games")[0] == "2"


def test_an_export_says_where_its_file_is(statistics):
    player = statistics({"game": "snake"}, {"name": "小明"})
    player.choose("statistics.export.title")
    player.press("return")
    player.until(lambda: player.sees("statistics.export.done"), seconds=0)
    (path,) = (player.store.folder / "exports").iterdir()
    assert str(path) in player.texts()
    rows = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    assert [row["name"] for row in rows] == ["小明"]


def test_an_export_that_fails_says_why(statistics):
    player = statistics({})
    (player.store.folder / "exports").write_text("in the way")
    player.choose("statistics.export.title")
    player.press("return")
    player.until(lambda: player.context.toasts.showing, seconds=0)
    assert player.context.toasts.showing.startswith("Cannot write")
    assert player.sees("statistics.games")


def test_a_crash_in_a_game_played_for_its_score_is_not_called_lost(statistics):
    record = {"game": "snake", "level": "classic/normal", "outcome": "lost", "score": 549}
    player = statistics(record, games=("snake",))
    player.choose("statistics.tab.history")
    assert player.sees("common.outcome.finished")
    assert not player.sees("common.outcome.lost")


@pytest.mark.parametrize("tab", ["history", "bests"])
def test_long_names_of_set_ups_are_drawn_whole(statistics, monkeypatch, tab):
    player = statistics(*map(long_named, LONG_SETUPS), games=["snake"])
    player.choose(f"statistics.tab.{tab}")
    render = mock.Mock(wraps=fonts.render)
    monkeypatch.setattr(fonts, "render", render)
    player.drawn()
    lines = " ".join(call.args[0].strip() for call in render.call_args_list)
    for chosen in LONG_SETUPS:
        assert setup_name(player.context.t, GAMES["snake"], chosen) in lines
