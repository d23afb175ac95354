"""The card beside a finished game: what happened, how that stands, and one more go.

It never scrolls. Its parts are listed by importance, and those that find no room are left out.
"""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from engine.shell.canvas import CAPTION, HEADING, SMALL, STRONG, TITLE, Style
from engine.shell.scene import Push
from engine.store.daily import progress
from engine.widgets import Button, Column, Label, Row, Space, Widget
from games.setups import CUSTOM
from scenes import places
from scenes.cabinet import AnyCabinet
from scenes.home.ladder import stars
from scenes.play import parts
from scenes.play.owner import Owner
from scenes.play.standing import Standing
from scenes.stage import RESULTS_WIDTH, AnyHost, AnyStage, Feat, Figure, Summary
from scenes.text import daily_line, score_text, unranked_note

SHOWS_DETAILS = "results.details"

_PAD, _GAP = 14, 8
_MARGIN = 12
"""The most that a stage leaves around the card."""
_ROOMY_HEIGHT = 600
_FAMILY_ROWS = 3


class ResultsCard:
    def __init__(self, host: AnyHost, cabinet: AnyCabinet, stage: AnyStage, owner: Owner) -> None:
        self._host, self._context, self._cabinet, self._stage = host, host.context, cabinet, stage
        self.owner = owner
        self.root = Widget()

    @property
    def standing(self) -> Standing:
        return self.owner.standing

    @property
    def feat(self) -> Feat | None:
        """What there is to celebrate. A match counts whoever at this window has won it."""
        run, feat = self._host.run, self.standing.feat
        is_match = run.game.seats(run.options) > 1 and self.standing.step is None
        has_won = any(run.result(seat).outcome == "won" for seat in self._host.session.seats)
        if feat == "ladder":
            return feat
        return self.summary().feat or ("first" if is_match and has_won else feat)

    @property
    def praise(self) -> str:
        """The standing in a few words, if it is worth any."""
        t, standing = self._context.t, self.standing
        if standing.ends_ladder and standing.ladder:
            return t("play.ladder-done", name=t(f"home.way.{standing.ladder.name}"))
        if standing.beaten:
            return t("play.new-first", name=standing.beaten.name)
        return t("play.new-best") if standing.feat else ""

    def build(self, beneath: int = 0) -> Widget:
        """`beneath` is how many pixels of the window are taken under the stage."""
        self.root = self._row() if self._stage.wants_results_row else self._card(beneath)
        return self.root

    def summary(self) -> Summary:
        """The game's own, with the score and the way up its ladder."""
        t, standing, summary = self._context.t, self.standing, self._stage.summary()
        is_watching = self._host.session.is_remote and not self._host.session.seats
        has_score = standing.score.of(standing.entry) is not None and not is_watching
        if has_score and not (summary.lead or summary.figures):
            name = t(f"{self._cabinet.id}.{standing.score.name}")
            summary = summary._replace(lead=Figure(name, score_text(self._context, standing.entry)))
        climbed, step = standing.progress, standing.step
        if climbed is None or step is None or not climbed.ladder.most_stars:
            return summary
        ladder, done, total = climbed.ladder, climbed.done, climbed.total
        name = t(f"home.way.{ladder.name}")
        onward = step + 1 if step + 1 < total else climbed.after(step)
        if onward is None or standing.ends_ladder:
            steps = Push(places.records_of(self._host.run)[2])
            again = (t("play.all-steps"), lambda: self._host.go(steps))
        else:
            next_step = partial(self._cabinet.step_route, self._context, ladder, onward)
            again = (t("play.next-step"), lambda: self._host.go(next_step()))
        return summary._replace(
            meter=parts.meter(t("home.progress", name=name, done=done, total=total), done / total),
            offers=[parts.offer(t("play.again"), self._stage.restart, "restart"), *summary.offers],
            again=again,
            again_icon="right",
        )

    def main_button(self, summary: Summary) -> Widget:
        label, again = summary.again or (self._context.t("play.again"), self._stage.restart)
        button = Button(label, again, summary.again_icon, kind="primary")
        button.name = "main"  # so that it keeps the focus when its words change
        return button.focus_first(not self.owner.asks_name)

    def other_actions(self) -> list[tuple[str, str, Callable[[], object]]]:
        """The text's key, the icon and the action of each button under the main one."""
        entry, go = self.standing.entry, self._host.go
        key, icon, records = places.records_of(self._host.run)
        set_up = partial(go, Push(places.home_of(self._host.run)))
        return [
            ("common.watch", "film", self.watch),
            ("daily.copy", "copy", partial(self._copy_daily, entry.daily))
            if entry.daily
            else ("play.set-up", "menu", set_up),
            (key, icon, partial(go, Push(records))),
            ("play.leave", "exit", self._host.leave),
        ]

    def _card(self, beneath: int) -> Widget:
        context, standing, summary = self._context, self.standing, self.summary()
        t, canvas, entry = context.t, context.canvas, standing.entry
        theme, width = canvas.theme, canvas.px(RESULTS_WIDTH - 2 * _PAD)
        height = canvas.area.height - beneath - canvas.px(self._stage.above_results + 2 * _MARGIN)
        is_roomy = height >= canvas.px(_ROOMY_HEIGHT)

        def words(text: str, style: Style = SMALL, *, gold: bool = False) -> Widget | None:
            ink = theme.gold if gold else theme.muted
            return Label(text, style, ink, "center", wrap=True) if text else None

        def grid(buttons: Sequence[Widget]) -> Widget | None:
            return parts.button_grid(canvas, buttons, width)

        headline = self._headline(summary, TITLE if is_roomy else HEADING)
        detail, note = words(summary.detail), words(unranked_note(t, entry.game, entry.unranked))
        earned = int(entry.figures.get("stars") or 0) if entry.counts else 0
        star_row = stars(earned, 40 if is_roomy else 28) if earned else None
        praise, trophy = words(self.praise, STRONG, gold=True), self._trophy(wrap=True)
        own_best, holder, *family = self._bests()
        owner = self._owner()
        meter = summary.meter
        figures = parts.figure_grid(theme, summary.figures)
        switch, details = self._details_switch(summary), None
        if context.preference(SHOWS_DETAILS, False):
            details = parts.figure_grid(theme, summary.details, STRONG)
        lead = summary.lead and parts.lead(
            theme, summary.lead, is_gold=bool(standing.feat), is_low=bool(details) and not is_roomy
        )
        offers, race, main = grid(summary.offers), grid(self._race()), self.main_button(summary)
        others = [parts.offer(t(key), act, icon) for key, icon, act in self.other_actions()]
        first, last = grid(others[:2]), grid(others[2:])
        controls = [x for x in summary.extras if any(part.interactive for part in x.walk())]
        extras = [extra for extra in summary.extras if extra not in controls]

        shown = [headline, detail, star_row, lead, praise, trophy, note, own_best, holder]
        shown += [*family, owner, meter, figures, *extras, switch, details, Space()]
        shown += [*controls, race, first, last, offers, main]  # last, so that it never moves
        wanted = [headline, main, offers, *controls, owner if self.owner.asks_name else None]
        wanted += [last, switch, details, lead, figures, praise, trophy, star_row, detail, note]
        wanted += [meter, first, own_best, holder, owner, race, *extras, *family]

        def size(part: Widget) -> int:
            return part.wanted_height(canvas, width) + canvas.px(_GAP)

        room = height - canvas.px(2 * _PAD)
        kept = parts.fitting(shown, wanted, size, room)
        if trophy and trophy in kept:
            spare = room - sum(size(part) for part in kept if part is not trophy)
            fuller = (each for each in self._trophy_lists() if size(each) <= spare)
            kept[kept.index(trophy)] = next(fuller, trophy)
        return Column(*kept, gap=_GAP, pad=_PAD, panel=True).sized(RESULTS_WIDTH)

    def _row(self) -> Widget:
        """For a board that takes the window's whole width."""
        context, standing, summary = self._context, self.standing, self.summary()
        t, canvas, theme = context.t, context.canvas, context.canvas.theme
        headline, lead, caption = self._headline(summary, STRONG), None, None
        if summary.lead:
            lead = Label(summary.lead.value, HEADING, theme.gold if standing.feat else None)
            caption = Label(summary.lead.label, SMALL, theme.muted)
        if self.praise:
            headline = Label(self.praise, STRONG, theme.gold)
        bests = [
            parts.tile(theme, figure, CAPTION) for figure in self._best_figures()[:2] if figure
        ]
        shows_details = context.preference(SHOWS_DETAILS, False)
        figures = [parts.tile(theme, one, CAPTION) for one in summary.details if shows_details]
        owner = (field := self.owner.build()) and field.sized(130, 36)
        switch, main = self._details_switch(summary), self.main_button(summary)
        others = [parts.offer(t(key), act, icon) for key, icon, act in self.other_actions()[:1]]
        race = self._race()
        buttons = [*race, *others, *summary.offers, switch, main]
        for button in filter(None, buttons):
            button.sized(button.wanted_width(canvas) / canvas.scale - 12, 40)  # less padding

        trophy = self._trophy(wrap=False)
        shown = [headline, caption, lead, trophy, *bests, *figures, Space(), owner, *buttons]
        wanted = [main, lead, switch, owner if self.owner.asks_name else None, *figures[:2]]
        wanted += [trophy, *summary.offers, *figures, headline, *bests[:1], caption]
        kept = parts.fitting(
            shown,
            [*wanted, *others, *bests, owner, *race],
            lambda part: part.wanted_width(canvas) + canvas.px(_GAP),
            canvas.area.width - canvas.px(2 * (_MARGIN + _GAP) + 4),
        )
        return Row(Space().sized(4), *kept, Space().sized(0), gap=_GAP, panel=True)

    def _trophy(self, *, wrap: bool) -> Widget | None:
        """One line, for where room is short. Of several, the hardest is named."""
        t, theme, earned = self._context.t, self._context.canvas.theme, self.standing.trophies
        if not earned:
            return None
        name = t(f"trophies.{self._cabinet.id}.{earned[-1].name}")
        text = t("trophies.earned", name=name, count=len(earned))
        return Label(text, CAPTION, theme.gold, "center", wrap=wrap)

    def _trophy_lists(self) -> list[Widget]:
        """Every new trophy with what earned it, and then by name alone."""
        t, theme = self._context.t, self._context.canvas.theme
        keys = [f"trophies.{self._cabinet.id}.{each.name}" for each in self.standing.trophies]
        names = "\n".join(t("trophies.earned", name=t(key), count=1) for key in keys)
        return [
            Column(*(parts.trophy(theme, t(key), t(f"{key}-how")) for key in keys), gap=4),
            Label(names, CAPTION, theme.gold, "center", wrap=True),
        ]

    def _headline(self, summary: Summary, style: Style) -> Widget:
        theme = self._context.canvas.theme
        colour = theme.good if self.standing.entry.outcome == "won" else theme.text
        return Label(summary.headline, style, colour, "center", wrap=style is not STRONG)

    def _best_figures(self) -> list[Figure | None]:
        """The player's own, and then the family's."""
        context, standing = self._context, self.standing
        own, name = standing.before, "play.best-before" if standing.is_best else "play.your-best"
        return [
            Figure(context.t(name), score_text(context, own)) if own else None,
            *(Figure(hero.name, score_text(context, hero)) for hero in standing.family),
        ]

    def _bests(self) -> list[Widget | None]:
        theme, standing = self._context.canvas.theme, self.standing
        top = next(iter(standing.family), None)
        leads = top and not (standing.best and (standing.best.merit or 0) > (top.merit or 0))
        icons = ["star", "trophy" if leads else "player", *["player"] * (_FAMILY_ROWS - 1)]
        figures = [*self._best_figures(), None]
        return [
            one and parts.line(theme, icon, one) for icon, one in zip(icons, figures, strict=False)
        ]

    def _owner(self) -> Widget | None:
        t, theme, rank = self._context.t, self._context.canvas.theme, self.standing.rank
        if (name := self.owner.build()) is None:
            return None
        if self.owner.asks_name:
            question = Label(t("play.ask-name", rank=rank), CAPTION, None, "center", wrap=True)
            return Column(question, name.sized(height=34), gap=4)
        place = t("play.place", rank=rank) if rank else t("players.played-by")
        return Row(Label(place, SMALL, theme.muted), name.sized(None, 30, 1))

    def _details_switch(self, summary: Summary) -> Widget | None:
        context = self._context
        is_open = context.preference(SHOWS_DETAILS, False)
        flip, icon = (
            partial(context.prefer, SHOWS_DETAILS, not is_open),
            "up" if is_open else "down",
        )
        button = Button(context.t("play.details"), flip, icon, kind="quiet", style=CAPTION)
        return button.sized(height=26) if summary.details else None

    def _race(self) -> list[Widget]:
        """Not where a ladder has stars to play for."""
        context, host, standing = self._context, self._host, self.standing
        is_plain = set(standing.entry.unranked) <= {CUSTOM} and host.policy.may_restart
        has_stars = standing.ladder and standing.ladder.most_stars and standing.step is not None
        if (
            not (is_plain and (best := standing.best) and self._cabinet.has_ghost(best))
            or has_stars
        ):
            return []

        def race() -> None:
            if new := self._cabinet.race(context, best):
                host.restart(new)

        return [parts.offer(context.t("play.race"), race, "ghost")]

    def _copy_daily(self, day: date) -> None:
        context = self._context
        context.copy(daily_line(context, progress(context.store, day), [self._cabinet.id]))

    def watch(self) -> None:
        self.owner.commit_name()
        entry = self.standing.entry
        path = self._context.store.replays.path(entry.replay)
        self._host.go(Push(places.Theatre(path, entry, self._host.run.replay())))
