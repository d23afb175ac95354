"""What makes a room fit for an evening: its set-up, its keys, and the ways in and out."""

import pygame
import pytest

import assets
from engine.net import plan
from engine.net.messages import BoardPart, Choose, Prefer, Remove, Request, RoomSetup
from engine.shell.scene import Push
from engine.shell.toasts import Toasts
from engine.store import history
from games.catalog import GAMES
from scenes import places
from scenes.launcher.screen import Launcher
from scenes.play.help import Help
from scenes.together.lobby import LobbyScreen
from scenes.together.play import RoomPlay
from tests.engine.net.serving import Serving
from tests.scenes.together.evening import Evening

EIGHT = [f"Friend {letter}" for letter in "ABCDEFGH"]
KEYS = {"space", "return", "pad-a", "r"}
"""Those that a menu or a finished game might take for its own."""


def own_map(player, name, size):
    """A real map after a long comment, so that only the whole file makes sense."""
    data = assets.read("arena/maps/reef.toml")
    folder = player.context.library.own_folder("arena")
    folder.mkdir(parents=True)
    (folder / name).write_bytes(b"#" * (size - len(data) - 1) + b"\n" + data)


def upper_half(player):
    player.drawn()
    return pygame.image.tobytes(player.context.canvas.surface.subsurface(0, 0, 800, 300), "RGB")


def test_the_arena_is_short_small_and_even_and_bots_can_be_turned_off(player):
    evening = Evening(player, "arena", names=("Ada", "Ben", "Cy"))
    usual = evening.room.plan.options
    assert (usual.mode, usual.minutes, usual.players, usual.veterans) == ("timed", 3, 8, 0)
    player.set("bots", player.context.t("arena.level.none"))
    player.choose("together.start")
    evening.wait(0.3)
    assert evening.run.options.players == len(evening.run.occupants) == 3


def test_nobody_starts_grown_in_a_rooms_endless_arena_unless_asked():
    assert (
        plan.Plan.make("arena", "classic", {"bots": "hard", "players": "30"}).options.veterans == 0
    )
    assert plan.Plan.make("arena", "classic", {"veterans": "3"}).options.veterans == 3


def test_further_options_are_offered_and_a_faulty_one_cannot_be_started(player):
    evening = Evening(player, "minesweeper")
    player.choose("home.more")
    player.set("mines", "500")
    evening.wait(0.2)
    with pytest.raises(AssertionError, match="nothing to click"):
        player.choose("together.start")
    player.set("mines", "12")
    player.choose("together.start")
    evening.wait(0.3)
    assert evening.run.options.mines == 12


def test_the_owners_map_crosses_the_network_whole_and_stays_when_an_option_changes(player):
    own_map(player, "{our} 地图.toml", plan.MOST_BOARD_BYTES)
    evening = Evening(player, "arena")
    player.set("board", "{our} 地图")
    evening.wait(0.3)
    assert evening.guests[1].lobby.setup.values == {"board": "{our} 地图"}
    values = {"board": "anything", "minutes": "1"}
    evening.guest.tell(Choose(setup=RoomSetup(game="arena", preset="timed", values=values)))
    evening.start(0.3)
    options = evening.guests[1].session.run.options
    assert (options.map.title, options.minutes) == ("{our} 地图", 1)


def test_a_map_past_the_limit_is_refused_by_the_form_and_by_the_room(player):
    own_map(player, "vast.toml", plan.MOST_BOARD_BYTES + 1)
    evening = Evening(player, "arena")
    player.set("board", "vast")
    assert "64 KB" in " ".join(player.texts())
    assert not evening.guest.link.up
    part = BoardPart(name="vast.toml", offset=plan.MOST_BOARD_BYTES, data=b"#")
    with pytest.raises(ValueError, match="too large"):
        evening.room.hear(evening.guest.link.member, part.model_dump_json())


def test_a_name_and_a_look_change_in_the_lobby_and_stay_distinct(player):
    evening = Evening(player, "snake", place=1)
    player.choose("together.profile")
    player.type("ADA")
    player.pick("face 🦊")
    player.choose("common.done")
    evening.wait(0.3)
    ada, me = (member.occupant for member in evening.guests[0].lobby.members)
    assert (me.name, me.look["face"]) == ("ADA 2", "🦊")
    assert me.look["colour"] != ada.look["colour"]


@pytest.mark.parametrize(
    "way", [["together.profile"], ["together.profile", "play.change-keys"], []]
)
def test_a_match_fetches_someone_from_any_dialog(player, way):
    evening = Evening(player, "snake", place=1)
    for step in way:
        player.choose(step)
        player.type("Half a na")
    if not way:
        player.press("f1")
        assert player.sees("snake.title")
    assert not isinstance(player.scene, LobbyScreen)
    evening.start(0.3)
    assert isinstance(player.scene, RoomPlay)
    assert player.store.players.current.name is None


def test_phrases_are_on_keys_that_the_help_shows_while_the_match_goes_on(player):
    evening = Evening(player, "snake", place=1)
    evening.start(1.1)
    play = player.scene
    player.press("5")
    evening.wait(0.2)
    assert evening.guests[0].said[-1].phrase == "oops"
    assert "Ben: Oops!" in player.texts()
    said = upper_half(player)
    player.context.toasts = Toasts()
    assert upper_half(player) == said  # the clocks are there
    player.press("f1")
    before = play.run.tick
    evening.wait(0.5)
    assert isinstance(player.scene, Help)
    assert {"5", "Oops!"} <= set(player.texts())
    assert play.run.tick > before + 20


