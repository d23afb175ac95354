"""Sounds as recipes, and the few that every screen shares. `synth` turns them into samples."""

from typing import Literal, NamedTuple, TypeAlias


class Tone(NamedTuple):
    """One note of a `Sound`, which is a tuple of them. Times are in seconds."""

    hertz: float
    seconds: float
    start: float = 0
    to: float | None = None
    """The pitch that it slides to."""
    voice: Literal["sine", "bell", "reed", "noise"] = "sine"
    """Noise is muffled above `hertz`."""
    gain: float = 1


Sound: TypeAlias = tuple[Tone, ...]


def melody(*hertz: float, step: float = 0.09, ring: float = 0.35, gain: float = 0.7) -> Sound:
    return tuple(
        Tone(pitch, ring, start=beat * step, voice="bell", gain=gain)
        for beat, pitch in enumerate(hertz)
    )


def _jingle(*hertz: float, step: float = 0.09) -> Sound:
    """Late, so that it follows the game's own last sound."""
    return tuple(tone._replace(start=tone.start + 0.55) for tone in melody(*hertz, step=step))


FOCUS: Sound = (Tone(880, 0.03, gain=0.2),)
PRESS: Sound = (Tone(520, 0.07, to=700, gain=0.5),)
BACK: Sound = (Tone(520, 0.07, to=390, gain=0.45),)
COUNT: Sound = (Tone(587, 0.12, voice="bell", gain=0.6),)
GO: Sound = (Tone(880, 0.22, voice="bell", gain=0.7),)
NOTICE: Sound = melody(659, 523, ring=0.2, gain=0.5)
BEST: Sound = _jingle(784, 1047, 1319, 1568)
FIRST: Sound = _jingle(784, 784, 784, 1047, 1319, 1047, 1568, step=0.11)
PROMOTION: Sound = _jingle(523, 659, 784, 587, 740, 880, 659, 831, 988, 1319, step=0.075)
LADDER: Sound = _jingle(523, 659, 784, 1047, 784, 1047, 1319, 1175, 1319, 1568, 2093, step=0.14)
