"""What the results card says about a race."""

from engine.language import Translator
from engine.run import Position
from engine.widgets import Widget
from games.minesweeper.options import Options
from games.minesweeper.state import State
from games.scores import as_seconds
from scenes.minesweeper import text
from scenes.minesweeper.race.standings import LOWEST_CARD, race_of, seat_name
from scenes.stage import Figure, Summary


def summarise(t: Translator, position: Position[Options, State], standings: Widget) -> Summary:
    race, seat = race_of(position), position.viewer
    player, place = race.players[seat], race.place(seat)
    if player.cleared_ms is None:
        figures = {"cleared": text.share(player.board.share_cleared)}
    else:
        figures = {"time_ms": f"{player.cleared_ms / 1000:.2f}"}
    figures |= {"mines_hit": str(player.mines_hit), "opened": str(player.opened)}
    winner = min(range(len(race.players)), key=race.place)
    if race.options.mode == "co-op":
        headline, detail = t("minesweeper.race.together"), ""
    elif race.players[winner].cleared_ms is None:
        headline, detail = t("minesweeper.race.placed", place=place), t("minesweeper.race.time-up")
    elif place == 1:
        headline, detail = t("minesweeper.race.won"), ""
    else:
        headline = t("minesweeper.race.placed", place=place)
        time = as_seconds(t, race.players[winner].cleared_ms or 0)
        detail = t("minesweeper.race.winner", name=seat_name(t, position, winner), time=time)
    lead, *details = (Figure(t(f"minesweeper.figure.{key}"), each) for key, each in figures.items())
    standings.sized(height=(LOWEST_CARD + 2) * len(race.players))
    return Summary(headline, detail, extras=[standings], lead=lead, details=details)
