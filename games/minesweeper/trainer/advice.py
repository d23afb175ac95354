"""What a player's games and drills add up to, and what to practise next."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from statistics import median_low
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from games.minesweeper.solver.patterns import PATTERNS, Pattern
from games.minesweeper.trainer.drills import Skill
from games.minesweeper.trainer.findings import Cause, Findings
from games.minesweeper.trainer.ladder import SKILLS
from games.minesweeper.trainer.mistakes import QUICK_MS, Card, Mistake
from games.protocol import Model

RECENT_GAMES = 100
_RECENT_ANSWERS = 30
_FEWEST_TIMES = 5
_FEWEST_LOSSES = 2


class Drilled(Model):
    """The record of one drill."""

    answers: tuple[Annotated[int, Field(ge=0)] | None, ...] = ()
    """The latest times in milliseconds, with None for a miss."""
    longest_streak: int = Field(default=0, ge=0)

    @property
    def median_ms(self) -> int | None:
        right = [ms for ms in self.answers if ms is not None]
        return median_low(right) if right else None

    def after(self, ms: int | None, streak: int) -> "Drilled":
        answers = (*self.answers, ms)[-_RECENT_ANSWERS:]
        return Drilled(answers=answers, longest_streak=max(self.longest_streak, streak))


class Form(NamedTuple):
    """How the recent games went."""

    games: int
    causes: Counter[Cause]
    losses: Counter[Skill]
    """By the skill that would have avoided them."""
    median_ms: dict[Pattern, int]
    """For the patterns that came up often enough to tell."""

    @property
    def slowest(self) -> Pattern | None:
        """Against what is quick for each, since some take anybody longer."""
        return max(
            self.median_ms, key=lambda one: self.median_ms[one] / QUICK_MS[one], default=None
        )


class Advice(NamedTuple):
    skill: Skill
    reason: Literal["losses", "slow", "course"]


class Due(NamedTuple):
    mistake: Mistake
    card: Card | None
    made: datetime


class Deck(NamedTuple):
    due: list[Due]
    """Those that were tried before, then losses and then lucky guesses, the newest first."""
    waiting: list[datetime]
    learnt: int


def form_of(findings: Iterable[Findings]) -> Form:
    recent = sorted(findings, key=lambda game: game.date)[-RECENT_GAMES:]
    losses = Counter[Skill](
        one.pattern for game in recent for one in game.mistakes if one.was_fatal
    )
    times = {one: [ms for game in recent for ms in game.times.get(one, ())] for one in PATTERNS}
    return Form(
        len(recent),
        Counter(game.cause for game in recent if game.cause),
        losses,
        {one: median_low(ms) for one, ms in times.items() if len(ms) >= _FEWEST_TIMES},
    )


def advise(form: Form, done: Collection[str]) -> Advice | None:
    """What costs the most games, else what is slowest, else the next lesson."""
    for skill, count in form.losses.most_common(1):
        if count >= _FEWEST_LOSSES:
            return Advice(skill, "losses")
    if form.slowest:
        return Advice(form.slowest, "slow")
    return next((Advice(skill, "course") for skill in SKILLS if skill not in done), None)


def deck_of(findings: Iterable[Findings], cards: Mapping[str, Card], now: datetime) -> Deck:
    newest_first = sorted(findings, key=lambda game: game.date, reverse=True)
    mistakes = {one.id: (one, game.date) for game in newest_first for one in game.mistakes[::-1]}
    due, waiting, learnt = [], [], 0
    for key, (mistake, made) in mistakes.items():
        card = cards.get(key)
        if card and card.due is None:
            learnt += 1
        elif card and card.due and card.due > now:
            waiting.append(card.due)
        else:
            due.append(Due(mistake, card, made))
    due.sort(key=lambda one: (one.card is None, not one.mistake.was_fatal))
    return Deck(due, sorted(waiting), learnt)
