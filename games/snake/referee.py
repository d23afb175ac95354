"""When a game is won or lost: alone, in the campaign, and in versus."""

from games.protocol import Event
from games.snake.crates import Pushing, TimedPushing
from games.snake.events import RoundEnded, Split
from games.snake.food import place_things, restock
from games.snake.options import GOALS, TICK_RATE, Level, Options
from games.snake.state import MAX_LAPS, Lap, Phase, Rule, Snake, State
from games.snake.variants import RULES, Unlocking


class Solo(Rule):
    """A crash loses. Filling the board wins, and so does reaching a level's goal."""

    def after_tick(self, state: State, events: list[Event]) -> None:
        snake, stage = state.solo, state.options.stage
        if snake.crash is not None:
            state.phase = Phase.LOST
        elif not state.room or (stage and achieved(stage, snake) >= stage.target):
            state.phase = Phase.WON


class TimeAttack(Solo):
    """Eating the goal's apples wins too. The times on the way there are kept."""

    def after_tick(self, state: State, events: list[Event]) -> None:
        super().after_tick(state, events)
        goal, meals, splits = state.options.goal, state.solo.meals, state.options.split_meals
        if goal != "all" and meals == goal:
            state.phase = Phase.WON
        if len(state.splits) < len(splits) and meals >= splits[len(state.splits)]:
            events.append(Split())
            state.splits.append(state.clock)
        if meals == len(state.laps) + 1 <= MAX_LAPS and state.solo.last_meal == state.clock:
            state.laps.append(Lap(state.clock, state.solo.steps, len(state.solo.body)))
            if meals in GOALS and meals != goal and meals not in splits:
                events.append(Split())


class Versus(Rule):
    """A round goes to the last snake alive or, when time or room runs out, to the longest."""

    def after_tick(self, state: State, events: list[Event]) -> None:
        tuning, living = state.options.tuning, state.living
        if len(living) > 1 and state.room and state.clock - state.round_began < tuning.round_ticks:
            return
        winner = _sole_leader({one.seat: len(one.body) for one in living if not one.is_away})
        if winner is not None:
            state.snakes[winner].wins += 1
        state.round_winner = winner
        events.append(RoundEnded(winner))
        decided = any(snake.wins >= tuning.rounds_to_win for snake in state.snakes)
        if not decided and state.round + 1 < tuning.most_rounds:
            state.phase, state.delay = Phase.INTERVAL, tuning.interval_ticks
        else:
            state.phase = {0: Phase.WON, None: Phase.FINISHED}.get(champion(state), Phase.LOST)


def rules_for(options: Options) -> tuple[Rule, ...]:
    """The referee comes last, and so has the last word."""
    referee = {"versus": Versus, "time-attack": TimeAttack}.get(options.mode, Solo)()
    chosen = {name: rule for name, rule in RULES.items() if name in options.rules}
    placed: dict[str, Rule] = {}
    if options.things.crates:
        placed["crates"] = Pushing() if options.is_puzzle else TimedPushing()
    if options.things.keys:
        placed["keys"] = Unlocking()
    rules = placed | chosen
    return (*(rules[name] for name in RULES if name in rules), referee)


def lay_out(state: State) -> None:
    """Set the board for a round. Snakes keep their tallies, and a sprint key stays held."""
    state.rocks, bodies = state.options.layout(state.round)
    snakes = [Snake.lying(seat, body) for seat, body in enumerate(bodies)]
    for new, old in zip(snakes, state.snakes, strict=False):
        new.wins, new.steps, new.score = old.wins, old.steps, old.score
        new.sprinting, new.piloted, new.is_away = old.sprinting, old.piloted, old.is_away
    state.snakes = snakes
    state.taken = {cell for snake in snakes for cell in snake.body}
    place_things(state, state.options.things)
    state.flights = {}
    state.round_began, state.round_winner = state.clock, None
    restock(state)


def champion(state: State) -> int | None:
    """The seat with the most rounds, unless they are shared."""
    return _sole_leader({snake.seat: snake.wins for snake in state.snakes})


def achieved(stage: Level, snake: Snake) -> int:
    """How far the snake has come towards a level's target."""
    return {"food": snake.meals, "length": len(snake.body), "score": snake.score}[stage.goal]


def stars_in_reach(stage: Level, clock: int) -> int:
    """The stars for finishing a level at this tick."""
    return 1 + sum(clock <= seconds * TICK_RATE for seconds in stage.star_seconds)


def _sole_leader(tallies: dict[int, int]) -> int | None:
    leaders = [seat for seat, tally in tallies.items() if tally == max(tallies.values())]
    return leaders[0] if len(leaders) == 1 else None
