"""Merging a backup or another data folder into this one. It only ever adds."""

import contextlib
import filecmp
import sqlite3
import tempfile
from collections import Counter
from collections.abc import Iterator
from hashlib import blake2b
from itertools import count
from pathlib import Path
from typing import NamedTuple

from engine.language import Translator
from engine.problem import ArcadeError, cause
from engine.recording import decode
from engine.run import new_id
from engine.store import files, history
from engine.store.backup import PLAIN_FOLDERS, Track, data_files, unpack
from engine.store.database import connect, unless_damaged
from engine.store.editable import Values
from engine.store.entry import Entry
from engine.store.paths import FIRST_PLAYER, player_folder
from engine.store.players import Player
from engine.store.save_folder import Save
from engine.store.settings import Profile, Settings
from engine.store.store import Store

MAX_PLAYERS = 200

_REFUSALS = ("set-aside", "results-salvaged", "unreadable")


class Added(NamedTuple):
    players: int
    results: int
    replays: int
    saves: int
    damaged: int
    """Rows, replays and saves that were damaged before they were backed up, and are left out."""

    def describe(self, t: Translator) -> str:
        left_out = [t("backup.left-out", count=self.damaged)] if self.damaged else []
        return " ".join([t("backup.added", **self._asdict()), *left_out])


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
        self._players = theirs.players.all(removed_too=True)
        if len(self._players) > MAX_PLAYERS:
            raise ArcadeError("backup.foreign", path=source)
        self._entries = list(history.entries(theirs.results))
        _refuse_if_told(theirs, source, _REFUSALS)
        self._saves = theirs.every_save()
        self._damaged = sum(notice.kind in ("bad-row", "set-aside") for notice in theirs.notices)
        self._replays = list(self._new_replays())
        _refuse_if_told(theirs, source, ())
        self._known = {entry.id: entry for entry in history.entries(ours.results)}
        for notice in ours.notices:
            if notice.kind == "newer-data":
                raise notice

    def write(self) -> Added:
        """In an order that leaves a sound folder if it is cut short, for a second run to finish."""
        ours, before = self._ours, len(self._ours.players.all())
        self._merge_machine_settings()
        ids = self._match_players()
        for theirs_id, our_id in ids.items():
            self._merge_player(theirs_id, our_id)
        ours.writer.settle(None)
        for path in self._track(self._replays):
            files.write(ours.replays.folder / path.name, path.read_bytes())
        results = self._merge_results(ids)
        saves = sum(self._merge_save(save, ids[player.id]) for player, save in self._saves)
        self._merge_ledger()
        for folder in PLAIN_FOLDERS:
            for name in data_files(self._theirs.folder, folder):
                _copy_beside(self._theirs.folder / name, ours.folder / name)
        if not ours.players.get(ours.settings.player):  # a first player who had been removed
            ours.players.switch(ours.players.all()[0])
        players = len(ours.players.all()) - before
        return Added(players, results, len(self._replays), saves, self._damaged)

    def _new_replays(self) -> Iterator[Path]:
        """Those that are missing here, or that go on from where ours end."""
        for path in self._theirs.replays.folder.glob("*.replay"):
            ours = self._ours.replays.folder / path.name
            if ours.exists() and filecmp.cmp(path, ours, shallow=False):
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
            yield path

    def _match_players(self) -> dict[str, str]:
        """Our id for each of theirs: by id, else by name, else a new player."""
        here = self._ours.players.all(removed_too=True)
        ids = {}
        for player in self._players:
            same = (one for one in here if one.id == player.id != FIRST_PLAYER)
            namesakes = (one for one in here if player.name and one.is_called(player.name))
            if match := next(same, None) or next(namesakes, None):
                ids[player.id] = match.id
            elif player.id != FIRST_PLAYER:
                ids[player.id] = player.id
        if FIRST_PLAYER not in ids and (first := self._match_first(here[0])):
            ids[FIRST_PLAYER] = first
        return ids

    def _match_first(self, our_first: Player) -> str | None:
        """Every folder has a first player, who may have no name, or a new one since the backup."""
        theirs = [entry for entry in self._entries if entry.player == FIRST_PLAYER]
        owners = Counter(self._known[one.id].player for one in theirs if one.id in self._known)
        if owners:
            return owners.most_common(1)[0][0]
        name, has_saves = self._players[0].name, any(p.id == FIRST_PLAYER for p, _ in self._saves)
        has_played = any(entry.player == FIRST_PLAYER for entry in self._known.values())
        if our_first.name is None and not (name and has_played):
            return FIRST_PLAYER
        if not (name or theirs or has_saves):
            return None
        nameless = (one.id for one in self._ours.players.all() if not (name or one.name))
        return next(nameless, None) or new_id()

    def _merge_machine_settings(self) -> None:
        """A new folder takes them all, and any other only a more generous limit on replays."""
        ours, theirs = self._ours.settings, self._theirs.settings.machine.now
        if not ours.machine.path.exists():
            names = Settings.model_fields.keys() - Profile.model_fields.keys()
            ours.change(**{name: getattr(theirs, name) for name in names})
        elif (limit := ours.now.replay_limit) and limit < (theirs.replay_limit or limit + 1):
            ours.change(replay_limit=theirs.replay_limit)

    def _merge_player(self, theirs_id: str, our_id: str) -> None:
        """Whatever is still at its default here comes from the backup."""
        theirs, defaults = dict(self._theirs.settings.profile(theirs_id).now), dict(Profile())
        is_new = our_id not in self._ours.settings.profiles()
        file = self._ours.settings.profile(our_id)
        has_played = any(entry.player == our_id for entry in self._known.values())
        stays_listed = not theirs["removed"] or (has_played and not file.now.removed)
        if theirs["name"] and self._ours.players.named(theirs["name"], removed_too=True):
            theirs["name"] = None  # no two players have one name

        def fill(ours: Values) -> Values:
            filled = {key: theirs[key] for key in defaults if ours[key] == defaults[key]}
            filled |= {key: theirs[key] | ours[key] for key in ("setups", "preferences")}
            return filled | {"removed": not stays_listed, "format": ours["format"]}

        file.apply(object(), fill, even_if_same=is_new)
        for path in (player_folder(self._theirs.folder, theirs_id) / "notes").glob("*.sqlite"):
            self._ours.notes(path.stem, our_id).merge(self._theirs.notes(path.stem, theirs_id))

    def _merge_results(self, ids: dict[str, str]) -> int:
        def ours(entry: Entry) -> Entry:
            return entry.model_copy(update={"player": ids.get(entry.player, entry.player)})

        new = [ours(entry) for entry in self._entries if entry.id not in self._known]
        self._ours.results.add_brought(new)
        for entry in self._entries:
            if entry.starred and entry.id in self._known and not self._known[entry.id].starred:
                self._ours.results.change(entry, "starred")
        return len(new)

    def _merge_save(self, save: Save, player: str) -> bool:
        """Returns whether it was new. An autosave is not, if its game has gone on here."""
        saves, header = self._ours.saving(player).saves, save.header
        here = [one.header for one in saves.all() if one.header.run == header.run]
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


def _check_databases(folder: Path, source: Path) -> None:
    """A view or a trigger is a program, which a query would run. Ours have none."""
    sql = "SELECT 1 FROM sqlite_master WHERE type NOT IN ('table', 'index')"
    paths = [*folder.glob("results.sqlite*"), *folder.glob("**/notes/*.sqlite")]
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


def _copy_beside(source: Path, target: Path) -> None:
    """Where a different file has that name, keep both."""
    data = source.read_bytes()
    if target.exists() and not (target.is_file() and target.read_bytes() == data):
        target = target.with_stem(f"{target.stem} ({blake2b(data, digest_size=3).hexdigest()})")
    if not target.exists():
        files.write(target, data)
