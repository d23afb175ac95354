"""The numbers that bots weigh their choices with. Worths are masses, and lengths world units."""

from typing import NamedTuple


class Weights(NamedTuple):
    """For scoring headings. The defaults are a hard bot's."""

    steadiness: float = 0.5
    shyness: float = 1.5
    """Of equals, who would share the food."""
    cornered_prey: float = 0.06
    split_prey: float = 0.04
    near_prey: float = 1.5
    life: float = 15
    """What a ball is worth beyond its mass."""
    contact_fear: float = 3
    contact_range: float = 60
    split_fear: float = 0.2
    split_blur: float = 40
    """How gradually the fear of a split sets in."""
    split_caution: float = 1
    """Multiplies the range that a rival's split is expected to have."""
    second_split: float = 0
    """The part of that range that a second split is expected to add."""
    tempting: float = 10
    """A rival splits for any prey that has more than one part in so many of its mass."""
    virus_appetite: float = 60
    virus_fear: float = 1.5
    wall_fear: float = 0.4
    elbow_room: float = 520
    """A hunted bot wants this much between it and any wall."""
    zone_margin: float = 120


class Temperament(NamedTuple):
    """What a master weighs besides. `tools.tune_master` finds these numbers by self-play."""

    stalking: float = 0.0222
    """The part of a nearby prey's mass that a step towards it is worth."""
    stalking_range: float = 262
    first_reach: float = 0.867
    """The part of a half's flight that counts against prey that runs."""
    further_reach: float = 0.469
    """Likewise for each further split."""
    doubt: float = 46.3
    """How gradually the chance of a catch falls off at the end of the reach."""
    lead_ticks: float = 6.57
    split_cost: float = 0.0604
    """The part of its mass that a bot must expect to win, for each split."""
    least_catch: float = 8.66
    risk: float = 0.765
    """The part of a piece that is lost when it lands within a rival's reach."""
    risk_margin: float = 226
    burst_cost: float = 0.592
    """Likewise when it flies into a virus."""
    graze_below: float = 134
    graze_balls: float = 5.17
    graze_margin: float = 655
    """It splits to graze below that mass, up to so many balls, with no threat this near."""
    burst_below: float = 296
    burst_rival: float = 2.2
    burst_margin: float = 512
    """It eats viruses below that mass, with no rival that much larger or this near."""
    bait_for: float = 295
    """The lightest prey that is worth a spore."""
    self_feed_at: float = 0.276
    """It feeds itself when this part of its mass is about to be eaten."""
    gather: float = 0.205


HARD = Weights()
MASTER_WEIGHTS = Weights(
    steadiness=0.521,
    shyness=1.46,
    cornered_prey=0.0527,
    split_prey=0.0441,
    near_prey=1.56,
    life=13.4,
    contact_fear=2.32,
    contact_range=66.1,
    split_fear=0.217,
    split_blur=42.6,
    split_caution=1.03,
    second_split=0.543,
    tempting=10.4,
    virus_appetite=62.7,
    virus_fear=4.57,
    wall_fear=0.439,
    elbow_room=507,
    zone_margin=260,
)
MASTER_STYLE = Temperament()
