"""Snake's entry in the catalog of screens."""

from collections.abc import Sequence
from functools import partial
from types import MappingProxyType

from engine.language import Translator
from engine.replay import Playback
from engine.run import Position
from engine.shell.context import Context
from engine.shell.scene import Scene
from engine.store.entry import Entry
from engine.widgets import Screen
from games.protocol import BoardFile, Event, Outcome
from games.scores import Figures
from games.setups import Setup
from games.snake.entry import GAME
from games.snake.events import Ate, Crashed, Ended, RoundEnded
from games.snake.options import MAX_HUMANS, RULE_NAMES, Options
from games.snake.state import Kind, Snake, State
from scenes.cabinet import Cabinet, Control, Marker, Picture, Preference, Sketch, Statistic, Way
from scenes.names import game_name
from scenes.places import NewGame
from scenes.snake import actions, text
from scenes.snake.picture import SnakePicture, TheatrePicture
from scenes.snake.render.fruits import FRUITS, PREFERENCE, chosen_fruit
from scenes.stage import Figure, Host, Stage

_MILESTONE = 25


class SnakeCabinet(Cabinet[Options, State]):
    id = "snake"
    preferences = (
        Preference(actions.SHOWS_PATH, True),
        Preference(PREFERENCE, "apple", tuple(FRUITS)),
    )
    actions = actions.ACTIONS
    shares_a_screen = True
    statistics = (Statistic("length"),)
    marks = MappingProxyType(
        {
            "crash": "close",
            "won": "trophy",
            "round": "flag",
            "close-call": "flame",
            "bonus": "star-filled",
            "poison": "minus",
            "milestone": "plus",
        }
    )

    def stage(self, host: Host[Options, State]) -> Stage[Options, State]:
        from scenes.snake.puzzle.stage import PuzzleStage  # the launcher starts sooner without them
        from scenes.snake.stage import SnakeStage

        return PuzzleStage(host) if host.run.options.is_puzzle else SnakeStage(host)

    def demo(self, context: Context, position: Position[Options, State]) -> Picture:
        return SnakePicture(context, position)

    def theatre(self, context: Context, playback: Playback) -> Picture:
        return TheatrePicture(context, playback)

    def demo_setup(self) -> Setup:
        values = {"size": "small", "speed": "2", "start_length": "20", "foods": "3"}
        return Setup(preset="classic", values=values)

    def ways(self, screen: Screen) -> Sequence[Way]:
        from scenes.snake.home import ways

        return ways(screen, self)

    def value_sketch(self, context: Context, key: str, value: str) -> Sketch | None:
        from scenes.snake.sketches import draw_colour, sketch

        if key == "colour":
            return partial(draw_colour, value)
        rule = next((name for name in RULE_NAMES if (key, value) == ("rules", name)), None)
        return rule and sketch(rule, "green", chosen_fruit(context))

    def has_ghost(self, entry: Entry) -> bool:
        return entry.played_as.preset != "puzzle"

    def race(self, context: Context, entry: Entry) -> NewGame | None:
        from scenes.snake.ghost import race

        return race(context, entry)

    def describe_daily(self, t: Translator, options: Options) -> str:
        return f"{game_name(t, GAME, options)}\n{t(f'snake.about.{options.mode}')}"

    def file_screen(self, context: Context, kind: str, file: BoardFile) -> Scene | None:
        """A friend's code is kept, since there is no file to open a second time."""
        from scenes.snake.levels.screen import MyLevels

        return MyLevels.with_added(context, file) if kind == "code" else None

    def marker(self, scout: Playback) -> Marker:
        was_stopped = False

        def mark(events: Sequence[Event]) -> str | None:
            nonlocal was_stopped
            state: State = scout.state
            snake = state.snakes[scout.viewer]
            escaped = was_stopped and not snake.waited and "peaceful" not in state.options.rules
            was_stopped = snake.waited > 0 and snake.crash is None
            has_won = scout.is_over and scout.result(scout.viewer).outcome == "won"
            moments = {_moment(snake, event, has_won) for event in events}
            moments.add("close-call" if escaped else None)
            return next((kind for kind in self.marks if kind in moments), None)

        return mark

    def controls(self, context: Context) -> Sequence[Control]:
        rarer = (actions.AUTO_SPEED, actions.FAST_FORWARD, actions.PATH, actions.RETRY)
        more = [Control.of(context, action) for action in rarer]
        for one in (Control.of(context, actions.UNDO), Control.of(context, actions.HINT)):
            more.append(one._replace(does=context.t("snake.puzzling.only", does=one.does)))
        names = [context.t("snake.player", number=seat + 1) for seat in range(MAX_HUMANS)]
        return [*actions.solo_controls(context), *more, *actions.player_controls(context, names)]

    def sketches(self, context: Context) -> Sequence[Sketch]:
        from scenes.snake.sketches import sketch

        return [sketch(mode, "green") for mode in ("walls", "rush", "peaceful", "versus", "portal")]

    def hero_figures(self, t: Translator, entry: Entry) -> Sequence[Figure]:
        speed, apples = entry.figures.get("speed"), entry.figures.get("apples")
        if entry.played_as.preset == "time-attack":  # its board says the rest
            return [Figure(t("snake.figure.steps"), f"{entry.figures.get('steps') or 0:,.0f}")]
        return [
            Figure(
                t("snake.option.speed"),
                "—" if speed is None else text.speeds(t).get(int(speed), "—"),
            ),
            Figure(t("snake.figure.apples"), "—" if apples is None else f"{apples:,.0f}"),
            Figure(t("snake.time"), text.time_of(entry.tick)),
        ]

    def show_unscored(self, t: Translator, outcome: Outcome, figures: Figures) -> str:
        """A time attack that did not get to its goal."""
        return t("snake.apple-count", count=int(figures.get("apples") or 0))


def _moment(viewed: Snake, event: Event, has_won: bool) -> str | None:
    match event:
        case Crashed():
            return "crash"
        case Ended() if has_won:
            return "won"
        case RoundEnded():
            return "round"
        case Ate(food=food) if food.kind != Kind.APPLE:
            return food.kind.name.lower()
        case Ate(seat) if seat == viewed.seat and len(viewed.body) % _MILESTONE == 0:
            return "milestone"
    return None


CABINET = SnakeCabinet()
