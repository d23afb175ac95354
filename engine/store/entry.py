"""One result, as it is stored."""

import datetime
from collections.abc import Iterator
from hashlib import blake2b

from pydantic import JsonValue

from engine import __version__
from engine.recording import Id, Moment, Word
from engine.run import AnyRun
from engine.store.paths import FIRST_PLAYER, PlayerId
from games.protocol import CUSTOM, Model, Outcome, Seat
from games.setups import Setup
from games.text import Name

TOGETHER = "together"
IMPORTED = "imported"
PASSED = "passed"
"""A figure that marks a row as no game of its own, but a goal that a longer one passed."""
ONLY_BOTS = "only_bots"
"""A figure that marks a match in a room in which no other person had a seat."""
UNDO = "undo"


class Entry(Model):
    """docs/developers/data.md describes the fields."""

    id: Id
    run: Id
    replay: Id
    tick: int
    final: bool
    """False for one life of an endless game, or while others at the window play on."""
    game: Word
    level: str
    seed: int
    rules_version: int
    release: str
    name: Name
    date: Moment
    outcome: Outcome
    score: int | None
    merit: int | None
    ranked: bool
    """Whether it competes for a hero board."""
    unranked: tuple[Word, ...]
    daily: datetime.date | None
    clock_ms: int
    starred: bool = False
    figures: dict[str, int | float | None]
    details: dict[str, JsonValue]
    played_as: Setup
    player: PlayerId = FIRST_PLAYER
    seat: int = 0
    setup: str | None = None
    """A game's own name for the whole set-up, under which even a custom one has a best."""
    first_name: Name | None = None
    """The name that it showed before it was given to someone else."""

    @property
    def counts(self) -> bool:
        """Whether it can be the player's best at its level or, if that is custom, its set-up."""
        return self.merit is not None and can_be_best(self.level, self.setup, self.unranked)

    @property
    def is_daily_attempt(self) -> bool:
        return self.daily is not None and "practice" not in self.unranked

    @staticmethod
    def of(run: AnyRun, name: str, player: str = FIRST_PLAYER, seat: Seat | None = None) -> "Entry":
        """How a seat stands now; by default, the viewer's."""
        game, seat = run.game, run.viewer if seat is None else seat
        result, people = run.result(seat), seats_of_people(run)
        merit = run.mode.score.merit(result)
        unranked = run.unranked or ((TOGETHER,) if len(people) > 1 else ())
        if TOGETHER in run.unranked and len(people) == 1:
            result = result.model_copy(update={"figures": result.figures | {ONLY_BOTS: 1}})
        plays_on = any(not game.has_result(run.state, other) for other in people if other != seat)
        return Entry(
            id=entry_id(f"{run.id} {run.tick} {run.digest()} {seat}".encode()),
            run=run.id,
            replay=run.replay_id,
            tick=run.tick,
            final=run.is_over or not (plays_on or game.ending(run.options) is not None),
            game=game.id,
            level=run.level,
            seed=run.seed,
            rules_version=game.rules.rules_version,
            release=__version__,
            name=name,
            date=datetime.datetime.now().astimezone().replace(microsecond=0),
            merit=merit,
            ranked=merit is not None and not unranked and run.level in game.boards,
            unranked=unranked,
            daily=run.daily,
            clock_ms=run.clock_ms,
            player=player,
            seat=seat,
            played_as=game.setup(run.options),
            setup=game.setup_key(run.options) if run.level == CUSTOM else None,
            **result.model_dump(),
        )

    def passed(self, run: AnyRun) -> Iterator["Entry"]:
        """A row for each shorter goal that this result's run finished on its way, if it counts."""
        game = run.game
        for options, result in game.passed(run.state) if set(self.unranked) <= {CUSTOM} else ():
            level, key = game.level(options), game.setup_key(options)
            yield self.model_copy(
                update={
                    **result.model_dump(),
                    "figures": result.figures | {PASSED: 1},
                    "id": entry_id(f"{self.id} {key}".encode()),
                    "level": level,
                    "merit": run.mode.score.merit(result),
                    "ranked": not self.unranked and level in game.boards,
                    "played_as": game.setup(options),
                    "setup": key if level == CUSTOM else None,
                }
            )


def can_be_best(level: str, setup: str | None, unranked: tuple[str, ...]) -> bool:
    """An imported game is on no hero board, but at a standard level it is the player's own."""
    if level == CUSTOM:
        return unranked in ((), (CUSTOM,)) and setup is not None
    return unranked in ((), (IMPORTED,))


def category_of(level: str, key: str | None, played_as: Setup) -> str:
    """The same for games that can be compared: the level or, if that is custom, the set-up."""
    return f"{CUSTOM} {key or (played_as.preset, played_as.values)}" if level == CUSTOM else level


def entry_id(identity: bytes) -> str:
    """The same result always gets the same id, so that storing it twice stores it once."""
    return blake2b(identity, digest_size=16).hexdigest()


def seats_of_people(run: AnyRun) -> list[Seat]:
    return [seat for seat, occupant in run.occupants.items() if occupant.is_person]
