"""Two people at one screen, and one in a room."""

import numpy as np
import pygame
import pytest

from engine.session import Session
from engine.shell.scene import Home
from games.arena import rules
from games.arena.commands import STEER
from scenes.places import GameHome
from tests.scenes.arena.moves import ME, TWO, be_eaten, weigh

ADA, BEN = ME, 0


@pytest.fixture
def two(play):
    def start(mode="classic", **values):
        player = play(mode, people=TWO, start_mass=200, **values)
        world = player.run.state
        world.balls.place[BEN] = world.balls.before[BEN] = -1000j
        world.recount()
        return player

    return start


def moved(player, act):
    """Which way Ada and Ben go."""
    before = player.run.state.tally.centre[[ADA, BEN]]
    act()
    player.wait(0.5)
    return np.round((player.run.state.tally.centre[[ADA, BEN]] - before) / 100).tolist()


def test_each_has_a_side_of_the_keyboard(two):
    player = two()
    assert moved(player, lambda: [player.key(key, True) for key in ("w", "left")]) == [-1j, -1]
    assert len(player.run.state.spores) == 0
    player.press("return", "c")
    world = player.run.state
    assert (world.tally.balls[[ADA, BEN]].tolist(), world.spores.owner.tolist()) == ([1, 2], [ADA])


def test_the_mouse_steers_the_right_player_from_the_middle_of_their_half(two):
    player = two()
    x, y = player.scene.stage.viewports[1].viewpoint.lens.area.center
    assert moved(player, lambda: [player.move((x, y + down)) for down in (0, 150)]) == [0, 1j]


def plug_in_two(player):
    for pad in (0, 1):
        player.post(pygame.CONTROLLERAXISMOTION, instance_id=pad, axis=0, value=0)
    player.frames()


def test_each_gamepad_has_a_ball_of_its_own(two):
    player = two()
    plug_in_two(player)
    assert moved(player, lambda: player.pad("pad-down", True, instance=0)) == [1j, 0]
    player.pad("pad-a", True, instance=1)
    player.wait(0.1)
    assert player.run.state.tally.balls[[ADA, BEN]].tolist() == [1, 2]


def test_a_second_gamepad_leaves_a_lone_players_ball_alone(play):
    player = play(start_mass=200)
    plug_in_two(player)
    player.pad("pad-down", True, instance=0)
    player.pad("pad-a", True, instance=1)
    player.wait(0.1)
    assert player.run.state.tally.balls[ME] == 1


def test_one_respawns_with_their_own_key_while_the_other_plays_on(two):
    player = two()
    be_eaten(player)
    assert player.scene.entry is None
    player.press("return")
    player.wait(0.1)
    assert player.run.state.tally.balls[[ADA, BEN]].tolist() == [0, 2]
    player.press("space")
    player.wait(0.1)
    assert player.run.state.tally.alive[ADA]


def test_the_end_names_the_winner_and_gives_both_scores(two):
    player = two("timed", minutes=0.05, decay=0)
    weigh(player, 900, BEN)
    player.until(lambda: player.run.is_over)
    summary = player.scene.stage.summary()
    assert summary.headline == "Ben wins!"
    assert [figure[:2] for figure in summary.figures] == [("Ada", "200"), ("Ben", "900")]


def test_the_home_screen_seats_two_players_in_their_own_looks(arcade):
    player = arcade(games=["arena"], name="Ada", preferences={"arena.flag": "NZ"})
    players = player.store.players
    players.change(players.add("Ben").id, colour="pink")
    player.scene.go(Home(GameHome("arena")))
    player.frames()
    player.pick("way together")
    player.choose("home.play")
    ada, ben = player.scene.stage.viewpoint.looks[:2]
    assert (ada.title, ben.title, ben.colour) == ("🇳🇿 Ada", "Ben", "pink")


def test_nothing_moves_when_the_results_come(play):
    player = play("timed", minutes=0.05)
    player.wait(2.5)
    before = player.scene.stage.viewpoint.lens
    player.until(lambda: player.scene.entry)
    player.wait(0.5)
    after = player.scene.stage.viewpoint.lens
    assert after.pixel(100) == pytest.approx(before.pixel(100), abs=1)


