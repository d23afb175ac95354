"""The strip under the board: a line on how the game stands, and the tools."""

from collections.abc import Callable
from typing import Protocol

from engine.shell.keymap import Action
from engine.widgets import Row, Space, Widget
from games.minesweeper.dealer import Dealer
from games.minesweeper.options import Options
from games.minesweeper.state import State
from scenes.minesweeper import actions, preferences, text
from scenes.minesweeper.camera import Camera
from scenes.minesweeper.hud.gauges import Map
from scenes.minesweeper.hud.live import Live
from scenes.minesweeper.hud.parts import speech, swap_tool, tool
from scenes.names import game_name
from scenes.stage import Host


class CoachParts(Protocol):
    """What the coach puts in the strip. `coach.strip` describes each."""

    def takeover(self, is_beside_results: bool) -> list[Widget]: ...

    def status(self) -> tuple[str, bool] | None: ...

    def offers(self) -> list[Widget]: ...

    def tools(self) -> list[Widget]: ...


class Strip:
    def __init__(
        self,
        host: Host[Options, State],
        coach: CoachParts,
        dealer: Dealer,
        camera: Camera,
        live: Live,
        act: Callable[[Action], None],
    ) -> None:
        self._host, self._context, self._state = host, host.context, host.run.state
        self._coach, self._dealer, self._camera, self._act = coach, dealer, camera, act
        self._live = live

    def build(self, verdict: str = "", *, is_beside_results: bool = False) -> Widget:
        """`verdict` is what the results have no room to say."""
        parts = self._coach.takeover(is_beside_results)
        if not parts:
            words, is_quiet = (verdict, False) if verdict else self._status()
            offers = [] if is_beside_results else self._coach.offers()
            parts = [speech(self._context, words, is_quiet=is_quiet), *offers, *self._tools()]
        return Row(Space().sized(0), *parts, gap=8, pad=7, panel=True)

    def _status(self) -> tuple[str, bool]:
        """The most pressing thing to say, and whether it is only an aside."""
        t, state, unranked = self._context.t, self._state, self._host.unranked_note
        if self._dealer.is_slow:
            return t("minesweeper.status.dealing"), False
        if self._dealer.refusal:
            return text.no_board(t, self._dealer.refusal), False
        if status := self._coach.status():
            return status
        if not state.moves and state.options.marked is not None:
            return t("minesweeper.status.marked"), False
        if preferences.SWAPPED.is_on(self._context) and not state.is_over:
            swapped = t("minesweeper.status.swapped", key=self._context.keys.label(actions.SWAP))
            return text.joined(t, swapped, unranked), True
        if not state.board.mines:
            if self._live.reveals and not unranked:
                unranked = t("minesweeper.status.counters")
            return text.joined(t, t("minesweeper.status.ready"), unranked), True
        return unranked or game_name(t, self._host.run.game, state.options), True

    def _tools(self) -> list[Widget]:
        context, act = self._context, self._act
        tools: list[Widget] = []
        if self._camera.can_zoom:
            tools.append(tool(context, actions.ZOOM_OUT, act, "minus"))
            tools.append(tool(context, actions.ZOOM_IN, act, "plus"))
            tools.append(Map(self._camera).sized(42, 42))
        if self._state.is_over:
            tools.append(tool(context, actions.SHARE, act, "copy"))
        else:
            tools.append(swap_tool(context, act))
        if not self._state.moves:
            tools.insert(-1, tool(context, actions.COMPACT, act, "minesweeper/shrink"))
        return tools + self._coach.tools()
