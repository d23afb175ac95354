"""Which sounds the player hears. Only what concerns the first seat makes one."""

from collections.abc import Sequence

from engine.shell.audio import Audio
from engine.shell.sounds import Sound
from games.arena import events
from games.arena.measures import UNIT
from games.arena.options import TICK_RATE
from games.arena.standings import result
from games.arena.world import World
from games.arena.zone import zone
from games.protocol import Event
from scenes.arena import sounds

_PENTATONIC = (0, 2, 4, 7, 9)  # in whatever order particles come, they make a tune
_COUNTED_SECONDS = 5


def play(audio: Audio, world: World, happenings: Sequence[Event]) -> None:
    for event in happenings:
        if sound := _sound_of(event):
            note = _PENTATONIC[world.tally.mass[0] // UNIT % len(_PENTATONIC)]
            audio.play(sound, semitones=note if sound == sounds.PARTICLE else 0)
    if world.is_over:
        audio.play(sounds.WIN if result(world, 0).outcome == "won" else sounds.FINISH)
    elif world.tick % TICK_RATE == 0:
        last_tick, safe = world.options.last_tick, zone(world)
        if safe and not safe.holds(world.balls.place[world.rows_of(0)]).all():
            audio.play(sounds.ZONE)
        elif last_tick and last_tick - world.tick <= _COUNTED_SECONDS * TICK_RATE:
            audio.play(sounds.CLOCK)


def _sound_of(event: Event) -> Sound | None:
    match event:
        case events.Grazed(seats=seats, are_spores=are_spores) if 0 in seats:
            return sounds.SPORE if are_spores else sounds.PARTICLE
        case events.Swallowed(seat=0, prey_seat=prey):
            return sounds.GULP if prey else sounds.MERGE
        case events.Swallowed(prey_seat=0):
            return sounds.BITTEN
        case events.Died(seat=0):
            return sounds.DEATH
        case events.Died(killer=0):
            return sounds.KILL
        case events.Spawned(seat=0):
            return sounds.SPAWN
        case events.Split(seat=0):
            return sounds.SPLIT
        case events.Ejected(seat=0):
            return sounds.EJECT
        case events.Burst(seat=0):
            return sounds.BURST
        case events.VirusFired(seat=0):
            return sounds.FIRE
    return None
