import json
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import assets
from games.protocol import CUSTOM, Result
from games.snake import rules
from games.snake.entry import GAME
from games.snake.snapshot import Snapshot
from tests.games.snake import kit
from tests.games.snake.pictures import bots_for, new_game, play_out


@pytest.mark.parametrize(
    ("preset", "values", "level"),
    [
        ("classic", {}, "classic/normal"),
        ("Rush", {" SIZE ": "Large", "Speed": "AUTO", "color": "Pink"}, "rush/large"),
        ("wrap", {"width": "12", "height": "10", "speed": "5", "rules": "wrap"}, "wrap/small"),
        ("classic", {"width": "23"}, CUSTOM),
        ("classic", {"foods": "2"}, CUSTOM),
        ("classic", {"start_length": "1"}, CUSTOM),
        ("wrap", {"rules": "portal, walls"}, CUSTOM),
        ("versus", {"humans": "2", "bots": "2"}, "versus/normal"),
    ],
)
def test_only_a_standard_set_up_has_a_level(preset, values, level):
    assert GAME.level(GAME.configure(preset, values, assets)) == level


def test_a_score_of_zero_does_not_rank():
    scores = [Result(outcome="lost", score=score) for score in (0, 1)]
    assert [GAME.mode("classic").score.merit(result) for result in scores] == [None, 1]


@pytest.mark.parametrize(
    ("values", "expected"),
    [({}, (1, 1, "normal")), ({"humans": 2}, (2, 0, "normal")), ({"bots": "hard"}, (1, 1, "hard"))],
)
def test_versus_fills_its_seats_as_one_would_expect(values, expected):
    options = new_game("versus", **values).options
    assert (options.humans, options.bots, options.skill) == expected


@pytest.mark.parametrize(
    ("preset", "key", "value"),
    [
        ("classic", "width", "3"),
        ("classic", "height", "65"),
        ("classic", "width", "wide"),
        ("classic", "speed", "0"),
        ("classic", "foods", "6"),
        ("classic", "start_length", "0"),
        ("classic", "start_length", "440"),
        ("classic", "rules", "wrap,lava"),
        ("classic", "level", "2"),
        ("classic", "bots", "1"),
        ("classic", "colour", "beige"),
        ("campaign", "level", "99"),
        ("campaign", "width", "10"),
        ("versus", "bots", "8"),
        ("versus", "humans", "5"),
        ("versus", "rules", "peaceful"),
    ],
)
def test_a_bad_value_is_refused_by_name(preset, key, value):
    with pytest.raises(ValueError, match=key):
        GAME.configure(preset, {key: value}, assets)


def test_the_daily_recipe_never_changes():
    week = [date(2027, 1, 4) + timedelta(days) for days in range(7)]
    assert " ".join(GAME.level(GAME.daily(day, 0, assets)) for day in week) == (
        "classic/small wrap/small walls/normal portal/normal rush/normal poison/small rush/small"
    )


def stored(preset, **values):
    game = new_game(preset, size="small", **values)
    play_out(game, bots_for(game), until=lambda: game.clock > 90)
    return game.options, rules.snapshot(game).model_dump_json()


def restore(options, data):
    return rules.restore(options, Snapshot.model_validate_json(json.dumps(data)))


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda data, body: body.__setitem__(3, body[1]), "overlaps itself"),
        (lambda data, body: body.__setitem__(slice(1, 3), body[2:0:-1]), "in pieces"),
        (lambda data, body: data["rocks"].append(120), "off the board"),
        (lambda data, body: data["rocks"].append(body[0]), "share a cell"),
        (lambda data, body: data["foods"].clear(), "no food"),
        (lambda data, body: data["foods"][0].__setitem__(3, 7), "other end"),
        (lambda data, body: data["snakes"].clear(), "number of snakes"),
        (lambda data, body: data.update(delay=5), "phase"),
    ],
)
def test_a_snapshot_that_breaks_a_rule_is_refused(spoil, complaint):
    options, text = stored("classic")
    data = json.loads(text)
    spoil(data, data["snakes"][0]["body"])
    with pytest.raises(ValueError, match=complaint):
        restore(options, data)


def places_in(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places_in(node[key])


@pytest.mark.parametrize("preset", ["classic", "versus"])
def test_an_edited_snapshot_is_refused_or_plays_on(preset):
    options, text = stored(preset, rules="portal,poison,walls")

    @settings(max_examples=150)
    @given(st.data())
    def edit(choices):
        data = json.loads(text)
        node, key = choices.draw(st.sampled_from(list(places_in(data))))
        node[key] = choices.draw(st.sampled_from([0, 1, 2, 3, 5, 119, 120, 2**40, None, []]))
        try:
            game = restore(options, data)
        except ValueError:
            return
        bots = bots_for(game)
        for _ in range(30):
            rules.step(game, bots.decide(game))
        kit.check(game)

    edit()
