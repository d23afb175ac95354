import threading
from unittest import mock

import pygame


def tour(player):
    closed = threading.Event()
    with mock.patch("engine.shell.desktop.ask_for_file") as ask:
        ask.side_effect = lambda title: closed.wait() and None
        try:
            player.press("o", mod=pygame.KMOD_LCTRL)
            yield "open"
        finally:
            closed.set()
    player.press("escape")
    player.drop(player.store.folder.parent)
    yield "refusal"
