"""Hard bots take the best of a fan of headings, unless a set piece is on."""

from games.arena.bots import pouncing, tactics
from games.arena.bots.fan import Fan
from games.arena.bots.plan import Plan
from games.arena.bots.situation import Situation
from games.arena.bots.style import HARD
from games.arena.geometry import Mask, Points, length
from games.arena.view import Sight, View


def think(view: View, sight: Sight, whim: Points) -> Plan:
    situation = Situation(view, sight)
    fan = Fan(situation, whim, HARD)
    fan.seek_food(sight.particles, worth=1, range_=220)
    fan.seek_food(sight.spores, worth=view.tuning.spore_mass, range_=500)
    fan.seek_rich_ground()
    fan.hunt()
    fan.avoid_threats()
    fan.mind_viruses(hungry=can_afford_to_burst(situation))
    fan.keep_room()
    plan = Plan(fan.best())
    # A later one overrides an earlier one.
    tactics.regroup(situation, plan)
    pouncing.split_to_graze(situation, plan)
    tactics.feed_teammate(situation, plan)
    tactics.fire_virus(situation, plan)
    tactics.hide(situation, plan)
    pouncing.split_twice(situation, plan)
    pouncing.split_to_kill(situation, plan)
    pouncing.follow_through(situation, plan)
    return plan


def can_afford_to_burst(
    situation: Situation, below: float = 800, rival_size: float = 2.4, margin: float = 380
) -> Mask:
    """A virus is a fine meal for a middling ball, if nobody is there to pick up the pieces."""
    sight, rivals = situation.sight, situation.sight.rivals
    core = (sight.own.mass[sight.largest] + situation.tuning.virus_mass) / 2
    gap = length(rivals.place - sight.centre[rivals.watcher]) - rivals.radius
    size = rivals.mass / core[rivals.watcher]
    would_profit = (size > rival_size) | ((size > 0.25) & (gap < margin))
    is_alone: Mask = situation.total(rivals.watcher, would_profit) == 0
    return is_alone & (sight.mass < below)
