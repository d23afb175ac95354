import numpy as np
import pytest

from games.arena import rules
from games.arena.charts import CHART_POINTS
from games.arena.commands import EJECT, END, FINISH, RESPAWN
from games.arena.entry import GAME
from games.arena.events import Died, Swallowed
from games.arena.lives import die
from games.arena.measures import UNIT
from games.arena.standings import keep_records
from games.arena.world import NOBODY
from games.arena.zone import zone
from games.protocol import Result
from tests.games.arena.stage import masses, of_kind, options, play, stage, toward


def recorded(world, *commands):
    """The scores that a host would record: one each time `has_result` turns true."""
    scores = []
    for command in commands:
        had = GAME.has_result(world, 0)
        play(world, command)
        if GAME.has_result(world, 0) and not had:
            scores.append(rules.result(world, 0).score)
    return scores


def doomed(mode, **values):
    """The first seat has mass 50, and is eaten in the second tick."""
    seats = [(50, 0)], [(500, 0)], [(20, 700)]
    return stage(*seats, mode=mode, shield_seconds=2 / 30, **values)


WAIT = toward(0)


def test_ending_a_classic_game_alive_gives_the_peak():
    assert recorded(stage([(50, 0)]), WAIT, EJECT, END, END) == [50]


def test_ending_a_classic_game_dead_does_not_give_the_life_twice():
    assert recorded(doomed("classic"), WAIT, WAIT, WAIT, END) == [50]


def test_each_classic_life_has_a_result_of_its_own():
    assert recorded(doomed("classic"), WAIT, WAIT, RESPAWN, END) == [50, 10]


def test_a_life_counts_only_its_own_kills():
    world = stage([(50, 0)], [(10, 0)], [(500, 400)])
    play(world)
    play(world, toward(400), ticks=60)
    assert rules.result(world, 0).figures["kills"] == 1
    play(world, RESPAWN)
    assert rules.result(world, 0).figures["kills"] == 0


def test_the_living_cannot_respawn_and_only_the_first_seat_ends_a_game():
    world = stage([(50, 0)], [(50, 500)])
    play(world, RESPAWN, END, seat=1)
    assert (masses(world, 1), world.is_over) == ([50], False)


@pytest.mark.parametrize("mode", ["timed", "teams"])
def test_against_the_clock_a_death_is_not_a_result(mode):
    world = doomed(mode, minutes=0.05)
    assert recorded(world, WAIT, WAIT, END, RESPAWN, *[WAIT] * 90) == [10]
    assert (world.tick, rules.result(world, 0).outcome) == (90, "lost")


def test_the_heaviest_wins_a_timed_game():
    world = stage([(50, -500)], [(60, 500)], mode="timed", minutes=0.05)
    play(world, ticks=90)
    assert [rules.result(world, seat).outcome for seat in (0, 1)] == ["lost", "won"]
    assert [row["mass"] for row in GAME.details(world, {})["ranking"]] == [60, 50]


def test_teams_are_ranked_by_their_totals():
    seats = [(60, -600)], [(60, -200)], [(100, 200)], [(10, 600)]
    world = stage(*seats, mode="teams", teams=2, minutes=0.05)
    play(world, ticks=90)
    assert [rules.result(world, seat).outcome for seat in range(4)] == ["won"] * 2 + ["lost"] * 2


def test_teammates_feed_each_other_and_never_eat_each_other():
    world = stage([(500, 0)], [(10, 0)], [(10, 440)], players=6, mode="teams", teams=2)
    play(world, EJECT)
    assert not of_kind(Swallowed, play(world, ticks=40))
    assert (masses(world, 1), masses(world, 2)) == ([10], [24])


def test_a_royale_has_one_life_and_goes_on_without_the_player():
    world = doomed("royale")
    assert recorded(world, WAIT, WAIT, RESPAWN, WAIT) == [3]
    assert (masses(world), world.is_over) == ([], False)


def test_the_last_one_alive_wins_a_royale():
    world = stage([(500, 0)], [(10, 0)], mode="royale")
    play(world)
    assert world.is_over
    assert [rules.result(world, seat).score for seat in (0, 1)] == [1, 2]
    assert rules.result(world, 0).outcome == "won"


