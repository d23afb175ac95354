from engine.widgets import Choice, Tile
from games.setups import setup
from tests.support.past import add, career

LEVELS = {
    "minesweeper": ["expert/opening", "intermediate/no-guess", "beginner/safe"],
    "snake": ["classic/normal", "poison/large", "campaign/2", "campaign/10", "custom"],
    "arena": ["timed/mixed", "classic/hard"],
}
LONG_SETUPS = [
    setup("time-attack", goal=100, foods=3),
    setup("time-attack", goal=100, speed=5, foods=5, size="large", rules="wrap,portal,poison"),
]


def long_named(chosen):
    custom = {"level": "custom", "unranked": ["custom"], "played_as": chosen.model_dump_json()}
    return custom | {"game": "snake", "outcome": "lost", "score": None}


def widgets(player, kind):
    return [widget for widget in player.scene.root.walk() if isinstance(widget, kind)]


def tour(player):
    player.choose("common.statistics")
    yield "empty"
    player.press("escape")
    add(
        player.store,
        {"game": "minesweeper", "level": "beginner/safe", "outcome": "lost", "score": None},
    )
    player.choose("common.statistics")
    yield "no-win-yet"
    player.press("escape")

    store = player.store
    add(store, *career("arena", LEVELS["arena"], 14), *career("snake", LEVELS["snake"], 90))
    add(store, *map(long_named, LONG_SETUPS))
    add(store, *career("minesweeper", LEVELS["minesweeper"], 400))
    store.replays.folder.mkdir(exist_ok=True)
    for entry in store.results.select("1 ORDER BY number DESC LIMIT 4"):
        store.replays.path(entry.replay).touch()
    player.choose("common.statistics")
    yield "progress"
    player.click(widgets(player, Tile)[-1].rect.center)
    player.move((player.context.canvas.area.width // 3, player.context.canvas.area.height * 2 // 3))
    player.frames()
    yield "another-figure"
    player.choose("statistics.tab.history")
    player.press("s")
    yield "history"
    player.choose("statistics.filter.won")
    levels = next(choice for choice in widgets(player, Choice) if None in choice.options)
    player.click((levels.rect.right - 10, levels.rect.centery))
    yield "history-of-a-level"
    player.choose("snake.title")
    yield "long-names"
    player.choose("statistics.filter.starred")
    yield "no-match"
    player.choose("statistics.tab.bests")
    yield "levels"
    player.press("tab", "tab", "down", "down", "down", "return")
    yield "campaign"
    player.choose("arena.title")
    yield "arena"
    player.choose("statistics.export.title")
    yield "export"
    player.press("return")
    player.until(lambda: player.sees("statistics.export.done"), seconds=0)
    yield "exported"
