import codecs
import json
from pathlib import Path

import pytest

from engine.store.settings import Settings, Setup
from tests.engine.store.helpers import contents, set_aside, told
from tests.support.stored_games import opened, played

CHOSEN = {
    "language": "zh-Hant",
    "name": "英雄",
    "volume": 30,
    "replay_limit": None,
    "bindings": {"pause": ("o",), "help": ("h",)},
    "setups": {"snake": Setup(preset="wrap"), "arena": Setup(preset="timed")},
}


@pytest.fixture
def path(tmp_path):
    with opened(tmp_path) as store:
        store.settings.change(**CHOSEN)
    return tmp_path / "settings.json"


def read(path):
    with opened(path.parent) as store:
        return store.settings.now, store


def edit(path, **values):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | values))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_settings_saved_by_notepad_read_as_before(path, mark, encoding, line_end):
    text = path.read_text(encoding="utf-8").replace("\n", line_end)
    path.write_bytes(mark + text.encode(encoding))
    settings, store = read(path)
    assert (settings, told(store)) == (Settings(**CHOSEN), [])


def test_letter_case_and_quoted_numbers_do_not_matter(path):
    path.write_text('{"Language": "ZH-hans", " THEME": "Light ", "volume": "15", "muted": "TRUE"}')
    assert read(path)[0] == Settings(language="zh-Hans", theme="light", volume=15, muted=True)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("volume", 900),
        ("volume", "loud"),
        ("volume", {"left": 1}),
        ("language", "Klingon"),
        ("name", "\u200b"),
        ("window_size", [800]),
        ("bindings", []),
        ("format", 0),
        ("volum", 3),
    ],
)
def test_one_bad_value_resets_only_itself_and_says_so(path, name, value):
    edit(path, **{name: value})
    settings, store = read(path)
    assert settings == Settings(**{key: one for key, one in CHOSEN.items() if key != name})
    assert [(n.kind, n.values["name"]) for n in store.notices] == [("bad-setting", name)]


def test_a_bad_entry_resets_only_itself_in_its_table(path):
    edit(path, bindings={"pause": 7, "help": ["h"]}, preferences={"a.b": "\ud800", "a.c": 1})
    settings, store = read(path)
    assert (settings.bindings, settings.preferences) == ({"help": ("h",)}, {"a.c": 1})
    assert [n.values["name"] for n in store.notices] == ["bindings.pause", "preferences.a.b"]


def test_thousands_of_bad_values_make_a_handful_of_messages(path):
    edit(path, **{f"key{number}": 0 for number in range(5000)})
    settings, store = read(path)
    assert (settings, told(store)) == (Settings(**CHOSEN), ["bad-setting"] * 5)


@pytest.mark.parametrize("text", [b"", b'{"volume": 5,}', b"[]", b"\xff\xff", b"[" * 9999], ids=len)
def test_a_file_that_is_not_json_is_set_aside_and_restored(path, text):
    path.write_bytes(text)
    settings, store = read(path)
    assert (settings, told(store)) == (Settings(**CHOSEN), ["bad-settings", "restored"])
    assert set_aside(path.parent) == [text]


def test_a_slip_is_reported_with_its_line(path):
    path.write_text('{\n"volume": 5\n"muted": true\n}')
    assert "line 3" in str(read(path)[1].notices[0].values["cause"])


def test_deleting_the_file_brings_back_the_defaults_but_keeps_the_name(path):
    path.unlink()
    assert read(path)[0] == Settings(name="英雄")


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_text("{")])
def test_names_outlive_the_settings_and_their_copies(tmp_path, spoil):
    with opened(tmp_path) as store:
        store.finish(played(), store.rename_player(store.players.current, "Ann").name)
        store.finish(played(), "Ben", player=store.players.add("Ben").id)
        store.players.switch(store.players.named("Ben"))
        store.save(played(ticks=10), "Quick")
    for path in list(tmp_path.rglob("settings.json*")):
        if path.suffix != ".lock":
            spoil(path)
    with opened(tmp_path) as store:
        assert [player.name for player in store.players.all()] == ["Ann", "Ben"]


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(("stored", "limit"), [(200, None), (50, 50), (None, None)])
def test_the_old_default_limit_becomes_keep_all_and_a_chosen_one_stays(
    tmp_path, version, stored, limit
):
    old = json.dumps({"format": version, "replay_limit": stored, "volume": 5})
    (path := tmp_path / "settings.json").write_text(old)
    with opened(tmp_path) as store:
        assert (store.settings.now.replay_limit, path.read_text()) == (limit, old)
        store.settings.change(muted=True)
    assert read(path)[0] == Settings(format=3, replay_limit=limit, volume=5, muted=True)
    assert (tmp_path / f"format-{version}" / "settings.json").read_text() == old


def test_a_file_that_has_lost_its_format_keeps_every_replay(path):
    path.write_text('{"replay_limit": 200}')
    assert read(path)[0].replay_limit is None


def test_a_limit_of_200_that_is_chosen_now_is_kept(tmp_path):
    (path := tmp_path / "settings.json").write_text('{"format": 2, "replay_limit": 200}')
    with opened(tmp_path) as store:
        store.settings.change(replay_limit=200)
    assert (read(path)[0].replay_limit, Settings().replay_limit) == (200, None)


def test_two_windows_keep_each_others_changes(tmp_path):
    with opened(tmp_path) as first, opened(tmp_path) as second:
        first.settings.change(volume=10)
        second.settings.change(theme="light")
        first.settings.put("preferences", "a.b", 1)
        second.settings.put("preferences", "a.c", True)
    assert read(tmp_path / "settings.json")[0] == Settings(
        volume=10, theme="light", preferences={"a.b": 1, "a.c": True}
    )


def test_a_newer_releases_settings_are_left_untouched_and_cost_no_replay(path):
    edit(path, format=4)
    before = contents(path.parent)
    with opened(path.parent) as store:
        store.settings.change(replay_limit=1)
        entries = [store.finish(played(score=0), "Ada") for _ in range(3)]
    assert set(told(store)) == {"newer-data", "store.unwritten.lost"}
    assert before.items() < contents(path.parent).items()
    assert all(store.replays.path(entry.replay).exists() for entry in entries)
