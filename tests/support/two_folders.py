"""Does things to two data folders in any order, and checks that nothing is lost or misfiled.

It keeps its own account of who is who. Each person is a number, and a player stands for a set of
them: more than one after merging.
"""

import contextlib
import json
import random
import zipfile
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from engine.store import imports
from engine.store.backup import write_backup
from engine.store.paths import FIRST_PLAYER
from engine.store.restore import restore
from engine.store.store import Store
from games.arena import league
from games.catalog import GAMES
from games.protocol import Model
from tests.support import past
from tests.support.stored_games import CATCH, played

NAMES = ("Ann", "ann", "Ben", "Cat", "小明")
"""Few, so that different people often have the same one."""
DEEDS = (
    *("play", "play", "league", "league", "save", "note", "star", "add", "rename", "reassign"),
    *("merge", "import_", "back_up", "restore", "restore", "reopen"),
)


class Note(Model):
    pass


class Holdings(NamedTuple):
    owners: dict[tuple[str, str], str]
    """The player of each result, save and note."""
    starred: set[str]
    ranks: dict[str, int]
    people: dict[str, set[int]]


class Folder:
    def __init__(self, path: Path) -> None:
        self.store = Store(path, CATCH | {"arena": GAMES["arena"]})
        self.people: dict[str, set[int]] = {}

    def rank(self, player: str) -> int:
        return league.standing(self.store.results.placings("arena", league.LEVELS, player)).rank

    def holdings(self) -> Holdings:
        store = self.store
        store.writer.settle()
        players = {player.id: player for player in store.players.all()}
        entries, saves = store.results.select("true"), store.every_save()
        owners = {("result", entry.id): entry.player for entry in entries}
        owners |= {("save", save.header.run): player.id for player, save in saves}
        for player in players:
            owners |= {(f"note {player}", key): player for key in self.notes(player)}
        assert len({save.header.run for _, save in saves}) == len(saves), "a save is here twice"
        assert len({one.names[0].casefold() for one in players.values()}) == len(players)
        for entry in entries:
            assert players[entry.player].is_called(entry.name), (entry.name, players)
            assert entry.game == "arena" or store.replays.has(entry.replay)
        assert not store.notices
        return Holdings(
            owners,
            {entry.id for entry in entries if entry.starred},
            {player: self.rank(player) for player in players},
            {player: set(people) for player, people in self.people.items()},
        )

    def notes(self, player: str) -> list[str]:
        return self.store.notes("catch", player).keys()


