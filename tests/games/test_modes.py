"""What holds for every mode of every game, because each is said only once."""

import random

import pytest

import assets
from engine.bots.schedule import Table
from engine.bots.tournament import Showing, standings
from engine.language import LANGUAGES, Translator
from engine.net.plan import Plan, room_modes
from games.catalog import GAMES
from games.options import AnyOf, Number, OneOf
from games.protocol import CUSTOM, Result
from scenes import names
from tests.support.catalogs import ALL_GAMES

USUAL_ATTACK = "Normal · 25 apples · Speed 3"
every_mode = pytest.mark.parametrize(
    ("game", "mode"),
    [
        pytest.param(game, mode, id=f"{game.id}-{mode.name}")
        for game in ALL_GAMES.values()
        for mode in game.modes
    ],
)


def offered(option):
    if isinstance(option, AnyOf):
        return [(value,) for value in option.values]
    return option.values if isinstance(option, OneOf) else getattr(option, "steps", ())


def some_setups(game, mode, count=25):
    """The typed values and the options of sound set-ups, with up to three choices each."""
    rng, options = random.Random(mode.name), [each for each in mode.options if offered(each)]
    for _ in range(count):
        chosen = rng.sample(options, min(rng.randrange(4), len(options)))
        typed = {each.key: each.write(rng.choice(offered(each))) for each in chosen}
        try:
            yield typed, game.build(mode, mode.read(typed), assets)
        except ValueError:
            continue


@every_mode
def test_options_lead_back_to_a_setup_that_gives_them(game, mode):
    found = [options for _, options in some_setups(game, mode)]
    assert len(found) > 10
    for options in found:
        setup = game.setup(options)
        assert game.configure(setup.preset, setup.values, assets) == options


@every_mode
def test_a_standard_level_leads_back_to_a_setup_at_that_level(game, mode):
    levels = {game.level(options) for _, options in some_setups(game, mode)} - {CUSTOM}
    for level in {*levels, *mode.boards()}:
        setup = game.setup_at(level)
        assert game.level(game.configure(setup.preset, setup.values, assets)) == level


@every_mode
@pytest.mark.parametrize("language", LANGUAGES)
def test_games_that_cannot_be_compared_have_different_names(game, mode, language):
    t, by_name = Translator(language), {}
    for _, options in some_setups(game, mode):
        name, level = names.game_name(t, game, options), game.level(options)
        assert t("common.custom") not in name
        by_name.setdefault(name, set()).add((level, level == CUSTOM and game.setup_key(options)))
    assert [name for name, kinds in by_name.items() if len(kinds) > 1] == []


@every_mode
def test_every_option_on_a_form_has_a_label_and_its_score_a_name(game, mode):
    shown = [each for each in (*mode.options, *(mode.room or ())) if each.shown != "never"]
    keys = [f"option.{option.key}" for option in shown] + [mode.score.name, f"level.{mode.name}"]
    assert [key for key in keys if not Translator("en").has(f"{game.id}.{key}")] == []


@every_mode
def test_a_bad_value_is_refused_by_its_key_with_what_it_takes(game, mode):
    for option in mode.options:
        if isinstance(option, OneOf | AnyOf):
            with pytest.raises(ValueError, match=f"^{option.key}: 'nope' is not one of "):
                game.configure(mode.name, {option.key: "nope"}, assets)
        for bad in ("nan", "x", str(option.most + 1)) if isinstance(option, Number) else ():
            with pytest.raises(ValueError, match=f"^{option.key}: .* from .* to {option.most}$"):
                game.configure(mode.name, {option.key: bad}, assets)


def result(score, outcome="won"):
    figures = {"time_ms": score, "stars": 1, "bbbv": 999, "peak_mass": 999}
    return Result(outcome=outcome, score=score, figures=figures)


@every_mode
def test_a_match_puts_the_better_score_first_and_no_score_last(game, mode):
    score = mode.score
    better, worse = (24_000, 134_000) if score.lowest_is_best else (134_000, 24_000)
    results = [result(None, "lost"), result(worse), result(better)]
    games = [(Table(seed, [0, 1, 2]), [*map(Showing, results)]) for seed in range(6)]
    table = standings(games, score, game.configure(mode.name, {}, assets))
    assert [(each.entrant, each.mean) for each in table] == [(2, better), (1, worse), (0, None)]
    assert [each.wins for each in table] == [6, 0, 0]


@every_mode
def test_a_lobby_is_told_of_everything_that_its_match_is_played_with(game, mode):
    if mode.room is None:
        assert mode.name not in room_modes(game.id)
        return
    for typed, _ in some_setups(game, mode.in_room):
        plan = Plan.make(game.id, mode.name, typed)
        assert Plan.of(plan.setup).options == plan.options


def test_a_lobby_shows_values_that_its_form_does_not_offer():
    plan = Plan.make("arena", "timed", {"players": "3", "minutes": "1.2"})
    assert plan.setup.values == {"players": "3", "minutes": "1.2"}


@pytest.mark.parametrize(
    ("game", "step"),
    [
        pytest.param(game, step, id=f"{ladder.name}-{step.name}")
        for game in GAMES.values()
        for ladder in game.ladders
        for step in ladder.steps
        if step.setup
    ],
)
def test_a_step_is_played_at_its_own_level_and_cannot_be_made_faster_or_easier(game, step):
    preset, values = step.setup.preset, step.setup.values
    usual = game.configure(preset, values, assets)
    assert game.level(usual) in step.levels
    for option in game.mode(preset).options:
        for value in () if option.names_board else offered(option):
            try:
                changed = game.configure(preset, values | {option.key: option.write(value)}, assets)
            except ValueError:
                continue
            if game.level(changed) in step.levels:
                assert option.is_free or changed == usual
                assert not 0 < getattr(usual, "speed", 0) < getattr(changed, "speed", 0)


def test_a_level_may_be_slowed_down_but_not_sped_up():
    snake = GAMES["snake"]
    assert snake.configure("campaign", {"level": "16", "speed": "2"}, assets).speed == 2
    with pytest.raises(ValueError, match="speed: this level is played at speed 3 or slower"):
        snake.configure("campaign", {"level": "16", "speed": "5"}, assets)


@pytest.mark.parametrize(
    ("game", "preset", "values", "name"),
    [
        ("snake", "time-attack", {"foods": 5}, f"Time attack · {USUAL_ATTACK} · Five-apple"),
        ("snake", "classic", {"width": 9, "rules": "wrap,keys"}, "Classic · Wrap + Keys · 9×20"),
        ("snake", "classic", {"rules": "wrap"}, "Wrap · Normal"),
        ("snake", "campaign", {"level": 16}, "Campaign · 16 · Lock and key"),
        ("arena", "timed", {"players": 4, "minutes": 1.5}, "Timed · Easy · 4 players · 1.5 min"),
        ("minesweeper", "expert", {"mode": "race"}, "Expert · Race"),
        ("minesweeper", "expert", {"mines": 120}, "30×16, 120 mines · Opening"),
    ],
)  # fmt: skip
def test_a_name_says_what_the_game_was(game, preset, values, name):
    options = GAMES[game].configure(preset, values, assets)
    assert names.game_name(Translator("en"), GAMES[game], options) == name
