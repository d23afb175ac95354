"""The arena's sounds."""

from engine.shell.sounds import Sound, Tone, melody

PARTICLE: Sound = (Tone(620, 0.05, to=760, gain=0.24),)
SPORE: Sound = (Tone(330, 0.07, to=470, gain=0.35),)
GULP: Sound = (Tone(300, 0.16, to=120, gain=0.8), Tone(190, 0.12, start=0.09, to=330, gain=0.5))
KILL: Sound = melody(659, 988, step=0.07, ring=0.25, gain=0.5)
BITTEN: Sound = (Tone(260, 0.18, to=130, voice="reed", gain=0.5),)
MERGE: Sound = (Tone(200, 0.14, to=300, gain=0.5),)
SPLIT: Sound = (Tone(260, 0.12, to=640, gain=0.55), Tone(1800, 0.1, voice="noise", gain=0.2))
EJECT: Sound = (Tone(440, 0.05, to=280, gain=0.3),)
BURST: Sound = (Tone(1400, 0.25, to=300, voice="noise", gain=0.7), Tone(160, 0.2, to=70, gain=0.7))
FIRE: Sound = (Tone(180, 0.2, to=520, voice="reed", gain=0.45),)
SPAWN: Sound = melody(523, 784, step=0.06, ring=0.2, gain=0.45)
DEATH: Sound = melody(392, 311, 233, step=0.11, gain=0.6)
ZONE: Sound = (Tone(220, 0.16, voice="reed", gain=0.4),)
CLOCK: Sound = (Tone(988, 0.06, voice="bell", gain=0.4),)
WIN: Sound = melody(523, 659, 784, 1047)
FINISH: Sound = melody(587, 494, 392, gain=0.55)
