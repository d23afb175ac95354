"""Every screen, in the smallest window: nothing overflows, lacks a glyph or is hard to read."""

import pytest

from engine.shell.canvas import Canvas
from engine.shell.scene import Push
from scenes import places
from tests.support.audit import faults
from tests.support.catalogs import ALL_GAMES
from tests.support.tours import TOURS, take_tour

LOOKS = [
    ("en", {"theme": "dark", "text_size": 100, "colour_blind": False}),
    ("en", {"theme": "light", "text_size": 130, "colour_blind": False}),
    ("zh-Hans", {"theme": "contrast", "text_size": 130, "colour_blind": False}),
    ("zh-Hant", {"theme": "dark", "text_size": 130, "colour_blind": True}),
    ("zh-Hans", {"theme": "light", "text_size": 100, "colour_blind": True}),
]


@pytest.mark.parametrize("tour", dict.fromkeys([*TOURS, "catch"]))
def test_every_screen_is_readable(tour, tmp_path):
    found, stops = set(), 0
    for stop, player in take_tour(tour, tmp_path):
        stops += 1
        for language, look in [*LOOKS[1:], LOOKS[0]]:
            player.context.forced_language = language
            player.store.settings.change(**look)
            player.context.fit(player.app.window.surface)
            found |= {f"{stop}, {language}, {look['theme']}: {fault}" for fault in faults(player)}
    assert stops > 1
    assert not found, "\n".join(sorted(found))


def test_the_audit_sees_each_kind_of_fault(arcade, monkeypatch):
    player = arcade()
    draw = Canvas.text

    def draw_badly(canvas, text, box, *_, **__):
        draw(canvas, text * 50 + "ก", box, colour=canvas.theme.raised)

    assert not list(faults(player))
    monkeypatch.setattr(Canvas, "text", draw_badly)
    player.scene.root.children[0].rect.x += 500
    report = " ".join(faults(player))
    assert all(word in report for word in ("overflows", "contrast", "glyph", "spills"))


@pytest.mark.parametrize("place", [places.Daily(), places.Heroes(), places.Settings()])
def test_the_shared_screens_have_room_for_a_fourth_game(arcade, place):
    player = arcade(games=list(ALL_GAMES))
    assert not list(faults(player))
    player.app.stack.follow(Push(place))
    assert not list(faults(player))
