"""Racing a best run."""

from scenes.places import Resume
from tests.scenes.snake.games import finish, go_to, score_and_crash


def test_the_ghost_replays_the_best_run_on_its_seed_also_after_loading(snake):
    player = snake(size="small", speed=5, player={"name": "Ada"})
    score_and_crash(player, meals=4)
    best = player.run
    player.choose("play.race")
    assert (player.run.seed, player.run.unranked) == (best.seed, ("ghost",))
    player.press("minus", "minus", "minus", "minus", "up")
    player.wait(0.3)
    go_to(player, Resume(player.run))
    ghost = player.scene.stage.ghost.state
    assert ghost.clock == player.run.state.clock > 0
    player.press("p")
    finish(player)
    assert [entry.score for entry in player.store.results.board("snake", best.level)] == [
        best.result().score
    ]
    player.press("f2")
    assert (player.run.tick, player.run.seed) == (0, best.seed)


def test_a_best_run_whose_replay_is_gone_cannot_be_raced_and_says_so(snake):
    player = snake(size="small", speed=5, player={"name": "Ada"})
    score_and_crash(player)
    player.store.writer.settle()
    player.store.replays.path(player.run.replay_id).unlink()
    before = set(player.texts())
    player.choose("play.race")
    assert player.run.is_over
    assert set(player.texts()) - before
