"""Plays sounds, or stays silent where there is no audio device."""

import time

import pygame

from engine.shell.sounds import Sound
from engine.store.settings import SettingsFile

_SHORTEST_GAP = 0.045
_COPIES = 2


class Audio:
    def __init__(self, settings: SettingsFile) -> None:
        self._settings = settings
        self._has_device = False
        self._made: dict[tuple[Sound, int], pygame.mixer.Sound] = {}
        self._last_played: dict[Sound, float] = {}

    def start(self) -> bool:
        """Returns whether there is a device to play on."""
        try:
            pygame.mixer.init(44_100, -16, 1, 512, allowedchanges=0)
        except pygame.error:
            return False
        from engine.shell import synth  # NumPy takes a while: now, and not at the first sound

        pygame.mixer.set_num_channels(synth.VOICES)
        self._has_device = True
        return True

    def play(self, sound: Sound, *, volume: float = 1, semitones: int = 0) -> None:
        """Vary `semitones` for a sound that is heard often."""
        settings, now = self._settings.now, time.monotonic()
        if settings.muted or not self._has_device:
            return
        if now - self._last_played.get(sound, 0) < _SHORTEST_GAP:
            return
        self._last_played[sound] = now
        made = self._make(sound, semitones)
        if made.get_num_channels() < _COPIES and (channel := made.play()):
            channel.set_volume(min(volume, 1) * settings.volume / 100)

    def _make(self, sound: Sound, semitones: int) -> pygame.mixer.Sound:
        from engine.shell import synth

        if (sound, semitones) not in self._made:
            samples = synth.samples(sound, semitones).tobytes()
            self._made[sound, semitones] = pygame.mixer.Sound(buffer=samples)
        return self._made[sound, semitones]
