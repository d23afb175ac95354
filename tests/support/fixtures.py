"""What a set of fixtures is expected to hold, as it is both written down and checked."""

from engine.store.store import Store
from games.protocol import Model


class Note(Model):
    text: str


def describe_players(store: Store) -> list[dict[str, object]]:
    described: list[dict[str, object]] = []
    for player in store.players.all():
        saving, notes = store.saving(player.id), store.notes("arena", player.id).items("", Note)
        runs = [run for save in saving.saves.all() if (run := saving.peek(save))]
        described.append(
            player._asdict()
            | {
                "saves": [[run.tick, run.pauses, list(run.unranked)] for run in runs],
                "notes": {key: note.text for key, note in notes.items()},
            }
        )
    return described
