"""My mistakes: the positions that are due, as puzzles."""

from collections.abc import Callable, Sequence

from engine.shell.canvas import STRONG, Style
from engine.shell.context import Context
from engine.shell.scene import Replace
from engine.widgets import Drawing, Icon, Label, Space, Widget
from games.minesweeper.trainer.advice import Due
from games.minesweeper.trainer.exercise import Exercise
from games.minesweeper.trainer.mistakes import QUICK_MS, Card, after_try, puzzle
from scenes.minesweeper.trainer import text
from scenes.minesweeper.trainer.diagrams import diagram
from scenes.minesweeper.trainer.logbook import now
from scenes.minesweeper.trainer.practice import Exit, Practice

AT_A_TIME = 10
_NOTE = Style(14)


class Mistakes(Practice):
    def __init__(self, context: Context, due: Sequence[Due]) -> None:
        self._due, self._rest = due[:AT_A_TIME], due[AT_A_TIME:]
        super().__init__(context, len(self._due))
        self._card: Card | None = None

    def title(self) -> str:
        return self.context.t("trainer.tab.mistakes")

    def exercise(self, index: int, cancelled: Callable[[], bool]) -> Exercise:
        mistake, card, _ = self._due[index]
        return puzzle(mistake, card.tries if card else 0, cancelled)

    def card(self) -> list[Widget]:
        t, card = self.context.t, self._card

        def note(words: str, style: Style = _NOTE) -> Widget:
            return Label(words, style, align="center", wrap=True)

        if self.board is None or self.is_solving or card is None:
            mistake, _, made = self._due[len(self.results)]
            story = t(
                f"trainer.mistakes.{'lost' if mistake.was_fatal else 'guessed'}", date=t.date(made)
            )
            return [Space(), Icon("calendar", 48, self.accent), note(story), Space()]
        pattern = self._due[len(self.results) - 1].mistake.pattern
        fate = t("trainer.mistakes.learnt-now")
        if card.due:
            fate = t("trainer.mistakes.returns", wait=text.wait(t, card.due, now()))
        return [
            Drawing(diagram(self.context, pattern)).sized(height=80),
            note(text.name(t, pattern), STRONG),
            note(
                t(
                    "trainer.mistakes.took",
                    time=text.seconds(t, self.ms),
                    quick=text.seconds(t, QUICK_MS[pattern]),
                )
            ),
            note(fate),
            Space(),
        ]

    def exits(self) -> list[Exit]:
        if not self._rest:
            return []
        name = self.context.t("trainer.mistakes.more", count=min(len(self._rest), AT_A_TIME))
        return [Exit(name, lambda: self.go(Replace(Mistakes(self.context, self._rest))), "play")]

    def ended(self, is_clean: bool) -> None:
        mistake, card, _ = self._due[len(self.results) - 1]
        is_quick = self.ms <= QUICK_MS[mistake.pattern]
        self._card = after_try(card, now(), is_right=is_clean, is_quick=is_quick)
        self.logbook.keep_card(mistake, self._card)
