"""Imports and undos leave the records true."""

from engine.files import importing
from engine.replay import Playback
from engine.store import history
from games.minesweeper.entry import GAME
from games.minesweeper.trainer.ladder import COURSE
from scenes.minesweeper.export import as_evf
from scenes.minesweeper.trainer.logbook import Logbook
from tests.scenes.minesweeper.sweeping import lose, start, sweep, win
from tests.support.foreign import avf


def exported(player, path):
    path.write_bytes(as_evf(Playback(player.run.replay(), player.context.games), "Ada"))
    return path


def totals(player):
    return history.totals(history.played(player.store.results, GAME.id))


def idle(player):
    player.until(lambda: not player.scene.is_moving, seconds=0)


def test_our_own_games_are_known_again_and_elsewhere_a_retry_is_no_best(sweeper, tmp_path):
    player = sweeper(name="Ada")
    start(player)
    sweep(player, (4, 4))
    lose(player)
    paths = [exported(player, tmp_path / "lost.evf")]
    player.press("r")
    sweep(player, (4, 4))
    win(player)
    paths.append(exported(player, tmp_path / "retry.evf"))
    lost, retry = importing.read_all(GAME, paths)
    batch = importing.Import(player.store)
    assert batch.is_known(lost)
    assert not batch.is_known(retry._replace(key=b"another game with the same figures"))
    player.store.replays.path(player.scene.entry.replay).unlink()
    assert batch.is_known(retry)

    player.store.players.switch(player.store.players.add("Ben"))
    batch.keep(retry)
    assert (totals(player).wins, totals(player).best) == (1, None)
    assert player.store.results.best(GAME.id, retry.level) is None
    assert player.store.progress(GAME.id, COURSE).done == 0


def test_a_game_with_undos_counts_once_as_the_loss_that_it_was(sweeper):
    player = sweeper()
    start(player)
    sweep(player, (4, 4))
    for _ in range(2):
        lose(player)
        player.press("u")
    win(player)
    assert len(player.store.results.select("true")) == 3
    assert (totals(player).games, totals(player).wins) == (1, 0)
    assert not Logbook(player.store).done()


def test_the_window_asks_whose_the_replays_are_and_can_undo_the_import(arcade, tmp_path):
    (folder := tmp_path / "videos").mkdir()
    for ms, name in enumerate(["Ben", "Ben", "ADA", "Cy"], 1):
        (folder / f"{ms}.avf").write_bytes(avf([(6, 3, 0), (0, 0, ms)], name))
    player = arcade(games=["minesweeper"], name="Ada")
    player.drop(folder)
    idle(player)
    player.press("return")
    idle(player)
    player.choose("minesweeper.import.named", name="Cy", count=1)
    player.choose("minesweeper.import.start", count=2)
    idle(player)
    assert sorted(entry.name for entry in player.store.results.select("true")) == ["ADA", "Cy"]
    player.choose("minesweeper.import.undo")
    player.wait(0.5)
    player.choose("minesweeper.import.undo-yes")
    assert not player.store.results.select("true")
    assert len(player.app.stack.scenes) == 1
