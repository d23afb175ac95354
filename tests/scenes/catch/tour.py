"""Reach each of the game's screens with real input, and yield a name there."""

from tests.scenes.catching import catch, finish


def tour(player):
    yield "launcher"
    player.choose("play.set-up")
    yield "home"
    player.press("return")
    yield "waiting"
    catch(player, 1)
    yield "playing"
    finish(player, 2)
    yield "missed"
