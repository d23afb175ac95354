from engine.shell.scene import Home
from scenes import places
from tests.scenes.heroes.family import move_in


def tour(player):
    def visit(place):
        player.app.stack.follow(Home(place))
        player.frames(4)

    player.choose("common.heroes")
    yield "empty"
    move_in(player.store)
    player.press("escape")
    yield "record-beaten"
    player.choose("common.heroes")
    yield "records"
    player.choose("trophies.title")
    yield "trophies"
    player.choose("statistics.tab.bests")
    yield "bests"
    visit(places.Heroes("minesweeper", "expert/opening"))
    yield "board"
    visit(places.Heroes("snake", "time-attack/normal/100/5"))
    yield "board-of-two"
    visit(places.Heroes("arena"))
    player.press("return")
    yield "league"
    visit(places.Daily())
    yield "daily"
