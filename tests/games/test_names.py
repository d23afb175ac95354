import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from games.text import Name, characters, clean_name, decode_text


@pytest.mark.parametrize(
    "name", ["#1", 'a"b/c\\', "英雄" * 8, "🇯🇵" * 16, "👨‍👩‍👧" * 16, "हिन्दी", "=1+1"]
)
def test_a_name_in_any_script_stays_as_typed(name):
    assert clean_name(name) == name


def test_control_codes_and_spare_spaces_are_removed():
    assert clean_name("  A\x00n\ud800n\t\n Lee\u200b ") == "Ann Lee"


@pytest.mark.parametrize(
    "name", ["", " ", "\u200b", "\u200d", "\ufe0f", "\u00ad", " \u0301", " \ufe0f", "x" * 17]
)
def test_an_invisible_or_long_name_is_refused(name):
    with pytest.raises(ValueError, match="1 to 16"):
        clean_name(name)


@pytest.mark.parametrize("name", ["\u3164", "\u2800\u2800", "\uffa0 \u115f\u1160", "\u3164\u0301"])
def test_a_name_that_looks_blank_is_refused(name):
    with pytest.raises(ValueError, match="1 to 16"):
        clean_name(name)


@pytest.mark.parametrize("override", "\u202a\u202d\u202e\u2066\u2067\u200f\u061c")
def test_no_change_of_direction_hides_behind_a_joiner(override):
    assert clean_name(f"A\u200d{override}nn") == "A\u200dnn"


@pytest.mark.parametrize(
    ("stored", "shown"),
    [("\u3164", "?"), ("a\u200db" * 16,) * 2, ("ကာ" * 16,) * 2, ("A\u200d\u202eb", "A\u200db")],
)
def test_a_name_that_the_first_release_stored_still_opens(stored, shown):
    assert TypeAdapter(Name).validate_python(stored) == shown


@pytest.mark.parametrize("character", ["क्षि", "นำ", "🇯🇵", "👨‍👩‍👧", "👍🏽", "\u1112\u1161"])
def test_text_is_split_as_a_reader_would(character):
    assert characters(f"a{character}{character}") == ["a", character, character]


@given(st.text("ae\u0301\u200d\u200b\ufe0f 😀\x00", max_size=14))
def test_cleaning_twice_changes_nothing(text):
    for name in (clean_name("x" + text), clean_name(text + " x")):
        assert clean_name(name) == name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_text_reads_the_same_however_it_was_saved(encoding):
    assert decode_text("a 雷\r\nb\r".encode(encoding)) == "a 雷\nb\n"
