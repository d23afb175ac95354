"""Merging a backup or another data folder into this one. It only ever adds."""

import contextlib
import filecmp
import json
import sqlite3
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import count
from pathlib import Path
from typing import NamedTuple

from engine.language import Translator
from engine.problem import ArcadeError, cause
from engine.recording import Header, decode
from engine.store import files, imports
from engine.store.archive import PLAIN_FOLDERS, Track, data_files, unpack
from engine.store.database import connect, unless_damaged
from engine.store.editable import Values
from engine.store.entry import Entry
from engine.store.identity import free_name, headcount, ids_of, is_numbered, match_players
from engine.store.notes import VERSIONS, games_with_notes
from engine.store.paths import player_folder
from engine.store.players import names_for
from engine.store.results import Results
from engine.store.save_folder import Save
from engine.store.settings import Profile, Settings, filled_in
from engine.store.store import Store

MAX_PLAYERS = 200

_PAGE = 1000
"""So many results are in memory at a time."""
_REFUSALS = ("set-aside", "results-salvaged", "unreadable")


class Added(NamedTuple):
    players: int
    results: int
    replays: int
    saves: int
    damaged: int
    """Rows, replays and saves that were damaged before they were backed up, and are left out."""
    apart: tuple[str, ...] = ()
    """The names given to new players whose own was taken."""

    def describe(self, t: Translator) -> str:
        parts = [t("backup.added", **self._asdict())]
        parts += [t("backup.left-out", count=self.damaged)] if self.damaged else []
        parts += [t("backup.apart", names=", ".join(self.apart))] if self.apart else []
        return " ".join(parts)


def restore(store: Store, source: Path, track: Track = iter) -> Added:
    """Raises ArcadeError. Nothing is written until all of the source has been read and checked."""
    store.writer.settle(None)
    with tempfile.TemporaryDirectory(prefix="hero-arcade-") as temporary:
        unpack(source, Path(temporary), track)
        _check_databases(Path(temporary), source)
        with contextlib.closing(Store(Path(temporary), store.games)) as theirs:
            merge = _Merge(store, theirs, source, track)
            try:
                added = merge.write()
            except (OSError, sqlite3.Error) as error:
                raise ArcadeError("unwritable", path=store.folder, cause=cause(error)) from error
            store.writer.settle(None)
    if store.writer.failure:
        raise store.writer.failure
    return added


