"""The two reasons why a variant is not imported."""

from collections.abc import Iterable


class Unreadable(ValueError):
    """A file is missing, or is not in the form that the site's variants use."""


class LackedRules(ValueError):
    """The variant has rules that the judge cannot play. `rules` names them."""

    def __init__(self, rules: Iterable[str]) -> None:
        self.rules = list(dict.fromkeys(rules))
        count = "rules" if self.rules[1:] else "a rule"
        super().__init__(f"it has {count} that this judge lacks: {'; '.join(self.rules)}")
