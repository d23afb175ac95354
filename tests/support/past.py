"""Made-up results, put straight into a store."""

import json
import random
from datetime import datetime, timedelta
from uuid import uuid4

from engine.store.database import NEXT_REVISION

NOON = datetime.now().astimezone().replace(hour=12, minute=0, second=0, microsecond=0)
NAMES = ("Ada", "Ada", "Ada", "小明", "A sixteen-letter")


def add(store, *results):
    """Each result gives the columns in which it differs from a ranked game of Catch."""

    def insert(connection):
        for result in results:
            row = _row(**result)
            connection.execute(
                f"""INSERT INTO results (revision, {", ".join(row)})
                    VALUES ({NEXT_REVISION}, {", ".join("?" * len(row))})""",
                list(row.values()),
            )

    store.results.database.write(insert)


def career(game, levels, count, days=60):
    """A player who slowly improves, over the days up to today."""
    rng = random.Random(count)
    for index in range(count):
        skill = (0.5 + index / count) * rng.lognormvariate(0, 0.2)
        result = _RESULTS[game](rng, skill)
        if rng.random() < 0.05:
            result |= {"outcome": "unfinished", "merit": None}
            result |= {"score": None} if game == "minesweeper" else {}
        level = rng.choice(levels) if index % 2 and index < count - 1 else levels[0]
        is_saved = rng.random() < 0.08
        yield result | {
            "game": game,
            "level": level,
            "name": rng.choice(NAMES),
            "date": NOON - timedelta(days * (count - 1 - index) / count),
            "unranked": ["custom"] if level == "custom" else ["saved"] if is_saved else [],
            "keep": "no",
        }


def _minesweeper(rng, skill):
    time_ms, bbbv, won = round(130_000 / skill), rng.randint(120, 220), rng.random() < skill / 2.5
    figures = {"time_ms": time_ms, "bbbv": bbbv, "bbbv_solved": bbbv, "left": 200, "right": 40}
    figures |= {"double": 30, "bbbv_per_second": None, "efficiency": None}
    if not won:
        return {"outcome": "lost", "score": None, "figures": figures, "played_ms": time_ms // 3}
    figures |= {"bbbv_per_second": round(1000 * bbbv / time_ms, 3), "efficiency": bbbv / 250}
    result = {"outcome": "won", "score": time_ms, "merit": -time_ms}
    return result | {"figures": figures, "played_ms": time_ms}


def _snake(rng, skill):
    figures = {"steps": round(900 * skill), "length": round(40 * skill)}
    return {"outcome": "lost", "score": round(2100 * skill**1.5), "figures": figures}


def _arena(rng, skill):
    mass, kills = round(1500 * skill**3), rng.randrange(round(9 * skill) + 1)
    figures = {"peak_mass": mass, "kills": kills, "best_rank": rng.randint(1, 9), "place": None}
    rival = {"name": "A rival", "bot": "normal", "mass": 120, "kills": 2, "deaths": 3}
    return {
        "score": mass,
        "figures": figures | {"seconds_alive": round(200 * skill)},
        "details": {"ranking": [rival] * 24},
        "played_ms": round(200_000 * skill),
    }


_RESULTS = {"minesweeper": _minesweeper, "snake": _snake, "arena": _arena}


def _row(score=1, date=NOON, unranked=(), figures=None, details=None, **columns):
    row = {name: uuid4().hex for name in ("id", "run", "replay")}
    row |= {"tick": 60, "final": True, "game": "catch", "level": "classic", "name": "Ada"}
    row |= {"seed": "1", "rules_version": 1, "release": "1.0.0"}
    row |= {"date": date.isoformat(timespec="seconds"), "outcome": "finished", "score": score}
    row |= {"merit": score, "clock_ms": 60_000, "played_ms": 60_000}
    row |= {"unranked": _json(unranked), "figures": _json(figures or {})}
    row |= {"details": _json(details or {})} | columns
    return {"ranked": row["merit"] is not None and not unranked} | row


def _json(value):
    """Text is stored as it is, so that a test can damage a row."""
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
