"""The options of the chosen mode, on the set-up screen."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from engine.shell.canvas import SMALL
from engine.widgets import Choice, Column, Label, Row, Screen, Slider, Widget, rows_of
from games.protocol import Occupant
from games.snake.levels import level_name
from games.snake.modes import SIZES
from games.snake.options import GOALS, MAX_FOODS, MAX_SEATS, MAX_SIDE, MIN_SIDE, SKILLS, Options
from scenes.pickers import picker
from scenes.players.picker import people_at_screen, people_picker
from scenes.snake import text
from scenes.snake.forms import line, numbers, rules_button
from scenes.snake.render.fruits import chosen_fruit
from scenes.snake.setup.choices import CUSTOM_SIZE, Choices
from scenes.snake.sketches import preview

T = TypeVar("T")


class Form:
    def __init__(self, screen: Screen, choices: Choices) -> None:
        self._screen, self._context, self._choices = screen, screen.context, choices

    @property
    def people(self) -> list[Occupant]:
        """For `NewGame`, which needs no list for one person."""
        choices = self._choices
        if choices.mode != "versus" or choices.humans == 1:
            return []
        return people_at_screen(self._context, choices.humans, choices.player_ids)

    def build(self, options: Options) -> Widget:
        t, choices = self._context.t, self._choices
        form = self._versus() if choices.mode == "versus" else []
        if options.goal:
            goals = {goal: t("snake.all") if goal == "all" else str(goal) for goal in GOALS}
            form.append(self._pick("goal-label", goals, "goal"))
        form.append(self._board())
        is_custom = choices.size == CUSTOM_SIZE and not options.stage
        for side in ("width", "height") if is_custom else ():
            sides = range(MIN_SIDE, MAX_SIDE + 1)
            form.append(
                line(self._context, side, Slider(sides, getattr(choices, side), self._choose(side)))
            )
        form.append(self._pick("speed", text.speeds(t, with_auto=not options.goal), "speed"))
        if not options.stage:
            foods = "versus_foods" if choices.mode == "versus" else "foods"
            form += [
                self._pick("foods", numbers(range(1, MAX_FOODS + 1)), foods),
                rules_button(
                    self._screen, choices.mixable, choices.mixed_in, self._choose("mixed_in")
                ),
            ]
        return Column(*form, preview(options, chosen_fruit(self._context)), gap=7)

    def _board(self) -> Widget:
        """A size, or for versus also one of the player's own levels."""
        t, choices = self._context.t, self._choices
        boards: dict[tuple[str, str | None], str] = {
            (name, None): f"{t(f'snake.level.{name}')} {w}×{h}" for name, (w, h) in SIZES.items()
        }
        boards[CUSTOM_SIZE, None] = t("snake.level.custom")
        is_versus = choices.mode == "versus"
        for file in self._context.library.own_names("snake") if is_versus else ():
            boards[choices.size, file] = text.shortened(level_name(file))

        def choose(board: tuple[str, str | None]) -> None:
            choices.size, choices.board = board

        now = (choices.size, choices.board if is_versus else None)
        return line(self._context, "board", picker(self._screen, boards, now, choose))

    def _versus(self) -> list[Widget]:
        context, choices = self._context, self._choices

        def seat_people(humans: int) -> None:
            choices.humans, choices.bots = humans, max(0, 2 - humans)

        people = Choice(numbers(range(1, MAX_SEATS + 1)), choices.humans, seat_people)
        form = [line(context, "people", people)]
        if self.people:  # two to a row, since four names would not fit in one
            names = people_picker(self._screen, self.people, self._choose("player_ids"))
            seats = [
                Row(Label(str(number), SMALL, context.canvas.theme.muted), name, gap=4).sized(
                    grow=1
                )
                for number, name in enumerate(names, 1)
            ]
            form += [Row(*pair, gap=8).sized(height=34) for pair in rows_of(2, seats)]
        if len(choices.bot_counts) > 1:
            bots = Choice(numbers(choices.bot_counts), choices.bot_count, self._choose("bots"))
            form.append(line(context, "bots", bots))
        if choices.bot_count:
            skills = {skill: context.t(f"snake.skill.{skill}") for skill in SKILLS}
            form.append(self._pick("bot-skill", skills, "skill"))
        return form

    def _choose(self, name: str) -> Callable[[object], None]:
        return partial(setattr, self._choices, name)

    def _pick(self, label: str, options: Mapping[T, str], name: str) -> Widget:
        choice = Choice(options, getattr(self._choices, name), self._choose(name))
        return line(self._context, label, choice)