class Lagging(Session):
    """Stands in for a room: each command is played six ticks late, on a state that is new."""

    is_remote, lead = True, 6

    def __init__(self, *arguments):
        self._on_the_way, self.sent = [], []
        super().__init__(*arguments)

    @property
    def unconfirmed(self):
        return self._on_the_way

    def send(self, seat, command):
        self._on_the_way.append((self.run.tick + self.lead, command))
        self.sent.append(command)

    def step(self):
        while self._on_the_way and self._on_the_way[0][0] <= self.run.tick:
            super().send(self.run.viewer, self._on_the_way.pop(0)[1])
        self.run.state = rules.restore(self.run.options, rules.snapshot(self.run.state))
        return super().step()


def join(player, session_type=Lagging):
    old = player.scene
    session = session_type(old.run)
    session.resume(at_once=True)
    player.scene.go(Home(type(old)(player.context, old.cabinet, session)))
    player.frames(3)
    return session


def shown_at(player):
    stage = player.scene.stage
    pixel, lens = stage.picture.largest_ball(ME)[0], stage.viewpoint.lens
    return (pixel - lens.pixel(0)) / lens.scale


def test_in_a_room_the_ball_answers_at_once_and_never_jumps(play):
    player = play(fps=60)
    join(player)
    player.key("down", True)
    trail = []
    for frame in range(60):
        player.frames()
        trail.append(shown_at(player))
        if frame == 8:
            assert (player.run.state.tally.centre[ME], trail[-1].imag > 15) == (0, True)
        if frame == 30:  # as if the host had seen it otherwise
            player.run.state.balls.place[ME] += 60
            player.run.state.recount()
    assert abs(np.diff(trail)).max() < 11
    assert trail[-1].real == pytest.approx(60, abs=3)


def test_in_a_room_steering_is_sent_fifteen_times_a_second(play):
    player = play(fps=60)
    session = join(player)
    for frame in range(60):
        player.move((400 + 15 * (frame % 20), 400))
        player.frames()
    assert [command[0] for command in session.sent] == [STEER] * 15


def test_a_spectator_follows_the_leader_or_anyone_and_sends_nothing(play):
    player = play()
    weigh(player, 500, seat=1)
    session = join(player, type("Watching", (Lagging,), {"seats": ()}))
    assert player.scene.stage.viewpoint.followed == 1
    player.press("e", "space", "w")
    player.wait(1)
    assert (player.scene.stage.viewpoint.followed, session.sent) == (0, [])


def test_a_friend_is_named_at_the_set_up_or_seated_as_a_guest(arcade):
    def seat(number):
        player.click(next(w for w in player.scene.root.walk() if w.name == number).rect.center)

    player = arcade(GameHome("arena"), games=["arena"], name="Ada")
    player.pick("way together")
    seat("seat 2")
    player.type("Cy")
    player.choose("players.add")
    player.wait(0.4)  # or it would be a double click
    seat("seat 1")
    player.choose("players.guest")
    player.choose("home.play")
    assert [each.name for each in player.run.occupants.values()] == ["Guest 1", "Cy"]


def test_the_ranking_has_both_however_far_down_they_are(two):
    player = two("timed", players=12, decay=0)
    for seat in {*range(12)} - {ADA, BEN}:
        weigh(player, 220, seat)
    player.wait(0.3)
    assert {"11", "12"} <= set(player.texts())


def calls(player):
    player.wait(0.6)
    return {seat: signal.call.name for seat, signal in player.run.state.signals.items()}


def test_each_signals_with_their_own_keys_and_gamepad(two):
    player = two("teams", players=6, teams=2)
    player.press("1", "0")
    assert calls(player) == {ADA: "FEED", BEN: "RUN"}
    assert player.sees("arena.action.feed")
    player.pad("leftstick", True)
    assert calls(player) == {ADA: "COME", BEN: "RUN"}


def test_a_signals_button_does_not_split_and_space_still_does(play):
    player = play("teams", players=6, teams=2, start_mass=200)
    player.choose("arena.action.come")
    assert (calls(player), player.run.state.tally.balls[ME]) == ({ME: "COME"}, 1)
    player.press("space")
    player.wait(0.1)
    assert player.run.state.tally.balls[ME] == 2
