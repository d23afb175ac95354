"""Samples from a sound's recipe."""

import numpy as np
from numpy.typing import NDArray

from engine.shell.sounds import Sound, Tone

RATE = 44_100
LOUDEST = 0.5
"""The share of the range that one sound may take, which leaves room for others."""

_ATTACK, _RELEASE = 0.004, 0.015
_PARTIALS = {
    "sine": ((1, 1.0),),
    "bell": ((1, 0.75), (2, 0.18), (4, 0.07)),
    "reed": ((1, 0.7), (3, 0.2), (5, 0.1)),
}


def samples(sound: Sound, semitones: int = 0) -> NDArray[np.int16]:
    length = round(max(tone.start + tone.seconds for tone in sound) * RATE) + 2
    mixed = np.zeros(length)
    for tone in sound:
        wave, start = _wave(tone, 2 ** (semitones / 12)), round(tone.start * RATE)
        mixed[start : start + len(wave)] += wave
    loudest = max(float(np.abs(mixed).max()), 1.0)
    return np.asarray(mixed / loudest * 32_767 * LOUDEST, dtype=np.int16)


def _wave(tone: Tone, transpose: float) -> NDArray[np.float64]:
    count = round(tone.seconds * RATE)
    seconds = np.arange(count) / RATE
    hertz = np.geomspace(tone.hertz, tone.to or tone.hertz, count) * transpose
    phase = np.cumsum(hertz) / RATE
    if tone.voice == "noise":  # a smooth curve through random points, two to a cycle
        points = np.random.default_rng(0).uniform(-1, 1, int(2 * phase[-1]) + 2)
        wave = np.interp(2 * phase, np.arange(len(points)), points)
    else:
        wave = np.zeros(count)
        for multiple, share in _PARTIALS[tone.voice]:
            wave += share * np.sin(2 * np.pi * multiple * phase)
    # A wave that starts or stops anywhere but at zero clicks.
    edges = np.minimum(1, np.minimum(seconds / _ATTACK, seconds[::-1] / _RELEASE))
    return np.asarray(wave * edges * np.exp(-4 * seconds / tone.seconds) * tone.gain)
