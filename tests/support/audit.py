"""What can be wrong with how a screen looks, as far as a program can tell."""

from engine.shell import fonts
from engine.widgets import Button, Screen, Scroll
from games.text import characters
from scenes.play.screen import Play

LEAST_CONTRAST = 4.5


def contrast(one, other):
    """The contrast ratio of WCAG 2, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour):
    red, green, blue = (
        part / 3294.6 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def faults(player):
    for text, fits, colour, background in player.drawn():
        if not fits:
            yield f"{text!r} overflows its box"
        if (ratio := contrast(colour, background)) < LEAST_CONTRAST:
            yield f"{text!r} has a contrast of {ratio:.1f}: {colour} on {background}"
        if missing := [c for c in characters(text) if c != "\n" and not fonts.is_bundled(c)]:
            yield f"{text!r} has no glyph for {missing}"
    card = player.scene.card if isinstance(player.scene, Play) else None
    if card and card.root in player.scene.root.walk():
        if any(isinstance(part, Scroll) for part in card.root.walk()):
            yield "the results card scrolls"
        buttons = [part for part in card.root.walk() if isinstance(part, Button)]
        summary, names = card.summary(), {button.name for button in buttons}
        wanted = {offer.name for offer in summary.offers}
        if not player.scene.stage.wants_results_row:
            wanted |= {player.context.t(key) for key, _, _ in card.other_actions()[2:]}
        if missing := wanted - names:
            yield f"the results card has no room for {missing}"
        if not all(button.text for button in buttons):
            yield "a button on the results card has no words"
    if isinstance(player.scene, Screen):
        for parent in player.scene.root.walk():
            for child in () if isinstance(parent, Scroll) else parent.children:
                if child.rect and not parent.rect.inflate(2, 2).contains(child.rect):
                    what = f"{type(child).__name__} {child.name!r} at {child.rect}"
                    yield f"{what} spills out of its {type(parent).__name__} at {parent.rect}"
