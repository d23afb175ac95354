from itertools import combinations

import pygame
import pytest

from engine import __version__
from engine.store.store import Store
from engine.widgets import Button, TextField
from scenes import actions
from scenes.launcher.screen import Launcher
from scenes.places import NewGame, Players, Settings
from tests.scenes.catching import board, finish
from tests.support.catalogs import ALL_CABINETS


def rebind(player, old, new):
    slot = next(w for w in player.scene.root.walk() if isinstance(w, Button) and w.text == old)
    player.click(slot.rect.center)
    player.press(new)


def name_field(player):
    field = next(widget for widget in player.scene.root.walk() if isinstance(widget, TextField))
    player.click(field.rect.center)


def test_the_language_changes_at_once_and_is_kept(arcade):
    player = arcade(Settings())
    player.press("down", "right", "right")
    assert "設定" in player.texts()
    assert "英雄遊樂場" in arcade(language=None).texts()


@pytest.mark.parametrize(
    ("locales", "title"),
    [
        ([("zh", "HK")], "英雄遊樂場"),
        ([("fr", "FR"), ("zh", None)], "英雄街机"),
        ([], "Hero Arcade"),
    ],
)
def test_the_first_screen_follows_the_system_language(arcade, monkeypatch, locales, title):
    preferred = [{"language": language, "country": country} for language, country in locales]
    monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: preferred)
    monkeypatch.setattr("engine.cli.windowed.system_locales", list)  # as on a Mac
    assert title in arcade(language=None).texts()


def test_a_theme_changes_at_once(arcade):
    player = arcade(Settings())
    player.choose("settings.display")
    dark = player.context.canvas.surface.get_at((0, 0))
    player.choose("settings.light")
    assert sum(player.context.canvas.surface.get_at((0, 0))[:3]) > 600 > sum(dark[:3])


def test_the_window_size_is_remembered(arcade):
    player = arcade()
    player.resize((1000, 700))
    player.close()
    assert '"window_size":[1000,700]' in "".join(
        (player.store.folder / "settings.json").read_text().split()
    )


def test_a_rebound_key_plays_and_is_shown_in_the_hints(arcade):
    rebind(arcade(Settings("catch")), "A", "j")
    player = arcade(NewGame("catch"))
    assert "← / J" in player.texts()
    player.press("a")
    assert not player.scene.has_begun
    player.press("j")
    player.wait(0.1)
    assert player.run.state.basket == 1


def test_a_conflict_is_explained_and_a_reset_undoes_both_sides(arcade):
    player = arcade(Settings("catch"))
    keys, left = player.context.keys, ALL_CABINETS["catch"].actions[0]
    rebind(player, "A", "p")
    assert "P is used for “Pause”" in " ".join(player.texts())
    player.choose("common.cancel")
    assert keys.keys(left) == left.keys
    rebind(player, "A", "p")
    player.choose("settings.take")
    assert (keys.keys(left), keys.keys(actions.PAUSE)) == (("left", "p", "pad-left"), ())
    player.choose("settings.reset-keys")
    assert (keys.keys(left), keys.keys(actions.PAUSE)) == (left.keys, ("p",))


@pytest.mark.parametrize("game", ALL_CABINETS)
def test_no_two_actions_start_on_one_key(game):
    for one, other in combinations(
        (*actions.EVERY_GAME, *actions.PHRASES, *ALL_CABINETS[game].actions), 2
    ):
        assert one.may_share_a_key(other) or set(one.keys).isdisjoint(other.keys), (one, other)


def test_keys_work_by_position_on_any_layout(arcade):
    player = arcade(NewGame("catch"))
    player.post(pygame.KEYDOWN, scancode=pygame.KSCAN_A, key=pygame.K_q, mod=0)  # French
    player.wait(0.1)
    assert player.run.state.basket == 1
    assert player.context.keys.label(ALL_CABINETS["catch"].actions[0], every=True) == "← / Q"


