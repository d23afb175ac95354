"""Every screen of Minesweeper."""

from engine.shell.scene import Push
from games.minesweeper.grid import members
from games.minesweeper.solver.puzzle import Puzzle
from tests.scenes.minesweeper.sweeping import (
    click_named,
    deduce,
    details,
    lose,
    settle,
    start,
    start_match,
    sweep,
    win,
)
from tests.support.foreign import avf


def tour(player):
    yield "launcher"
    start(player)
    yield "newcomer"
    start(player, "expert", start="no-guess")
    yield "ready"
    sweep(player, (14, 8))
    settle(player)
    deduce(player, 45)
    board = player.run.state.board
    sweep(player, *members(Puzzle.of(board.position()).mines)[:14], button="right")
    player.press("right")
    player.wait(7)
    yield "playing"
    player.press("p")
    yield "paused"
    player.press("p", "h")
    yield "warning"
    player.press("h")
    settle(player)
    yield "hint"
    player.press("h")
    yield "hint-next"
    player.choose("coach.status.close")
    sweep(player, members(board.covered & ~board.mines)[-1])
    sweep(player, members(board.covered & ~board.mines)[0], button="right")
    player.press("o")
    settle(player)
    yield "odds"
    lose(player)
    yield "lost"
    details(player)
    yield "lost-details"
    player.press("escape")
    player.choose("common.watch")
    player.wait(0.3)
    player.press("end")
    player.wait(0.5)
    player.choose("minesweeper.theatre.odds")
    player.until(lambda: player.sees("coach.theatre.last-move", verdict=""), seconds=0)
    yield "theatre"

    start(player, "intermediate")
    sweep(player, (8, 8))
    player.wait(9)
    win(player)
    yield "won"
    player.type("Ada")
    player.press("return")
    click_named(player, player.context.t("coach.result.show-tip"))
    settle(player)
    yield "review"
    player.press("c")
    yield "share"
    player.press("escape")
    player.choose("play.set-up")
    yield "home"
    player.choose("home.more")
    player.set("mines", "900")
    yield "custom"
    player.pick("way together")
    yield "home-race"

    player.context.prefer("minesweeper.skin", "classic")
    start(player, width=120, height=90, mines=1500)
    sweep(player, (60, 45))
    settle(player)
    yield "classic-large"
    start(player, width=5, height=5, mines=20, start="opening")
    sweep(player, (2, 2))
    yield "no-room"
    player.press("f1")
    yield "help"
    player.press("escape")
    player.context.prefer("minesweeper.skin", "modern")
    player.paste("8x4x7\n001HHHHH\n001HHHHH\n1122HHHH\nHHHHHHHH")
    player.until(lambda: not player.scene.is_moving, seconds=0)
    yield "position"
    yield from _competing(player)
    yield from _matches(player)


def _competing(player):
    prefer = player.context.prefer
    prefer("minesweeper.counters", "all")
    for level, first in (("expert", (14, 8)), ("intermediate", (8, 8))):
        start(player, level, start="no-guess")
        sweep(player, first)
        settle(player)
        deduce(player, 12)
        win(player)
        player.press("escape")
        player.choose("common.watch")
        player.wait(1)
        yield f"theatre-counters-{level}"
        player.choose("minesweeper.ghost.start")
        sweep(player, first)
        player.wait(1.5)
        yield f"rival-{level}"
    win(player)
    yield "rival-beaten"
    prefer("minesweeper.skin", "classic")
    prefer("minesweeper.cell-size", "16")
    start(player, "expert", start="no-guess")
    sweep(player, (14, 8))
    settle(player)
    player.press("o")
    settle(player)
    yield "classic-small-odds"
    prefer("minesweeper.cell-size", "fit")
    start(player, "tournament")
    sweep(player, (3, 3))
    settle(player)
    lose(player)
    yield "classic-lost"
    player.press("z")
    yield "compact-classic"
    prefer("minesweeper.skin", "modern")
    start(player, "intermediate")
    sweep(player, (8, 8))
    settle(player)
    yield "compact"
    player.press("z")
    prefer("minesweeper.counters", "off")
    player.scene.go(Push(player.scene.cabinet.import_screen(player.context)))
    player.frames()
    yield "import"
    player.press("escape")
    (folder := player.store.folder.parent / "videos").mkdir(exist_ok=True)
    for ms, name in enumerate(["Ada", "Ada", "无名氏"], 1):
        (folder / f"{ms}.avf").write_bytes(avf([(6, 3, 0), (0, 0, ms)], name))
    (folder / "old.mvf").write_bytes(b"\x11")
    player.drop(folder)
    for stop in (None, "import-whose", "import-done"):
        player.until(lambda: not player.scene.is_moving, seconds=0)
        if stop:
            yield stop
        player.press("return")
    start(player, "intermediate")
    sweep(player, (8, 8))
    settle(player)
    player.press("3")
    yield "give-up"
    player.wait(0.5)
    player.press("escape")


def _matches(player):
    race, own = start_match(player, preset="intermediate", players=4, pace=6)
    sweep(player, race.first)
    player.wait(3)
    yield "race"
    sweep(player, members(own.board.mines)[0])
    player.wait(1)
    yield "race-penalty"
    player.wait(4.1)
    sweep(player, *members(own.board.covered & ~own.board.mines))
    player.wait(1)
    yield "race-won"
    race, own = start_match(player, "co-op", "expert", players=8, pace=2)
    player.wait(5)
    yield "co-op"
    sweep(player, *members(own.board.covered & ~own.board.mines))
    player.wait(1)
    yield "co-op-won"
    player.press("escape")
    player.choose("common.watch")
    player.wait(6)
    yield "co-op-theatre"
