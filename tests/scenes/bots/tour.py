import assets
from engine.shell.scene import Home
from scenes.catalog import CABINETS
from scenes.play.bots import BotPlay

SWEEPER = """
from games.minesweeper.commands import open_cell
def decide(view, seat):
    return [open_cell(view.grid, 40)]
"""


def tour(player):
    def play(source, game, preset, **values):
        (path := player.store.folder.parent / f"my_{game}.py").write_text(source)
        options = player.context.games[game].configure(preset, values, assets)
        scene = BotPlay(
            player.context, CABINETS[game], options, 1, [path], watch=False, log=lambda fault: None
        )
        player.app.stack.follow(Home(scene))
        player.frames()

    play(SWEEPER, "minesweeper", "beginner", mines="1")
    player.until(lambda: player.scene.entry)
    yield "won"
    play("def decide(view, seat): pass", "snake", "versus")
    player.press("up", "escape")
    yield "menu"
