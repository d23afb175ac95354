"""Sends seeded, random input to the whole program."""

import random
from collections import Counter
from unittest import mock

import pygame

from engine.shell.scene import Home, Quit
from engine.ticker import SECOND
from scenes import places
from tests.support.player import SCANCODES, no_desktop

COMMON_KEYS = [*"wasdfhpqertuxz12345", "up", "down", "left", "right", "space", "return", "tab"]
PAD = ["a", "b", "x", "y", "lb", "rb", "up", "down", "left", "right", "start"]
TEXTS = [
    "a",
    "小明",
    "😀",
    "\u200b",
    "\0",
    "\ud800",
    "=1+1",
    "../..",
    " ",
    "x" * 99,
    "é\u0301",
    "7",
]
PASTES = [
    "",
    "hello",
    "*..\n...\n..*",
    "1#\n##",
    "goal: food 2\nstars: 9 5\n......\n......\n.oo>..\n......\n......\n......",
    "viruses = 1",
    "viruses = [",
]
SIZES = [(800, 600), (801, 733), (1280, 600), (1024, 768)]
WINDOW = [pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED, pygame.WINDOWRESTORED]


class Monkey:
    def __init__(self, player, seed):
        self.player, self.rng = player, random.Random(seed)
        self.visits = Counter()
        """How many events each kind of scene was sent."""
        self.actions = {
            self.key: 26, self.any_key: 2, self.pad: 8, self.move: 16, self.click: 22,
            self.click_a_control: 6, self.half_click: 6, self.wheel: 3, self.stick: 3, self.text: 3,
            self.escape: 1, self.window: 0.6, self.resize: 0.15, self.drop: 0.05, self.jump: 0.25,
            self.paste: 0.1,
        }  # fmt: skip

    def play(self, events):
        """Any exception comes straight out: the program's own handler is not in the way."""
        player, rng, stack = self.player, self.rng, self.player.app.stack
        follow = stack.follow
        stays = mock.patch.object(stack, "follow", lambda *r: isinstance(r[0], Quit) or follow(*r))
        with stays, no_desktop():
            while self.visits.total() < events:
                count = rng.randint(1, 24)
                self.visits[type(player.scene).__name__] += count
                for action in rng.choices(list(self.actions), list(self.actions.values()), k=count):
                    action()
                elapsed = rng.choices([SECOND // 60, SECOND // 12, 3 * SECOND], [30, 15, 1])[0]
                (player.app.frame if rng.random() < 0.25 else player.app.advance)(elapsed)

    def point(self):
        width, height = self.player.context.canvas.area.size
        return self.rng.randint(-20, width + 20), self.rng.randint(-20, height + 20)

    def tap(self, name):
        held = [0, pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL, pygame.KMOD_LALT]
        self.player.key(name, True, self.rng.choices(held, [30, 2, 2, 1])[0])
        if self.rng.random() < 0.9:
            self.player.key(name, False)

    def key(self):
        self.tap(self.rng.choice(COMMON_KEYS))

    def any_key(self):
        self.tap(self.rng.choice(sorted(SCANCODES)))

    def escape(self):
        self.tap("escape")

    def pad(self):
        name, instance = self.rng.choice(PAD), self.rng.randrange(2)
        self.player.pad(name, True, instance)
        self.player.pad(name, False, instance)

    def stick(self):
        axis, value = self.rng.randrange(6), self.rng.choice([-32768, 0, 0, 9000, 32767])
        self.player.post(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=axis, value=value)

    def move(self):
        self.player.move(self.point())

    def click(self, point=None):
        button = "left" if point else self.rng.choice(["left", "left", "right", "middle"])
        point = point or self.point()
        self.player.button(point, True, button)
        self.player.button(point, False, button)

    def click_a_control(self):
        if controls := [widget for widget in self.player.scene.root.walk() if widget.interactive]:
            rect = self.rng.choice(controls).rect
            self.click((self.rng.randint(rect.left, rect.right), rect.centery))

    def half_click(self):
        self.player.button(
            self.point(), self.rng.random() < 0.5, self.rng.choice(["left", "right"])
        )

    def wheel(self):
        self.player.scroll(self.rng.randint(-4, 4))

    def text(self):
        kind = self.rng.choice([pygame.TEXTINPUT, pygame.TEXTINPUT, pygame.TEXTEDITING])
        self.player.post(kind, text=self.rng.choice(TEXTS))

    def window(self):
        self.player.post(self.rng.choice([*WINDOW, pygame.CONTROLLERDEVICEREMOVED]), instance_id=0)

    def resize(self):
        self.player.app.window.resize(self.rng.choice(SIZES))

    def drop(self):
        folder = self.player.store.folder
        path = self.rng.choice([folder, folder / "missing", *sorted(folder.rglob("*.*"))])
        self.player.post(pygame.DROPFILE, file=str(path))

    def paste(self):
        pygame.scrap.put_text(self.rng.choice(PASTES))
        self.player.key("v", True, pygame.KMOD_LCTRL)
        self.player.key("v", False)

    def jump(self):
        """Random input alone would seldom find its way out of a game."""
        game = self.rng.choice(list(self.player.context.games))
        ways = [None, places.NewGame(game), places.GameHome(game), places.Statistics(game)]
        self.player.app.stack.follow(Home(self.rng.choice(ways)))
