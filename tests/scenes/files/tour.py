from unittest import mock

import pygame

from tests.support.player import file_dialog


def tour(player):
    with mock.patch("engine.shell.desktop.ask_for_path", file_dialog(None, done=False)):
        player.press("o", mod=pygame.KMOD_LCTRL)
        yield "open"
    player.press("escape")
    player.drop(player.store.folder.parent)
    yield "refusal"
