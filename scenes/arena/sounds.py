"""The arena's sounds. Only what concerns someone at this window makes one."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from engine.shell.audio import Audio
from engine.shell.sounds import Sound, Tone, melody
from games.arena import events
from games.arena.measures import UNIT
from games.arena.options import TICK_RATE
from games.arena.signals import Call, Signal
from games.arena.standings import result
from games.arena.world import World
from games.arena.zone import zone
from games.protocol import Event

PARTICLE: Sound = (Tone(620, 0.05, to=760, gain=0.24),)
SPORE: Sound = (Tone(330, 0.07, to=470, gain=0.35),)
GULP: Sound = (Tone(500, 0.16, to=240, gain=0.6), Tone(330, 0.12, start=0.09, to=520, gain=0.4))
KILL: Sound = melody(659, 988, step=0.07, ring=0.25, gain=0.5)
BITTEN: Sound = (Tone(440, 0.18, to=220, voice="reed", gain=0.45),)
MERGE: Sound = (Tone(330, 0.14, to=495, gain=0.4),)
SPLIT: Sound = (Tone(350, 0.12, to=780, gain=0.5), Tone(1800, 0.1, voice="noise", gain=0.2))
EJECT: Sound = (Tone(440, 0.05, to=280, gain=0.3),)
BURST: Sound = (
    Tone(2000, 0.25, to=600, voice="noise", gain=0.7),
    Tone(420, 0.2, to=150, gain=0.55),
)
FIRE: Sound = (Tone(310, 0.2, to=740, voice="reed", gain=0.4),)
SPAWN: Sound = melody(523, 784, step=0.06, ring=0.2, gain=0.45)
DEATH: Sound = melody(392, 311, 233, step=0.11, gain=0.6)
ZONE: Sound = (Tone(349, 0.16, voice="reed", gain=0.35),)
CLOCK: Sound = (Tone(988, 0.06, voice="bell", gain=0.4),)
WIN: Sound = melody(523, 659, 784, 1047)
FINISH: Sound = melody(587, 494, 392, gain=0.55)
SIGNALS: dict[Call, Sound] = {
    Call.FEED: melody(587, 587, step=0.09, ring=0.12, gain=0.4),
    Call.COME: melody(587, 880, step=0.09, ring=0.18, gain=0.4),
    Call.RUN: melody(1175, 880, 1175, 880, step=0.06, ring=0.08, gain=0.4),
}

_OWN_DEEDS: dict[type, Sound] = {
    events.Swallowed: GULP,
    events.Died: DEATH,
    events.Spawned: SPAWN,
    events.Split: SPLIT,
    events.Ejected: EJECT,
    events.Burst: BURST,
    events.VirusFired: FIRE,
}
_PENTATONIC = (0, 2, 4, 7, 9)  # in whatever order particles come, they make a tune
_COUNTED_SECONDS = 5


def play(audio: Audio, world: World, listeners: Sequence[int], happenings: Sequence[Event]) -> None:
    for seat, event in product(listeners, happenings):
        if isinstance(event, Signal):
            if world.team[event.seat] == world.team[seat]:
                audio.play(SIGNALS[event.call])
        elif sound := _sound_of(event, seat):
            note = _PENTATONIC[world.tally.mass[seat] // UNIT % len(_PENTATONIC)]
            audio.play(sound, semitones=note if sound == PARTICLE else 0)
    if world.is_over:
        has_won = any(result(world, seat).outcome == "won" for seat in listeners)
        audio.play(WIN if has_won else FINISH)
    elif world.tick % TICK_RATE == 0:
        last_tick, safe = world.options.last_tick, zone(world)
        own = world.balls.place[np.isin(world.balls.owner, listeners)]
        if safe and not safe.holds(own).all():
            audio.play(ZONE)
        elif last_tick and last_tick - world.tick <= _COUNTED_SECONDS * TICK_RATE:
            audio.play(CLOCK)


def _sound_of(event: Event, viewer: int) -> Sound | None:
    match event:
        case events.Grazed(seats=seats, are_spores=are_spores) if viewer in seats:
            return SPORE if are_spores else PARTICLE
        case events.Swallowed(seat=seat, prey_seat=prey) if prey == viewer:
            return MERGE if seat == viewer else BITTEN
        case events.Died(killer=killer) if killer == viewer:
            return KILL
    return _OWN_DEEDS.get(type(event)) if getattr(event, "seat", None) == viewer else None
