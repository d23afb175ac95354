"""The player's set-ups: the last one of each game, and others in the same taste."""

from contextlib import suppress
from typing import Any

from engine.files.library import PlayerLibrary
from engine.options import options_for
from engine.problem import ArcadeError
from engine.shell.context import Context
from games.protocol import AnyGame, Model
from games.setups import Setup, setup


def configure(game: AnyGame, chosen: Setup | None, library: PlayerLibrary | None = None) -> Model:
    """A set-up's options. Raises ArcadeError, naming what is wrong."""
    chosen = chosen or setup(game.presets[0])
    options: Model = options_for(game, chosen.preset, chosen.values, library)
    return options


def last_setup(context: Context, game_id: str) -> Setup:
    """How the game was last set up, unless that was never, or was made invalid by a hand edit."""
    game = context.games[game_id]
    if stored := context.settings.setups.get(game_id):
        try:
            configure(game, stored, context.library)
            return stored
        except ArcadeError as error:
            context.warn(error)
    first = Setup(preset=game.presets[0])
    if stored:
        context.store.settings.put("setups", game_id, first)
    return first


def last_options(context: Context, game_id: str) -> Any:
    return configure(context.games[game_id], last_setup(context, game_id), context.library)


def setup_to_play(context: Context, game_id: str) -> Setup:
    """The last set-up or, once that step of a ladder has its stars, the step that comes next."""
    game, last = context.games[game_id], last_setup(context, game_id)
    ladder = game.mode(last.preset).ladder
    if ladder is None or not ladder.most_stars:
        return last
    step = ladder.step_at(game.level(configure(game, last, context.library)))
    progress = context.store.progress(game_id, ladder)
    if step is None or not progress.earned[step]:
        return last
    onward = next(at for at in (progress.after(step), progress.next, step) if at is not None)
    return with_own_choices(context, game_id, ladder.steps[onward].setup or last)


def with_own_choices(context: Context, game_id: str, wanted: Setup) -> Setup:
    """With those of the last choices that are free in its mode, such as the colour."""
    game = context.games[game_id]
    last = game.setup(last_options(context, game_id))
    before, mode = game.mode(last.preset).by_key, game.mode(wanted.preset)
    values = mode.read({key: text for key, text in wanted.values.items() if key in mode.by_key})
    free = {
        option.key
        for option in mode.options
        if option.is_free and before.get(option.key) is option and option.when(values)
    }
    for unfit in (None, *last.values):  # such as a speed that is too fast for this level
        kept = {key: text for key, text in last.values.items() if key in free - {unfit}}
        own = Setup(preset=wanted.preset, values=kept | wanted.values)
        with suppress(ArcadeError):
            configure(game, own, context.library)
            return own
    return wanted
