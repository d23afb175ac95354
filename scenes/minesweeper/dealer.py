"""Passes the player's commands on, and lays the mines when the first click asks for them."""

from collections.abc import Callable
from functools import partial

from engine.shell import sounds
from engine.shell.job import Job
from games.minesweeper import rules
from games.minesweeper.commands import Action, deal
from games.minesweeper.generator import NoRoomError, NotFoundError, dealing_rng, generate
from games.minesweeper.grid import Cells
from games.minesweeper.options import Options
from games.minesweeper.state import State
from games.protocol import Command
from scenes.stage import Host

_BLIND_MS = 250
"""A press that has waited longer than this for the board was impatience, and not a move."""
_MOST_LAID_AT_ONCE = 1000
_PRESSES = (Action.LEFT_DOWN, Action.RIGHT_DOWN, Action.MIDDLE_DOWN, Action.OPEN, Action.FLAG)


class Dealer:
    def __init__(self, host: Host[Options, State]) -> None:
        self._host = host
        run = host.run
        self._lag_ms = max(run.state.clock_ms - run.clock_ms, 0)
        """A replay that is taken over may have counted more time than ticks."""
        self._ahead = (
            None if run.state.board.mines else rules.restore(run.options, rules.snapshot(run.state))
        )
        """A copy of the game that obeys at once, so the deal can go in the first click's tick."""
        self._search: Job[Cells] | None = None
        self._held: list[Command] = []
        self._asked_ms = 0
        self.refusal: ValueError | None = None
        """Why the last first click got no board."""

    @property
    def now_ms(self) -> int:
        return self._host.run.clock_ms + self._lag_ms

    @property
    def is_slow(self) -> bool:
        return self._search is not None and self.now_ms - self._asked_ms > _BLIND_MS

    def send(self, action: Action, *values: int) -> None:
        self._pass_on((action, self.now_ms, *values))

    def poll(self) -> None:
        if self._search is None:
            self._begin_deal()
        elif self._search.done:
            search, self._search = self._search, None
            self._deal(search.result)
            held, self._held = self._held, []
            for command in held:
                if command[0] not in _PRESSES or self.now_ms - command[1] <= _BLIND_MS:
                    self._pass_on(command)

    def close(self) -> None:
        if self._search:
            self._search.cancel()

    def _pass_on(self, command: Command) -> None:
        if self._search:
            self._held.append(command)
            return
        self._host.send(command)
        if self._ahead:
            rules.obey(self._ahead, command)
            self._begin_deal()

    def _begin_deal(self) -> None:
        if self._ahead is None or (first := self._ahead.awaiting_deal) is None:
            return
        run = self._host.run
        lay = partial(generate, run.options, first, dealing_rng(run.seed))
        if run.options.start == "no-guess" or run.options.mines > _MOST_LAID_AT_ONCE:
            self._search, self._asked_ms = Job(lay), self.now_ms
        else:
            self._deal(lay)

    def _deal(self, lay: Callable[[], Cells]) -> None:
        try:
            mines, self.refusal, self._ahead = lay(), None, None
        except (NoRoomError, NotFoundError) as error:
            mines, self.refusal = 0, error
            self._host.context.audio.play(sounds.NOTICE)
        self._pass_on(deal(self.now_ms, mines))
        self._host.refresh()
