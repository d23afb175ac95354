"""Before each round of a cup: its goal and keys, the standings, and who is ready."""

from functools import partial

from engine.language import clock
from engine.net import cup
from engine.net.messages import Cup, Lobby, Placing, Request
from engine.shell.canvas import CAPTION, HEADING, SMALL, STRONG, TITLE, Style
from engine.shell.scene import Push
from engine.widgets import (
    Button,
    Column,
    Confirm,
    Drawing,
    Icon,
    KeyCap,
    Label,
    ProgressBar,
    Row,
    Screen,
    Scroll,
    Space,
    Widget,
)
from games.catalog import TOGETHER
from scenes.cabinet import AnyCabinet
from scenes.demo import Demo
from scenes.players.badge import Badge
from scenes.setups import configure
from scenes.together.cup.parts import Disc, Entrance, game_colour, round_name
from scenes.together.people import as_player, turns_note
from scenes.together.visit import Visit


class RoundCard:
    def __init__(self, screen: Screen, visit: Visit, cabinet: AnyCabinet, name: str) -> None:
        self._screen, self._context, self._visit = screen, screen.context, visit
        self._cabinet, self._name, self._entrance = cabinet, name, Entrance(screen.context)
        shown = cup.round_of(name).demo or cabinet.demo_setup()
        self._demo = Demo(self._context, cabinet, configure(self._context.games[cabinet.id], shown))

    @property
    def is_moving(self) -> bool:
        return not self._context.settings.reduced_motion

    def update(self, elapsed: int) -> None:
        self._entrance.update(elapsed)
        if self.is_moving:
            self._demo.update(elapsed)

    def build(self, lobby: Lobby, state: Cup) -> list[Widget]:
        standings = self._standings(lobby, state)
        panels = Row(self._briefing().sized(grow=5), standings.sized(grow=4))
        return [panels.sized(grow=1), self._buttons()]

    def _briefing(self) -> Widget:
        context, t, name = self._context, self._context.t, self._name
        muted, game = context.canvas.theme.muted, self._cabinet.id
        controls = [each for each in self._cabinet.controls(context) if each.keys]
        keys = [
            Row(KeyCap(each.keys), Label(each.does, SMALL, wrap=True).sized(grow=1), gap=10)
            for each in controls[: TOGETHER[game].main_controls]
        ]
        longest = t("cup.at-most", time=clock(1000 * cup.round_of(name).seconds))
        return Column(
            Row(
                Label(t(f"{game}.title"), CAPTION, game_colour(context, name)).sized(grow=1),
                Icon("clock", 15, muted),
                Label(longest, SMALL, muted),
                gap=5,
            ),
            Label(round_name(t, name), TITLE),
            Label(t(f"cup.{name}-goal"), Style(15), wrap=True),
            Drawing(self._demo.draw),
            Column(*keys, gap=6),
            gap=8,
            pad=16,
            panel=True,
        )

    def _standings(self, lobby: Lobby, state: Cup) -> Widget:
        context, t, muted = self._context, self._context.t, self._context.canvas.theme.muted
        steps = [
            Disc(str(at + 1), game_colour(context, name), 24, is_filled=at <= state.played)
            for at, name in enumerate(state.rounds)
        ]
        rows = [self._row(lobby, state, each) for each in state.standings]
        points = t("cup.points", points=" · ".join(map(str, cup.POINTS)))
        note = turns_note(t, lobby) or points
        note = t("together.host-awaited") if self._visit.is_reconnecting else note
        return Column(
            Label(t("cup.standings" if state.played else "cup.line-up"), HEADING),
            Scroll(Column(*rows, gap=10)).sized(grow=1),
            Row(Space(), *steps, Space(), gap=6),
            Label(note, SMALL, muted, "center", wrap=True),
            gap=10,
            pad=16,
            panel=True,
        )

    def _row(self, lobby: Lobby, state: Cup, placing: Placing) -> Widget:
        t, theme, player = self._context.t, self._context.canvas.theme, as_player(placing.occupant)
        member = next((each for each in lobby.members if each.id == placing.member), None)
        gain, most = sum(filter(None, placing.points[-1:])), max(state.standings[0].total, 1)

        def counted() -> float:
            """The last round's points run in."""
            return placing.total - gain * (1 - self._entrance.eased(0.3, 1.2))

        is_here = member is not None and not member.is_away
        mark = Icon("clock", 18, theme.muted) if is_here else Icon("exit", 18, theme.muted)
        if member and is_here and member.is_ready:
            mark = Icon("check", 18, theme.good)
        is_me = member is not None and member == self._visit.guest.me
        remark = t("together.you") if is_me else "" if is_here else t("cup.away")
        line = Row(
            Label(player.name or "", STRONG, None if is_here else theme.muted, elide=True),
            Label(remark, SMALL, theme.muted) if remark else None,
            Space(),
            Label(f"+{gain}", CAPTION, theme.good) if gain else None,
            gap=6,
        )
        bar = ProgressBar(lambda: counted() / most, theme.palette("players")[player.colour])
        place = Label(str(placing.place), STRONG, theme.medal(placing.place), "center")
        total = Label(lambda: str(round(counted())), HEADING, align="right")
        return Row(
            place.sized(18 if len(state.standings) < 10 else 32) if state.played else None,
            Badge(player, 34),
            Column(line, bar.sized(height=6), gap=3).sized(grow=1),
            total.sized(30) if state.played else None,
            mark,
            gap=8,
        )

    def _buttons(self) -> Widget:
        t, visit, me = self._context.t, self._visit, self._visit.guest.me
        is_ready, tell = bool(me and me.is_ready), visit.guest.tell
        ready = Button(
            t("cup.waiting" if is_ready else "cup.ready"),
            partial(tell, Request(type="not-ready" if is_ready else "ready")),
            "clock" if is_ready else "check",
            kind="plain" if is_ready else "primary",
            fill=self._context.canvas.theme.fill(self._cabinet.id),
        )
        ready.name = "ready"
        start = Button(t("cup.start-now"), partial(tell, Request(type="start")), "play")
        end = Button(t("cup.end"), self._ask_to_end, "flag", kind="quiet")
        watching = Label(t("cup.watching"), SMALL, self._context.canvas.theme.muted, "center")
        return Row(
            end if visit.is_owner else None,
            (watching if me and me.watches else ready.focus_first()).sized(None, 42, 1),
            start if visit.is_owner else None,
        )

    def _ask_to_end(self) -> None:
        t, end = self._context.t, partial(self._visit.guest.tell, Request(type="end-cup"))
        question = Confirm(self._context, t("cup.end-title"), t("cup.end-text"), t("cup.end"), end)
        self._screen.go(Push(question))
