"""Set-ups, and starting a run from a NewGame request."""

import contextlib
from datetime import date

import assets
from engine.files.library import PlayerLibrary
from engine.options import options_for
from engine.problem import ArcadeError
from engine.recording import identify
from engine.run import AnyRun, Run, fresh_seed
from engine.seats import seats_for_people
from engine.shell.context import Context
from engine.store.daily import progress
from engine.store.entry import TOGETHER, seats_of_people
from engine.store.fairness import DAILY, PRACTICE
from engine.store.save_folder import Save
from engine.store.settings import Setup
from games.protocol import AnyGame, Model
from games.rng import derive
from scenes.cabinet import AnyCabinet
from scenes.places import NewGame

DAILY_RECIPE = 1
"""A new recipe would apply from a date of its own on, so that past days stay as they were."""


def configure(game: AnyGame, setup: Setup | None, library: PlayerLibrary | None = None) -> Model:
    """A set-up's options. Raises ArcadeError, naming what is wrong."""
    setup = setup or Setup(preset=game.presets[0])
    options: Model = options_for(game, setup.preset, setup.values, library)
    return options


def last_setup(context: Context, cabinet: AnyCabinet) -> Setup:
    """How the game was last set up, unless that was never, or was made invalid by a hand edit."""
    game = context.games[cabinet.id]
    if stored := context.settings.setups.get(cabinet.id):
        try:
            configure(game, stored, context.library)
            return stored
        except ArcadeError as error:
            context.warn(error)
    first = Setup(preset=game.presets[0])
    if stored:
        context.store.settings.put("setups", cabinet.id, first)
    return first


def last_level(context: Context, cabinet: AnyCabinet) -> str:
    game = context.games[cabinet.id]
    return game.level(configure(game, last_setup(context, cabinet), context.library))


def check_preferences(context: Context, cabinet: AnyCabinet) -> None:
    """Reset those of a game's own settings that were made invalid by a hand edit."""
    for key, default, choices in cabinet.preferences:
        stored = context.settings.preferences.get(key, default)
        tidy = stored.strip().lower() if isinstance(stored, str) else stored
        if type(tidy) is not type(default) or (choices and tidy not in choices):
            context.store.settings.reset("preferences", key)
        elif tidy != stored:
            context.prefer(key, tidy)


def setup_for(context: Context, cabinet: AnyCabinet, level: str) -> Setup:
    """A set-up that competes for a board, with each of the last choices that allows it."""
    game, (preset, *parts) = context.games[cabinet.id], level.split("/")
    values = dict(zip(cabinet.level_keys, parts, strict=False))
    for key, value in last_setup(context, cabinet).values.items():
        familiar = {key: value} | values
        with contextlib.suppress(ArcadeError):
            if game.level(options_for(game, preset, familiar, context.library)) == level:
                values = familiar
    return Setup(preset=preset, values=values)


def daily_challenge(game: AnyGame, day: date) -> tuple[Model, int]:
    """The options and seed of a day, the same on every machine."""
    seed = derive("daily", DAILY_RECIPE, game.id, day.isoformat()) >> 16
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
        options = cabinet.personalise(context, request.options)
    else:
        setup = request.setup or last_setup(context, cabinet)
        options = cabinet.personalise(context, configure(game, setup, context.library))
        context.store.settings.put("setups", game.id, setup)
    people, viewer = request.people, request.viewer
    dealt = fresh_seed() if seed is None else seed
    run = Run(game, options, dealt, humans=len(people) or None, viewer=viewer)
    for seat, person in zip(
        seats_for_people(len(people), game.seats(options), viewer), people, strict=False
    ):
        run.hand_over(seat, cabinet.dress(context, person))
    run.daily = request.daily
    if seed is not None and not reasons:
        reasons = ("seed",)
    if len(seats_of_people(run)) > 1 and not reasons:
        reasons = (TOGETHER,)
    if reasons:  # a more telling reason than "custom"
        run.unranked = reasons
    return run


def level_of(context: Context, save: Save) -> str:
    game, options = identify(save.header, context.games)
    return game.level(options)
