"""A window in a room with no sockets, where the room and the other guests keep its time."""

from unittest.mock import Mock

from engine.net.address import PORT
from engine.net.messages import Request
from engine.shell.scene import Push
from scenes.catalog import CABINETS
from scenes.together.lobby import LobbyScreen
from scenes.together.visit import Visit
from tests.engine.net.table import FRAME, Table


class Evening(Table):
    def __init__(self, player, game, preset=None, *, place=0, names=("Ada", "Ben"), **values):
        """The window is the guest at `place` among `names`. The first of them owns the room."""
        super().__init__(game, preset, **values)
        self.player, self.guest = player, [self.join(name) for name in names][place]
        super().wait(0.3)
        hosting = None if place else Mock(keys=self.room.keys, port=PORT)
        visit = Visit(player.context, self.guest, hosting)
        player.app.stack.follow(Push(LobbyScreen(player.context, CABINETS, visit)))
        player.frames()

    def wait(self, seconds):
        super().wait(seconds)
        if seconds > 0.1:
            self.player.frames()

    def end(self):
        """The owner ends the match, and the results come up and take input."""
        self.guests[0].tell(Request(type="stop"))
        self.wait(1)

    def _frame(self, guest):
        if guest is self.guest and len(self.player.app.stack.scenes) > 1:
            self.player.app.advance(FRAME)
        else:
            super()._frame(guest)
