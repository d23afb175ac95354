"""The version, and who made what the arcade is built from."""

from engine import __version__
from engine.shell.canvas import HEADING, SMALL, STRONG
from engine.widgets import Column, Icon, Label, Row, Screen, Scroll, Widget, page

_CREDITS = ("emoji", "nunito", "noto", "cldr", "pygame", "toollib", "libraries")


class About(Screen):
    def build(self) -> Widget:
        t, muted = self.context.t, self.context.canvas.theme.muted
        name = Column(
            Label(f"{t('common.title')} {__version__}", HEADING),
            Label(t("about.licence"), SMALL, muted, wrap=True),
            gap=2,
        )
        credits = Column(*map(self._credit, _CREDITS), gap=12, pad=4)
        return page(
            self,
            t("about.title"),
            Row(Icon("logo", 56), name.sized(grow=1), gap=16),
            Column(Scroll(credits), pad=16, panel=True).sized(grow=1),
            width=820,
        )

    def _credit(self, key: str) -> Widget:
        t, muted = self.context.t, self.context.canvas.theme.muted
        return Column(
            Label(t(f"about.{key}.what"), STRONG, wrap=True),
            Label(t(f"about.{key}.by"), SMALL, muted, wrap=True),
            gap=0,
        )
