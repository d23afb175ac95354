"""The pause menu."""

from collections.abc import Callable
from typing import Any, Protocol

from engine.shell.canvas import SMALL
from engine.shell.events import Input
from engine.shell.scene import Place, Pop, Push
from engine.widgets import Button, Label, Row, Screen, Widget, dialog
from scenes import actions, places
from scenes.cabinet import AnyCabinet
from scenes.names import game_name
from scenes.play.results import ResultsCard
from scenes.stage import AnyStage, Host


class _Play(Host[Any, Any], Protocol):
    """What the menu needs of the play screen, beyond what a stage does."""

    cabinet: AnyCabinet
    stage: AnyStage
    card: ResultsCard | None

    @property
    def is_under_way(self) -> bool: ...

    @property
    def can_save(self) -> bool: ...

    @property
    def pause_note(self) -> str: ...

    def end(self) -> None: ...


class PauseMenu(Screen):
    is_overlay = True

    def __init__(self, play: _Play) -> None:
        super().__init__(play.context)
        self.game = play.cabinet.id
        self._play = play

    def build(self) -> Widget:
        t, play, muted = self.context.t, self._play, self.context.canvas.theme.muted
        game, run = play.cabinet.id, play.run
        is_endless = run.game.ending(run.options) is not None

        def visit(key: str, icon: str, place: Place) -> Button:
            return Button(t(key), lambda: self.go(Push(place)), icon)

        def pair(*buttons: Button | None) -> Row:
            return Row(*(button.sized(grow=1) for button in buttons if button))

        end = Button(t("play.end"), lambda: self._close_and(play.end), "flag")
        card = play.card  # which may have had no room for this
        watch = (
            Button(t("common.watch"), lambda: self._close_and(card.watch), "film") if card else None
        )
        level = f"{t(f'{game}.title')} · {game_name(t, run.game, run.options)}"
        saved = t("play.autosaved") if play.can_save else ""
        notes = [level, play.unranked_note, play.pause_note or saved]
        text, icon = ("play.to-result", "back") if play.entry else ("play.resume", "play")
        return dialog(
            t("play.paused" if play.is_paused else "play.menu"),
            Label("\n".join(filter(None, notes)), SMALL, muted, "center", wrap=True),
            Button(t(text), self.back, icon, kind="primary"),
            pair(
                Button(t("play.restart"), lambda: self._close_and(play.stage.restart), "restart"),
                visit("play.set-up", "menu", places.home_of(play.run)),
            ),
            pair(
                Button(t("play.save"), play.save_as, "save", enabled=play.can_save),
                visit("play.load", "folder", places.Saves(game)),
            )
            if play.policy.may_save
            else None,
            pair(
                visit(*places.records_of(run)),
                visit("play.action.help", "help", places.Help(game)),
            ),
            pair(
                visit("common.settings", "settings", places.Settings(game)),
                end if is_endless and play.is_under_way and not play.entry else watch,
            ),
            Button(t("play.leave"), play.leave, "exit"),
            width=460,
        )

    def back(self) -> None:
        self._close_and(self._play.resume)

    def on_input(self, event: Input) -> None:
        keys = self.context.keys
        action = next((each for each in actions.EVERY_GAME if keys.pressed(event, each)), None)
        if action in (actions.MENU, actions.PAUSE):
            self.back()
        elif action == actions.RESTART:
            self._close_and(self._play.stage.restart)
        elif action == actions.HELP:
            self.go(Push(places.Help(self._play.cabinet.id)))
        else:
            super().on_input(event)

    def _close_and(self, action: Callable[[], None]) -> None:
        self.go(Pop())
        action()
