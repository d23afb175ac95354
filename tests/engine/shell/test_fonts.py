import pygame
from hypothesis import example, given
from hypothesis import strategies as st

from engine.shell import fonts
from engine.shell.fonts import Font

FONT, WHITE = Font(16), (255, 255, 255)


@given(st.text(st.characters(), max_size=12))
@example("\0")
@example("\ud800")
@example("\u200b")
@example("\u200d\ufe0f")
@example("مرحبا שלום")
def test_drawing_never_raises(text):
    assert fonts.render(text, FONT, WHITE, outline=(0, 0, 0)).height >= FONT.height


def test_traditional_text_has_its_own_shapes():
    simplified, traditional = (
        pygame.image.tobytes(fonts.render("骨，", Font(24, traditional=flag), WHITE), "RGBA")
        for flag in (False, True)
    )
    assert simplified != traditional


def test_chinese_wraps_anywhere_but_before_punctuation():
    assert fonts.wrap("一二三四，五六", FONT, 4 * 16) == ("一二三", "四，五六")


def test_wrapping_loses_nothing_and_fits():
    text = "Some words, and a/very/long/path/with/no/space/in/it"
    lines = fonts.wrap(text, FONT, 120)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(fonts.width(line, FONT) <= 120 for line in lines)


def test_eliding_keeps_as_much_as_fits():
    assert fonts.elide("一二三四五", FONT, 5 * 16) == "一二三四五"
    assert fonts.elide("一二三四五", FONT, 4 * 16) == "一二三…"
    assert fonts.elide("一二三四五", FONT, 1) == "…"


def test_one_chinese_character_is_never_left_alone_on_the_last_line():
    font = fonts.Font(16)
    assert fonts.wrap("一二三四五。", font, fonts.width("一二三四五", font)) == ("一二三", "四五。")
