import shutil
from datetime import timedelta

import pytest

import assets
from engine.language import Translator
from engine.store.trophies import awards, earned_by
from games.catalog import GAMES
from games.setups import CUSTOM, Setup
from tests.engine.cli.terminal import run
from tests.support.old_folder import FORMAT_1
from tests.support.past import NOON, add
from tests.support.stored_games import opened

EVERY = [(game, trophy) for game in GAMES for trophy in GAMES[game].trophies]
HELP = ("bot", "autopilot", "imported", "undo", "help", "taken-over", "seed", "practice")


@pytest.fixture
def store(tmp_path):
    with opened(tmp_path, GAMES) as store:
        yield store


def earned(store, game):
    return {each.trophy.name: each.earned for each in awards(store.results, game) if each.earned}


def win(level="expert/opening", **columns):
    return {"game": "minesweeper", "level": level, "outcome": "won", "score": 150_000} | columns


def just_enough(game, trophy, *reasons):
    row = {"game": game, "outcome": trophy.outcomes[0], "unranked": [*trophy.unranked, *reasons]}
    if bound := trophy.bound:
        edge = min(bound.least, bound.most, key=abs)
        row |= {"score": edge} if bound.figure == "score" else {"figures": {bound.figure: edge}}
    parts = trophy.parts * trophy.needed if len(trophy.parts) == 1 else trophy.parts
    return [row | {"level": [*levels, CUSTOM][0]} for levels in parts[: trophy.needed]]


def test_every_trophy_has_its_texts_and_names_games_that_exist():
    t = Translator("en")
    for name, trophy in EVERY:
        game, key = GAMES[name], f"trophies.{name}.{trophy.name}"
        assert (t.has(key), t.has(f"{key}-how")) == (True, True), key
        levels = {level for part in trophy.parts for level in part} - {CUSTOM}
        assert not [level for level in levels if CUSTOM in game.setup_at(level).values]
        if trophy.start is None and not trophy.unranked:
            setup = game.setup_at(trophy.parts[0][0])
        elif not isinstance(setup := trophy.start, Setup):
            continue
        level = game.level(game.configure(setup.preset, setup.values, assets))
        assert level in levels or setup.preset == "league"


def test_no_trophy_is_earned_with_help_or_by_someone_else(store):
    for game, trophy in EVERY:
        rows = [row for reason in HELP for row in just_enough(game, trophy, reason)]
        add(store, *rows, *(row | {"player": "f" * 32} for row in just_enough(game, trophy)))
    assert [earned(store, game) for game in GAMES] == [{}] * len(GAMES)
    add(store, *(row for game, trophy in EVERY for row in just_enough(game, trophy)))
    assert sum(len(earned(store, game)) for game in GAMES) == len(EVERY)


def test_a_near_miss_earns_nothing_more(store):
    add(store, win(score=100_000, figures={"flags": 1, "efficiency": 0.999}))
    add(store, win(outcome="lost", score=None, figures={"flags": 0, "efficiency": 2}))
    assert set(earned(store, "minesweeper")) == {"first-win", "expert"}


def test_the_date_is_the_earliest_even_if_that_result_was_stored_last(store):
    add(store, win(), win(date=NOON - timedelta(9)))
    assert earned(store, "minesweeper")["expert"] == (NOON - timedelta(9)).date()


def test_a_step_counts_once_and_the_next_is_the_first_that_is_missing(store):
    add(store, *(win(f"campaign/{n}", game="snake") for n in (1, 1, 2, 4)))
    campaign = next(a for a in awards(store.results, "snake") if a.trophy.name == "campaign")
    assert (campaign.done, campaign.next_part, campaign.earned) == (3, 2, None)


def test_only_the_result_that_earned_a_trophy_is_told_of_it(store):
    names = []
    for result in (win(), win(), win(score=90_000)):
        add(store, result)
        entries = store.results.select("true ORDER BY number")
        names.append([trophy.name for trophy in earned_by(store.results, entries[-1])])
    assert names == [["first-win", "expert"], [], ["sub-100"]]
    unwritten = entries[-1].model_copy(update={"id": "f" * 32, "level": "intermediate/safe"})
    assert [trophy.name for trophy in earned_by(store.results, unwritten)] == ["intermediate"]


def test_a_format_1_win_without_a_right_click_had_no_flags(store):
    add(store, win(figures={"right": 3}))
    assert "no-flags" not in earned(store, "minesweeper")
    add(store, win(figures={"right": 0}))
    assert "no-flags" in earned(store, "minesweeper")


def test_a_damaged_row_hides_no_trophy(store):
    add(store, win(figures="{"), win(figures="[1]"), win(figures={"flags": "x", "efficiency": "x"}))
    store.results.database.write(
        lambda db: db.execute("UPDATE results SET date = 'soon' WHERE number = 1").rowcount
    )
    assert set(earned(store, "minesweeper")) == {"first-win", "expert"}


@pytest.mark.parametrize("fixture", ["format-1", "format-2"])
def test_progress_lists_an_old_folders_trophies_and_changes_nothing(tmp_path, fixture):
    folder = shutil.copytree(FORMAT_1.with_name(fixture) / "data", tmp_path / "data")
    before = (folder / "results.sqlite").read_bytes()
    rows = [r for r in run("progress --json --data-dir", folder).rows if r["kind"] == "trophy"]
    assert [list(row) for row in rows] == [["game", "kind", "name", "earned"]] * len(EVERY)
    assert [row["name"] for row in rows if row["earned"]] == ["first-win", "intermediate", "daily"]
    assert (folder / "results.sqlite").read_bytes() == before


def test_progress_refuses_a_player_who_is_not_here(tmp_path):
    answer = run("progress --player Nobody --data-dir", tmp_path)
    assert (answer.status, "Nobody" in answer.err) == (2, True)
