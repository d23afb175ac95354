"""What the host shows over a paused game."""

from pygame import Rect

from engine.shell.canvas import HEADING, SMALL
from engine.shell.context import Context
from scenes import actions


def paused(context: Context, field: Rect, at_top: bool, warning: str) -> None:
    """At the top and slim where the player needs to see the game before it moves again."""
    canvas, t = context.canvas, context.t
    title, hint = t("play.paused"), t("play.resume-hint", key=context.keys.label(actions.PAUSE))
    card = Rect(0, 0, canvas.text_width(hint, SMALL) + canvas.px(48), canvas.px(68))
    card.center = (field.centerx, field.top + canvas.px(50) if at_top else field.centery)
    canvas.box(card, canvas.theme.raised, 16, opacity=215)
    line = Rect(card.x, card.y + canvas.px(8), card.width, canvas.px(30))
    canvas.text(title, line, HEADING, align="center")
    canvas.text(hint, line.move(0, canvas.px(25)), SMALL, align="center")
    if warning:
        below, width = (card.centerx, card.bottom + canvas.px(8)), min(field.w, canvas.px(420))
        canvas.badge(
            warning, SMALL, canvas.theme.gold, pad=(12, 6), max_width=width, wrap=True, midtop=below
        )
