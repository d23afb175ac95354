"""The theatre: watch any game's replay, and take it over at any moment."""

from collections.abc import Callable, Mapping

from engine.files.opener import read_replay
from engine.language import clock
from engine.problem import ArcadeError
from engine.recording import Recording, identify
from engine.shell.canvas import HEADING, SMALL, STRONG
from engine.shell.context import Context
from engine.shell.events import Input, Key
from engine.shell.scene import Home, Push, Replace
from engine.store.entry import TOGETHER, Entry
from engine.widgets import (
    Button,
    Choice,
    Column,
    Confirm,
    Drawing,
    Label,
    Row,
    Screen,
    Space,
    Widget,
)
from scenes import places
from scenes.cabinet import AnyCabinet
from scenes.names import game_name
from scenes.players.picker import WhoPlayed
from scenes.questions import LookQuestion
from scenes.text import score_text
from scenes.theatre.file_dialog import FileDialog
from scenes.theatre.replayer import SPEEDS, Replayer
from scenes.theatre.timeline import SeekBar


def open_theatre(
    context: Context, cabinets: Mapping[str, AnyCabinet], place: places.Theatre
) -> Screen:
    """The theatre, or first a question if watching would unrank a game that is under way.

    Raises ArcadeError if the replay cannot be opened.
    """
    if place.recording:
        recording = place.recording
    elif place.entry:
        recording = context.store.replays.read(place.entry.replay)
    else:
        recording = read_replay(place.path, context.games)
    if context.store.is_live(recording):
        again = places.Theatre(place.path, place.entry, recording)
        return LookQuestion(context, recording, Replace(again))
    context.store.mark_seen(recording)
    return Theatre(context, cabinets, place, recording)