class _Merge:
    def __init__(self, ours: Store, theirs: Store, source: Path, track: Track) -> None:
        """Reads and checks both sides."""
        self._ours, self._theirs, self._track = ours, theirs, track
        self._apart: list[str] = []
        self._renamed: defaultdict[str, dict[str, str]] = defaultdict(dict)
        """For each game, the keys of the notes that follow a board to its new name."""
        if len(theirs.settings.profiles()) > MAX_PLAYERS:
            raise ArcadeError("backup.foreign", path=source)
        try:
            theirs.results.database.check()
        except ArcadeError as error:
            theirs.notices.append(error)
        _refuse_if_told(theirs, source, _REFUSALS)
        theirs.finish_merging()
        self._saves = theirs.every_save()
        self._damaged, self._undone = 0, imports.undone(ours)
        self._replays = list(self._new_replays())
        self._ids = match_players(ours, theirs)
        _refuse_if_told(theirs, source, ())
        _stars(ours.results, [])  # any query finds out that the database is a newer release's
        for notice in ours.notices:
            if notice.kind == "newer-data":
                raise notice

    def write(self) -> Added:
        """In an order that leaves a sound folder if it is cut short, for a second run to finish."""
        ours, theirs, before = self._ours, self._theirs, headcount(self._ours)
        self._merge_machine_settings()
        self._merge_plain_files()
        # Those who are here come first, so that a newcomer takes no name that they are to have.
        here = ours.settings.profiles()
        for theirs_id, our_id in sorted(self._ids.items(), key=lambda ids: ids[1] not in here):
            self._merge_player(theirs_id, our_id)
            ours.writer.settle(None)
        for name in self._track(self._replays):
            files.write(ours.replays.folder / name, (theirs.replays.folder / name).read_bytes())
        results = self._merge_results()
        present = [save.header for _, save in ours.every_save()]
        saves = sum(
            self._merge_save(save, self._ids[player.id], present) for player, save in self._saves
        )
        self._merge_ledger()
        if not ours.players.get(ours.settings.player):  # a first player who had been removed
            ours.players.switch(ours.players.all()[0])
        players = headcount(ours) - before
        damaged = self._damaged + sum(
            one.kind in ("bad-row", "set-aside") for one in theirs.notices
        )
        return Added(players, results, len(self._replays), saves, damaged, tuple(self._apart))

    def _new_replays(self) -> Iterator[str]:
        """Those that are missing here, or that go on from where ours end."""
        for path in self._theirs.replays.folder.glob("*.replay"):
            ours = self._ours.replays.folder / path.name
            if path.stem in self._undone or (ours.exists() and filecmp.cmp(path, ours, False)):
                continue
            try:
                theirs = decode(path.read_bytes()).header
            except ArcadeError as error:
                if error.kind == "newer":
                    raise
                self._damaged += 1
                continue
            with contextlib.suppress(ArcadeError, FileNotFoundError):
                here = decode(ours.read_bytes()).header
                goes_on = theirs.digests[: len(here.digests)] == here.digests
                if not (goes_on and theirs.ticks > here.ticks):
                    continue
            yield path.name

    def _merge_machine_settings(self) -> None:
        """A new folder takes them all, and any other only a more generous limit on replays."""
        ours, theirs = self._ours.settings, self._theirs.settings.machine.now
        if not ours.machine.path.exists():
            names = Settings.model_fields.keys() - Profile.model_fields.keys()
            ours.change(**{name: getattr(theirs, name) for name in names})
        elif (limit := ours.now.replay_limit) and limit < (theirs.replay_limit or limit + 1):
            ours.change(replay_limit=theirs.replay_limit)

    def _merge_plain_files(self) -> None:
        for folder in PLAIN_FOLDERS:
            for name, path in data_files(self._theirs.folder, folder).items():
                wanted = self._ours.folder / name
                copy = _copy_beside(self._theirs.folder / path, wanted)
                if folder == "boards" and copy != wanted:
                    self._renamed[copy.parent.name][VERSIONS + wanted.name] = VERSIONS + copy.name

    def _merge_player(self, theirs_id: str, our_id: str) -> None:
        """Whatever is still at its default here comes from the backup."""
        ours, theirs = self._ours, self._theirs.settings.profile(theirs_id).now
        everyone = ours.settings.profiles()
        is_new = our_id not in everyone
        newcomers_name = self._free_name(theirs.name) if is_new else None
        file = ours.settings.profile(our_id)
        known = {our_id, *(one for player in everyone for one in ids_of(ours, player))}
        new_ids = [one for one in ids_of(self._theirs, theirs_id) if one not in known]
        has_played = not is_new and ours.results.has_any(our_id)
        stays_listed = not theirs.removed or (has_played and not file.now.removed)

        def fill(now: Values) -> Values:
            ids = tuple(dict.fromkeys([*now["ids"], *new_ids]))
            return filled_in(now, theirs) | {"ids": ids, "removed": not stays_listed}

        name = newcomers_name
        if not (is_new or file.now.name) and (name := self._name_to_take(theirs.name)):
            ours.reassign_all(our_id, names_for(None), name, our_id)
        file.apply(
            object(), lambda now: fill(now) | {"name": now["name"] or name}, even_if_same=is_new
        )
        for game in games_with_notes(player_folder(self._theirs.folder, theirs_id)):
            ours.notes(game, our_id).merge(self._theirs.notes(game, theirs_id), self._renamed[game])

    def _free_name(self, name: str | None) -> str | None:
        free = free_name(self._ours.players, name)
        if free and free != name:
            self._apart.append(free)
        return free

    def _name_to_take(self, name: str | None) -> str | None:
        """For a player who has none here. A number only told them from someone else there."""
        is_own = name and not (is_numbered(name) and self._ours.results.database.exists)
        return (
            name
            if name and is_own and not self._ours.players.named(name, removed_too=True)
            else None
        )

    def _merge_results(self) -> int:
        """In the order in which they came there. Returns how many were new."""
        ours, theirs, added = self._ours, self._theirs, 0
        owners = ours.players.heirs() | self._ids
        renamed = {
            (player, old): names_for(ours.settings.profile(self._ids[player]).now.name)
            for player, profile in theirs.settings.profiles().items()
            if player in self._ids
            for old in (*names_for(profile.name), *profile.former_names)
        }

        def brought(entry: Entry) -> Entry:
            names = renamed.get((entry.player, entry.name), [entry.name])
            name = entry.name if entry.name in names else names[0]
            player = owners.get(entry.player, entry.player)
            return entry.model_copy(update={"player": player, "name": name})

        for page in self._track(_pages(theirs.results)):
            entries = theirs.results.select("number BETWEEN ? AND ? ORDER BY number", *page)
            entries = [entry for entry in entries if entry.replay not in self._undone]
            stars = _stars(ours.results, [entry.id for entry in entries])
            new = [brought(entry) for entry in entries if entry.id not in stars]
            ours.results.add_brought(new)
            added += len(new)
            for entry in entries:
                if entry.starred and not stars.get(entry.id, True):
                    ours.results.change(entry, "starred")
        return added

    def _merge_save(self, save: Save, player: str, present: Sequence[Header]) -> bool:
        """Returns whether it was new. An autosave is not, if its game has gone on here."""
        saves, header = self._ours.saving(player).saves, save.header
        here = [one for one in present if one.run == header.run]
        if save.is_auto:
            is_behind = any(one.name is None and one.ticks >= header.ticks for one in here)
            if (
                is_behind
                or saves.results.was_played_to_the_end(header)
                or saves.results.was_played_further(header)
            ):
                return False
            paths = (saves.folder / f"auto.{save.lane}.{number}.save" for number in count(1))
            path = next(path for path in paths if not path.exists())
        elif any((one.name, one.digest) == (header.name, header.digest) for one in here):
            return False
        else:
            path = saves.new_path()
        files.write_with_copy(path, save.path.read_bytes())
        return True

    def _merge_ledger(self) -> None:
        ours, theirs = self._ours.ledger, self._theirs.ledger
        for run in theirs.runs():
            ours.note_tick(run, theirs.furthest(run))
            if theirs.is_seen(run) and not ours.is_seen(run):
                ours.mark_seen(run)


