"""Every result of a game, and what they add up to."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from functools import cache, lru_cache
from operator import attrgetter, itemgetter
from sqlite3 import Connection
from types import GenericAlias
from typing import Annotated, Any, NamedTuple

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BeforeValidator,
    Field,
    Json,
    SkipValidation,
    TypeAdapter,
)

from engine.recording import Id, Word
from engine.store.entry import IMPORTED, ONLY_BOTS, TOGETHER, UNDO, Entry, can_be_best, category_of
from engine.store.old_rows import up_to_date
from engine.store.results import IS_A_GAME, Results
from games.protocol import CUSTOM, OldResult, Outcome
from games.scores import POINTS, Score
from games.setups import Setup
from games.text import clean_name

_PAGE = 500
_LARGEST = 10**15
_NOT_HELP = frozenset({CUSTOM, "daily", IMPORTED, TOGETHER})
"""The reasons for being unranked that give the player no advantage."""


class Played(NamedTuple):
    """The part of a result that the statistics need. An `Entry` takes far longer to read."""

    number: int
    level: str
    name: Annotated[str, Field(max_length=400), AfterValidator(lru_cache(256)(clean_name))]
    date: AwareDatetime
    outcome: Annotated[Outcome, BeforeValidator(bytes.decode)]
    score: Annotated[int, Field(ge=-_LARGEST, le=_LARGEST)] | None
    merit: int | None
    unranked: Json[tuple[Word, ...]]
    played_ms: Annotated[int, Field(ge=0)]
    starred: bool
    replay: Id
    id: Id
    tick: int
    seat: int
    setup: str | None
    rules_version: int
    figures: Json[dict[str, Annotated[float, Field(ge=-_LARGEST, le=_LARGEST)] | None]]
    played_as: SkipValidation[Setup]

    @property
    def category(self) -> str:
        if self.level != CUSTOM and not self.unranked:  # as nearly all are
            return self.level
        category = category_of(self.level, self.setup, self.played_as)
        return f"{category} {TOGETHER}" if self.is_against_people else category

    @property
    def is_against_people(self) -> bool:
        return TOGETHER in self.unranked and ONLY_BOTS not in self.figures

    @property
    def is_a_game(self) -> bool:
        """What is played after an undo is practice on a game that already counts as lost."""
        return UNDO not in self.unranked

    @property
    def can_be_best(self) -> bool:
        return can_be_best(self.level, self.setup, self.unranked)


class Streak(NamedTuple):
    current: int
    longest: int


class Totals(NamedTuple):
    games: int
    wins: int
    given_up: int
    played_ms: int
    contests: int
    """How many could be won: none where games are played for a score, and none has been."""
    win_streak: Streak
    best: Played | None

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.contests if self.contests else None


def played(results: Results, game: str, player: str | None = None) -> list[Played]:
    """A player's history of a game, oldest first. A damaged row is reported and left out."""
    sql = f"""SELECT {", ".join(Played._fields)} FROM results
              WHERE game = ? AND player = ? AND {IS_A_GAME}"""
    validate, rules = _validator().validator.validate_python, results.games.get(game)
    as_old = itemgetter(*map(Played._fields.index, OldResult._fields))

    def current(row: tuple[Any, ...]) -> Played:
        """`tuple.__new__` takes half the time of a named tuple's own constructors."""
        stored = row[-1].decode(errors="replace") if isinstance(row[-1], bytes) else None
        played_as, figures = up_to_date(rules, stored, tuple.__new__(OldResult, as_old(row)))
        return tuple.__new__(Played, (*row[:-2], figures, played_as))

    def read(connection: Connection) -> list[Played]:
        connection.row_factory, connection.text_factory = None, bytes  # pydantic decodes faster
        games = []
        for row in connection.execute(sql, [game, player or results.player]):
            try:
                games.append(current(validate(row)))
            except ValueError:
                results.report_damage(row[0])
        return sorted(games, key=attrgetter("date", "number"))  # SQLite would sort the whole rows

    return results.database.read(read)


def entry_of(results: Results, game: Played) -> Entry | None:
    """The whole result as it now stands, or None if the rest of its row is damaged."""
    return next(iter(results.select("number = ?", game.number)), None)


def entries(
    results: Results, game: str | None = None, player: str | None = None, *, passed: bool = False
) -> Iterator[Entry]:
    """Whole results, oldest first; by default everyone's, and without goals that were `passed`.

    They come a page at a time, so no writer is kept waiting.
    """
    sql = f"""SELECT number FROM results WHERE game = coalesce(?, game)
              AND player = coalesce(?, player) AND ({passed:d} OR {IS_A_GAME})
              ORDER BY julianday(date), number"""
    numbers = results.database.column(sql, game, player)
    for start in range(0, len(numbers), _PAGE):
        page = numbers[start : start + _PAGE]
        where = f"number IN ({', '.join('?' * len(page))}) ORDER BY julianday(date), number"
        yield from results.select(where, *page)


def goals_passed(results: Results) -> dict[tuple[str, int], list[Entry]]:
    """The rows for the shorter goals that games passed, by each game's run and seat."""
    found: dict[tuple[str, int], list[Entry]] = {}
    for goal in results.select(f"NOT ({IS_A_GAME}) ORDER BY number"):
        found.setdefault((goal.run, goal.seat), []).append(goal)
    return found


def last_game(results: Results) -> str | None:
    latest = results.select("player = ? ORDER BY number DESC LIMIT 1", results.player)
    return next((entry.game for entry in latest), None)


def totals(games: Sequence[Played], score: Score = POINTS) -> Totals:
    """A game that was given up counts as one that was not won."""
    outcomes = [game.outcome for game in games if game.is_a_game]
    wins = outcomes.count("won")
    is_contest = wins > 0 or (score.can_be_lost and "lost" in outcomes)
    unaided = (game for game in games if _NOT_HELP.issuperset(game.unranked))
    contenders = (game for game in games if game.merit is not None and game.can_be_best)
    return Totals(
        games=len(outcomes),
        wins=wins,
        given_up=outcomes.count("unfinished"),
        played_ms=sum(game.played_ms for game in games),
        contests=len(outcomes) if is_contest else 0,
        win_streak=_streak(game.outcome == "won" for game in unaided),
        best=max(contenders, key=score.order, default=None),
    )


def day_streak(games: Iterable[Played], today: date) -> Streak:
    """Days in a row with a game. Today does not break it until it has passed."""
    lengths: dict[date, int] = {}
    for day in sorted({day for game in games for day in _days_of(game)} - {date.min}):
        lengths[day] = lengths.get(day - timedelta(1), 0) + 1
    current = lengths.get(today) or lengths.get(today - timedelta(1), 0)
    return Streak(current, max(lengths.values(), default=0))


def _days_of(game: Played) -> tuple[date, ...]:
    """A game that was under way at midnight was played on both days."""
    end = game.date
    if game.played_ms <= 1000 * (end.hour * 3600 + end.minute * 60 + end.second) or end.year < 2:
        return (end.date(),)
    return end.date() - timedelta(1), end.date()


def _streak(successes: Iterable[bool]) -> Streak:
    current = longest = 0
    for success in successes:
        current = current + 1 if success else 0
        if current > longest:
            longest = current
    return Streak(current, longest)


@cache
def _validator() -> TypeAdapter[tuple[Any, ...]]:
    """Of a plain tuple, since each row is made anew once it is up to date."""
    row: Any = GenericAlias(tuple, tuple(Played.__annotations__.values()))
    return TypeAdapter(row)
