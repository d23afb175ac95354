"""Choosing a game and one of its levels, as the hero board and the statistics both do."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.language import Translator
from engine.shell.context import Context
from engine.widgets import Choice, Row, Widget
from scenes.cabinet import AnyCabinet


def game_picker(context: Context, game: str, choose: Callable[[str], object]) -> Widget:
    return Choice({name: context.t(f"{name}.title") for name in context.games}, game, choose)


def level_picker(
    t: Translator,
    cabinet: AnyCabinet,
    levels: Sequence[str],
    level: str,
    choose: Callable[[str], object],
) -> Widget:
    """One choice for each part of a level, such as `expert` and `no-guess`."""
    table, parts = [name.split("/") for name in levels], level.split("/")

    def choose_part(index: int, part: str) -> None:
        fitting = [row for row in table if row[index : index + 1] == [part]]
        choose("/".join(max(fitting, key=lambda row: len(set(row) & set(parts)))))

    choices = []
    for index, chosen in enumerate(parts):
        offered = dict.fromkeys(row[index] for row in table if row[:index] == parts[:index])
        names = {part: cabinet.level_name(t, part) for part in offered}
        choice = Choice(names, chosen, partial(choose_part, index))
        choices.append(choice.sized(grow=len(names) + 1))
    return Row(*choices)
