"""How rules, which have no texts of their own, refuse something in words that can be translated."""


class InputError(ValueError):
    """Something that a player typed or brought cannot be used.

    The template is English, and is looked up in `assets/text` by that wording, as with gettext.
    A value may be another error.
    """

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template.format(**values) if values else template)
        self.template = template
        self.values = values
