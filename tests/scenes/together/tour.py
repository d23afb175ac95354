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
    evening.guests[1].link.member.score.wins = 2
    evening.guests[3].link.cut()
    evening.wait(0.3)
    yield "lobby-owner"
    player.choose("together.outside")
    player.until(lambda: player.scene._answer)
    for answer in (Answer("opened", Address("198.51.100.7", 7317)), Answer("shared")):
        player.scene._mapping.answer = answer
        player.frames(2)
        yield f"router-{answer.verdict}"
    player.choose("common.done")
    player.choose("snake.title")
    evening.wait(0.3)
    yield "lobby-snake"
    player.choose("together.profile")
    yield "profile"
    player.choose("common.done")
    player.press("f1")
    yield "help"
    player.press("f1")
    player.choose("together.start")
    evening.wait(0.5)
    yield "get-ready"
    evening.wait(1)
    player.press("escape")
    yield "menu"
    player.choose("together.remove-someone")
    yield "remove-someone"
    player.choose("common.done")
    player.choose("together.end")
    player.choose("together.end")  # it asks first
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
    player.press("escape")
    yield "leave-room"
    player.press("escape")
    owner.tell(Request(type="start"))
    evening.wait(1.5)
    evening.guest.link.cut()
    evening.wait(0.2)
    yield "reconnecting"
    evening.guest.link.reconnect()
    owner.tell(Request(type="stop"))
    evening.wait(1)
    yield "result-guest"
    player.choose("together.to-lobby")
    evening.room.close()
    evening.wait(0.3)
    yield from _cup(player)


def _cup(player):
    evening = Evening(player, "snake", names=(*NAMES, "Di", "Ed"))
    player.choose("cup.title")
    evening.wait(0.3)
    yield "cup-lobby"
    player.pick("round 4")
    yield "cup-swap"
    player.pick("snake.portal")
    player.choose("cup.rounds", count=3)
    player.choose("cup.start")
    for number in range(3):
        for guest in evening.guests[1:3]:
            guest.tell(Request(type="ready"))
        evening.wait(0.3)
        player.wait(2)
        yield f"cup-round-{number + 1}"
        player.choose("cup.start-now")
        evening.wait(1.2)
        player.press("escape")
        player.choose("cup.end-round")
        if not number:
            yield "cup-end-round"
        player.choose("cup.end-round")
        evening.wait(0.8)
        player.choose("cup.standings")
    player.wait(2.2)
    yield "cup-podium"
    player.choose("together.to-lobby")
    player.choose("cup.nights")
    yield "game-nights"
