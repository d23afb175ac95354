"""The screens that all games share."""

from datetime import date

import assets
from engine.run import Run
from engine.shell.scene import Home, Push
from engine.widgets import Button
from scenes import places
from scenes.starting import daily_challenge

NAMES = ["WWWWWWWWWWWWWWWW", "英雄英雄英雄英雄英雄英雄英雄英雄", '#1 "a/b" 😀🇯🇵', "Ёж", "=1+1"]


def bot_run(game, options, seed, ticks):
    run = Run(game, options, seed, humans=0)
    while not run.is_over and run.tick < ticks:
        run.step()
    run.clock_ms = run.elapsed_ms
    return run


def one_by_one(player, *keys):
    """Or the benchmark of opening frames would count several screens as one."""
    for key in keys:
        player.press(key)


def tour(player):
    store, games = player.store, player.context.games
    player.wait(0.5)
    yield "launcher"
    player.choose("common.heroes")
    yield "heroes-empty"
    player.press("escape")
    player.choose("common.saves")
    yield "saves-empty"
    player.press("escape")

    mines = games["minesweeper"]
    for seed in range(12):
        run = bot_run(mines, mines.configure("beginner", {}, assets), seed, 100_000)
        store.finish(run, NAMES[seed % len(NAMES)])
    run = bot_run(mines, *daily_challenge(mines, date.today()), 50)
    run.daily, run.unranked = date.today(), ("daily",)
    store.abandon(run, NAMES[0])
    for game, name in zip(games.values(), NAMES, strict=False):
        run = bot_run(game, game.configure(game.presets[0], {}, assets), 1, 30)
        store.save(run, name)
        store.autosave(run, name)
    store.writer.settle(None)  # more at once than a screen would wait for on a busy machine

    player.app.stack.follow(Push(places.Heroes("minesweeper")))
    player.press("return")
    yield "heroes"
    player.press("down", "return")
    player.wait(1)
    player.choose("theatre.file")
    yield "replay-file"
    player.press("escape", "escape", "escape", "escape")
    yield "launcher-continue"
    player.app.stack.follow(Push(places.Daily()))
    yield "daily"
    player.press("escape")
    player.choose("common.saves")
    yield "saves"
    player.choose("common.delete")
    yield "delete"
    one_by_one(player, "escape", "escape")

    player.choose("common.settings")
    yield "settings-general"
    player.choose("about.title")
    yield "about"
    player.press("escape")
    for tab in ("settings.display", *(f"{game}.title" for game in games), "settings.keys"):
        player.choose(tab)
        yield f"settings-{tab.removesuffix('.title').removeprefix('settings.')}"
    slot = next(w for w in player.scene.root.walk() if isinstance(w, Button) and w.text == "P")
    player.click(slot.rect.center)
    yield "press-a-key"
    player.press("w")
    yield "key-conflict"

    for game in games:
        player.app.stack.follow(Home(places.Help(game)))
        yield f"help-{game}"
    save = store.saves.waiting("snake")
    player.app.stack.follow(Home(places.Resume(store.load(save))))
    player.press("escape")
    yield "pause-menu"
    player.choose("play.save")
    yield "save-as"
    player.press("pad-a")
    yield "keyboard"
    yield from family_tour(player)


def family_tour(player):
    """Several players, their backup, and the questions that keep records fair."""
    store, follow = player.store, player.app.stack.follow
    snake = player.context.games["snake"]
    run = Run(snake, snake.configure("classic", {}, assets), seed=1)
    run.pauses, run.clock_ms = 5, 12_000
    follow(Home(places.Resume(run)))
    player.press("up")
    player.wait(0.2)
    player.press("p")
    yield "too-many-pauses"
    follow(Home(places.NewGame("snake")))
    yield "waiting-game"
    follow(Home(places.Theatre(store.saves.all("auto.snake.*")[0].path)))
    yield "look"

    follow(Home())
    player.choose("players.title")
    yield "players-alone"
    player.choose("players.add-title")
    player.type(NAMES[0])
    yield "add-player"
    player.press("return")
    for name in ("Ben", NAMES[1]):
        store.players.change(store.players.add(name).id, face="🦊")
    player.scene.refresh()
    yield "players"
    player.choose("players.remove")
    yield "remove-player"
    one_by_one(player, "escape", "escape", "1")
    yield "launcher-family"
    follow(Push(places.Heroes("minesweeper", "beginner/opening")))
    yield "heroes-family"
    player.press("down", "down", "return")
    player.choose("players.someone-else")
    yield "who-played"
    one_by_one(player, "escape", "escape", "escape", "2")
    follow(Push(places.Heroes("minesweeper", "beginner/opening")))
    player.press("down", "down", "return")
    player.choose("players.someone-else")
    player.type("Ben")
    player.press("return")
    yield "take-a-row"
    player.choose("players.move")
    player.press("escape")
    yield "heroes-moved"

    follow(Home(places.Settings()))
    player.choose("backup.back-up")
    player.until(lambda: player.scene.outcome)
    yield "backed-up"
    player.press("return")
    player.choose("backup.restore")
    yield "choose-backup"
    player.press("return")
    yield "restore"
    player.choose("backup.restore-yes")
    player.until(lambda: player.scene.outcome)
    yield "restored"
    follow(Home(places.Settings()))
    player.choose("settings.space.free")
    player.until(lambda: player.scene.job is None)
    yield "free-space"
    follow(Home(places.Players()))
    player.choose("players.merge")
    yield "merge"
    player.press("return")
    yield "merge-question"
    follow(Home(places.Unwritten()))
    yield "unwritten"

    for number in range(8):
        store.players.add(f"Player {number}")
    follow(Home())
    yield "launcher-crowd"
