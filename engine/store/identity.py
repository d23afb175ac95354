"""Which player of another data folder is which player here. A name is no evidence."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count

from engine.store.entry import IMPORTED, entry_id
from engine.store.notes import games_with_notes
from engine.store.paths import FIRST_PLAYER, player_folder
from engine.store.players import Players, names_for
from engine.store.store import Store
from games.text import NAME_LENGTH, clean_name

# Anyone can import the same file, and a result that was given away says nothing of its holder.
_OWN_RESULTS = f"""SELECT id, player FROM results
                   WHERE first_name IS NULL AND unranked NOT LIKE '%{IMPORTED}%'"""


def match_players(ours: Store, theirs: Store) -> dict[str, str]:
    """Our id for each of theirs: by id, else by what they both have, else that of a new player."""
    here = {one: player for player in ours.settings.profiles() for one in ids_of(ours, player)}
    everyone, matches = theirs.settings.profiles(), {}
    for player in everyone:
        if known := [here[one] for one in ids_of(theirs, player) if one in here]:
            matches[player] = known[0]
    if len(matches) == len(everyone):
        return matches

    taken = {here[one] for player in matches for one in ids_of(theirs, player) if one in here}
    our_traces, their_traces = dict(_traces(ours)), dict(_traces(theirs))
    shared = Counter((who, our_traces.get(trace)) for trace, who in their_traces.items())
    for (player, ours_too), _ in shared.most_common():
        if player in everyone and player not in matches and ours_too and ours_too not in taken:
            matches[player] = ours_too
            taken.add(ours_too)

    if FIRST_PLAYER not in matches:
        name = everyone[FIRST_PLAYER].name
        own = [trace for trace, who in their_traces.items() if who == FIRST_PLAYER]
        # Before format 3 a first player had no id. This one is the same at every restore.
        made_up = entry_id(min(own, default=name or "").encode())
        if FIRST_PLAYER not in taken and _is_unused(ours):
            matches[FIRST_PLAYER] = FIRST_PLAYER
        elif own or _brings_anything(ours, theirs):
            first = next(iter(everyone[FIRST_PLAYER].ids), made_up)
            matches[FIRST_PLAYER] = here.get(first, first)
    return {player: player for player in everyone if player != FIRST_PLAYER} | matches


def headcount(store: Store) -> int:
    """The players who are listed, but for the one that a new folder has before anyone plays."""
    return sum(one.id != FIRST_PLAYER or not _is_unused(store) for one in store.players.all())


def ids_of(store: Store, player: str) -> list[str]:
    """Those that mean the same in every folder."""
    ids = (player, *store.settings.profile(player).stored().ids)
    return [one for one in ids if one != FIRST_PLAYER]


def free_name(players: Players, name: str | None) -> str | None:
    """The name itself or, if someone here has it, one with a number."""
    wanted = names_for(name)[0]
    if not players.named(wanted, removed_too=True):
        return name
    numbered = (_numbered(wanted, number) for number in count(2))
    return next(one for one in numbered if not players.named(one, removed_too=True))


def is_numbered(name: str) -> bool:
    return bool(re.search(r" \(\d+\)$", name))


def _numbered(name: str, number: int) -> str:
    suffix = f" ({number})"
    return clean_name(name[: NAME_LENGTH - len(suffix)] + suffix)


def _brings_anything(ours: Store, theirs: Store) -> bool:
    """For a first player with no traces, who would otherwise be doubled by a second restore."""
    profile = theirs.settings.machine.stored()
    known = (
        name for one in ours.settings.profiles().values() for name in (one.name, *one.former_names)
    )
    if profile.name and (profile.ids or profile.name not in known):
        return True
    if profile.ids:
        return theirs.results.has_any(FIRST_PLAYER)
    results = theirs.results.database.column(
        "SELECT id FROM results WHERE player = ?", FIRST_PLAYER
    )
    return not all(map(ours.results.has, results))


def _is_unused(store: Store) -> bool:
    """Whether the first player is nobody yet, as in a new folder."""
    profile = store.settings.machine.stored()
    if profile.name or profile.ids or store.results.has_any(FIRST_PLAYER):
        return False
    return all(player != FIRST_PLAYER for _, player in _traces(store))


def _traces(store: Store) -> Iterator[tuple[str, str]]:
    """Things that only one person can have made, each with its player."""
    players = {player: player for player in store.settings.profiles()}
    yield from store.results.database.read(
        lambda db: [
            (str(row[0]), players[row[1]]) for row in db.execute(_OWN_RESULTS) if row[1] in players
        ]
    )
    for player, save in store.every_save():
        yield save.header.run, player.id
    for one in players:
        for game in games_with_notes(player_folder(store.folder, one)):
            yield from ((f"{key} {at}", one) for key, at in store.notes(game, one).stamps().items())
