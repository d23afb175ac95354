"""The settings. Every change takes effect, and is kept, at once."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from engine.shell.canvas import SMALL
from engine.shell.context import Context
from engine.shell.job import LatestJob
from engine.shell.scene import Push
from engine.widgets import (
    Button,
    Choice,
    Column,
    Label,
    Row,
    Screen,
    Scroll,
    Slider,
    Toggle,
    Widget,
    labelled,
    page,
)
from scenes import actions
from scenes.cabinet import AnyCabinet, Preference
from scenes.settings.about import About
from scenes.settings.backup import Backup, ChooseBackup
from scenes.settings.keys import key_rows
from scenes.settings.space import FreeSpace, space_text

_TABS = ("general", "display", "keys")
_SHARED = (*actions.EVERY_GAME, *actions.PHRASES)
_LANGUAGES = {"en": "English", "zh-Hans": "简体中文", "zh-Hant": "繁體中文"}


class Settings(Screen):
    def __init__(
        self, context: Context, cabinets: Mapping[str, AnyCabinet], game: str | None
    ) -> None:
        super().__init__(context)
        self._cabinets = cabinets
        self._show(game or _TABS[0])
        self._sizes = LatestJob[dict[str, int]]()

    def enter(self) -> None:
        super().enter()
        self._sizes.start(lambda cancelled: self.context.store.replays.sizes())

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        if self._sizes.poll():
            self.refresh()

    def build(self) -> Widget:
        t = self.context.t
        tabs = {tab: t(f"settings.{tab}") for tab in _TABS}
        tabs |= {game: t(f"{game}.title") for game in self._cabinets}
        own = {"general": self._general, "display": self._display, "keys": self._shared_keys}
        rows = Scroll(Column(*own.get(self._tab, self._game)(), gap=10, pad=4))
        rows.name = self._tab
        return page(
            self,
            t("common.settings"),
            Choice(tabs, self._tab, self._show).focus_first(),
            Column(rows, pad=16, panel=True).sized(grow=1),
            beside=Button(t("about.title"), lambda: self.go(Push(About(self.context))), "help"),
            width=820,
        )

    def _show(self, tab: str) -> None:
        self._tab, self.game = tab, None if tab in _TABS else tab

    def _general(self) -> Sequence[Widget | None]:
        context, t, now = self.context, self.context.t, self.context.settings
        languages = {"system": t("settings.system")} | _LANGUAGES
        language = Choice(languages, context.forced_language or now.language, self._set_language)
        volume = Slider(range(0, 101, 5), now.volume, self._changer("volume"), "{}%".format)
        limits = {limit: f"{limit:,}" for limit in sorted({50, 200, 1000, now.replay_limit or 50})}
        muted = context.canvas.theme.muted
        back_up = Button(t("backup.back-up"), lambda: self.go(Push(Backup(context))), "save")
        restore = Button(t("backup.restore"), self._choose_backup, "folder")
        sizes = self._sizes.result
        used = Label("…" if sizes is None else space_text(t, sizes.values()), wrap=True)
        free = Button(t("settings.space.free"), lambda: self.go(Push(FreeSpace(context))), "trash")
        return [
            labelled(t("settings.language"), language),
            labelled(t("settings.volume"), volume),
            self._toggle("muted"),
            self._choice("replay_limit", {None: t("settings.all"), **limits}),
            Label(t("settings.replays-note"), SMALL, muted, wrap=True)
            if now.replay_limit
            else None,
            labelled(t("settings.space.label"), Row(used.sized(grow=1), free.sized(grow=1))),
            labelled(t("backup.title"), Row(back_up.sized(grow=1), restore.sized(grow=1))),
            Label(t("settings.folder", path=context.store.folder), SMALL, muted, wrap=True),
        ]

    def _display(self) -> list[Widget]:
        t, now = self.context.t, self.context.settings
        themes = {name: t(f"settings.{name}") for name in ("dark", "light", "contrast")}
        sizes = {size: f"{size}%" for size in sorted({100, 115, 130, now.text_size})}
        rates = {rate: str(rate) for rate in sorted({30, 60, 120, 144, now.frame_limit or 60})}
        return [
            self._choice("theme", themes),
            self._choice("text_size", sizes),
            self._choice("frame_limit", {None: t("settings.display-rate"), **rates}),
            self._toggle("colour_blind"),
            self._toggle("reduced_motion"),
            self._toggle("fullscreen"),
        ]

    def _shared_keys(self) -> list[Widget]:
        game_actions = [action for cabinet in self._cabinets.values() for action in cabinet.actions]
        changeable = [action for action in actions.EVERY_GAME if action != actions.MENU]
        note = Label(
            self.context.t("settings.keys-note"), SMALL, self.context.canvas.theme.muted, wrap=True
        )
        return [*key_rows(self, [*changeable, *actions.PHRASES], [*_SHARED, *game_actions]), note]

    def _game(self) -> list[Widget]:
        cabinet = self._cabinets[self._tab]
        keys = key_rows(self, cabinet.actions, [*_SHARED, *cabinet.actions])
        return [*map(self._preference, cabinet.preferences), *keys]

    def _preference(self, preference: Preference) -> Widget:
        context, (key, default, choices) = self.context, preference
        text, keep = key.replace(".", ".preference.", 1), partial(context.prefer, key)
        if isinstance(default, bool):
            return Toggle(context.t(text), context.preference(key, default), keep)
        names = {choice: context.t(f"{text}-{choice}") for choice in choices}
        return labelled(context.t(text), Choice(names, context.preference(key, default), keep))

    def _choice(self, field: str, options: Mapping[Any, str]) -> Widget:
        choice = Choice(options, getattr(self.context.settings, field), self._changer(field))
        return labelled(self.context.t(f"settings.{field}"), choice)

    def _toggle(self, field: str) -> Widget:
        text = self.context.t(f"settings.{field}")
        return Toggle(text, getattr(self.context.settings, field), self._changer(field))

    def _changer(self, field: str) -> Callable[[object], None]:
        return lambda value: self.context.store.settings.change(**{field: value})

    def _set_language(self, language: str) -> None:
        self.context.forced_language = None
        self.context.store.settings.change(language=language)

    def _choose_backup(self) -> None:
        self.go(Push(ChooseBackup(self.context)))
