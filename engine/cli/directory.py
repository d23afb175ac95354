"""Which scene stands at each place. A screen is imported when it is first visited."""

from collections.abc import Mapping

from engine.session import Session
from engine.shell.context import Context
from engine.shell.job import Job
from engine.shell.scene import Home, Place, Scene
from scenes import places, starting
from scenes.cabinet import AnyCabinet


def open_place(context: Context, cabinets: Mapping[str, AnyCabinet], place: Place) -> Scene:
    match place:
        case places.Launcher():
            from scenes.launcher.screen import Launcher

            return Launcher(context, cabinets)
        case places.NewGame(game):
            from scenes.questions import about_waiting_game

            run = starting.start(context, cabinets[game], place)
            start, is_daily = places.Resume(run), run.daily is not None
            question = run.mode.is_saved and about_waiting_game(
                context, cabinets[game], Home(start), is_daily=is_daily
            )
            return question or open_place(context, cabinets, start)
        case places.Load(save):
            return open_place(context, cabinets, places.Resume(context.store.load(save)))
        case places.Resume(run):
            from scenes.play.screen import Play

            return Play(context, cabinets[run.game.id], Session(run, Job))
        case places.GameHome(game):
            from scenes.home.screen import HomeScreen

            return HomeScreen(context, cabinets[game], place)
        case places.Help(game):
            from scenes.play.help import Help

            return Help(context, cabinets[game])
        case places.Heroes(str(game), str(level)) if level in context.games[game].boards:
            from scenes.records.heroes.board import Board

            return Board(context, cabinets[game], level)
        case places.Heroes():
            from scenes.records.heroes.screen import Heroes

            return Heroes(context, cabinets, place)
        case places.Saves(only):
            from scenes.records.saves import Saves

            return Saves(context, cabinets, only)
        case places.Theatre():
            from scenes.theatre.screen import open_theatre

            return open_theatre(context, cabinets, place)
        case places.Statistics():
            from scenes.records.statistics.screen import Statistics

            return Statistics(context, cabinets, place)
        case places.Players():
            from scenes.players.screen import Players

            return Players(context)
        case places.Restore(source):
            from scenes.settings.backup import Restore

            return Restore(context, source)
        case places.Unwritten():
            from scenes.settings.space import Unwritten

            return Unwritten(context)
        case places.Together(None):
            from scenes.together.rooms import Rooms

            return Rooms(context, cabinets)
        case places.Together(str(address), code, name, watches):
            from scenes.together.entering import JoinDialog

            return JoinDialog(context, cabinets, address, code, name=name, watches=watches)
        case places.OwnRoom():
            from scenes.together.entering import HostDialog

            return HostDialog(context, cabinets)
        case places.Daily():
            from scenes.records.daily import Daily

            return Daily(context, cabinets)
        case places.Settings(first):
            from scenes.settings.screen import Settings

            return Settings(context, cabinets, first)
    raise TypeError(f"no scene stands at {place}")
