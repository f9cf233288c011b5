"""Where a sentence ends. The dot of "St. Pete" or "A. Par" ends none, nor does one in brackets."""

import re
from collections.abc import Iterator

from gm.notation.prose.quotations import tokenise_with_quotations
from gm.notation.words.lexicon import Lexicon, Token
from gm.notation.words.roles import WordRole

_AFTER_MARK = re.compile(r"(?<=[.!?])(\s+)(?=\S)")
_LOOK_BACK, _LOOK_AHEAD = 200, 40


def split_sentences(tokens: list[Token]) -> Iterator[list[Token]]:
    """Yields each sentence, with its full stop or question mark."""
    start = 0
    for at, token in enumerate(tokens):
        if WordRole.STOP in token.roles or WordRole.QUESTION in token.roles:
            if at > start:
                yield tokens[start : at + 1]
            start = at + 1
    if start < len(tokens):
        yield tokens[start:]


def typed_sentences(line: str, lexicon: Lexicon, most: int) -> list[str]:
    """Cuts a line as it was typed, at those of its first marks at which `split_sentences` cuts its tokens."""

    def count(text: str) -> int:
        return sum(1 for _ in split_sentences(tokenise_with_quotations(text, lexicon)))

    first, *rest = _AFTER_MARK.split(line, most)
    sentences = [first]
    for gap, piece in zip(rest[::2], rest[1::2], strict=True):
        before, after = sentences[-1][-_LOOK_BACK:], piece[:_LOOK_AHEAD]
        if count(f"{before} {after}") < count(before) + count(after):
            sentences[-1] += gap + piece
        else:
            sentences.append(piece)
    return sentences
