"""The play screen for `play --bot`: watch bot files play, or play against them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from engine.bots.botfile import UNRANKED, BotFile
from engine.bots.live import LiveSession
from engine.bots.process import Report
from engine.problem import ArcadeError
from engine.shell.context import Context
from engine.shell.job import Job
from engine.shell.scene import Replace
from games.protocol import Command, Model, Seat
from scenes import starting
from scenes.cabinet import AnyCabinet
from scenes.places import NewGame
from scenes.play.screen import Play
from scenes.setups import configure
from scenes.stage import Policy

_MOVES_A_SECOND = 8
"""Where nothing moves by itself, a bot would be done before anyone had seen it start."""


class BotPlay(Play):
    policy = Policy(may_save=False)
    """A save could not hold the bots."""

    def __init__(
        self,
        context: Context,
        cabinet: AnyCabinet,
        options: Model,
        seed: int | None,
        paths: Sequence[Path],
        *,
        watch: bool,
        log: Report,
    ) -> None:
        """The bots take the first seats, and the player the next. Raises ArcadeError."""
        self._seed, self._paths, self._log = seed, paths, log
        self._is_watching = watch or len(paths) >= context.games[cabinet.id].seats(options)
        request = NewGame(cabinet.id, options=options, seed=seed, unranked=(UNRANKED,))
        request.people = [context.occupant()]
        request.viewer = 0 if self._is_watching else len(paths)
        request.seats = len(paths) + (not self._is_watching)
        files = [BotFile.read(path) for path in paths]
        for file in files:
            file.check_syntax()
        run = starting.start(context, cabinet, request)
        self._last_fault: ArcadeError | None = None
        session: LiveSession[Any, Any] = LiveSession(run, Job, files, self._report)
        self._live = session
        super().__init__(context, cabinet, session)
        if self._is_watching:
            self._shows_controls = False
            session.begin()
            if opening := run.game.opening(options):
                session.send(0, opening)
            if not self.stage.moves_by_itself:
                session.speed = _MOVES_A_SECOND / self.run.game.rules.tick_rate

    @property
    def pause_note(self) -> str:
        if self._last_fault and self._is_left_empty:
            return self.context.t.explain(self._last_fault)
        return self.context.t("bots.not-saved")

    @property
    def _is_left_empty(self) -> bool:
        return self._live.is_forsaken and not self.entry

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        if self._is_left_empty and not self.is_paused:
            self.pause()

    def send(self, command: Command, seat: Seat | None = None) -> None:
        """Whoever is watching can only end the game, or go on after a result."""
        is_ending = command == self.run.game.ending(self.run.options)
        if not self._is_watching or self.entry or is_ending:
            super().send(command, seat)

    def restart(self, new: NewGame | None = None) -> None:
        """The files are read again, so that an edit can be tried with one key."""
        run, library = self.run, self.context.library
        try:
            chosen = new and new.setup and configure(run.game, new.setup, library)
            again = BotPlay(
                self.context,
                self.cabinet,
                chosen or run.options,
                self._seed,
                self._paths,
                watch=self._is_watching,
                log=self._log,
            )
        except ArcadeError as error:
            self._report(error)
        else:
            self.go(Replace(again))

    def _report(self, fault: ArcadeError) -> None:
        self._last_fault = fault
        self.context.warn(fault)
        self._log(fault)
