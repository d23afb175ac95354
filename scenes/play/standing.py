"""How a result stands: against its player's best, the family's, and on its ladder."""

from engine.run import AnyRun
from engine.store.entry import Entry
from engine.store.store import Store
from engine.store.trophies import earned_by
from games.ladders import Progress
from scenes.stage import Feat


class Standing:
    def __init__(self, store: Store, run: AnyRun, entry: Entry) -> None:
        results = store.results
        self.entry, self.score = entry, run.mode.score
        has_bests = not run.mode.is_at_stake  # there, the points are what counts
        best = results.best(entry.game, entry.level, entry.setup, but=entry.id)
        self.before = best if has_bests else None
        """The player's best, apart from this."""
        is_better = best is None or self.score.order(entry) > self.score.order(best)
        self.is_best = has_bests and entry.counts and is_better
        board = results.board(entry.game, entry.level)
        self.rank = next((at for at, hero in enumerate(board, 1) if hero.id == entry.id), None)
        others = (hero for hero in board[1:2] if self.rank == 1 and hero.player != entry.player)
        self.beaten = next(others, None)
        """Somebody else's record, which fell to this."""
        bests = results.board(entry.game, entry.level, once_each=True)
        self.family = [hero for hero in bests if hero.player != entry.player]
        """The others' bests, from the top."""
        self.trophies = earned_by(results, entry)
        self.ladder = ladder = run.mode.ladder
        self.step = ladder.step_at(entry.level) if ladder else None
        self.progress: Progress | None = None
        """Only after a win that takes a step of the ladder."""
        self.ends_ladder = False
        is_taken = entry.outcome == "won" and self.step is not None
        if ladder and is_taken and ladder.counts(entry.unranked):
            self.progress = store.progress(entry.game, ladder)
            if self.progress.done == self.progress.total:
                assert self.step is not None
                self.ends_ladder = not results.earned(entry.game, ladder, but=entry.id)[self.step]

    @property
    def best(self) -> Entry | None:
        return self.entry if self.is_best else self.before

    @property
    def feat(self) -> Feat | None:
        """A first result is a best however poor it is, so that one has to be a win."""
        if self.ends_ladder:
            return "ladder"
        if self.beaten:
            return "first"
        return "best" if self.is_best and (self.before or self.entry.outcome == "won") else None