def test_the_zone_shrinks_and_wastes_those_outside():
    world = stage([(10, 0)], [(12, 900 + 900j)], mode="royale", minutes=0.3)
    world.zone_target = 0j
    assert zone(world).radius > zone(world, 200).radius > zone(world, 540).radius == 0
    assert of_kind(Died, play(world, ticks=400)) == [Died(1, NOBODY)]
    assert masses(world) == [10]


def test_when_the_zone_closes_the_heaviest_holds_out():
    seats = [(300, -500)], [(500, 0)], [(400, 500)]
    world = stage(*seats, mode="royale", minutes=0.05)
    play(world, ticks=90)
    assert world.is_over
    assert [rules.result(world, seat).score for seat in range(3)] == [3, 1, 2]


def test_a_royale_ranks_by_place_and_then_by_kills():
    def merit(place, kills):
        result = Result(outcome="lost", score=place, figures={"kills": kills})
        return GAME.mode("royale").score.merit(result)

    assert merit(1, 0) > merit(2, 28) > merit(2, 3) > merit(30, 0) > 0


def test_in_a_thousand_crowded_respawns_nobody_is_eaten_within_two_seconds():
    world = rules.start(options(players=300, particles=0, share_area=50_000), seed=1)
    giants, newcomers = range(50), range(50, 300)
    world.balls.mass[:50] = 3000 * UNIT
    world.tick = 100
    hunt = [(seat, toward(400 * 1j ** (seat / 7))) for seat in giants]
    for _ in range(4):
        for seat in np.flatnonzero(world.tally.alive[50:]) + 50:
            die(world, seat, NOBODY)
        world.balls.keep(world.balls.owner < 50)
        world.recount()
        rules.step(world, [*hunt, *((seat, RESPAWN) for seat in newcomers)])
        play(world, ticks=60)
        assert world.tally.alive[50:].all()
    assert of_kind(Died, play(world, ticks=40))  # so it was the shield that saved them


def test_the_spawner_refills_to_its_limit_and_no_further():
    world = stage([(10, 0)], particles=300)
    world.particles.keep(slice(100))
    play(world, ticks=30)
    assert 100 < len(world.particles) < 300
    play(world, ticks=200)
    assert len(world.particles) == 300


def test_the_chart_stays_small_and_covers_the_whole_life():
    world = stage([], [(10, 0)])
    for world.tick in range(15, 30_000, 15):
        keep_records(world)
    assert CHART_POINTS / 2 <= len(world.charts[1].masses) < CHART_POINTS
    assert len(world.charts[1].masses) == world.tick // world.charts[1].interval


def test_each_seat_has_a_chart_of_its_present_life():
    world = doomed("classic")
    play(world, ticks=30)
    play(world, RESPAWN, ticks=15)
    restored = rules.restore(world.options, rules.snapshot(world))
    assert [chart.masses for chart in restored.charts] == [[10], [550] * 3, [20] * 3]


def test_the_one_chart_of_an_old_snapshot_goes_to_the_first_seat():
    world = stage([(10, 0)], [(10, 500)])
    old = {"charts": (), "chart_interval": 30, "chart": tuple(range(1, 201))}
    first, second = rules.restore(
        world.options, rules.snapshot(world).model_copy(update=old)
    ).charts
    assert (first.interval, first.masses, second.masses) == (120, [*range(4, 201, 4)], [])


@pytest.mark.parametrize(("mode", "ends"), [("classic", True), ("timed", False)])
def test_any_seat_can_finish_an_endless_game(mode, ends):
    world = stage([(50, 0)], [(50, 500)], mode=mode)
    play(world, FINISH, seat=1)
    assert world.is_over == ends


@pytest.mark.parametrize(
    ("level", "outcome", "score", "peak", "counts"),
    [
        ("classic/easy", "finished", 10, 10, False),
        ("classic/easy", "finished", 11, 11, True),
        ("classic/easy", "unfinished", 549, 549, True),
        ("timed/easy", "lost", 10, 900, False),
        ("timed/easy", "unfinished", 900, 900, False),
        ("royale/easy", "lost", 29, 10, False),
        ("royale/easy", "won", 1, 11, True),
    ],
)
def test_only_a_mass_that_was_earned_makes_a_hero(level, outcome, score, peak, counts):
    result = Result(outcome=outcome, score=score, figures={"peak_mass": peak})
    assert (GAME.mode(GAME.setup_at(level).preset).score.merit(result) is not None) == counts
