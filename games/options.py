"""The things that can be chosen before a game: each `--set` key, its values and its default."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, Self, TypeAlias

from games.errors import InputError
from games.model import Model

Values: TypeAlias = Mapping[str, Any]
"""What was chosen for a mode's options, by key."""


@dataclass(frozen=True, eq=False, repr=False)
class Option(ABC):
    """Its label is the text `<game>.option.<key>`. See `scenes.names` for its values' names."""

    key: str
    _: KW_ONLY
    default: Any = None
    """A value, or a function of the values of the options before this one."""
    names_board: bool = False
    """Each value has a hero board of its own. Otherwise any but the default is custom..."""
    is_free: bool = False
    """...unless results can be compared whatever the value is, as with a colour."""
    shown: Literal["first", "more", "never"] = "first"
    """Where a form offers it."""
    when: Callable[[Values], bool] = lambda values: True
    """Whether it means anything beside the other values."""
    names: str = ""
    """The table of texts that names its values, if that is not its key."""
    replaces: str = ""
    """The option, or `preset`, that no longer describes a game once this one is changed."""

    def usual(self, values: Values) -> Any:
        return self.default(values) if callable(self.default) else self.default

    @abstractmethod
    def read(self, text: str) -> Any:
        """The value that someone typed. Raises ValueError, naming the key."""

    def write(self, value: Any) -> str:
        return "" if value is None else str(value)

    @abstractmethod
    def limits(self) -> dict[str, object]:
        """What it takes, as the command line prints it."""


@dataclass(frozen=True, eq=False, repr=False)
class OneOf(Option):
    values: Sequence[str | int]
    aliases: Collection[str] = ()
    """Other keys that mean this option when they are given one of its values."""

    def usual(self, values: Values) -> Any:
        return self.values[0] if self.default is None else super().usual(values)

    def read(self, text: str) -> Any:
        return one_of(self.key, text, self.values)

    def limits(self) -> dict[str, object]:
        return {"values": list(self.values)}


@dataclass(frozen=True, eq=False, repr=False)
class AnyOf(Option):
    """Some of its values, in their order. They are typed as a list."""

    values: Sequence[str]
    nothing: str = "none"
    """A word for the empty list."""

    def usual(self, values: Values) -> Any:
        return ()

    def read(self, text: str) -> tuple[str, ...]:
        words = text.lower().replace(",", " ").split()
        chosen = {one_of(self.key, word, self.values) for word in words if word != self.nothing}
        return tuple(value for value in self.values if value in chosen)

    def write(self, value: Any) -> str:
        return ",".join(value)

    def limits(self) -> dict[str, object]:
        return {"values": list(self.values), "several": True}


@dataclass(frozen=True, eq=False, repr=False)
class Number(Option):
    least: float
    most: float
    is_whole: bool = True
    steps: Sequence[float] = ()
    """Those that a form offers. With none, the number is typed."""

    @classmethod
    def of(cls, model: type[Model], key: str, **others: Any) -> Self:
        """With the limits and the default of a model's field."""
        field = model.model_fields[key]
        least, most = (
            next(getattr(each, bound) for each in field.metadata if hasattr(each, bound))
            for bound in ("ge", "le")
        )
        is_whole = field.annotation in (int, int | None)
        return cls(key, least, most, is_whole, **{"default": field.default} | others)

    def read(self, text: str) -> float:
        try:
            number = float(text)
        except ValueError:
            number = float("nan")
        if not self.least <= number <= self.most or (self.is_whole and not number.is_integer()):
            key, least, most = self.key, self.least, self.most
            if self.is_whole:
                raise InputError("cause.not-whole", key=key, value=text, least=least, most=most)
            raise InputError("cause.not-number", key=key, value=text, least=least, most=most)
        return int(number) if self.is_whole else number

    def write(self, value: Any) -> str:
        return str(value).removesuffix(".0")

    def limits(self) -> dict[str, object]:
        return {"range": [self.least, self.most]}


@dataclass(frozen=True, eq=False, repr=False)
class Span(Number):
    """From one number to another, typed as `30-50`, or nothing."""

    def read(self, text: str) -> Any:
        least, _, most = text.partition("-")
        return (super().read(least), super().read(most or least)) if text else None

    def write(self, value: Any) -> str:
        return "{}-{}".format(*value) if value else ""


@dataclass(frozen=True, eq=False, repr=False)
class Words(Option):
    """Free text, or nothing. The game's options check it."""

    tidy: Callable[[str], str] = str

    def read(self, text: str) -> str | None:
        return self.tidy(text) or None

    def limits(self) -> dict[str, object]:
        return {}


def one_of(key: str, text: str, values: Collection[Any]) -> Any:
    """The value that is written so, in any letter case. Raises ValueError, naming the key."""
    for value in values:
        if str(value) == text.strip().lower():
            return value
    raise InputError("cause.not-one-of", key=key, value=text, choices=", ".join(map(str, values)))
