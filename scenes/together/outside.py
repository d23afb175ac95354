"""Invite a friend from outside: asks the router, and says what came of it."""

from engine.net.router import Answer
from engine.shell.canvas import SMALL
from engine.shell.context import Context
from engine.widgets import Button, Icon, Label, Row, Screen, Widget, dialog
from scenes.together.visit import Visit


class OutsideDialog(Screen):
    is_overlay = True

    def __init__(self, context: Context, visit: Visit) -> None:
        super().__init__(context)
        self._visit, self._mapping = visit, visit.ask_router()
        self._answer: Answer | None = None

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        if (answer := self._mapping.answer) != self._answer:
            self._answer = answer
            if answer and answer.address:
                self._visit.copy_invitation()
            self.refresh(refocus=True)

    def build(self) -> Widget:
        t, theme, answer = self.context.t, self.context.canvas.theme, self._answer
        title = t("together.outside")
        if answer is None:
            asking = Label(
                t("together.router.asking"), colour=theme.muted, align="center", wrap=True
            )
            return dialog(title, asking, Button(t("common.done"), self.back), width=560)
        is_open = answer.address is not None
        advice = [t("together.router.if-not" if is_open else "together.router.instead")]
        advice += [f"•  {t(f'together.router.way.{way}')}" for way in ("swap", "vpn", "serve")]
        if not is_open and self._visit.has_global_address:
            advice.append(t("together.router.may-work"))
        copy = Button(t("together.copy"), self._visit.copy_invitation, "copy")
        done = Button(t("common.done"), self.back, kind="primary")
        return dialog(
            title,
            Icon("check" if is_open else "lock", 36, self.accent if is_open else theme.muted),
            Label(t(f"together.router.{answer.verdict}"), align="center", wrap=True),
            Label("\n".join(advice), SMALL, theme.muted, wrap=True),
            Row(copy.sized(grow=1), done.focus_first().sized(grow=1)),
            width=560,
        )
