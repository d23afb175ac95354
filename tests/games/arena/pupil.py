"""Plays each drill as its text says, with a person's commands and five decisions a second."""

from games.arena.commands import EJECT, SPLIT, steer
from games.arena.drills import PUPIL
from games.arena.measures import UNIT


class Pupil:
    def __init__(self, run):
        self.run, self.world = run, run.state

    @property
    def place(self):
        return self.world.tally.centre[PUPIL]

    def rival(self, seat):
        return self.world.tally.centre[seat]

    def point(self, target, *commands, ticks=6):
        orders = [(PUPIL, command) for command in (steer(target - self.place), *commands)]
        for _ in range(ticks):
            if not self.run.is_over:
                self.run.step(orders)
                orders = []

    def approach(self, target, distance=20):
        while abs(target() - self.place) > distance and not self.run.is_over:
            self.point(target())

    def chase(self, seat):
        while self.world.tally.alive[seat] and not self.run.is_over:
            self.point(self.rival(seat))

    def food_chain(self):
        for seat in (1, 2, 3, 4):
            self.chase(seat)

    def split_kill(self):
        for seat in (2, 1):
            self.approach(lambda seat=seat: self.rival(seat), 400)
            self.point(self.rival(seat), SPLIT)
            self.chase(seat)

    def double_split(self):
        self.approach(lambda: self.rival(1), 700)
        self.point(self.rival(1), SPLIT, ticks=9)
        self.point(self.rival(1), SPLIT)
        self.chase(1)

    def hide(self):
        self.approach(lambda: self.world.viruses.place[0], 0)

    def shoot_virus(self):
        virus = self.world.viruses.place[0]
        self.approach(lambda: virus + 330)
        while not self.run.is_over:
            self.point(self.place + (virus - self.place) / 20, EJECT)

    def feed_yourself(self):
        balls = self.world.balls
        while balls.mass.max() < 440 * UNIT and not self.run.is_over:
            self.point(balls.place[0] - 20, EJECT)
        while not self.run.is_over:
            self.point(self.rival(1) + self.place - balls.place[0])

    def bait(self):
        virus = self.rival(1)
        self.approach(lambda: virus - 650)
        self.point(self.place + 10, EJECT)
        while abs(self.rival(1) - virus) < 110 and not self.run.is_over:
            self.point(virus)
        self.point(self.rival(1), SPLIT)
        self.chase(1)

    def escape_corner(self):
        self.point(self.place - 300 + 0j, ticks=24)
        self.point(self.place + 900 + 200j, ticks=12)
        self.point(self.place + 900 + 200j, SPLIT, ticks=24)
        self.approach(lambda: complex(*self.run.options.drill.ring), 0)

    def feed_teammate(self):
        self.approach(lambda: self.rival(1), 330)
        while self.world.tally.mass[1] < 390 * UNIT and not self.run.is_over:
            self.point(self.place + (self.rival(1) - self.place) / 20, EJECT)
        self.wait()

    def split_for_teammate(self):
        self.approach(lambda: self.rival(1), 480)
        self.point(self.rival(1), SPLIT)
        self.wait()

    def wait(self):
        while not self.run.is_over:
            self.point(self.place)
