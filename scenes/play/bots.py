"""The play screen for `play --bot`: watch bot files play, or play against them."""

from collections.abc import Sequence
from pathlib import Path

from engine.bots.botfile import UNRANKED, BotFile
from engine.bots.live import LiveSession
from engine.bots.process import Report
from engine.problem import ArcadeError
from engine.session import AnySession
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
        session: AnySession = LiveSession(run, Job, files, self._report)
        super().__init__(context, cabinet, session)
        if self._is_watching:
            self._shows_controls = False
            session.begin()
            if not self.stage.moves_by_itself:
                session.speed = _MOVES_A_SECOND / self.run.game.rules.tick_rate

    @property
    def pause_note(self) -> str:
        return self.context.t("bots.not-saved")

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
        self.context.warn(fault)
        self._log(fault)