class World:
    def __init__(self, parent: Path, seed: int) -> None:
        self._parent, self._rng, self._numbers = parent, random.Random(seed), count()
        self._folders = [Folder(parent / name) for name in ("laptop", "desktop")]
        self._backups: list[tuple[Path, Holdings]] = []
        self._now = {folder: folder.holdings() for folder in self._folders}
        self.log: list[str] = []

    def step(self) -> None:
        """A deed that moves things changes `before` to say where they should be."""
        folder, deed = self._rng.choice(self._folders), self._rng.choice(DEEDS)
        player = self._rng.choice(folder.store.players.all())
        folder.store.players.use(player)
        self.log.append(f"{folder.store.folder.name}: {player.name} {deed}")
        before = self._now[folder]
        getattr(self, f"_{deed}")(folder, player, before)
        self._now[folder] = after = folder.holdings()
        assert before.owners.items() <= after.owners.items()
        assert before.starred <= after.starred
        assert all(after.ranks[player] >= rank for player, rank in before.ranks.items())

    def close(self) -> None:
        for folder in self._folders:
            folder.store.close()

    def _is_someone(self, folder: Folder, player: str) -> None:
        folder.people.setdefault(player, {next(self._numbers)})

    def _gains(self, folder: Folder, player, before: Holdings, kind: str, key: str) -> None:
        self._is_someone(folder, player.id)
        before.owners[kind, key] = player.id

    def _play(self, folder, player, before) -> None:
        entry = folder.store.finish(played(score=self._rng.randrange(3)), player.names[0])
        self._gains(folder, player, before, "result", entry.id)

    def _league(self, folder, player, before) -> None:
        folder.store.players.identify()
        for _ in range(3):
            key, level = f"{next(self._numbers):032x}", [*league.LEVELS][folder.rank(player.id) - 1]
            match = {"game": "arena", "level": level, "player": player.id, "name": player.names[0]}
            figures = {"place": self._rng.choice([1, 1, 1, 2, 12])}
            version = GAMES["arena"].rules.rules_version
            date = past.NOON.replace(year=self._rng.randrange(2020, 2030), day=1)
            past.add(
                folder.store,
                match | {"id": key, "figures": figures, "rules_version": version, "date": date},
            )
            self._gains(folder, player, before, "result", key)

    def _save(self, folder, player, before) -> None:
        store, run = folder.store, played(ticks=10)
        if store.saves.all("auto.*"):
            store.save(run, "Quick")
        else:
            store.autosave(run, player.names[0])
        self._gains(folder, player, before, "save", run.id)

    def _note(self, folder, player, before) -> None:
        key = self._rng.choice([*folder.notes(player.id), f"lesson/{next(self._numbers)}"])
        folder.store.notes("catch").put(key, Note())
        self._gains(folder, player, before, f"note {player.id}", key)

    def _import_(self, folder, player, before) -> None:
        """Of a few files, which anyone may have."""
        key, run = bytes([self._rng.randrange(3)]), played()
        if not imports.has(folder.store, key):
            then = datetime(2009, 5, 1, tzinfo=UTC)
            entry = imports.add(
                folder.store, key, run.replay(), run.result(), player.names[0], then
            )
            self._gains(folder, player, before, "result", entry.id)

    def _star(self, folder, player, before) -> None:
        if entries := folder.store.results.select("true ORDER BY number"):
            before.starred.add(folder.store.star(self._rng.choice(entries), True).id)

    def _add(self, folder, player, before) -> None:
        self._is_someone(folder, folder.store.players.add(self._rng.choice(NAMES)).id)

    def _rename(self, folder, player, before) -> None:
        with contextlib.suppress(ValueError):  # it is taken
            folder.store.rename_player(player, self._rng.choice(NAMES))
            self._is_someone(folder, player.id)

    def _reassign(self, folder, player, before) -> None:
        if entries := folder.store.results.select("player != ? ORDER BY number", player.id):
            entry = self._rng.choice(entries)
            folder.store.reassign(entry, player.names[0], player.id, later=True)
            self._gains(folder, player, before, "result", entry.id)
            before.ranks[entry.player] -= entry.game == "arena"

    def _merge(self, folder, player, before) -> None:
        if not (others := [one for one in folder.store.players.all() if one.id != player.id]):
            return
        other = self._rng.choice(others)
        heir, both = folder.store.merge_players(other, player), (player.id, other.id)
        assert heir.name == (player.name or other.name)
        people = [folder.people.pop(one, {next(self._numbers)}) for one in both]
        folder.people[heir.id] = set.union(*people)
        before.ranks[heir.id] = max(before.ranks.pop(player.id), before.ranks.pop(other.id))
        for (kind, key), owner in list(before.owners.items()):
            if owner in both:
                del before.owners[kind, key]
                before.owners[kind.replace(owner, heir.id), key] = heir.id

    def _back_up(self, folder, player, before) -> None:
        if before.owners:
            path = self._parent / f"{next(self._numbers)}.zip"
            write_backup(folder.store, path)
            self._backups.append((path, folder.holdings()))

    def _restore(self, folder, player, before) -> None:
        others = [(one.store.folder, self._now[one]) for one in self._folders if one is not folder]
        if not (sources := [source for source in others * 2 + self._backups if source[1].owners]):
            return
        path, theirs = self._rng.choice(sources)
        self.log[-1] += f" {path.name}"
        restore(folder.store, path)
        after = folder.holdings()
        assert theirs.starred <= after.starred
        for their_player, people in theirs.people.items():
            same = [one for one, known in folder.people.items() if known & people]
            things = [thing for thing, owner in theirs.owners.items() if owner == their_player]
            ours = self._joined_with(folder, path, their_player)
            if ours is None:
                assert not things
                continue
            # The same person if they are here; else a new player, or a first one who is nobody yet.
            assert ours in same if same else ours not in folder.people
            known = set().union(*folder.people.values())
            folder.people[ours] = folder.people.get(ours, set()) | (people - known)
            for kind, key in things:
                before.owners.setdefault((kind.replace(their_player, ours), key), ours)
        assert after.owners == before.owners

    def _joined_with(self, folder: Folder, source: Path, player: str) -> str | None:
        """Who has the id of a player from there."""
        settings = (
            source / "settings.json" if source.is_dir() else zipfile.Path(source, "settings.json")
        )
        ids = [player] if player != FIRST_PLAYER else json.loads(settings.read_bytes())["ids"]
        everyone = folder.store.settings.profiles().items()
        return next((one for one, profile in everyone if ids[0] in (one, *profile.ids)), None)

    def _reopen(self, folder, player, before) -> None:
        folder.store.close()
        folder.store = Store(folder.store.folder, folder.store.games)


def any_order(parent: Path, seeds: range = range(80), steps: int = 50) -> str:
    for seed in seeds:
        with contextlib.closing(World(parent / f"seed-{seed}", seed)) as world:
            try:
                for _ in range(steps):
                    world.step()
            except AssertionError as error:
                error.add_note("\n".join([f"with seed {seed}:", *world.log]))
                raise
    return f"nothing lost or misfiled in {len(seeds)} runs of {steps} steps"
