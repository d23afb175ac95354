"""Hard bots choose the best of a fan of headings, unless a set piece is on."""

from games.arena.bots import tactics
from games.arena.bots.fan import Fan
from games.arena.bots.plan import Plan
from games.arena.bots.situation import Situation
from games.arena.geometry import Points
from games.arena.view import Sight, View

HUNGRY = 500


def think(view: View, sight: Sight, whim: Points) -> Plan:
    situation = Situation(view, sight)
    fan = Fan(situation, whim)
    fan.seek_food()
    fan.seek_rich_ground()
    fan.hunt()
    fan.avoid_threats()
    big = situation.total(
        sight.rivals.watcher, sight.rivals.mass > 0.35 * sight.mass[sight.rivals.watcher]
    )
    fan.mind_viruses(1.0 * ((big == 0) & (sight.mass < HUNGRY)))
    fan.keep_room()
    plan = Plan(fan.best())
    # A later one overrides an earlier one.
    tactics.regroup(situation, plan)
    tactics.split_to_graze(situation, plan)
    tactics.feed_teammate(situation, plan)
    tactics.fire_virus(situation, plan)
    tactics.hide(situation, plan)
    tactics.split_to_kill(situation, plan)
    return plan
