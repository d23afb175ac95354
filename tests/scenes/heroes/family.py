"""A made-up family that has been playing for a while."""

from datetime import date

from tests.support.past import add, career

LEVELS = {
    "minesweeper": ["expert/opening", "intermediate/no-guess", "beginner/safe"],
    "snake": ["classic/normal", "poison/large", "wrap/small"],
    "arena": ["timed/mixed", "classic/hard"],
}


def result_of(person, **columns):
    return columns | {"player": person.id, "name": person.name}


def daily_of(person, game, **columns):
    today = {"game": game, "daily": date.today().isoformat(), "unranked": ["daily"]}
    return result_of(person, **today | columns)


def move_in(store):
    """Ada, who is at the window, and three others."""
    players = store.players
    ada = players.change(players.current.id, name="Ada", face="🦊")
    ben = players.change(players.add("Ben").id, face="🐙")
    people = [ada, ben, players.add("小明"), players.add("A sixteen-letter")]
    for at, person in enumerate(people[:3]):
        for game, levels in LEVELS.items():
            games = career(game, levels, 40 + 7 * at)
            add(store, *(result_of(person, **each) for each in games))
    attack = {"game": "snake", "level": "time-attack/normal/100/5", "outcome": "won"}
    for person, ms in ((ada, 95_300), (people[3], 83_450)):
        add(store, result_of(person, **attack, score=ms, merit=-ms, figures={"time_ms": ms}))
    match = {"game": "arena", "level": "league/plankton", "rules_version": 3, "ranked": False}
    for person, wins in ((ada, 2), (ben, 5)):
        add(store, *[result_of(person, **match, outcome="won", figures={"place": 1})] * wins)
    mines = {"level": "daily", "outcome": "won"}
    add(
        store,
        daily_of(ada, "minesweeper", **mines, score=83_120),
        daily_of(ben, "minesweeper", **mines, score=61_480),
        daily_of(people[2], "minesweeper", **mines, score=50_000, unranked=["daily", "help"]),
        daily_of(people[3], "minesweeper", level="daily", outcome="lost", score=None),
        daily_of(ben, "snake", level="rush/normal", score=4200),
    )
    return people
