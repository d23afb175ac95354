"""Text to pixels. SDL has no font fallback, so text is split into runs that one font can draw."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import fontpkg_nunito
import noto_cjk_sans_otc
import pygame
import pygame.freetype
from pygame import Surface

from engine.shell import images
from engine.shell.theme import Colour
from games.text import characters, printable

LINE_HEIGHT = 1.36

_EMOJI = "emoji"
_EMOJI_WIDTH = 1.3
_SYSTEM_FONTS = (
    *("segoeui", "nirmalaui", "leelawadeeui", "arialunicodems", "dejavusans", "freeserif"),
    *("notosansarabic", "notosanshebrew", "notosansthai", "notosansdevanagari"),
)
_SCRIPTS = {"ARABIC": "Arab", "HEBREW": "Hebr", "THAI": "Thai", "DEVANAGARI": "Deva"}
# A line may break at a space or around a Chinese character, but not before closing punctuation.
_PIECES = (
    r"[（“「《]*(?:[\u2e80-\u9fff]|[^\s\u2e80-\u9fff\uff00-\uffef]+|\S)"
    r"[，。、；：！？）”」》…]* *| +"
)


class Font(NamedTuple):
    size: int
    """In pixels."""
    bold: bool = False
    traditional: bool = False

    @property
    def height(self) -> int:
        return round(self.size * LINE_HEIGHT)


@lru_cache(4096)
def width(text: str, font: Font) -> int:
    return round(sum(_run_width(face, run, font) for face, run in _runs(text)))


@lru_cache(1024)
def render(text: str, font: Font, colour: Colour, outline: Colour | None = None) -> Surface:
    """One line. It never raises, whatever the text. Do not draw on the result: it is shared."""
    if outline is not None:
        return images.outlined(render(text, font, colour), outline, max(font.size // 12, 1))
    line = Surface((width(text, font) + 1, font.height), pygame.SRCALPHA)
    line.fill((*colour, 0))
    x = 0.0
    for face, run in _runs(text):
        if face == _EMOJI:
            if picture := images.emoji(run, round(font.size * _EMOJI_WIDTH)):
                line.blit(picture, (x, (font.height - picture.height) // 2))
        elif face in _SYSTEM_FONTS:
            shaper = _shaper(face, run, font)
            line.blit(shaper.render(run, True, colour), (x, font.size - shaper.get_ascent()))
        else:
            _face(face, font).render_to(line, (round(x), font.size), run, colour, size=font.size)
        x += _run_width(face, run, font)
    return line


@lru_cache(512)
def wrap(text: str, font: Font, room: int) -> tuple[str, ...]:
    if "\n" not in text and width(text, font) <= room:
        return (text,)
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for piece in _pieces(paragraph, font, room):
            if line and width((line + piece).rstrip(), font) > room:
                lines.append(line.rstrip())
                line = ""
            line += piece
        lines.append(line.rstrip())
    return tuple(lines)


@lru_cache(512)
def elide(text: str, font: Font, room: int) -> str:
    if width(text, font) <= room:
        return text
    whole = characters(text)

    def cut(length: int) -> str:
        return "".join(whole[:length]) + "…"

    fitting = bisect_right(range(len(whole)), room, key=lambda length: width(cut(length), font))
    return cut(max(fitting - 1, 0))


def is_bundled(character: str) -> bool:
    """Whether our own fonts and emoji can draw a character, on any machine."""
    return _face_for(character) in ("latin", "cjk", _EMOJI)


def _pieces(paragraph: str, font: Font, room: int) -> Iterator[str]:
    # The wide ranges take 10 ms to compile, which English need not pay.
    is_western = max(paragraph, default="") < "\u2e80"
    pieces = re.findall(r"\S+ *| +" if is_western else _PIECES, paragraph)
    if pieces and len(pieces[-1]) <= 2 and not is_western:  # never one character alone on a line
        pieces[-2:] = ["".join(pieces[-2:])]
    for piece in pieces:
        yield from characters(piece) if width(piece.rstrip(), font) > room else [piece]


@lru_cache(4096)
def _runs(text: str) -> tuple[tuple[str, str], ...]:
    if text.isascii() and text.isprintable():
        return (("latin", text),) if text else ()
    runs: list[tuple[str, str]] = []
    for face, group in groupby(characters(printable(text)), _face_for):
        if face == _EMOJI:
            runs += [(face, character) for character in group]
        else:
            runs.append((face, re.sub("[\u200d\ufe0e\ufe0f]", "", "".join(group))))
    return tuple(runs)


@lru_cache(8192)
def _face_for(character: str) -> str:
    first = character[0]
    looks_like_emoji = first >= "\U0001f000" or "\ufe0f" in character
    if looks_like_emoji and images.emoji_file(character):
        return _EMOJI
    for face in ("latin", "cjk"):
        if _face(face, Font(16)).get_metrics(first, size=16)[0]:
            return face
    if images.emoji_file(character):
        return _EMOJI
    for face in _SYSTEM_FONTS:
        if (path := _system_path(face)) and _open(path, 0).get_metrics(first, size=16)[0]:
            return face
    return "missing"


def _run_width(face: str, run: str, font: Font) -> float:
    if face == _EMOJI:
        return font.size * _EMOJI_WIDTH
    if face in _SYSTEM_FONTS:
        return _shaper(face, run, font).size(run)[0]
    return sum(_advance(face, character, font) for character in run)


@lru_cache(8192)
def _advance(face: str, character: str, font: Font) -> float:
    """Wrapping measures the same letters many times over, and FreeType loads each afresh."""
    glyph = _face(face, font).get_metrics(character, size=font.size)[0]
    return glyph[4] if glyph else font.size


@lru_cache(256)
def _face(face: str, font: Font) -> pygame.freetype.Font:
    if face == "latin":  # a variable font: the high bits of the index choose the weight
        path = fontpkg_nunito.ROOT / "files" / "Nunito[wght].ttf"
        return _open(str(path), (7 if font.bold else 5) << 16)
    # Noto comes in one weight, and thickening small characters would blot them.
    strong = font.size >= (15 if font.bold else 22)
    return _open(str(noto_cjk_sans_otc.FONT_PATH), 3 if font.traditional else 2, strong)


@cache
def _open(path: str, index: int, strong: bool = False) -> pygame.freetype.Font:
    pygame.freetype.init()
    pygame.register_quit(_forget_fonts)
    face = pygame.freetype.Font(path, font_index=index)
    face.origin, face.strong, face.strength = True, strong, 1 / 64
    return face


def _forget_fonts() -> None:
    """They do not outlive `pygame.quit()`, which Gymnasium calls when it closes a window."""
    for kept in (_face, _open, _system_path, _shaper):
        kept.cache_clear()


@cache
def _system_path(name: str) -> str | None:
    pygame.font.init()
    return pygame.font.match_font(name)


@lru_cache(32)
def _shaper(face: str, run: str, font: Font) -> pygame.font.Font:
    """A system font for a script that ours lack. Unlike freetype, SDL_ttf joins its letters."""
    shaper = pygame.font.Font(_system_path(face), font.size)
    if script := _SCRIPTS.get(unicodedata.name(run[0], "").partition(" ")[0]):
        shaper.set_script(script)
    if unicodedata.bidirectional(run[0]) in ("R", "AL"):
        shaper.set_direction(pygame.DIRECTION_RTL)
    return shaper
