"""A cursor that the grammar moves over the tokens of a sentence."""

from collections.abc import Sequence, Set

from gm.notation.words.lexicon import Lexicon, Token
from gm.notation.words.roles import WordRole

END = Token("", frozenset({WordRole.END}))
# Rules look this far ahead without asking where the sentence ends.
_PADDING = (END,) * 8


class Cursor:
    """A position in a list of tokens. `sees` and `past` only look; `take` and `skip` move on."""

    __slots__ = ("at", "lexicon", "tokens")

    def __init__(self, tokens: Sequence[Token], lexicon: Lexicon) -> None:
        self.tokens = [*tokens, *_PADDING]
        self.lexicon = lexicon
        self.at = 0

    @property
    def token(self) -> Token:
        return self.tokens[self.at]

    def sees(self, role: WordRole, ahead: int = 0) -> bool:
        """Whether the token here, or the one `ahead` of it, has the role."""
        return role in self.tokens[self.at + ahead].roles

    def sees_any(self, roles: Set[WordRole], ahead: int = 0) -> bool:
        return not self.tokens[self.at + ahead].roles.isdisjoint(roles)

    def past(self, roles: Set[WordRole], ahead: int = 0) -> int:
        """Looks past an optional word: returns `ahead`, or one more if the token there has such a role."""
        return ahead + 1 if self.sees_any(roles, ahead) else ahead

    def take(self, role: WordRole) -> bool:
        """Moves past the token here if it has the role, and returns whether it did."""
        if role in self.tokens[self.at].roles:
            self.at += 1
            return True
        return False

    def take_any(self, roles: Set[WordRole]) -> bool:
        if self.tokens[self.at].roles.isdisjoint(roles):
            return False
        self.at += 1
        return True

    def take_word(self, *words: str) -> bool:
        """Moves past the token here if it is one of the words, in any case, and returns whether it did."""
        if self.token.text.lower() not in words:
            return False
        self.at += 1
        return True

    def skip(self, roles: Set[WordRole], most: int = 4) -> None:
        """Moves past up to `most` tokens that each have one of the roles."""
        while most and self.take_any(roles):
            most -= 1
