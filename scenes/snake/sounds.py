"""What each event sounds like."""

from collections.abc import Sequence

from engine.session import Session
from engine.shell import sounds
from engine.shell.audio import Audio
from engine.shell.sounds import Sound, Tone, melody
from games.protocol import Event
from games.snake.events import (
    Ate,
    BonusAppeared,
    Bumped,
    Crashed,
    CrateBroke,
    Ended,
    Pushed,
    RockGrew,
    RoundEnded,
    Split,
    Started,
    Turned,
    Undone,
    Unlocked,
)
from games.snake.options import TICK_RATE, Options
from games.snake.state import Kind, Phase, State
from scenes.snake import players

TURN: Sound = (Tone(330, 0.035, to=370, gain=0.16),)
UNDO: Sound = (Tone(494, 0.05, to=370, gain=0.2),)
APPLE: Sound = (Tone(392, 0.07, to=523, gain=0.6), Tone(784, 0.16, 0.045, voice="bell", gain=0.45))
PORTAL: Sound = (Tone(262, 0.2, to=1047, gain=0.5), Tone(1047, 0.16, 0.12, voice="bell", gain=0.35))
POISON: Sound = (Tone(466, 0.3, to=233, voice="reed", gain=0.5),)
BONUS: Sound = melody(784, 988, 1175, 1568, step=0.05, ring=0.2, gain=0.5)
BONUS_APPEARS: Sound = melody(1319, 1568, step=0.07, ring=0.18, gain=0.3)
ROCK: Sound = (
    Tone(370, 0.14, 0.08, to=250, voice="reed", gain=0.5),
    Tone(1100, 0.1, 0.08, voice="noise", gain=0.3),
)
BUMP: Sound = (Tone(392, 0.08, to=300, gain=0.4),)
CRASH: Sound = (Tone(1600, 0.18, voice="noise", gain=0.6), Tone(466, 0.4, to=110, gain=0.7))
UNLOCK: Sound = (Tone(1200, 0.04, voice="noise", gain=0.4), *melody(659, 988, step=0.06, gain=0.45))
PUSH: Sound = (Tone(1100, 0.07, voice="noise", gain=0.3),)
SMASH: Sound = (Tone(1500, 0.14, voice="noise", gain=0.5), Tone(330, 0.1, to=440, gain=0.35))
SPLIT: Sound = melody(1047, 1319, step=0.06, ring=0.15, gain=0.35)
ROUND: Sound = melody(523, 784, step=0.12)
WON: Sound = melody(523, 659, 784, 1047, step=0.1)
TIME_UP: Sound = melody(784, 659, 523, step=0.12)
LAST_SECONDS: Sound = (Tone(988, 0.06, voice="bell", gain=0.35),)

_SCALE = (0, 2, 4, 7, 9, 12, 9, 7, 4, 2)
"""Meals walk up and down a pentatonic scale, on which any order of notes is a tune."""
_WARNING_TICKS = 5 * TICK_RATE


def play(audio: Audio, session: Session[Options, State], events: Sequence[Event]) -> None:
    """What the snakes of this window do is louder than the rest."""
    state = session.run.state
    for event in events:
        if sound := _sound_of(session, event):
            seat, note = getattr(event, "seat", None), 0
            if isinstance(event, Ate) and sound is APPLE:
                note = _SCALE[((event.combo or state.snakes[event.seat].meals) - 1) % len(_SCALE)]
            is_near = seat in (None, session.run.viewer, *session.seats)
            audio.play(sound, volume=1 if is_near else 0.45, semitones=note)
    left = state.options.tuning.rush_ticks - state.clock
    if "rush" in state.options.rules and 0 < left <= _WARNING_TICKS and left % TICK_RATE == 0:
        audio.play(LAST_SECONDS)


def _sound_of(session: Session[Options, State], event: Event) -> Sound:
    run, state = session.run, session.run.state
    match event:
        case Turned(seat) if seat in session.seats and not players.is_piloted(run, seat):
            return TURN
        case Ate(food=food) if food.twin is not None:
            return PORTAL
        case Ate(food=food):
            return {Kind.APPLE: APPLE, Kind.POISON: POISON, Kind.BONUS: BONUS}[food.kind]
        case Bumped() if "peaceful" in state.options.rules or state.options.is_puzzle:
            return BUMP
        case Started() if len(state.snakes) > 1:
            return sounds.GO
        case RoundEnded(winner) if winner is not None and not state.is_over:
            return ROUND
        case Ended():
            won = any(run.result(seat).outcome == "won" for seat in (run.viewer, *session.seats))
            return WON if won else TIME_UP if state.phase == Phase.FINISHED else ()
    plain: dict[type, Sound] = {Crashed: CRASH, RockGrew: ROCK, BonusAppeared: BONUS_APPEARS}
    plain |= {Unlocked: UNLOCK, Pushed: PUSH, CrateBroke: SMASH, Split: SPLIT, Undone: UNDO}
    return plain.get(type(event), ())
