import pygame

from engine.run import Run
from scenes.minesweeper import text
from scenes.minesweeper.cabinet import CABINET
from tests.scenes.minesweeper.sweeping import start, sweep, win


def test_a_row_of_the_hero_board_shows_3bv_and_3bv_a_second(sweeper):
    player = sweeper(name="Ada")
    start(player, "intermediate")
    sweep(player, (8, 8))
    player.wait(9.484)
    win(player)
    bbbv = player.run.state.board.bbbv()[1]
    player.choose("common.heroes")
    assert {str(bbbv), f"{bbbv / 10:.2f}"} <= set(player.texts())


def test_the_preview_of_a_game_that_can_still_rank_hides_its_numbers(sweeper):
    player = sweeper()
    start(player)

    def preview(run):
        canvas = player.context.canvas
        canvas.surface.fill("black")
        CABINET.preview(player.context, run).draw(canvas, pygame.Rect(0, 0, 200, 200), 1)
        return pygame.image.tobytes(canvas.surface, "RGB")

    untouched = preview(player.run)
    sweep(player, (4, 4))
    saved = Run.load(player.run.save(), player.context.games)
    assert preview(saved) == untouched
    saved.unrank("help")
    assert preview(saved) != untouched


def test_the_three_ranking_levels_have_a_sum_and_nf_games_a_list_of_their_own(sweeper):
    player = sweeper(name="Ada")
    for level in ("tournament", "intermediate", "expert"):
        start(player, level)
        sweep(player, (4, 4))
        if level == "expert":
            sweep(player, player.run.state.board.mines.bit_length() - 1, button="right")
        win(player)
        assert player.sees("minesweeper.result.nf") == (level != "expert")
    total = sum(entry.score for entry in player.store.results.select("true"))
    player.choose("common.heroes")
    assert player.sees("minesweeper.records.sum", time=f"{total / 1000:.3f} s")
    player.choose("minesweeper.filter.nf")
    assert player.sees("common.no-heroes")
    assert player.sees("minesweeper.records.no-sum")


def test_efficiency_reads_the_same_in_the_results_and_the_statistics():
    shown = next(each.show for each in CABINET.statistics if each.key == "efficiency")
    assert text.efficiency(155 / 208) == shown(round(155 / 208, 3)) == "75%"