class Theatre(Screen):
    def __init__(
        self,
        context: Context,
        cabinets: Mapping[str, AnyCabinet],
        place: places.Theatre,
        recording: Recording,
    ) -> None:
        super().__init__(context)
        self._path, self._entry = place.path, place.entry
        self.game = identify(recording.header, context.games)[0].id
        self._cabinet = cabinets[self.game]
        if place.entry:  # several people at one screen share a replay
            header = recording.header.model_copy(update={"viewer": place.entry.seat})
            recording = recording._replace(header=header)
        self.replayer = Replayer(context, self._cabinet, recording)
        self._shown = self._button_state()
        if place.entry:
            self._open_at(place.entry)

    @property
    def is_moving(self) -> bool:
        return self.replayer.is_busy or self.replayer.picture.is_moving

    @property
    def keeps_awake(self) -> bool:
        return self.replayer.is_playing

    def build(self) -> Widget:
        replayer, self._shown = self.replayer, self._button_state()
        field = Drawing(lambda canvas, area: replayer.picture.draw(canvas, area, replayer.blend))
        tools = replayer.picture.tools()
        tool_row = Row(*tools, Space(), gap=8) if tools else None
        controls = Column(self._playback_row(), tool_row, gap=8, pad=6, panel=True)
        return Column(self._header(), field, controls, gap=6, pad=8)

    def handle(self, event: Input) -> None:
        replayer = self.replayer
        once: dict[str, Callable[[], None]] = {"space": replayer.toggle, "t": self._take_over}
        once["pad-start"] = replayer.toggle
        repeating: dict[str, Callable[[], None]] = {
            "comma": lambda: replayer.step(-1),
            "period": lambda: replayer.step(1),
            "home": lambda: replayer.seek(0),
            "end": lambda: replayer.seek(replayer.length),
            "pageup": lambda: replayer.skip_to_mark(-1),
            "pagedown": lambda: replayer.skip_to_mark(1),
        }
        if not (isinstance(event, Key) and event.name in once | repeating):
            super().handle(event)
        elif event.pressed or (event.down and event.name in repeating):
            (once | repeating)[event.name]()

    def on_input(self, event: Input) -> None:
        super().on_input(event)
        self.replayer.picture.handle(event)
        if isinstance(event, Key) and event.pressed:  # it may have changed one of its tools
            self.refresh()

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        self.replayer.update(elapsed)
        if self._shown != self._button_state():
            self.refresh()

    def close(self) -> None:
        self.replayer.picture.close()

    def _open_at(self, entry: Entry) -> None:
        """Read the row again, in case it was starred, and skip to where its life began."""
        rows = self.context.store.results.sharing_replay(entry)
        self._entry = next((row for row in rows if row.id == entry.id), entry)
        earlier = [
            row.tick
            for row in rows
            if row.seat == entry.seat and row.tick < entry.tick and not row.final
        ]
        handovers = self.replayer.playback.recording.header.handovers or ()
        seated = [
            one.tick for one in handovers if one.seat == entry.seat and one.occupant.is_person
        ]
        if start := max([*earlier, *seated[:1]], default=0):
            self.replayer.seek(start)

    def _button_state(self) -> tuple[bool, bool]:
        playback = self.replayer.playback
        is_out = playback.is_over or playback.game.has_result(playback.state, playback.viewer)
        return self.replayer.is_playing, not is_out

    def _header(self) -> Widget:
        t, entry, cabinet = self.context.t, self._entry, self._cabinet
        playback = self.replayer.playback
        name = game_name(t, playback.game, playback.options)
        if TOGETHER in playback.recording.header.unranked:  # its options count people as bots
            name = t("launcher.together")
        title = f"{t(f'{self.game}.title')} · {name}"
        about, star, owner = self._path.name, None, None
        if player := playback.occupant(playback.viewer).name:
            about = "  ·  ".join((player, t.moment(playback.recording.header.date), about))
        if entry:
            about = "  ·  ".join(
                (entry.name, score_text(self.context, entry), t.moment(entry.date))
            )
            if entry.first_name:
                about += "  ·  " + t("players.first-for", name=entry.first_name)
            icon, tip = ("star-filled", "unstar") if entry.starred else ("star", "star")
            star = Button("", self._star, icon, tip=t(f"theatre.{tip}"))
            owner = Button("", self._correct_owner, "player", tip=t("players.someone-else"))
        find = Push(FileDialog(self.context, cabinet.id, self._path))
        muted = self.context.canvas.theme.muted
        words = Column(
            Label(title, HEADING, elide=True),
            Label(lambda: self._indexing() or about, SMALL, muted, elide=True),
            gap=0,
        )
        buttons = [
            Button("", self.back, "back", tip=t("common.back")),
            owner,
            star,
            Button("", lambda: self.go(find), "folder", tip=t("theatre.file")),
        ]
        back, *others = (button.sized(42, 42) for button in buttons if button)
        take_over = Button(
            t("theatre.take-over"), self._take_over, "gamepad", enabled=self._shown[1]
        )
        take_over.tip = t("theatre.take-over-tip")
        return Row(back, words.sized(grow=1), take_over.sized(height=42), *others, gap=8)

    def _playback_row(self) -> Widget:
        t, replayer = self.context.t, self.replayer
        icon = "pause" if replayer.is_playing else "play"
        play = Button("", replayer.toggle, icon, kind="primary", tip=t(f"theatre.{icon}"))
        play.name = "play"
        speeds = {speed: f"{ {0.25: '¼', 0.5: '½'}.get(speed, speed) }×" for speed in SPEEDS}
        speed = Choice(speeds, replayer.speed, lambda value: setattr(replayer, "speed", value))
        width = 96 if replayer.length < 3600 * replayer.rate else 140
        return Row(
            Button("", lambda: replayer.step(-1), "step-back", tip=t("theatre.step-back")),
            play,
            Button("", lambda: replayer.step(1), "step-forward", tip=t("theatre.step")),
            SeekBar(replayer, self._cabinet).focus_first(),
            Label(self._time, STRONG, align="center").sized(width + 14),
            speed.sized(100),
            gap=8,
        )

    def _time(self) -> str:
        replayer = self.replayer
        return " / ".join(
            clock(n * 1000 // replayer.rate) for n in (replayer.tick, replayer.length)
        )

    def _indexing(self) -> str:
        done = self.replayer.indexed
        return self.context.t("theatre.indexing", percent=int(100 * done)) if done < 1 else ""

    def _star(self) -> None:
        if self._entry:
            self._entry = self.context.store.star(self._entry, not self._entry.starred)

    def _correct_owner(self) -> None:
        if self._entry:
            self.go(Push(WhoPlayed(self.context, self._entry, self.setter("_entry"))))

    def _take_over(self) -> None:
        context, t = self.context, self.context.t
        if not self._button_state()[1]:
            context.toasts.show(t("theatre.too-late"))
            return
        try:
            start = Home(places.Resume(self.replayer.playback.take_over()))
        except ArcadeError as error:
            context.warn(error)
            return
        if context.store.saves.all(f"auto.{self.game}.*"):
            title, text, verb = (t(f"theatre.{key}") for key in ("ask", "replaces", "take-over"))
            self.go(Push(Confirm(context, title, text, verb, lambda: self.go(start))))
        else:
            self.go(start)
