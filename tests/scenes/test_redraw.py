"""The window shows what drawing every frame whole would show, and little of it is drawn."""

import pygame
import pytest
from pygame.image import tobytes

from engine.shell.scene import Push
from engine.ticker import SECOND
from engine.widgets import Row, Screen, Still
from scenes import places


class Monitor:
    """Gets only the areas that are flipped, as a real one does."""

    def __init__(self, player, monkeypatch):
        self.player, self.shares = player, []
        self.pixels = player.app.window.surface.copy()
        monkeypatch.setattr(player.app.window, "flip", self._flip)

    def _flip(self, changed):
        window = self.player.app.window
        window.has_lost_its_picture = False
        self.pixels.blits([(window.surface, area, area) for area in changed])
        self.shares.append(sum(a.w * a.h for a in changed) / self.pixels.width / self.pixels.height)

    def check(self):
        self.player.drawn()
        assert tobytes(self.pixels, "RGB") == tobytes(self.player.app.window.surface, "RGB")

    def sweep(self, frames):
        """Move the pointer about. Returns the share of the window that a typical frame drew."""
        self.shares.clear()
        for frame in range(frames):
            self.player.move((30 + frame * 37 % 740, 20 + frame * 23 % 560))
            self.player.frames()
            if frame % 8 == 7:
                self.check()
        return sorted(self.shares)[frames // 2]


def test_the_launcher_draws_only_its_demos_under_a_message_and_a_dialog(arcade, monkeypatch):
    monitor = Monitor(player := arcade(games=["snake", "catch"]), monkeypatch)
    player.context.toasts.show("Hello")
    assert monitor.sweep(24) < 0.5
    player.press("o", mod=pygame.KMOD_LCTRL)
    monitor.sweep(8)


def test_a_dialog_draws_only_what_the_pointer_changes(arcade, monkeypatch):
    monitor = Monitor(player := arcade(places.NewGame("catch")), monkeypatch)
    player.press("escape")
    assert monitor.sweep(32) < 0.1


def test_a_stage_that_draws_on_the_surface_itself_is_drawn_whole(arcade, monkeypatch):
    monitor = Monitor(player := arcade(places.NewGame("catch")), monkeypatch)

    def draw(canvas, area):
        canvas.box(area, canvas.theme.panel)
        pygame.draw.circle(canvas.surface, "red", (200 + player.run.tick, 200), 30)
        canvas.text("over it", pygame.Rect(190, 190, 90, 20))

    monkeypatch.setattr(player.scene.stage.field, "_paint", draw)
    player.press("left")
    assert monitor.sweep(16) == 1
    assert monitor.pixels.get_at((200 + player.run.tick, 180)) == pygame.Color("red")


@pytest.mark.parametrize("event", [pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED])
def test_a_window_that_has_lost_its_picture_gets_all_of_it_again(arcade, monkeypatch, event):
    monitor = Monitor(player := arcade(places.Settings()), monkeypatch)
    player.wait(1)
    for surface in (monitor.pixels, player.app.window.surface):
        surface.fill("black")
    player.post(event)
    player.frames()
    monitor.check()


def test_a_gallery_is_painted_over_a_few_frames_and_never_blinks(arcade, monkeypatch):
    player, painted = arcade(), []

    class Gallery(Screen):
        def build(self):
            return Row(*(Still(self.paint) for _ in range(7)))

        def paint(self, canvas, area):
            painted.append(area)
            canvas.surface.fill("red", area)

    def after_a_slow_frame():
        player.app.frame(SECOND)
        spots = [each.rect.center for each in player.scene.root.children]
        return len(painted), sum(monitor.pixels.get_at(at) == pygame.Color("red") for at in spots)

    monitor = Monitor(player, monkeypatch)
    player.app.stack.follow(Push(Gallery(player.context)))
    assert [after_a_slow_frame() for _ in range(4)] == [(3, 3), (6, 6), (7, 7), (7, 7)]
    player.scene.refresh()
    assert [after_a_slow_frame() for _ in range(3)] == [(10, 7), (13, 7), (14, 7)]
    assert monitor.sweep(8) == 0


def test_the_launchers_demos_get_fewer_frames_until_someone_comes_back(arcade):
    player = arcade(games=["catch"], fps=5)
    watched = player.scene.frame_rate
    player.wait(11)
    assert player.scene.frame_rate < watched
    player.move((5, 5))
    player.frames()
    assert player.scene.frame_rate == watched
