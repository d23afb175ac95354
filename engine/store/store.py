"""Everything that the players keep, behind one object.

Writes are queued for the writing thread. A read sees every write that came before it.
"""

from collections import deque
from collections.abc import Callable, Collection, Hashable, Mapping
from functools import partial
from pathlib import Path

from engine.problem import ArcadeError
from engine.recording import Recording
from engine.run import AnyRun, Run, new_id
from engine.store import expiry, files
from engine.store.database import Database
from engine.store.entry import Entry
from engine.store.fairness import Ledger, can_rank
from engine.store.notes import Notes, games_with_notes
from engine.store.paths import other_players, player_folder
from engine.store.players import Player, Players, names_for
from engine.store.replays import Replays
from engine.store.results import Results
from engine.store.save_folder import Save, SaveFolder
from engine.store.saving import Saving, give_up
from engine.store.settings import SettingsFile
from engine.store.writer import Writer
from games.ladders import Ladder, Progress
from games.protocol import AnyGame, Seat
from games.text import clean_name

_RUNS_BEFORE_TIDYING = 100


class Store:
    """Unless a player is named, it acts for the current one."""

    def __init__(self, folder: Path, games: Mapping[str, AnyGame]) -> None:
        self.folder, self.games = folder, games
        self.notices: deque[ArcadeError] = deque()
        """What the player has yet to be told."""
        self._told: set[str] = set()
        notify = self._notify_once
        self.writer = Writer(folder, self.notices.append)
        self.replays = Replays(folder / "replays", self.writer)
        self._database = Database(folder / "results.sqlite", self.writer, notify)
        self.results: Results = Results(self._database, games, lambda: self.settings.player, notify)
        self.settings = SettingsFile(folder, self.writer, notify, self._name_on_results)
        self.players = Players(self.settings)
        self.ledger = Ledger(folder / "runs", self.results, self.writer)
        self._saving: dict[str, Saving] = {}
        self._notes: dict[Path, Notes] = {}

    @property
    def saves(self) -> SaveFolder:
        return self.saving().saves

    def saving(self, player: str | None = None) -> Saving:
        player = player or self.settings.player
        if player not in self._saving:
            folder, notify = player_folder(self.folder, player) / "saves", self._notify_once
            saves = SaveFolder(folder, self.games, self.results, self.writer, notify)
            saving = Saving(player, saves, self.ledger, self.writer, self._keep)
            self._saving.setdefault(player, saving)
        return self._saving[player]

    def notes(self, game: str, player: str | None = None) -> Notes:
        """They stay that player's, whoever takes over the window."""
        path = (
            player_folder(self.folder, player or self.settings.player) / "notes" / f"{game}.sqlite"
        )
        notes = Notes(path, self.writer, self._notify_once, self.players.identify)
        return self._notes.setdefault(path, notes)

    def progress(self, game: str, ladder: Ladder) -> Progress:
        earned = self.results.earned(game, ladder)
        notes = self.notes(game)
        return Progress(
            ladder,
            [
                held or int(not step.setup and any(key in notes.keys(key) for key in step.levels))
                for step, held in zip(ladder.steps, earned, strict=True)
            ],
        )

    def finish(
        self, run: AnyRun, name: str, *, seat: Seat | None = None, player: str | None = None
    ) -> Entry:
        """Keep a seat's result: its replay first, then its row, and then drop the autosave."""
        self.ledger.review_looks(run)
        entry = Entry.of(run, name, player or self.settings.player, seat)
        replay, saving, is_whole = run.replay(), self.saving(), run.has_replay

        def write() -> None:
            if is_whole:
                self._keep(entry, replay)
            else:  # in a room, the start of a late joiner's game may not have arrived
                self.results.add(self.players.up_to_date(entry))
            self.ledger.note_standing(replay.header)
            if entry.final:
                saving.drop_if_ended(replay.header)

        self.write_row(entry.id, entry, write, self.replays.path(entry.replay), saving.saves.folder)
        for goal in entry.passed(run):
            self.write_row(goal.id, goal, partial(self._keep, goal, replay))
        self.writer.submit("expiry", self._expire_replays, retry=False)
        return entry

    def extend_replay(self, run: AnyRun) -> None:
        """Keep what was played after the run's last result."""
        replay = run.replay()
        path = self.replays.path(replay.header.replay)
        self.writer.submit(
            path, partial(self.replays.write, replay), changes=[path], queue="results"
        )

    def abandon(self, run: AnyRun, name: str) -> None:
        """Record a game that will not be played on, as it stands."""
        for seat, seat_name, player in give_up(run, name, self.settings.player):
            self.finish(run, seat_name, seat=seat, player=player)

    def reassign(self, entry: Entry, name: str, player: str, *, later: bool = False) -> Entry:
        """File a result under another name or player. Done `later`, it keeps a trace of the first.

        Raises ArcadeError for a daily attempt: the giver would have another, and the taker none.
        Nor can one player have two seats of a game, and so both win and lose it.
        """
        name = clean_name(name)
        if entry.is_daily_attempt and player != entry.player:
            raise ArcadeError("players.own-attempt", name=entry.name)
        if player != entry.player and self.results.has_other_seat(player, entry):
            raise ArcadeError("players.other-seat", name=name)
        first = entry.first_name or (entry.name if later else name)
        first_name = None if first.casefold() == name.casefold() else first
        change = partial(self._change, name=name, player=player, first_name=first_name)
        for other in self.results.of_same_game(entry):
            change(other)
        return change(entry)

    def reassign_all(self, owner: str, names: Collection[str], name: str, player: str) -> None:
        """As `reassign`, for every result that `owner` has under one of `names`."""
        if self.results.unwritten or self._database.exists:
            write = partial(self.results.refile, owner, names, player, name)
            self.writer.submit(object(), write, changes=[self._database.path], queue="results")
            self.writer.wait_for(self._database.path)  # since boards do not wait

    def star(self, entry: Entry, starred: bool) -> Entry:
        return self._change(entry, starred=starred)

    def rename_player(self, player: Player, name: str) -> Player:
        """The rows that bear the old name follow. Raises ValueError if the name cannot be had.

        A removed player keeps theirs, since their rows still show it and they may come back.
        """
        name = clean_name(name)
        if (namesake := self.players.named(name, removed_too=True)) and namesake.id != player.id:
            raise ValueError(f"{name} is another player's name")
        self.reassign_all(player.id, self.players.rename(player, name), name, player.id)
        return player._replace(name=name)

    def merge_players(self, other: Player, kept: Player) -> Player:
        """Make two players one, under `kept`'s name. It waits for the disk."""
        heir = self.players.merge(other, kept)
        self.finish_merging()
        return heir

    def finish_merging(self) -> None:
        """Move what merged players have left: after a crash, or from a window that was open."""
        self.writer.submit("merge", self._move_to_heirs, queue="results")
        self.writer.settle()

    def save(self, run: AnyRun, name: str, over: Save | None = None) -> ArcadeError | None:
        """Make a named save. Waits for the disk, and returns why it could not be written."""
        self.players.identify()
        return self.saving().save(run, name, over)

    def load(self, save: Save) -> AnyRun:
        """The game in a save. Raises ArcadeError, having changed nothing, if it cannot go on."""
        return self.saving().load(save)

    def autosave(self, run: AnyRun, name: str) -> None:
        """Keep a game for Continue. The game that it replaces is recorded, under `name`."""
        self.players.identify()
        self.saving().autosave(run, name)

    def delete(self, save: Save, name: str) -> None:
        """A waiting game that has earned a score, or is a daily, is recorded under `name`."""
        self.saving().delete(save, name)

    def every_save(self) -> list[tuple[Player, Save]]:
        players = self.players.all(removed_too=True)
        return [(player, save) for player in players for save in self.saving(player.id).saves.all()]

    def is_live(self, recording: Recording) -> bool:
        """Whether a recording shows a game that someone here can still play on for a rank."""
        header = recording.header
        runs = (
            self.saving(player.id).peek(save)
            for player, save in self.every_save()
            if save.header.run == header.run
        )
        if not any(run and can_rank(run.unranked) for run in runs):
            return False
        # Like any other result, a life that is over may be watched.
        return bool(recording.snapshot) or not self.results.ends_a_life(header)

    def mark_seen(self, recording: Recording) -> bool:
        """Call it before a recording is shown. Returns whether that has unranked a game."""
        run, is_live = recording.header.run, self.is_live(recording)
        # A save that is no longer here can come back, out of a backup.
        if is_live or (recording.snapshot and self.ledger.furthest(run)):
            self.ledger.mark_seen(run)
        return is_live

    def why_unranked(self, recording: Recording) -> tuple[str, ...]:
        """A file's own reasons and, for a save, whatever has happened to its game here since."""
        if not recording.snapshot:
            return recording.header.unranked
        run = Run.load(recording, self.games)
        owners = (player.id for player, save in self.every_save() if save.header.run == run.id)
        self.ledger.review(run, next(owners, self.settings.player))
        return run.unranked

    def release(self) -> None:
        """Let other windows have the autosaves that this one was playing."""
        folders = [saving.saves.folder for saving in self._saving.values()]
        self.writer.submit("release", self._release_all, changes=folders, retry=False)

    def close(self) -> None:
        try:
            self.writer.submit("tidy", self._tidy, retry=False)
        finally:
            self.writer.close()
            self._release_all()
        if self.writer.is_behind:
            self.notices.append(ArcadeError("store.unwritten.lost"))

    def _name_on_results(self, player: str) -> str | None:
        name = self.results.latest_name(player)
        return None if name in names_for(None) else name

    def _change(self, entry: Entry, **values: object) -> Entry:
        changed = self.results.unwritten.get(entry.id, entry).model_copy(update=values)

        def write() -> None:
            self.results.change(self.players.up_to_date(changed), *values)

        self.write_row((entry.id, *values), changed, write)
        return changed

    def write_row(self, key: Hashable, entry: Entry, do: Callable[[], None], *also: Path) -> None:
        """Queue `do`, which also changes those paths. Till then the entry is read from memory."""
        unwritten = self.results.unwritten

        def write() -> None:
            do()
            if unwritten.get(entry.id) is entry:  # unless it has changed again meanwhile
                del unwritten[entry.id]

        self.players.identify()
        unwritten[entry.id] = entry
        self.writer.submit(key, write, changes=[self._database.path, *also], queue="results")

    def _keep(self, entry: Entry, replay: Recording) -> None:
        self.replays.write(replay)
        self.results.add(self.players.up_to_date(entry))

    def _move_to_heirs(self) -> None:
        present = other_players(self.folder)
        for gone, heir in (self.players.heirs() if present else {}).items():
            if gone not in present:
                continue
            folder, profile = player_folder(self.folder, gone), self.settings.profile(heir).stored()
            if self._database.exists:
                self.results.merge(gone, heir)
                self.results.refile(heir, profile.former_names, heir, names_for(profile.name)[0])
            for game in games_with_notes(folder):
                self.notes(game, heir).merge(self.notes(game, gone))
            self.saving(gone).release()
            if self.saving(gone).saves.move_to(self.saving(heir).saves):
                (self.folder / "merged").mkdir(exist_ok=True)
                folder.rename(self.folder / "merged" / new_id())

    def _release_all(self) -> None:
        for saving in list(self._saving.values()):
            saving.release()

    def _expire_replays(self) -> None:
        # Read afresh, since another window may have lifted the limit.
        if limit := self.settings.machine.stored().replay_limit:
            for expired in expiry.expire(self.results, limit):
                self.replays.delete(expired)

    def _tidy(self) -> None:
        self._move_to_heirs()
        saves = [saving.saves.folder for saving in self._saving.values()]
        for folder in (self.folder, self.replays.folder, self.ledger.folder, *saves):
            files.sweep(folder)
        if len(runs := self.ledger.runs()) > _RUNS_BEFORE_TIDYING:
            self.ledger.forget(runs - {save.header.run for _, save in self.every_save()})

    def _notify_once(self, notice: ArcadeError) -> None:
        if (told := str(notice)) not in self._told:
            self._told.add(told)
            self.notices.append(notice)
