"""`play --bot`: watching a bot file, and playing against it."""

import pytest

import assets
from engine.shell.scene import Push
from scenes.catalog import CABINETS
from scenes.places import NewGame
from scenes.play.bots import BotPlay


def going(direction):
    return f"def decide(view, seat):\n    return [(2, {direction})]\n"


@pytest.fixture
def with_bot(arcade, tmp_path):
    def start(source, preset="classic", *, watch=False, player=None):
        (path := tmp_path / "mine.py").write_text(source)
        player = player or arcade(games=["snake"])
        context, player.path, player.logged = player.context, path, []
        options = context.games["snake"].configure(preset, {"size": "small"}, assets)
        scene = BotPlay(
            context, CABINETS["snake"], options, 1, [path], watch=watch, log=player.logged.append
        )
        player.app.stack.follow(Push(scene))
        player.frames()
        return player

    return start


def test_a_watched_bot_plays_alone_and_leaves_the_players_records_as_they_were(arcade, with_bot):
    player = arcade(NewGame("snake"), games=["snake"])
    player.press("up")
    player.wait(0.3)
    own = player.run.id
    player.scene.leave()
    player.frames()
    with_bot(going(0), player=player)
    player.press("left")
    player.until(lambda: player.scene.entry)
    assert player.run.state.snakes[0].facing == 0
    assert player.scene.entry.unranked == ("bot",)
    assert [save.header.run for save in player.store.saves.all()] == [own]
    assert player.store.results.select("1") == []


def test_where_there_is_a_seat_left_the_player_takes_it(with_bot):
    player = with_bot(going(0), "versus")
    assert [player.run.occupant(seat).kind for seat in (0, 1)] == ["script", "person"]
    player.press("down")
    player.until(lambda: player.run.state.snakes[1].steps)
    assert [snake.facing for snake in player.run.state.snakes] == [0, 2]
    assert player.run.unranked == ("bot",)


def test_a_lone_bots_forfeit_stays_on_the_screen(with_bot):
    player = with_bot("def decide(view, seat):\n    raise SystemExit")
    player.until(lambda: player.scene.is_paused)
    assert "It forfeits this game." in player.scene.pause_note


@pytest.mark.parametrize("watch", [True, False])
def test_a_match_starts_though_the_first_bot_never_moves(with_bot, watch):
    player = with_bot("def decide(view, seat): pass", "versus", watch=watch)
    player.press("down")
    player.until(lambda: player.run.state.snakes[1].steps, seconds=10)
    assert player.run.state.snakes[0].steps == 1


def test_with_watch_a_built_in_bot_takes_that_seat(with_bot):
    player = with_bot(going(0), "versus", watch=True)
    assert [player.run.occupant(seat).kind for seat in (0, 1)] == ["script", "bot"]
    player.until(lambda: player.run.state.snakes[0].steps)


def test_a_fault_is_shown_and_restart_reads_the_mended_file(with_bot):
    player = with_bot("def decide(view, seat):\n    return view.apples\n")
    player.until(lambda: player.logged)
    assert "line 2: AttributeError" in player.context.toasts.showing
    broken = player.scene
    player.path.write_text("def decide(")
    player.press("f2")
    assert player.scene is broken
    assert [fault.kind for fault in player.logged] == ["bots.raised", "bots.cannot-start"]
    player.path.write_text(going(2))
    player.press("f2")
    player.until(lambda: player.run.state.snakes[0].facing == 2)


def test_a_stuck_bot_freezes_neither_the_window_nor_its_rival(with_bot):
    player = with_bot("def decide(view, seat):\n    while True: pass", "versus")
    player.press("up")
    player.until(lambda: player.run.state.snakes[1].steps)
    player.press("escape")
    assert player.sees("play.paused")


@pytest.mark.parametrize(("files", "players", "people"), [(1, 2, 1), (3, 2, 0), (3, 4, 1)])
def test_an_arena_with_no_built_in_bots_seats_every_file(arcade, tmp_path, files, players, people):
    (path := tmp_path / "mine.py").write_text("def decide(view, seat):\n    return []\n")
    player = arcade(games=["arena"])
    context, values = player.context, {"bots": "none", "players": str(players)}
    options = context.games["arena"].configure("timed", values, assets)
    scene = BotPlay(context, CABINETS["arena"], options, 1, [path] * files, watch=False, log=print)
    player.app.stack.follow(Push(scene))
    player.frames()
    kinds = [player.run.occupant(seat).kind for seat in range(player.run.options.players)]
    assert kinds == ["script"] * files + ["person"] * people
