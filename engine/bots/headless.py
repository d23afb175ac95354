"""Games that bots play to the end, with no window and no clock."""

from collections.abc import Iterator, Sequence

from engine.bots.process import SeatedBot
from engine.problem import ArcadeError, cause
from engine.session import AnySession

STALL_MINUTES = 5


def play_out(session: AnySession, ticks: int | None, bots: Sequence[SeatedBot]) -> Iterator[None]:
    """Plays until the game ends or is `ticks` long, and yields after each tick.

    Someone's own bot may never move, or circle for ever. So without `ticks`, a game with one stops
    unfinished once nobody's score has changed for `STALL_MINUTES` of play.
    """
    run = session.run
    may_stall = ticks is None and bool(bots)
    patience, scores = STALL_MINUTES * 60 * run.game.rules.tick_rate, None
    has_all_seats = len(bots) == run.game.seats(run.options)
    if bots and (opening := run.game.opening(run.options)):  # or a broken bot would stall the rest
        session.send(0, opening)
    while run.tick != ticks and not (run.is_over or run.is_full):
        if has_all_seats and bots[0].has_forfeited and all(bot.has_forfeited for bot in bots):
            return
        if may_stall and run.tick % patience == 0:
            seats = range(run.game.seats(run.options))
            before, scores = scores, [run.game.rules.result(run.state, s).score for s in seats]
            if scores == before:
                return
        try:
            session.play_tick()
        except ValueError as error:  # a dealer found no board for these options
            raise ArcadeError("bad-options", cause=cause(error)) from error
        yield
