from hypothesis import given
from hypothesis import strategies as st
from pygame import Rect, Surface
from pygame.image import tobytes

from engine.shell.canvas import Canvas
from engine.shell.theme import load_theme

SIZE = (64, 48)
RED, BLUE = (200, 0, 0), (0, 0, 200)

rects = st.builds(Rect, *[st.integers(-8, 50)] * 2, *[st.integers(0, 30)] * 2)
KINDS = {
    "box": lambda canvas, rect, colour: canvas.rounded(rect, colour, 4),
    "ring": lambda canvas, rect, colour: canvas.rounded(rect, colour, 6, 2),
    "glass": lambda canvas, rect, colour: canvas.box(rect, colour, 0, opacity=100),
    "text": lambda canvas, rect, colour: canvas.text("Ag", rect, colour=colour),
    "paint": lambda canvas, rect, colour: canvas.paint(rect, lambda surface: surface.fill(colour)),
    "raw": lambda canvas, rect, colour: canvas.surface.fill(colour, rect.clip(canvas.area)),
    "echo": lambda canvas, rect, colour: canvas.rounded(rect, canvas.colour_at((20, 20))[::-1]),
}
strokes = st.tuples(st.sampled_from(list(KINDS)), rects, st.sampled_from([RED, BLUE]), rects)


def new_canvas():
    canvas = Canvas(surface := Surface(SIZE), load_theme("dark", False), 100, "en")
    canvas.scale = 1
    return canvas, surface


def draw(canvas, picture):
    canvas.rounded(canvas.area, (9, 9, 9))
    for kind, rect, colour, clip in picture:
        with canvas.clipped(clip.inflate(40, 40)):
            KINDS[kind](canvas, rect, colour)


@given(st.data(), st.lists(strokes, min_size=3, max_size=6))
def test_any_series_of_frames_shows_what_drawing_each_whole_would(data, stock):
    (canvas, surface), screen = new_canvas(), Surface(SIZE)
    for _ in range(8):
        picture = data.draw(st.lists(st.sampled_from(stock), max_size=5))
        for area in canvas.redraw.frame(lambda picture=picture: draw(canvas, picture)):
            screen.blit(surface, area, area)
        whole, expected = new_canvas()
        draw(whole, picture)
        assert tobytes(screen, "RGB") == tobytes(expected, "RGB")


def test_only_where_a_thing_was_and_where_it_is_are_drawn_again():
    canvas, _ = new_canvas()

    def frame(x, kind="box"):
        picture = [(kind, Rect(x, 0, 5, 5), RED, canvas.area)]
        return canvas.redraw.frame(lambda: draw(canvas, picture))

    assert frame(0) == [canvas.area]
    assert frame(0) == []
    assert frame(2) == [Rect(0, 0, 7, 5)]
    assert frame(40) == [Rect(2, 0, 5, 5), Rect(40, 0, 5, 5)]
    assert [frame(40, "raw"), frame(40), frame(40)] == [[canvas.area], [canvas.area], []]
