import ast
import re
from pathlib import Path
from string import Formatter

import pytest

import assets
from assets import lines
from engine.language import LANGUAGES, Translator, clock, nearest_language
from engine.problem import ArcadeError
from engine.shell import fonts
from games.text import characters
from scenes.names import level_name
from tests.support.catalogs import ALL_CABINETS, ALL_GAMES

ROOT = Path(__file__).parents[2]
FILES = [name.removesuffix(".toml") for name in assets.names("text")]
SOURCE = "\n".join(
    path.read_text("utf-8") for top in ("engine", "scenes") for path in (ROOT / top).rglob("*.py")
)


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def can_encode(character, encoding):
    return character.encode(encoding, "ignore") != b""


@pytest.mark.parametrize("file", FILES)
def test_every_line_is_in_every_language_with_the_same_blanks(file):
    for key, texts in lines(file).items():
        assert len(texts) == len(LANGUAGES), key
        assert all(texts), key
        assert key.endswith("-one") or blanks(texts[0]) == blanks(texts[1]) == blanks(texts[2]), key
        has_words = re.search("[a-z]{3}", re.sub("{.*?}", "", texts[0]))
        assert not has_words or texts[0] not in texts[1:], f"{key} is not translated"


@pytest.mark.parametrize("file", FILES)
def test_every_character_has_a_glyph_and_is_of_the_right_script(file):
    for key, texts in lines(file).items():
        assert all(fonts.is_bundled(c) for c in characters("".join(texts).replace("\n", ""))), key
        # Each national character set holds the characters of its own script.
        for text, encoding in zip(texts[1:], ("gb2312", "big5"), strict=True):
            hanzi = re.findall("[\u4e00-\u9fff]", text)
            assert [c for c in hanzi if not can_encode(c, encoding)] == [], key


def test_every_key_in_the_source_has_a_text():
    keys = set(re.findall(r'\b(?:t|Action)\(\s*"(\w+\.[\w.-]+)"', SOURCE))
    keys |= {ArcadeError(kind).key for kind in re.findall(r'ArcadeError\(\s*"([\w.-]+)"', SOURCE)}
    assert len(keys) > 100
    assert [key for key in keys if not Translator("en").has(key)] == []


def calls_of(name, *packages):
    for package in packages:
        for path in (ROOT / package).rglob("*.py"):
            if name in (source := path.read_text("utf-8")):
                for node in ast.walk(ast.parse(source)):
                    if isinstance(node, ast.Call) and getattr(node.func, "id", None) == name:
                        yield path.relative_to(ROOT).as_posix(), node


def test_every_input_error_names_a_line_and_fills_its_blanks():
    calls = list(calls_of("InputError", "engine", "games", "scenes"))
    assert calls
    for file, call in calls:
        key = call.args[0].value
        english, *_ = lines(key.partition(".")[0])[key]
        assert blanks(english) == {keyword.arg for keyword in call.keywords}, (file, key)


def test_rules_refuse_what_a_player_brings_only_in_words_that_are_translated():
    """A plain ValueError is for a programmer's mistake, or a file that no person could mend."""
    allowed = re.compile("protocol|snapshot|table|view|bot|entry|catch|mistakes")
    files = {file for file, _ in calls_of("ValueError", "games")}
    assert files
    assert [file for file in files if not allowed.search(file)] == []


@pytest.mark.parametrize("game", ALL_CABINETS)
def test_a_game_has_every_text_that_the_shared_screens_ask_for(game):
    cabinet = ALL_CABINETS[game]
    keys = [f"{game}.{key}" for key in ("title", "tagline", "rules")]
    keys += [f"{game}.figure.{statistic.key}" for statistic in cabinet.statistics]
    keys += [f"{game}.mark.{kind}" for kind in cabinet.marks]
    keys += [action.id for action in cabinet.actions]
    for key, _, choices in cabinet.preferences:
        name = key.replace(".", ".preference.", 1)
        keys += [name, *(f"{name}-{choice}" for choice in choices)]
    assert [key for key in keys if not Translator("en").has(key)] == []
    names = [
        level_name(Translator("zh-Hans"), ALL_GAMES[game], board)
        for board in ALL_GAMES[game].boards
    ]
    assert len(set(names)) == len(names)
    assert [name for name in names if re.search("[a-z]", name)] == []


@pytest.mark.parametrize(
    ("locales", "language"),
    [
        (["zh_CN.UTF-8"], "zh-Hans"),
        (["zh_TW"], "zh-Hant"),
        (["zh-MO"], "zh-Hant"),
        (["zh-Hans-HK"], "zh-Hans"),
        (["", "de_DE", "zh_SG"], "zh-Hans"),
        (["en_GB", "zh_CN"], "en"),
        ([], "en"),
    ],
)
def test_the_nearest_language(locales, language):
    assert nearest_language(locales) == language


def test_english_has_a_singular():
    assert Translator("en")("catch.caught", count=1) == "You caught one star."
    assert Translator("en")("catch.caught", count=2) == "You caught 2 stars."


def test_a_clock_shows_hours_only_when_there_are_some():
    assert [clock(ms) for ms in (999, 247_000, 3_847_000)] == ["0:00", "4:07", "1:04:07"]


def test_chinese_lists_an_options_choices_with_its_own_comma():
    with pytest.raises(ValueError, match="start") as refusal:
        ALL_GAMES["minesweeper"].configure("expert", {"start": "x"}, assets)
    assert "safe、opening、no-guess" in Translator("zh-Hans").cause(refusal.value)
