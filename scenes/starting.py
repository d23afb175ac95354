"""Starting a run from a NewGame request."""

from collections.abc import Iterable
from datetime import date

import assets
from engine.run import AnyRun, Run, fresh_seed
from engine.seats import seats_for_people
from engine.shell.context import Context
from engine.store.daily import progress
from engine.store.entry import TOGETHER, seats_of_people
from engine.store.fairness import DAILY, PRACTICE
from games.protocol import AnyGame, Model, Seat
from games.rng import derive
from scenes.cabinet import AnyCabinet
from scenes.places import NewGame
from scenes.setups import configure, last_setup


def check_preferences(context: Context, cabinet: AnyCabinet) -> None:
    """Reset those of a game's own settings that were made invalid by a hand edit."""
    for key, default, choices in cabinet.preferences:
        stored = context.settings.preferences.get(key, default)
        tidy = stored.strip().lower() if isinstance(stored, str) else stored
        if type(tidy) is not type(default) or (choices and tidy not in choices):
            context.store.settings.reset("preferences", key)
        elif tidy != stored:
            context.prefer(key, tidy)


def daily_challenge(game: AnyGame, day: date) -> tuple[Model, int]:
    """The options and seed of a day, the same on every machine."""
    seed = derive("daily", game.daily_recipe(day), game.id, day.isoformat()) >> 16
    return game.daily(day, seed, assets), seed


def start(context: Context, cabinet: AnyCabinet, request: NewGame) -> AnyRun:
    game, seed, reasons = context.games[request.game], request.seed, request.unranked
    check_preferences(context, cabinet)
    if request.daily:
        options, seed = daily_challenge(game, request.daily)
        options = cabinet.personalise(context, options)
        has_begun = progress(context.store, request.daily).has_begun(game.id)
        reasons = (PRACTICE if has_begun else DAILY,)
    elif request.options:
        options = cabinet.personalise(context, request.options, request.seats)
    else:
        setup = request.setup or last_setup(context, game.id)
        options = cabinet.personalise(context, configure(game, setup, context.library))
        if (mode := game.mode(setup.preset)).is_saved or mode.has_boards:
            context.store.settings.put("setups", game.id, setup)
    people, viewer = request.people, request.viewer
    dealt = fresh_seed() if seed is None else seed
    run = Run(game, options, dealt, humans=len(people) or None, viewer=viewer)
    for seat, person in zip(
        seats_for_people(len(people), game.seats(options), viewer), people, strict=False
    ):
        run.hand_over(seat, cabinet.dress(context, person))
    if len(people) <= 1:
        run.hand_over(viewer, cabinet.dress(context, run.occupant(viewer), is_alone=True))
    run.daily = request.daily
    if seed is not None and not reasons:
        reasons = ("seed",)
    if len(seats_of_people(run)) > 1 and not reasons:
        reasons = (TOGETHER,)
    if reasons:  # a more telling reason than "custom"
        run.unranked = reasons
    return run


def once_more(run: AnyRun, seats: Iterable[Seat]) -> NewGame:
    """The same game for the same people."""
    same = NewGame(run.game.id, options=run.options, daily=run.daily, viewer=run.viewer)
    people = [run.occupant(seat) for seat in seats]
    if len(people) > 1:
        same.people = [person.model_copy(update={"kind": "person"}) for person in people]
    return same
