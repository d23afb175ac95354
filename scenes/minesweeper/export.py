"""A replay as other programs take it. The `export` command imports this: no pygame."""

from engine import __version__
from engine.replay import Playback
from games.minesweeper.formats.evf_writer import write_evf


def as_evf(playback: Playback, player: str | None) -> bytes:
    """Raises ValueError if no cell was opened."""
    commands = (command for _, (seat, command) in playback.orders() if seat == playback.viewer)
    header, is_a_bots = playback.recording.header, not playback.occupant(playback.viewer).is_person
    unranked = header.unranked + ("bot",) * is_a_bots
    return write_evf(playback.options, commands, unranked, header.date, __version__, player or "")
