"""`--player`."""

from engine.problem import ArcadeError
from engine.store.store import Store
from games.text import NAME_LENGTH, clean_name


def choose_player(store: Store, name: str, *, may_add: bool) -> None:
    """A window, which may add one, also remembers the choice."""
    players = store.players
    try:
        name = clean_name(name)
    except ValueError as error:
        raise ArcadeError("players.bad-name", limit=NAME_LENGTH) from error
    player = players.named(name)
    if not may_add:
        if player is None:
            known = ", ".join(one.names[0] for one in players.all())
            raise ArcadeError("players.unknown", name=name, known=known)
        players.use(player)
    elif players.named(name, removed_too=True) or _is_in_use(store):
        players.switch(players.add(name))
    else:
        store.rename_player(players.current, name)


def _is_in_use(store: Store) -> bool:
    return bool(store.results.database.exists or store.players.current.name or store.saves.all())
