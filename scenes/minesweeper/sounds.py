"""Minesweeper's sounds. Those that come hundreds of times a game are short and quiet."""

from collections.abc import Sequence

from engine.shell.audio import Audio
from engine.shell.sounds import Sound, Tone, melody
from games.minesweeper.race.state import Blast
from games.minesweeper.state import Ended, Marked, Move, State, Undone
from games.protocol import Event

OPEN: Sound = (Tone(523, 0.06, voice="bell", gain=0.4), Tone(2400, 0.02, voice="noise", gain=0.15))
CHORD: Sound = melody(523, 784, step=0.025, ring=0.08, gain=0.35)
OPENING: Sound = melody(392, 523, 659, 784, step=0.035, ring=0.16, gain=0.35)
FLAG: Sound = (Tone(330, 0.07, to=495, gain=0.55),)
UNFLAG: Sound = (Tone(440, 0.07, to=294, gain=0.4),)
BOOM: Sound = (
    Tone(110, 0.5, to=36, gain=0.25),
    Tone(2200, 0.7, to=300, voice="noise", gain=0.9),
    Tone(1200, 0.3, start=0.22, to=300, voice="noise", gain=0.35),
    Tone(900, 0.3, start=0.42, to=250, voice="noise", gain=0.2),
)
WIN: Sound = melody(523, 659, 784, 1047, ring=0.45)
HINT: Sound = melody(880, 1175, step=0.06, ring=0.18, gain=0.35)
RIVAL_HOME: Sound = melody(784, 659, step=0.09, ring=0.2, gain=0.35)
UNDO: Sound = (Tone(320, 0.18, to=700, gain=0.4),)

_PENTATONIC = (0, 0, 2, 4, 7, 9, 12, 14, 16)
"""A higher number is a higher note, and any run of them is in tune."""


def play(audio: Audio, state: State, events: Sequence[Event]) -> None:
    for event in events:
        match event:
            case Ended(won):
                audio.play(WIN if won else BOOM)
            case Blast():
                audio.play(BOOM)
            case Marked(_, flagged):
                audio.play(FLAG if flagged else UNFLAG)
            case Undone():
                audio.play(UNDO)
            case Move() if state.is_over:
                pass
            case Move(_, _, chosen, opened) if len(opened) > len(chosen):
                audio.play(OPENING)
            case Move(is_chord=True):
                audio.play(CHORD)
            case Move(_, cell):
                audio.play(OPEN, semitones=_PENTATONIC[state.board.shown[cell]])
