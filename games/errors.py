"""How rules refuse something in words that can be translated."""

import assets


class InputError(ValueError):
    """Something that a player typed or brought cannot be used.

    Names a line of `assets/text`, and holds the values that fill it. A value may be another error.
    """

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)  # what pickle builds it again from, before it sets the attributes
        self.key = key
        self.values = values

    def __str__(self) -> str:
        english, *_ = assets.line(self.key)
        return english.format(**self.values)
