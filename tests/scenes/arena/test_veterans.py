"""The keys and settings of a seasoned player, and what is shown when a life or a match ends."""

import pygame
import pytest

from scenes.arena.picture import HudPicture
from scenes.arena.viewpoint import Viewpoint
from tests.scenes.arena.moves import ME, be_eaten, finish_at, put, weigh


@pytest.mark.parametrize(("key", "balls"), [("f", 4), ("t", 16)])
def test_one_key_splits_twice_or_fully(play, key, balls):
    player = play(start_mass=1000)
    player.press(key)
    player.wait(0.6)
    assert player.run.state.tally.balls[ME] == balls


def test_a_click_need_not_split(play):
    player = play(start_mass=1000)
    player.context.prefer("arena.click-splits", False)
    player.click((500, 300))
    player.wait(0.2)
    assert player.run.state.tally.balls[ME] == 1


def test_the_zoom_is_remembered(play):
    player = play()
    usual = player.scene.stage.viewpoint.lens.scale
    player.scroll(3)
    player.wait(2.5)
    chosen = player.scene.stage.viewpoint.lens.scale
    assert chosen > 1.2 * usual
    player.press("f2")
    player.until(lambda: player.run.tick == 0 and not player.scene.is_moving)
    assert player.scene.stage.viewpoint.lens.scale == pytest.approx(chosen, rel=0.05)


def test_a_death_offers_its_last_seconds_while_the_game_goes_on(play):
    player = play("timed", start_mass=60)
    player.wait(1)
    assert not player.sees("arena.action.last-seconds")
    be_eaten(player)
    canvas, tick = player.context.canvas, player.run.tick
    own = canvas.theme.palette("arena")[player.scene.stage.viewpoint.looks[ME].colour]

    def shows_own_ball():
        player.frames()
        x, y = player.scene.stage.field.rect.center
        return any(canvas.surface.get_at((x + dx, y))[:3] == own[:3] for dx in range(-25, 25))

    assert not shows_own_ball()
    player.press("r")
    assert shows_own_ball()
    assert player.sees("arena.hud.back-to-game")
    player.until(lambda: not player.scene.stage.viewports[0].last_seconds.is_showing, seconds=8)
    assert not shows_own_ball()
    assert player.run.tick > tick + 30
    assert player.sees("arena.action.last-seconds")


def test_a_match_ends_on_a_podium_with_the_first_three(play):
    player = play("timed", players=5, minutes=0.05)
    assert not any("wins!" in text for text in player.texts())
    finish_at(player, 3)
    looks = player.scene.stage.viewpoint.looks
    assert player.sees("arena.end.wins", name=looks[0].name)
    assert {looks[seat].name for seat in (0, 1, ME)} <= set(player.texts())
    assert looks[3].name not in player.texts()


def test_a_spectator_sees_the_podium_too(play):
    player = play("teams", teams=2, players=4, minutes=0.05)
    weigh(player, 500, seat=0)
    player.until(lambda: player.run.is_over)
    viewpoint = Viewpoint(player.context, player.run)
    viewpoint.spectate()
    canvas = player.context.canvas
    canvas.audit = []
    HudPicture(viewpoint).draw(canvas, canvas.area, 1)
    drawn, canvas.audit = canvas.audit, None
    assert "Team 1 wins!" in [each.text for each in drawn]


def test_an_eaten_player_is_not_shown_the_other_teams_places(play):
    player = play("teams", teams=2, players=4)
    viewpoint, canvas = player.scene.stage.viewpoint, player.context.canvas
    put(player, 0, -1500)
    put(player, 3, 1500)
    be_eaten(player, by=1)
    minimap = canvas.surface.subsurface(670, 430, 120, 120)
    dots = {tuple(colour) for colour in pygame.surfarray.array3d(minimap).reshape(-1, 3).tolist()}
    theirs, ours = (canvas.theme.palette("arena")[f"team{team}"][:3] for team in (0, 1))
    assert (viewpoint.followed, ours in dots, theirs in dots) == (1, True, False)
