"""Writes one of every stored kind, for tests/test_fixtures.py to open in every later release.

    python -m tools.release.make_fixtures NAME [--replace]

A released set is never replaced. A change of format or of rules adds a set under a new name.
"""

import argparse
import contextlib
import json
import shutil
from datetime import date
from pathlib import Path

import assets
from engine.recording import encode
from engine.run import AnyRun, Run
from engine.store.backup import write_backup
from engine.store.entry import Entry
from engine.store.evenings import Entrant, Evenings
from engine.store.settings import Setup
from engine.store.store import Store
from games.arena import league
from games.catalog import GAMES
from games.protocol import Occupant
from games.snake import commands
from tests.support.fixtures import Note, describe_players

FIXTURES = Path(__file__).resolve().parents[2] / "tests" / "fixtures"
SECONDS = {"minesweeper": 60, "snake": 61, "arena": 13}
"""The longest that each game is played. Any other gets half a minute."""

# Small and heavy, so that a few seconds hold splits, viruses, deaths and a closing zone.
_CROWDED = {"players": "8", "particles": "300", "bots": "mixed", "share_area": "100000"}
_CROWDED |= {"start_mass": "150", "shield_seconds": "0.5", "merge_seconds": "2"}
VALUES = {
    "minesweeper-beginner": {"start": "safe"},
    "minesweeper-intermediate": {"start": "no-guess", "pace": "50"},
    "minesweeper-expert": {"pace": "50"},
    "snake-versus": {"bots": "3", "skill": "easy", "size": "small", "speed": "5"},
    "arena-classic": {"bots": "mixed"},
    "arena-timed": _CROWDED | {"map": "thicket", "minutes": "0.2"},
    "arena-teams": _CROWDED | {"map": "channel", "minutes": "0.2"},
    "arena-squads": {"bots": "mixed", "minutes": "0.2"},
    "snake-puzzle": {"level": "15"},
    "arena-royale": _CROWDED | {"map": "petri", "minutes": "0.2"},
}


def bots_play(game_id: str, preset: str, ticks: int | None = None, seed: int = 2027) -> AnyRun:
    game = GAMES[game_id]
    options = game.configure(preset, VALUES.get(f"{game_id}-{preset}", {}), assets)
    run = Run(game, options, seed, humans=0)
    last = SECONDS.get(game_id, 30) * game.rules.tick_rate if ticks is None else ticks
    while run.tick < last and not run.is_over:
        run.step()
    run.clock_ms = run.elapsed_ms
    return run


def in_a_room(ticks: int) -> dict[str, AnyRun]:
    """Games with what only a room brings: a race with a limit, and a snake that is stood in for."""
    game = GAMES["minesweeper"]
    options = game.configure("beginner", {"mode": "race"}, assets)
    race = Run(game, options.model_copy(update={"limit_ms": 5000}), 2027, humans=0)
    versus = bots_play("snake", "versus", ticks=0)
    versus.step([(0, commands.away(True))])
    for run in (race, versus):
        while run.tick < ticks and not run.is_over:
            run.step()
    return {"minesweeper-race": race, "snake-away": versus}


def write_games(folder: Path) -> dict[str, object]:
    """A replay of each game and preset, and a save from the middle of it."""
    folder.mkdir(parents=True)
    halves, wholes = in_a_room(400), in_a_room(1200)
    for game_id, game in GAMES.items():
        for preset in game.presets:
            name = f"{game_id}-{preset}"
            wholes[name] = bots_play(game_id, preset)
            halves[name] = bots_play(game_id, preset, wholes[name].tick // 2)
    expected = {}
    for name, whole in wholes.items():
        (folder / f"{name}.replay").write_bytes(encode(whole.replay()))
        (folder / f"{name}.save").write_bytes(encode(halves[name].save(whole.mode.name)))
        expected[name] = {
            "saved_digest": halves[name].digest(),
            "ticks": whole.tick,
            "digest": whole.digest(),
            **whole.result().model_dump(exclude={"details"}),
        }
    return expected


def write_second_player(store: Store) -> list[Entry]:
    """With a save that was looked at, a note, and a game that two people played."""
    first, ben = store.players.current, store.players.add("Ben")
    store.players.use(store.players.change(ben.id, face="🦊", language="en"))
    store.notes("arena").put("fixture", Note(text="笔记"))
    waiting = bots_play("snake", "wrap", ticks=100)
    waiting.pauses = 3
    store.autosave(waiting, "Ben")
    store.ledger.mark_seen(waiting.id)
    store.players.use(first)
    together = bots_play("snake", "versus", ticks=300)
    for seat, player in enumerate((first, ben)):
        together.hand_over(seat, Occupant(name=player.name, player=player.id))
    return [
        store.finish(together, player.names[0], seat=seat, player=player.id)
        for seat, player in enumerate((first, ben))
    ]


def write_data(folder: Path) -> dict[str, object]:
    """A family's folder, as the store leaves it."""
    store = Store(folder, GAMES)
    store.settings.change(language="zh-Hant", name="英雄", volume=35, window_size=(1280, 720))
    store.settings.put("setups", "snake", Setup(preset="wrap", values={"speed": "3"}))
    store.settings.put("bindings", "pause", ("o",))
    store.settings.put("preferences", "launcher.game", "snake")
    daily = bots_play("snake", "rush")
    daily.daily, daily.unranked = date(2027, 1, 1), ("daily",)
    entries = [
        store.star(store.finish(bots_play("minesweeper", "intermediate"), "英雄"), True),
        store.finish(daily, "Ada"),
        store.finish(bots_play("arena", "royale"), "Ada 🐍"),
        store.finish(bots_play("arena", "league", ticks=10_000), "英雄"),
    ]
    friends = [
        Entrant(name="英雄", place=1, look={"colour": "blue"}, points=9, is_me=True),
        Entrant(name="Grace", place=2, look={"colour": "pink"}, points=7),
    ]
    Evenings(store).add("cup/fixture", friends, rounds=("snake.last", "arena.feast"))
    store.save(bots_play("snake", "classic", ticks=200), "存檔 #1")
    store.autosave(bots_play("minesweeper", "expert", ticks=20), "Ada")
    entries += write_second_player(store)
    store.close()
    assert not store.notices, store.notices
    saves = [[save.header.game, save.header.name, save.header.ticks] for save in store.saves.all()]
    return {
        "settings": store.settings.now.model_dump(mode="json"),
        "results": [entry.model_dump(mode="json", exclude={"details"}) for entry in entries],
        "saves": saves,
        "contests": [each.model_dump(mode="json") for each in Evenings(store).contests()],
        "league": league.standing(store.results.placings("arena", league.LEVELS)).points,
        "players": describe_players(store),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("name", help="the set's folder under tests/fixtures, such as format-1")
    parser.add_argument("--replace", action="store_true", help="only for a set not yet released")
    arguments = parser.parse_args()
    folder = FIXTURES / arguments.name
    if folder.resolve().parent != FIXTURES:
        parser.error(f"{arguments.name!r} is not a plain name")
    if folder.exists():
        if not arguments.replace:
            parser.error(f"{folder} exists; choose a new name, or --replace it")
        shutil.rmtree(folder)
    expected = {"games": write_games(folder / "games"), **write_data(folder / "data")}
    with contextlib.closing(Store(folder / "data", GAMES)) as store:
        write_backup(store, folder / "backup.zip")
    for locks in list(folder.rglob("locks")):
        shutil.rmtree(locks)
    text = json.dumps(expected, ensure_ascii=False, indent=1) + "\n"
    (folder / "expected.json").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
