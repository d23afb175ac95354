"""Plays sounds, or stays silent where there is no audio device."""

import time
from importlib import import_module

import pygame

from engine.shell.sounds import Sound
from engine.store.settings import SettingsFile

_REPEAT_GAP_SECONDS = 0.045
_MOST_COPIES_PLAYING = 2
_VOICES = 6


class Audio:
    def __init__(self, settings: SettingsFile) -> None:
        self._settings = settings
        self._has_device = False
        self._made: dict[tuple[Sound, int], tuple[pygame.mixer.Sound, float]] = {}
        self._peaks = [0.0] * _VOICES
        """The share of the range that each channel's latest sound reaches."""
        self._last_played: dict[Sound, float] = {}

    def start(self) -> bool:
        """Returns whether there is a device to play on."""
        try:
            pygame.mixer.init(44_100, -16, 1, 512, allowedchanges=0)
        except pygame.error:
            return False
        import_module("engine.shell.synth")  # NumPy takes a while: now, and not at the first sound
        pygame.mixer.set_num_channels(_VOICES)
        self._has_device = True
        return True

    def play(self, sound: Sound, *, volume: float = 1, semitones: int = 0) -> None:
        """Vary `semitones` for a sound that is heard often."""
        settings, now = self._settings.now, time.perf_counter()
        if settings.muted or not self._has_device:
            return
        if now - self._last_played.get(sound, 0) < _REPEAT_GAP_SECONDS:
            return
        self._last_played[sound] = now
        made, peak = self._make(sound, semitones)
        free = [voice for voice in range(_VOICES) if not pygame.mixer.Channel(voice).get_busy()]
        if free and made.get_num_channels() < _MOST_COPIES_PLAYING:
            # In a crowd a sound gets only the room that the others leave, so the mix never clips.
            room = 1 - sum(taken for voice, taken in enumerate(self._peaks) if voice not in free)
            level = min(min(volume, 1) * settings.volume / 100, max(room, 0) / peak)
            self._peaks[free[0]], channel = level * peak, pygame.mixer.Channel(free[0])
            channel.set_volume(level)
            channel.play(made)

    def _make(self, sound: Sound, semitones: int) -> tuple[pygame.mixer.Sound, float]:
        """A sound that the mixer can play, and the share of the range that it reaches."""
        from engine.shell import synth

        if (sound, semitones) not in self._made:
            samples = synth.samples(sound, semitones)
            peak = max(int(abs(samples).max()), 1) / 32_767
            self._made[sound, semitones] = pygame.mixer.Sound(buffer=samples.tobytes()), peak
        return self._made[sound, semitones]
