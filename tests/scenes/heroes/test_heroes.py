import pytest

from engine.shell.scene import Home
from engine.widgets import Tile
from games.catalog import GAMES
from scenes import places
from scenes.records.heroes import rivalry
from tests.scenes.heroes.family import daily_of, result_of
from tests.scenes.minesweeper.sweeping import start, sweep, win
from tests.support.past import add


@pytest.fixture
def family(arcade):
    player = arcade(games=list(GAMES), name="Ada", reduced_motion=True)
    return player, player.store.players.current, player.store.players.add("Ben")


def scores(player, *results, level="wrap/small"):
    rows = (result_of(who, game="snake", level=level, score=score) for who, score in results)
    add(player.store, *rows)


def visit(player, place=None):
    player.app.stack.follow(Home(place))
    player.frames(2)


def activate(player, name):
    player.scene.ui.focused = next(
        each for each in player.scene.root.walk() if isinstance(each, Tile) and each.name == name
    )
    player.press("return")


def test_it_opens_on_who_holds_what_and_offers_only_boards_with_rows(family):
    player, ada, ben = family
    scores(player, (ben, 900), (ben, 800), (ben, 700), (ada, 300))
    scores(player, (ada, 450), level="classic/large")
    visit(player, places.Heroes())
    assert [each.name for each in player.scene.root.walk() if isinstance(each, Tile)] == [
        "Classic · Large",
        "Wrap · Small",
    ]
    assert player.texts().count("1 record") == 2
    activate(player, "Wrap · Small")
    assert [player.texts().count(score) for score in ("900", "800", "300")] == [2, 1, 2]
    player.press("left")
    assert "450" in player.texts()


@pytest.mark.parametrize(
    ("history", "is_news"),
    [
        ("A100 B200", True),
        ("A100 B200 B300 A50", True),
        ("A100 B100", False),
        ("B200 A100 B300", False),
        ("B100 A100 B300", False),
        ("A100 B200 A300", False),
        ("B200", False),
    ],
)
def test_only_a_record_that_was_held_and_is_still_lost_is_news(family, history, is_news):
    player, ada, ben = family
    scores(player, *((ada if each[0] == "A" else ben, int(each[1:])) for each in history.split()))
    assert bool(rivalry.news(player.context)) == is_news


def test_a_beaten_record_is_told_once_and_leads_to_its_game(family):
    player, ada, ben = family
    scores(player, (ada, 100), (ben, 200))
    visit(player, places.Daily())
    player.press("escape", "2")
    assert not player.sees("heroes.beaten")
    player.press("1")
    player.choose("heroes.beaten")
    assert player.sees("heroes.against", theirs=200, yours=100)
    player.press("return")
    assert (player.run.level, player.run.unranked) == ("wrap/small", ())
    scores(player, (ben, 300))
    visit(player)
    assert not player.sees("heroes.beaten")


def test_a_record_with_a_replay_is_raced(family):
    player, ada, ben = family
    scores(player, (ada, 1), level="classic/normal")
    player.context.switch_player(ben)
    visit(player, places.NewGame("snake"))
    run = player.run
    bots = run.game.bots(run.options, run.seed, [0])
    while not run.result().score or run.result().score < 2:
        run.step(bots.decide(run.game.rules.view(run.state, [0])))
    player.store.finish(run, "Ben")
    player.context.switch_player(ada)
    visit(player, places.Heroes())
    assert player.sees("heroes.win-back")
    player.choose("heroes.race")
    assert (player.run.seed, player.run.unranked) == (run.seed, ("ghost",))


def test_a_trophy_starts_the_next_game_that_counts_for_it(family):
    player, ada, _ = family
    won = {"game": "snake", "outcome": "won", "figures": {"stars": 2}}
    add(player.store, *(result_of(ada, **won, level=f"campaign/{n}") for n in (1, 2)))
    for trophy, level in (("campaign", "campaign/3"), ("every-star", "campaign/1")):
        visit(player, places.Heroes())
        player.choose("trophies.title")
        activate(player, f"snake {trophy}")
        assert player.run.level == level


def test_a_trophy_that_is_set_up_first_opens_its_tab(family):
    player = family[0]
    for game in GAMES.values():
        for trophy in (each for each in game.trophies if isinstance(each.start, str)):
            visit(player, places.Heroes())
            player.choose("trophies.title")
            activate(player, f"{game.id} {trophy.name}")
            assert player.scene.way.name == trophy.start


def test_the_daily_ranks_everyones_first_attempts_and_names_who_has_yet_to_play(family):
    player, ada, ben = family
    mines = {"game": "minesweeper", "level": "daily", "outcome": "won"}
    add(
        player.store,
        daily_of(ada, **mines, score=80_000),
        daily_of(ben, **mines, score=60_000),
        daily_of(ada, **mines, score=10_000, unranked=["practice"]),
        daily_of(ben, "snake", level="rush/small", score=4200),
    )
    visit(player, places.Daily())
    shown = [text for text in player.texts() if text in ("Ada", "Ben") or text[-1] in "0sy"]
    assert " ".join(shown).count("Ben 60.000 s Ada 80.000 s") == 1
    assert " ".join(shown).count("Ben 4,200 Ada Yet to play") == 1


def test_the_league_is_a_board_of_those_who_have_played_in_it(family):
    player, _, ben = family
    match = {"game": "arena", "level": "league/plankton", "rules_version": 3, "ranked": False}
    add(player.store, *[result_of(ben, **match, figures={"place": 2})] * 2)
    visit(player, places.Heroes("arena"))
    player.press("return")
    assert (player.texts().count("Plankton II"), "Ada" in player.texts()) == (2, False)
    player.choose("launcher.play")
    assert player.run.level == "league/plankton"


@pytest.mark.parametrize("level", ["intermediate", "expert"])  # a card, and a row
def test_the_results_name_a_trophy_only_when_it_is_earned(arcade, level):
    player = arcade(places.NewGame("minesweeper"), games=["minesweeper"], name="Ada")
    shown = []
    for _ in range(2):
        start(player, level)
        sweep(player, (4, 4))
        win(player)
        shown.append([text for text in player.texts() if text.startswith("🏆")])
    assert [len(each) for each in shown] == [1, 0]


def test_one_board_leads_to_the_trophies(family):
    player, *_ = family
    visit(player, places.Heroes("snake", "classic/normal"))
    player.choose("trophies.title")
    assert player.sees("trophies.about")
