"""Game nights: the player's cups and matches in rooms, and how they stand against each person."""

from collections.abc import Sequence

from engine.shell.canvas import CAPTION, HEADING, SMALL, STRONG, TITLE
from engine.shell.context import Context
from engine.store.evenings import Contest, Evenings, Rivalry, rivalries
from engine.widgets import (
    Cell,
    Column,
    Heading,
    Label,
    Row,
    Screen,
    Scroll,
    Table,
    Widget,
    nothing_yet,
    page,
)
from scenes import names
from scenes.players.badge import Badge
from scenes.text import who_played
from scenes.together.cup.parts import round_name
from scenes.together.people import as_player


class EveningsScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._contests, self._selected = Evenings(context.store).contests(), 0

    def build(self) -> Widget:
        t, muted = self.context.t, self.context.canvas.theme.muted
        if not self._contests:
            return page(self, t("cup.nights"), nothing_yet(self, "together", t("cup.no-nights")))
        cups = [each for each in self._contests if each.is_cup and each.rivals]
        matches = [each for each in self._contests if not each.is_cup]
        tallies = Row(
            self._tally("cups", cups),
            self._tally("people", [each for each in matches if each.rivals]),
        )
        table = Table(
            [
                Heading(t("common.date"), 3),
                Heading(t("common.mode"), 4),
                Heading(t("cup.place"), 1.4, "right"),
            ],
            len(self._contests),
            self._cells,
            activate=lambda _: None,
            selected=self._selected,
            select=self.setter("_selected"),
        )
        who = Label(who_played(t, self._contests[self._selected]), SMALL, muted, elide=True)
        rivals = Column(
            Label(t("cup.rivals"), HEADING),
            Label(t("cup.rivals-about"), SMALL, muted, wrap=True),
            Scroll(Column(*map(self._rival, rivalries(matches).values()), gap=8)).sized(grow=1),
            gap=8,
            pad=16,
            panel=True,
        )
        left = Column(tallies, table, who)
        return page(
            self, t("cup.nights"), Row(left.sized(grow=2), rivals.sized(grow=1)).sized(grow=1)
        )

    def _tally(self, name: str, contests: Sequence[Contest]) -> Widget:
        t, won = self.context.t, sum(each.is_won for each in contests)
        return Column(
            Label(t(f"cup.tally.{name}"), CAPTION, self.context.canvas.theme.muted),
            Label(f"{won} / {len(contests)}", TITLE),
            gap=0,
            pad=12,
            panel=True,
        ).sized(grow=1)

    def _cells(self, index: int) -> list[Cell]:
        t, theme, contest = self.context.t, self.context.canvas.theme, self._contests[index]
        place = f"{contest.place} / {len(contest.entrants)}"
        is_level = contest.place == 1 and not contest.is_won
        ink = None if is_level else theme.medal(contest.place)
        return [
            Cell(t.moment(contest.date)),
            Cell(self._name(contest), theme.gold if contest.is_cup else None, elide=True),
            Cell(place, ink, bold=True) if contest.rivals else Cell("—"),
        ]

    def _name(self, contest: Contest) -> str:
        t, game = self.context.t, self.context.games.get(contest.game or "")
        if game is None or contest.setup is None:
            return t("cup.of", count=len(contest.rounds))
        mode = [round_name(t, name) for name in contest.rounds]
        return " · ".join(
            [t(f"{game.id}.title"), *(mode or [names.setup_name(t, game, contest.setup)])]
        )

    def _rival(self, rivalry: Rivalry) -> Widget:
        theme, (rival, ahead, behind) = self.context.canvas.theme, rivalry
        return Row(
            Badge(as_player(rival)),
            Label(rival.name, STRONG, elide=True).sized(grow=1),
            Label(f"{ahead}–{behind}", STRONG, theme.good if ahead > behind else None),
            gap=8,
        )
