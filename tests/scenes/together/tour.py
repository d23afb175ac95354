from engine.net.address import Address
from engine.net.discovery import Found
from engine.net.messages import Choose, Prefer, Request, RoomSetup
from engine.net.router import Answer
from tests.scenes.together.evening import Evening

NAMES = ("Ada", "王小明", "Maximilian-Marie", "Zoë", "Ada", "Ben", "Cy")


def tour(player):
    player.choose("launcher.together")
    yield "rooms-empty"
    found = {name: Found(name, Address("192.0.2.1", 7317 + n)) for n, name in enumerate(NAMES[:3])}
    player.scene._discovery.rooms = found
    player.frames(2)
    yield "rooms"
    player.click(
        next(w for w in player.scene.root.walk() if w.name == "192.0.2.1:7317").rect.center
    )
    yield "code"
    player.press("escape", "escape")

    evening = Evening(player, "arena", "teams", names=NAMES, players=10)
    evening.guests[1].tell(Prefer(team=1, watches=False))
    evening.guests[2].tell(Prefer(team=None, watches=True))
    evening.guests[1].link.member.wins = 2
    evening.guests[3].link.cut()
    evening.wait(0.3)
    yield "lobby-owner"
    player.choose("together.outside")
    player.until(lambda: player.scene._answer)
    for answer in (Answer("opened", Address("198.51.100.7", 7317)), Answer("shared")):
        player.scene._mapping.answer = answer
        player.frames(2)
        yield f"router-{answer.verdict}"
    player.choose("together.done")
    player.choose("snake.title")
    evening.wait(0.3)
    yield "lobby-snake"
    player.choose("together.start")
    evening.wait(0.5)
    yield "get-ready"
    evening.wait(1)
    player.press("escape")
    yield "menu"
    player.choose("together.end")
    evening.wait(1.5)
    yield "result-owner"
    player.choose("together.to-lobby")
    player.press("escape")
    yield "close-room"
    player.choose("together.close-verb")

    evening = Evening(player, "arena", place=1)
    owner = evening.guests[0]
    owner.tell(Choose(setup=RoomSetup(game="minesweeper", preset="expert")))
    evening.wait(0.3)
    yield "lobby-guest"
    owner.tell(Request(type="start"))
    evening.wait(1.5)
    evening.guest.link.cut()
    evening.wait(0.2)
    yield "reconnecting"
    evening.guest.link.reconnect()
    owner.tell(Request(type="stop"))
    evening.wait(1)
    yield "result-guest"
