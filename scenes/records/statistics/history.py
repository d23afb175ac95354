"""Every game, in a list to filter and sort, with its replay."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from engine.language import clock
from engine.shell.canvas import SMALL
from engine.shell.events import Input, Key
from engine.shell.scene import Push
from engine.store import history
from engine.store.entry import TOGETHER
from engine.store.evenings import Evenings
from engine.store.history import Played
from engine.widgets import Button, Cell, Choice, Column, Heading, Label, Row, Screen, Table, Widget
from games.protocol import Outcome
from scenes import places
from scenes.pickers import picker
from scenes.players.picker import WhoPlayed
from scenes.records.statistics.record import Measure, Record
from scenes.text import shown_outcome, unranked_note, who_played

_STAR_KEYS = ("s", "pad-x")
_FIGURES_IN_THE_LIST = 2


class _Field(NamedTuple):
    """A column of the list."""

    heading: Heading
    cell: Callable[[Played], Cell]
    key: Callable[[Played], Any]
    """What it sorts by. Games for which this is None come last."""


class History:
    def __init__(self, screen: Screen, record: Record) -> None:
        self._screen, self._context, self._record = screen, screen.context, record
        self._starred = {game.number for game in record.games if game.starred}
        self._has_names = any(game.name != record.games[0].name for game in record.games)
        self._level: str | None = None
        self._filter, self._sort, self._descending = "all", "date", True
        self._opened: Played | None = None
        self._list()

    def controls(self) -> Sequence[Widget]:
        record = self._record
        levels: dict[str | None, str] = {None: self._context.t("statistics.all-levels")}
        levels |= {level: record.level_name(level) for level in record.levels}
        return [
            picker(self._screen, levels, self._level, partial(self._change, "_level")).sized(
                height=38, grow=1
            )
        ]

    def build(self) -> Widget:
        t, fields = self._context.t, self._fields
        arrow, order = ("↓", "descending") if self._descending else ("↑", "ascending")
        headings = [
            field.heading._replace(
                text=f"{field.heading.text} {arrow * (name == self._sort)}".strip()
            )
            for name, field in fields.items()
        ]
        table = Table(
            [*headings, Heading(t("common.replay"), 1.5, "center")],
            len(self._games),
            partial(self._cells, fields),
            empty=t("statistics.no-match"),
            activate=lambda _: self._watch(),
            selected=self._selected,
            select=partial(setattr, self, "_selected"),
            sort=self._sort_by_heading,
            two_lines=self._level is None and self._record.has_long_names(),
        )
        table.name = (
            f"{self._level} {self._filter} {self._sort} {arrow}"  # a new list, from its top
        )
        filters = {name: t(f"statistics.filter.{name}") for name in self._filters}
        sorts = {name: t("statistics.by", name=f.heading.text) for name, f in fields.items()}
        reverse = Button(
            "", self._reverse, "down" if self._descending else "up", tip=t(f"statistics.{order}")
        )
        reverse.name = "reverse"
        choices = Row(
            Choice(filters, self._filter, partial(self._change, "_filter")).sized(grow=3),
            Choice(sorts, self._sort, partial(self._change, "_sort")).sized(220),
            reverse.sized(42, 38),
        )
        return Column(choices, table, self._footer())

    def handle(self, event: Input) -> bool:
        if stars := isinstance(event, Key) and event.pressed and event.name in _STAR_KEYS:
            self._star()
        return stars

    def reload_opened(self) -> bool:
        """Follow a change to the game last opened. False if it has another owner or name."""
        store, game, self._opened = self._context.store, self._opened, None
        if game and (entry := history.entry_of(store.results, game)):
            self._mark(game, entry.starred)
            return (entry.player, entry.name) == (store.players.current.id, game.name)
        return True

    @property
    def _game(self) -> Played | None:
        return self._games[self._selected] if self._games else None

    def _change(self, attribute: str, value: object) -> None:
        setattr(self, attribute, value)
        self._list()

    def _reverse(self) -> None:
        self._change("_descending", not self._descending)

    def _sort_by_heading(self, index: int) -> None:
        for name in list(self._fields)[index : index + 1]:
            if name == self._sort:
                self._reverse()
            else:
                self._change("_sort", name)

    def _list(self) -> None:
        record = self._record
        games = record.games if self._level is None else record.levels[self._level]
        self._filters = self._filters_for(games)
        self._sort = self._sort if self._sort in self._fields else "date"
        self._filter = self._filter if self._filter in self._filters else "all"
        key = self._fields[self._sort].key
        newest_first = list(filter(self._filters[self._filter], reversed(games)))
        known = [game for game in newest_first if key(game) is not None]
        self._games = sorted(known, key=key, reverse=self._descending)
        self._games += [game for game in newest_first if key(game) is None]
        self._selected = 0

    def _filters_for(self, games: Sequence[Played]) -> Mapping[str, Callable[[Played], bool]]:
        def ended(outcome: str, game: Played) -> bool:
            return self._shown_outcome(game) == outcome

        seen = {
            shown_outcome(self._record.scoring(level), outcome)
            for level, outcome in {(g.category, g.outcome) for g in games}
        }
        outcomes = [each for each in ("won", "lost", "finished", "unfinished") if each in seen]
        return {
            "all": lambda game: True,
            **{outcome: partial(ended, outcome) for outcome in outcomes},
            "ranked": lambda game: game.merit is not None and not game.unranked,
            "starred": lambda game: game.number in self._starred,
        }

    @property
    def _fields(self) -> Mapping[str, _Field]:
        """With one level on show, its column makes way for the game's own figures."""
        t, record, level = self._context.t, self._record, self._level
        fields = {
            "date": _Field(
                Heading(t("common.date"), 3.5),
                lambda game: Cell(t.moment(game.date)),
                lambda game: (game.date, game.number),
            ),
        }
        if self._has_names:
            fields["name"] = _Field(
                Heading(t("common.name"), 2),
                lambda game: Cell(game.name, elide=True),
                lambda game: game.name.casefold(),
            )
        if level is None:
            order = {name: place for place, name in enumerate(record.levels)}
            fields["level"] = _Field(
                Heading(t("statistics.level"), 5.2 if self._has_names else 7.2),
                lambda game: Cell(record.level_name(game.category), elide=True),
                lambda game: order[game.category],
            )
        fields["outcome"] = _Field(
            Heading(t("statistics.outcome"), 1.7), self._outcome, self._shown_outcome
        )
        names = {record.score(each).name() for each in ([level] if level else record.levels)}
        score = names.pop() if len(names) == 1 else t("statistics.score")
        fields["score"] = _Field(Heading(score, 2, "right"), self._score, self._score_of)
        for measure in record.measures(level)[1 : 1 + _FIGURES_IN_THE_LIST] if level else ():
            heading = Heading(measure.name(), 1.8, "right")
            fields[measure.key] = _Field(heading, partial(_figure, measure), measure.of)
        return fields

    def _cells(self, fields: Mapping[str, _Field], index: int) -> list[Cell]:
        game, theme = self._games[index], self._context.canvas.theme
        if not self._has_replay(game):
            replay = Cell(self._context.t("statistics.expired"), theme.muted)
        elif game.number in self._starred:
            replay = Cell(icon="star-filled", colour=theme.gold)
        else:
            replay = Cell(icon="film", colour=self._screen.accent)
        return [*(field.cell(game) for field in fields.values()), replay]

    def _shown_outcome(self, game: Played) -> Outcome:
        return shown_outcome(self._record.scoring(game.category), game.outcome)

    def _outcome(self, game: Played) -> Cell:
        theme = self._context.canvas.theme
        colour = theme.good if game.outcome == "won" else theme.muted
        if game.outcome == "unfinished" and TOGETHER in game.unranked:  # perhaps by someone else
            return Cell(self._context.t("together.cut-short"), colour)
        return Cell(self._context.t(f"common.outcome.{self._shown_outcome(game)}"), colour)

    def _score_of(self, game: Played) -> int | None:
        return self._record.scoring(game.category).of(game)

    def _score(self, game: Played) -> Cell:
        theme, text = self._context.canvas.theme, self._record.score(game.category).text(game)
        if self._score_of(game) is None:
            cabinet = self._record.cabinet
            return Cell(
                cabinet.show_unscored(self._context.t, game.outcome, game.figures), theme.muted
            )
        if not game.can_be_best:
            return Cell(f"({text})", theme.muted)
        is_best = game is self._record.totals[game.category].best
        return Cell(text, theme.gold if is_best else None, bold=True)

    def _footer(self) -> Widget:
        t, game, muted = self._context.t, self._game, self._context.canvas.theme.muted
        can_watch = game is not None and self._has_replay(game)
        is_starred = game is not None and game.number in self._starred
        star = Button(
            t("statistics.unstar" if is_starred else "statistics.star"),
            self._star,
            "star-filled" if is_starred else "star",
            tip=t("statistics.star-tip", key="X" if self._context.keys.on_gamepad else "S"),
            enabled=can_watch or is_starred,
        )
        star.name = "star"
        watch = Button(
            t("statistics.watch"), self._watch, "film", kind="primary", enabled=can_watch
        )
        tip = t("players.someone-else")
        owner = Button("", self._correct_owner, "player", tip=tip, enabled=game is not None)
        lines = [Label(line, SMALL, muted, elide=True) for line in self._about(game)]
        return Row(
            Column(*lines, gap=0).sized(grow=1), owner, star.sized(140, 42), watch.sized(130, 42)
        )

    def _about(self, game: Played | None) -> tuple[str, str]:
        if game is None:
            return "", ""
        t, record = self._context.t, self._record
        figures = [f"{t('common.played')} {clock(game.played_ms)}"]
        figures += [
            f"{measure.name()} {measure.text(game)}"
            for measure in record.statistics
            if measure.of(game) is not None
        ]
        notes = [
            self._who_played(game) or unranked_note(t, record.cabinet.id, game.unranked),
            "" if self._has_replay(game) else t("statistics.replay-expired"),
        ]
        return " · ".join(figures), " · ".join(filter(None, notes))

    def _who_played(self, game: Played) -> str:
        store = self._context.store
        entry = history.entry_of(store.results, game) if game.is_against_people else None
        match = entry and Evenings(store).of_seed(entry.game, entry.seed)
        return who_played(self._context.t, match) if match else ""

    def _has_replay(self, game: Played) -> bool:
        return self._context.store.replays.has(game.replay)

    def _watch(self) -> None:
        store, game = self._context.store, self._game
        if game and not self._has_replay(game):
            self._context.toasts.show(self._context.t("statistics.why-expired"))
        elif game and (entry := history.entry_of(store.results, game)):
            self._opened = game
            self._screen.go(Push(places.Theatre(store.replays.path(entry.replay), entry)))

    def _correct_owner(self) -> None:
        context, game = self._context, self._game
        if game and (entry := history.entry_of(context.store.results, game)):
            self._opened = game
            self._screen.go(Push(WhoPlayed(context, entry, lambda entry: None)))

    def _star(self) -> None:
        store, game = self._context.store, self._game
        if game and game.number not in self._starred and not self._has_replay(game):
            self._context.toasts.show(self._context.t("statistics.why-expired"))
        elif game and (entry := history.entry_of(store.results, game)):
            self._mark(game, store.star(entry, game.number not in self._starred).starred)

    def _mark(self, game: Played, starred: bool) -> None:
        (self._starred.add if starred else self._starred.discard)(game.number)


def _figure(measure: Measure, game: Played) -> Cell:
    return Cell(measure.text(game))
