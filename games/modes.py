"""A mode: one way to play a game, said once for every screen, command and room."""

from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property, lru_cache
from itertools import product
from typing import Any

from games.ladders import Ladder
from games.options import OneOf, Option, Values
from games.scores import POINTS, Score
from games.setups import CUSTOM, OWN_BOARD, Setup, known_keys, setup, tidy_key


@dataclass(frozen=True, eq=False, repr=False)
class Mode:
    name: str
    """Its `--preset`. It is called by the text `<game>.level.<name>`."""
    options: tuple[Option, ...] = ()
    _: KW_ONLY
    score: Score = POINTS
    bot_score: Score | None = None
    """What `match` ranks bots by, where the score would say little about them."""
    has_boards: bool = True
    """If so, each of its standard set-ups has a hero board."""
    ladder: Ladder | None = None
    is_saved: bool = True
    """If not, a game of it is never under way, and it leaves a waiting game alone."""
    is_at_stake: bool = False
    """If so every game of it counts towards a standing, even one that is given up or deleted."""
    room: tuple[Option, ...] | None = None
    """None if a room cannot play it. Otherwise, the options that are different there."""
    is_usual_in_a_room: bool = False
    """If no mode is, the first that a room can play is."""
    own_board: tuple[str, ...] = ()
    """The options, or `preset`, that a board of the player's own takes the place of."""
    has_autopilot: bool = True
    """Whether a person may hand their seat to a built-in bot, in a game that offers that."""

    @cached_property
    def by_key(self) -> Mapping[str, Option]:
        return {option.key: option for option in self.options}

    @cached_property
    def in_room(self) -> "Mode":
        different = {option.key: option for option in self.room or ()}
        return replace(self, options=tuple((dict(self.by_key) | different).values()))

    def __deepcopy__(self, memo: object) -> "Mode":
        return self

    def read(self, typed: Mapping[str, object]) -> dict[str, Any]:
        """Every option's value, from `--set` values. Raises ValueError, naming the key."""
        meant = {self._key_meant(key, str(text)): text for key, text in typed.items()}
        texts = known_keys(meant, self.by_key)
        return self.complete({key: self.by_key[key].read(text) for key, text in texts.items()})

    def complete(self, chosen: Values) -> dict[str, Any]:
        """With a default for every option that was not chosen."""
        values = {OWN_BOARD: chosen[OWN_BOARD]} if OWN_BOARD in chosen else {}
        for key, option in self.by_key.items():
            values[key] = chosen[key] if key in chosen else option.usual(values)
        return values

    def changed(self, values: Values) -> list[Option]:
        """The options that do not have their default."""
        return [option for option in self.options if values[option.key] != option.usual(values)]

    def setup(self, values: Values) -> Setup:
        """The shortest set-up that gives these values."""
        texts = {option.key: option.write(values[option.key]) for option in self.changed(values)}
        own = {OWN_BOARD: values[OWN_BOARD]} if OWN_BOARD in values else {}
        return setup(self.name, **texts, **own)

    def level(self, values: Values) -> str:
        """What results are filed under: the name, and the values that name a board."""
        is_standard = all(option.names_board or option.is_free for option in self.changed(values))
        if OWN_BOARD in values or not is_standard:
            return CUSTOM
        return "/".join([self.name, *(str(values[option.key]) for option in self.board_options)])

    @lru_cache(1000)  # noqa: B019 (modes last as long as the program)
    def setup_at(self, parts: tuple[str, ...]) -> Setup | None:
        """The other way, from the parts of a level that follow the name."""
        try:
            keys = [option.key for option in self.board_options]
            return self.setup(self.read(dict(zip(keys, parts, strict=True))))
        except ValueError:
            return None

    @property
    def board_options(self) -> list[Option]:
        return [option for option in self.options if option.names_board]

    def boards(self) -> Iterator[str]:
        choices = [option.values for option in self.board_options if isinstance(option, OneOf)]
        for parts in product(*choices) if self.has_boards else ():
            yield "/".join([self.name, *map(str, parts)])

    def _key_meant(self, key: str, text: str) -> str:
        for option in self.options:
            if isinstance(option, OneOf) and tidy_key(key) in option.aliases:
                return option.key if text.strip().lower() in option.values else key
        return key
