import pygame

from engine.files import importing
from engine.run import Run
from engine.shell.scene import Push
from engine.widgets import Label
from games.minesweeper.entry import GAME
from scenes.minesweeper import text
from scenes.minesweeper.cabinet import CABINET
from scenes.places import Statistics
from scenes.play.results import SHOWS_DETAILS
from tests.scenes.minesweeper.sweeping import details, lose, start, sweep, win
from tests.support.audit import faults
from tests.support.foreign import avf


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
    player.context.prefer(SHOWS_DETAILS, True)
    for level in ("tournament", "intermediate", "expert"):
        start(player, level)
        sweep(player, (4, 4))
        if level == "expert":
            sweep(player, player.run.state.board.mines.bit_length() - 1, button="right")
        win(player)
        assert ("Clicks · NF" in player.texts()) == (level != "expert")
    total = sum(entry.score for entry in player.store.results.select("true"))
    player.choose("common.heroes")
    assert player.sees("minesweeper.records.sum", time=f"{total / 1000:.3f} s")
    player.choose("minesweeper.filter.nf")
    assert player.sees("common.no-heroes")
    assert player.sees("minesweeper.records.no-sum")


def test_efficiency_reads_the_same_in_the_results_and_the_statistics():
    shown = next(each.show for each in CABINET.statistics if each.key == "efficiency")
    assert text.efficiency(155 / 208) == shown(round(155 / 208, 3)) == "75%"


def test_a_loss_has_the_same_progress_in_the_results_and_the_history(sweeper):
    player = sweeper()
    start(player)
    sweep(player, (4, 4))
    lose(player)
    (entry,) = player.store.results.select("true")
    progress = text.share(entry.figures["bbbv_solved"] / entry.figures["bbbv"])
    assert progress != text.share(player.run.state.board.share_cleared)
    assert player.texts()[player.texts().index("Progress") - 1] == progress
    player.scene.go(Push(Statistics("minesweeper")))
    player.frames(2)
    player.choose("statistics.tab.history")
    assert any(shown.endswith(f"· {progress}") for shown in player.texts())


def test_a_first_loss_in_a_small_window_explains_its_terms_and_hides_no_button(sweeper):
    player = sweeper()
    start(player)
    sweep(player, (4, 4))
    player.run.unrank("help")
    lose(player)
    details(player)
    assert not list(faults(player))
    widgets = list(player.scene.root.walk())
    player.move(next(w for w in widgets if isinstance(w, Label) and w.text == "ZiNi").rect.center)
    player.frames()
    assert player.sees("minesweeper.meaning.zini")


def test_an_imported_win_is_a_best_in_the_statistics_but_on_no_hero_board(arcade, tmp_path):
    player = arcade(games=["minesweeper"])
    cells = [(6, 3), (2, 3), (0, 1), (1, 0), (0, 6), (1, 7)]
    clicks = [(x, y, 50 * number) for number, (x, y) in enumerate(cells)]
    (path := tmp_path / "old.avf").write_bytes(avf(clicks, "Ada"))
    importing.Import(player.store).keep(*importing.read_all(GAME, [path]))
    player.store.writer.settle()
    (entry,) = player.store.results.select("true")
    assert entry.outcome == "won"
    assert player.store.results.best("minesweeper", entry.level) == entry
    player.scene.go(Push(Statistics("minesweeper")))
    player.frames(2)
    player.choose("statistics.tab.bests")
    assert f"{entry.score / 1000:.3f} s" in player.texts()
    assert not player.store.results.board("minesweeper", entry.level)
