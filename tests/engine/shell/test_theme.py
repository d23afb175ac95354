import pytest

from engine.shell.theme import load_theme
from tests.support.audit import contrast
from tests.support.catalogs import ALL_GAMES


def test_contrast_is_wcags():
    assert contrast((0, 0, 0), (255, 255, 255)) == pytest.approx(21)
    assert contrast((118, 118, 118), (255, 255, 255)) == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("name", ["dark", "light", "contrast"])
@pytest.mark.parametrize("colour_blind", [False, True])
def test_every_ink_reads_on_every_surface(name, colour_blind):
    theme = load_theme(name, colour_blind)
    accents = [theme.accent, *(theme.palette(game)["accent"] for game in ALL_GAMES)]
    inks = [theme.text, theme.muted, theme.good, theme.danger, *map(theme.medal, (1, 2, 3))]
    for ink in inks + accents:
        assert (
            min(contrast(ink, under) for under in (theme.ground, theme.panel, theme.raised)) >= 4.5
        )
    assert min(contrast(theme.on_accent, accent) for accent in accents) >= 4.5
    assert min(contrast(theme.on_fill, theme.fill(game)) for game in (None, *ALL_GAMES)) >= 4.5