def test_a_name_is_composed_pasted_edited_and_kept_to_sixteen_characters(arcade):
    player = arcade(Players())
    assert player.scene.typing_at is None
    name_field(player)
    assert player.scene.typing_at is not None
    player.post(pygame.TEXTEDITING, text="xiao", start=4, length=0)
    player.press("backspace", "escape")  # these belong to the input method
    player.type("小明")
    assert player.scene.ui.focused.text == "小明"
    pygame.scrap.put_text("👨‍👩‍👧\r\n🇯🇵" + "x" * 30)
    player.press("v", mod=pygame.KMOD_LCTRL)
    player.press("return")
    assert player.context.settings.name == "小明👨‍👩‍👧 🇯🇵" + "x" * 10
    player.press("home", "right", "right", "delete", "backspace", "escape")
    assert player.context.settings.name == "小 🇯🇵" + "x" * 10


def test_a_gamepad_alone_plays_a_game_and_signs_the_board(arcade):
    player = arcade()
    player.press("pad-a")
    finish(player, 1)
    player.press("pad-a", "pad-a", "pad-right", "pad-a", "pad-a", "pad-x", "pad-start")
    assert board(player) == [("AB", 1)]
    player.press("pad-up", "pad-right")
    assert player.scene.ui.focused.text == player.context.t("play.leave")
    player.press("pad-a")
    assert isinstance(player.scene, Launcher)


def test_a_stick_presses_directions_without_chatter(arcade):
    player = arcade(NewGame("catch"))
    for value in (-10_000, -25_000, -18_000, -22_000, 0):
        axis = pygame.CONTROLLER_AXIS_LEFTX
        player.post(pygame.CONTROLLERAXISMOTION, instance_id=7, axis=axis, value=value)
    player.wait(0.1)
    assert player.run.state.basket == 1


def test_a_bad_setting_is_reported_once(arcade, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "settings.json").write_text('{"volume": "loud"}')
    store = Store(tmp_path / "data", {})
    store.close()
    assert [notice.kind for notice in store.notices] == ["bad-setting"]
    assert arcade().context.toasts.showing is None


def test_what_is_printed_on_a_key_is_remembered_until_the_layout_changes(arcade):
    player = arcade()
    for scancode, printed in ((pygame.KSCAN_M, ","), (pygame.KSCAN_MINUS, ")")):  # French
        player.post(pygame.KEYDOWN, scancode=scancode, key=ord(printed), mod=0)
    player.frames()
    player = arcade()
    assert [player.context.keys.key_label(key) for key in ("m", "minus")] == [",", ")"]
    player.press("m")
    assert player.context.keys.key_label("m") == "M"


def test_a_gamepad_clears_a_button_and_takes_none_by_a_slip(arcade):
    player = arcade(Settings())
    player.choose("settings.keys")
    rebind(player, "Back", "pad-left")
    player.press("pad-a")
    assert player.context.settings.bindings == {}
    player.wait(0.4)  # or the next click would be half of a double click
    rebind(player, "Back", "pad-back")
    assert player.context.settings.bindings == {}  # too soon to be meant
    player.wait(0.6)
    player.press("pad-back")
    assert player.context.keys.keys(actions.RESTART) == ("f2",)


def test_keys_and_choices_edited_by_hand_read_in_any_case_or_are_reset_by_name(arcade):
    player = arcade(
        games=["minesweeper"],
        bindings={actions.PAUSE.id: ["Space bar"], actions.HELP.id: [" F3"]},
        preferences={"minesweeper.skin": "Classic", "minesweeper.cell-size": "huge"},
    )
    assert player.context.settings.bindings == {actions.HELP.id: ("f3",)}
    assert player.context.settings.preferences == {"minesweeper.skin": "classic"}
    for name in (f"bindings.{actions.PAUSE.id}", "preferences.minesweeper.cell-size"):
        player.until(lambda name=name: name in player.context.toasts.showing)


def test_muting_says_so_and_the_launcher_shows_the_way_back(arcade):
    player = arcade(NewGame("catch"), muted=False)
    player.press("f8")
    assert "Sound is off (F8)" in player.texts()
    player.scene.leave()
    player.frames()
    player.choose("play.sound-off")
    assert not player.context.settings.muted


def test_about_gives_the_version_and_credits_openmoji(arcade):
    player = arcade(Settings())
    player.choose("about.title")
    shown = " ".join(player.texts())
    assert f"Hero Arcade {__version__}" in shown
    assert "OpenMoji" in shown
    assert "CC BY-SA 4.0" in shown