def _pages(results: Results) -> list[tuple[int, int]]:
    """The first and the last number of each page of rows."""
    numbers = results.database.column("SELECT number FROM results ORDER BY number")
    pages = (numbers[at : at + _PAGE] for at in range(0, len(numbers), _PAGE))
    return [(page[0], page[-1]) for page in pages]


def _stars(results: Results, ids: Sequence[str]) -> dict[str, bool]:
    """Which of these results are there, and whether each is starred."""
    sql = "SELECT id, starred FROM results WHERE id IN (SELECT value FROM json_each(?))"
    rows = results.database.read(lambda db: db.execute(sql, [json.dumps(ids)]).fetchall())
    return {one: bool(starred) for one, starred in rows}


def _check_databases(folder: Path, source: Path) -> None:
    """A view or a trigger is a program, which a query would run. Ours have none."""
    sql = "SELECT 1 FROM sqlite_master WHERE type NOT IN ('table', 'index')"
    paths = [*folder.glob("results.sqlite*"), *folder.glob("**/notes/*.sqlite*")]
    for path in (path for path in paths if not path.name.endswith("-journal")):
        with unless_damaged(), contextlib.closing(connect(path)) as connection:
            if connection.execute(sql).fetchone():
                raise ArcadeError("backup.foreign", path=source)


def _refuse_if_told(theirs: Store, source: Path, kinds: tuple[str, ...]) -> None:
    told = {notice.kind for notice in theirs.notices}
    if "newer-data" in told:
        raise ArcadeError("newer")
    if told.intersection(kinds):
        raise ArcadeError("backup.damaged", path=source)


def _copy_beside(source: Path, target: Path) -> Path:
    """Where a different file has that name, keep both. Returns where the copy is."""
    data = source.read_bytes()
    if target.exists() and not (target.is_file() and target.read_bytes() == data):
        target = target.with_stem(f"{target.stem} ({blake2b(data, digest_size=3).hexdigest()})")
    if not target.exists():
        files.write(target, data)
    return target
