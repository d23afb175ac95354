"""The trainer's names and sentences."""

from datetime import datetime
from math import ceil

from engine.language import Translator
from games.minesweeper.grid import Cell, Cells
from games.minesweeper.options import LEVELS
from games.minesweeper.trainer.clicks import Plan
from games.minesweeper.trainer.drills import rough_chance
from games.minesweeper.trainer.exercise import Attempt
from scenes.minesweeper.coach.text import amount
from scenes.minesweeper.text import percent


def name(t: Translator, stop: str) -> str:
    """Of a lesson, or of a game that the course asks the player to win."""
    return t(key if t.has(key := f"coach.pattern.{stop}") else f"trainer.stop.{stop}")


def seconds(t: Translator, ms: int | None) -> str:
    return "—" if ms is None else t("common.unit.seconds", seconds=f"{ms / 1000:.1f}")


def next_up(t: Translator, stop: str) -> str:
    return name(t, stop) if stop in LEVELS else t("trainer.next-lesson", name=name(t, stop))


def wait(t: Translator, until: datetime, now: datetime) -> str:
    """Such as "3 days"."""
    minutes = max(ceil((until - now).total_seconds() / 60), 1)
    if minutes < 60:
        return t("trainer.wait.minutes", count=minutes)
    if (hours := round(minutes / 60)) < 24:
        return t("trainer.wait.hours", count=hours)
    return t("trainer.wait.days", count=round(hours / 24))


def plan(t: Translator, plan: Plan, flags: Cells) -> str:
    if not plan.chords:
        return t("trainer.plan.plain", count=plan.length)
    if not plan.clicks and len(plan.chords) == 1 and not plan.flags & ~flags:
        return t("trainer.plan.flagged")
    return t("trainer.plan.mixed", total=plan.length) if plan.clicks else t("trainer.plan.chords")


def estimate(t: Translator, attempt: Attempt, cell: Cell) -> str:
    """How a player could have told that a cell is a good guess."""
    need, size, number = rough_chance(attempt.position, attempt.exercise.flags, cell)
    figures = {
        "mines": amount(t, need, "mines"),
        "cells": amount(t, size, "cells"),
        "chance": percent(attempt.coach.odds.chance(cell)),
    }
    if number is None:
        return t("trainer.estimate.far", **figures)
    return t("trainer.estimate.near", number=attempt.position.numbers[number], **figures)
