"""Which scene stands at each place. A screen is imported when it is first visited."""

from collections.abc import Mapping

from engine.session import Session
from engine.shell.context import Context
from engine.shell.job import Job
from engine.shell.scene import Place, Scene
from scenes import places, starting
from scenes.cabinet import AnyCabinet


def open_place(context: Context, cabinets: Mapping[str, AnyCabinet], place: Place) -> Scene:
    match place:
        case places.Launcher():
            from scenes.launcher.screen import Launcher

            return Launcher(context, cabinets)
        case places.NewGame(game):
            run = starting.start(context, cabinets[game], place)
            return open_place(context, cabinets, places.Resume(run))
        case places.Resume(run):
            from scenes.play.host import Play

            return Play(context, cabinets[run.game.id], Session(run, Job))
        case places.SetUp(game):
            from scenes.presets import Presets

            cabinet, last = cabinets[game], starting.last_setup(context, cabinets[game])
            return cabinet.setup_screen(context, last) or Presets(context, cabinet, last)
        case places.Help(game):
            from scenes.help import Help

            return Help(context, cabinets[game])
        case places.Heroes():
            from scenes.heroes import Heroes

            return Heroes(context, cabinets, place)
        case places.Saves(only):
            from scenes.saves import Saves

            return Saves(context, cabinets, only)
        case places.Theatre():
            from scenes.theatre.screen import Theatre

            return Theatre(context, cabinets, place)
        case places.Statistics(first):
            from scenes.statistics.screen import Statistics

            return Statistics(context, cabinets, first)
        case places.Daily():
            from scenes.daily import Daily

            return Daily(context, cabinets)
        case places.Settings(first):
            from scenes.settings.screen import Settings

            return Settings(context, cabinets, first)
    raise TypeError(f"no scene stands at {place}")
