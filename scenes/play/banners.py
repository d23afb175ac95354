"""What the host shows over and around any game."""

from collections.abc import Callable

from pygame import Rect

from engine.shell.canvas import HEADING, HUGE, SMALL, TITLE, Canvas
from engine.shell.context import Context
from engine.widgets import Column, Float, Label, Layers, ProgressBar, Widget
from scenes import actions
from scenes.cabinet import AnyCabinet


def loading(context: Context, cabinet: AnyCabinet, done: Callable[[], float]) -> Widget:
    t, muted = context.t, context.canvas.theme.muted
    title = Label(t(f"{cabinet.id}.title"), TITLE, align="center")
    caption = Label(lambda: t("play.loading", percent=round(100 * done())), SMALL, muted, "center")
    return Layers(Float(Column(title, ProgressBar(done), caption, gap=16).sized(360)))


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


def countdown(canvas: Canvas, field: Rect, number: int) -> None:
    """Above the middle, where the player's own piece is least likely to be."""
    disc = Rect(0, 0, canvas.px(96), canvas.px(96))
    disc.center = (field.centerx, field.top + field.height // 4)
    canvas.box(disc, canvas.theme.panel, 48, opacity=225)
    canvas.text(str(number), disc, HUGE, align="center")
