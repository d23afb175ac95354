"""The commands that open the window: the launcher, `open`, `play` and `replay`."""

import sys
from argparse import Namespace
from collections.abc import Callable, Mapping
from functools import partial

import pygame

from engine.cli.arguments import chosen_options, translator
from engine.cli.directory import open_place
from engine.cli.output import player_store
from engine.cli.records import note_look
from engine.files import opener
from engine.language import nearest_language, system_locales
from engine.problem import ArcadeError
from engine.recording import identify
from engine.shell.app import App
from engine.shell.context import Context
from engine.shell.scene import Place, Push, Route
from engine.shell.window import Window
from engine.store.paths import seems_restorable
from engine.store.store import Store
from games.catalog import GAMES
from games.protocol import Model
from scenes import places
from scenes.cabinet import AnyCabinet
from scenes.catalog import CABINETS
from scenes.opening import Opener


def launcher(arguments: Namespace) -> int:
    with player_store(arguments) as store:
        return assemble(store, arguments.lang).run()


def play(arguments: Namespace) -> int:
    if arguments.watch and not arguments.bot:
        raise ArcadeError("bots.nothing-to-watch")
    with player_store(arguments) as store:
        if arguments.resume:
            return assemble(store, arguments.lang, _waiting_game(store, arguments)).run()
        game = GAMES[arguments.game]
        options = chosen_options(game, arguments)
        if arguments.bot:
            return _run_from(store, arguments, partial(_bot_game, arguments, options))
        new = places.NewGame(game.id, options=options, seed=arguments.seed)
        return assemble(store, arguments.lang, new).run()


def open_file(arguments: Namespace) -> int:
    if opener.is_replay(arguments.file, GAMES):
        return replay(arguments)
    if seems_restorable(arguments.file):
        with player_store(arguments) as store:
            return assemble(store, arguments.lang, places.Restore(arguments.file)).run()
    if (path := arguments.file).is_dir():
        with player_store(arguments) as store:
            return _run_from(store, arguments, lambda context: Opener(context, CABINETS).file(path))
    board = opener.open_board(arguments.file, GAMES)
    with player_store(arguments) as store:
        return _run_from(store, arguments, lambda context: Opener(context, CABINETS).board(board))


def replay(arguments: Namespace) -> int:
    recording = opener.open_replay(arguments.file, GAMES)
    identify(recording.header, GAMES)  # a bad file is refused before a window opens
    note_look(arguments, arguments.file, recording)
    theatre = places.Theatre(arguments.file.absolute(), recording=recording)
    with player_store(arguments) as store:
        return assemble(store, arguments.lang, theatre).run()


def visit(arguments: Namespace, place: Place) -> int:
    with player_store(arguments) as store:
        return assemble(store, arguments.lang, place).run()


def assemble(
    store: Store,
    language: str | None,
    *first: Place,
    cabinets: Mapping[str, AnyCabinet] = CABINETS,
) -> App:
    """The whole program, open at the launcher or at a place beyond it."""
    window = Window(store.settings)
    preferred = system_locales() or [  # a Mac sets no variables outside a terminal
        f"{each['language']}_{each['country']}" for each in pygame.system.get_pref_locales()
    ]
    context = Context(store, nearest_language(preferred), language)
    scene_at, files = partial(open_place, context, cabinets), Opener(context, cabinets)
    app = App(window, context, scene_at, files, places.Unwritten())
    app.stack.follow(*map(Push, (places.Launcher(), *first)))
    return app


def _run_from(store: Store, arguments: Namespace, first: Callable[[Context], Route]) -> int:
    """A first scene that cannot be opened ends the command, as any bad argument does."""
    app = assemble(store, arguments.lang)
    try:
        app.stack.follow(first(app.context))
    except ArcadeError:
        app.close()
        raise
    return app.run()


def _bot_game(arguments: Namespace, options: Model, context: Context) -> Route:
    from scenes.play.bots import BotPlay

    def log(fault: ArcadeError) -> None:
        print(f"hero-arcade: {context.t.explain(fault)}", file=sys.stderr)

    cabinet, seed, paths = CABINETS[arguments.game], arguments.seed, arguments.bot
    return Push(BotPlay(context, cabinet, options, seed, paths, watch=arguments.watch, log=log))


def _waiting_game(store: Store, arguments: Namespace) -> Place:
    chosen = (arguments.preset, arguments.set, arguments.board, arguments.bot)
    if any(chosen) or arguments.seed is not None:
        raise ArcadeError("resume-alone")
    if (save := store.saves.waiting(arguments.game)) is None:
        if any(held.is_auto and held.lane == arguments.game for held in store.saves.all()):
            raise ArcadeError("in-use")
        title = translator(arguments)(f"{arguments.game}.title")
        raise ArcadeError("nothing-to-resume", game=title)
    return places.Resume(store.load(save))