@pytest.mark.parametrize("game", GAMES)
def test_no_key_of_play_acts_on_shared_results(player, game):
    evening = Evening(player, game)
    evening.start(1.2)
    player.press("return", "pad-a")
    evening.end()
    play = player.scene
    player.press(*(key for action in play.cabinet.actions for key in action.keys if key in KEYS))
    evening.wait(0.2)
    assert (player.scene, evening.room.match) == (play, None)
    player.press("f2")
    evening.wait(0.2)
    assert evening.room.match


def test_a_guest_on_the_results_is_not_blamed_and_sees_what_comes_next(player):
    evening = Evening(player, "arena", "classic", place=1, players=2)
    evening.start(1.2)
    evening.end()
    assert "You ended" not in " ".join(player.texts())
    evening.guests[0].tell(Choose(setup=RoomSetup(game="snake", preset="versus")))
    evening.wait(0.3)
    assert "Next: Snake · Versus" in player.texts()
    evening.guests[0].tell(Request(type="start-cup"))
    evening.wait(0.3)
    assert isinstance(player.scene, LobbyScreen)


def test_the_owner_removes_someone_who_came_during_the_match(player):
    evening = Evening(player, "arena", players=4)
    evening.start(1.1)
    late = evening.join("Mallory")
    evening.wait(0.3)
    player.press("escape")
    player.choose("together.remove-someone")
    player.pick(f"remove {late.me.id}")
    player.choose("together.remove")
    evening.wait(0.3)
    assert late.failure.kind == "together.problem.removed"
    assert "Mallory" not in player.texts()
    assert evening.room.match


def test_a_restarted_guest_comes_back_with_one_click_and_back_asks_before_leaving(arcade):
    room = Serving("snake", schedule=None)
    try:
        player = arcade(places.Together(str(room.invitation)), games=list(GAMES))
        player.until(lambda: isinstance(player.scene, LobbyScreen))
        token = player.scene.visit.guest.link.ticket.token
        player.close()
        player = arcade(games=list(GAMES), reduced_motion=True)
        player.choose("together.return")
        player.until(lambda: isinstance(player.scene, LobbyScreen))
        assert player.scene.visit.guest.link.ticket.token == token
        player.press("escape", "return")  # the harmless answer has the focus
        assert isinstance(player.scene, LobbyScreen)
        player.press("escape")
        player.choose("together.leave-verb")
        assert isinstance(player.scene, Launcher)
        assert player.sees("launcher.together")
    finally:
        room.close()


def test_eight_people_get_a_snake_each_and_its_replay_follows_any_of_them(player):
    evening = Evening(player, "snake", names=EIGHT)
    evening.start(2)
    options = evening.run.options
    assert [guest.session.seat for guest in evening.guests] == [*range(8)]
    assert (options.width, options.height) == (32, 28)
    assert len(evening.stop()) == 1
    (row,) = history.entries(player.store.results)
    player.choose("together.to-lobby")
    player.app.stack.follow(Push(places.Theatre(player.store.replays.path(row.replay), row)))
    player.frames()
    player.set("follow", "Following Friend C")
    assert player.scene.replayer.playback.viewer == 2


@pytest.mark.parametrize(("rows", "seats"), [(12, 8), (2, 4)])
def test_an_own_level_keeps_its_size_and_seats_as_many_as_can_start(player, rows, seats):
    floor = ["oo>" + "." * 11, *["." * 14] * (rows - 1), *["#" * 14] * (12 - rows)]
    folder = player.context.library.own_folder("snake")
    folder.mkdir(parents=True)
    (folder / "ours.txt").write_text("\n".join(["goal: food 2", "stars: 20 10", *floor]))
    evening = Evening(player, "snake", names=EIGHT)
    player.set("board", "ours")
    evening.wait(0.3)
    assert sum(member.sits_out_next for member in evening.guest.lobby.members) == 8 - seats
    player.choose("together.start")
    evening.wait(0.3)
    assert (evening.run.options.width, len(evening.run.occupants)) == (14, seats)


def test_a_guest_sees_the_level_beside_an_option_that_is_also_called_mode(player):
    Evening(player, "minesweeper", "expert", place=1)
    assert {"Minesweeper · Expert", "Race"} <= set(player.texts())


def test_when_the_room_has_gone_its_menu_has_too(player):
    evening = Evening(player, "snake", place=1)
    evening.start(2)
    evening.guests[0].tell(Remove(member=evening.guest.id))
    evening.wait(2)
    player.press("escape")
    player.frames(2)
    assert len(player.app.stack.scenes) == 1


def test_a_spectator_of_an_arena_that_is_cut_short_sees_who_led(player):
    evening = Evening(player, "arena", place=1, bots="none")
    evening.guest.tell(Prefer(team=None, watches=True))
    evening.wait(0.3)
    evening.start(5)
    evening.end()
    assert "Ada" in [getattr(part, "text", "") for part in player.scene.card.root.walk()]
