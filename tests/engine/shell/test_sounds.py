"""The waveform of every sound that the shell or a game defines."""

import pkgutil
from importlib import import_module

import numpy as np
import pygame
import pytest

import scenes
from engine.shell import sounds, synth
from engine.shell.audio import Audio
from engine.shell.sounds import Tone
from engine.store.store import Store


def every_sound():
    names = [found.name for found in pkgutil.walk_packages(scenes.__path__, "scenes.")]
    for module in [sounds, *(import_module(name) for name in names if name.endswith(".sounds"))]:
        for name, value in vars(module).items():
            if isinstance(value, tuple) and value and isinstance(value[0], Tone):
                yield pytest.param(value, id=f"{module.__name__}.{name}")


@pytest.mark.parametrize("sound", list(every_sound()))
def test_a_sound_is_heard_but_neither_clicks_nor_clips(sound):
    wave = synth.samples(sound).astype(float)
    peak = np.abs(wave).max()
    assert 1500 < peak <= 32_767 * synth.LOUDEST
    assert max(np.abs(wave[:3]).max(), np.abs(wave[-3:]).max()) < peak / 50
    assert abs(wave.mean()) < peak / 20
    # A click is a burst of high frequencies.
    power = np.abs(np.fft.rfft(wave)) ** 2
    hertz = np.fft.rfftfreq(len(wave), 1 / synth.RATE)
    assert power[hertz > 10_000].sum() < power.sum() / 500
    assert power[hertz > 300].sum() > power.sum() / 2  # a laptop plays nothing lower


def test_volume_and_mute_are_obeyed(tmp_path):
    store = Store(tmp_path, {})
    audio = Audio(store.settings)
    assert audio.start()
    pygame.mixer.stop()
    store.settings.change(muted=True, volume=50)
    audio.play(sounds.BEST)
    assert not pygame.mixer.get_busy()
    store.settings.change(muted=False)
    audio.play(sounds.BEST)
    assert pygame.mixer.get_busy()
    assert pygame.mixer.Channel(0).get_volume() == 0.5
    store.close()


def test_a_crowd_of_loud_sounds_stays_within_the_range(tmp_path):
    store = Store(tmp_path, {})
    store.settings.change(volume=100)
    audio = Audio(store.settings)
    assert audio.start()
    pygame.mixer.stop()
    for hertz in range(200, 1000, 100):
        audio.play((Tone(hertz, 5),))
    channels = map(pygame.mixer.Channel, range(pygame.mixer.get_num_channels()))
    peaks = [
        np.abs(pygame.sndarray.array(each.get_sound())).max() * each.get_volume()
        for each in channels
    ]
    pygame.mixer.stop()
    store.close()
    assert 0.95 * 32_767 < sum(peaks) <= 32_767
