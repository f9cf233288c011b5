"""Finds what marks the lines of a quote: ">", a name, a bar, or the footer and underlines of our mail."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from gm.mail.newtext.clues import Correspondents, words_of

OUR_FOOTER = "Sent by pbem-gm"
# Noncharacters, which no text holds. They stand for what HTML shows: a quote's bar, and red ink.
PAGE_MARK, RED = "\ufdd3", "\ufdd4"

# Refilling may run the footer on from the last sentence.
_FOOTER = re.compile(rf"[\W_]{{0,20}}+{OUR_FOOTER}|[^|>]{{0,400}}[.)] ?{OUR_FOOTER}\.")
_NAME_MARK = re.compile(r"[^\W\d](?:[\w.'-]{1,30}+(?: [\w.'-]{2,30}+){0,2}+)?(?<!-)>")
_MOST_MARKS = 8


def is_footer(line: str) -> bool:
    """Whether the line holds the start of our footer."""
    return OUR_FOOTER in line and bool(_FOOTER.match(line))


def is_underlined(above: str, line: str) -> bool:
    """Whether the line underlines a heading as we do, even if the two were marked or refilled."""
    return "~~~~" in line and (len(line) == len(above) or "~" * len(above) in line or line[0] != "~")


def is_barred(line: str) -> bool:
    """Whether a bar marks the line as somebody else's words. A row of a table has a bar at each end."""
    return line in ("|", "| |") or (line.startswith("| ") and not line.endswith("|"))


def name_marks(lines: Sequence[str], people: Correspondents) -> tuple[str, ...]:
    """Returns the marks, such as "Judge>", that start quoted lines. The lines must be stripped."""
    return tuple(islice(dict.fromkeys(_names(lines, people)), _MOST_MARKS))


def _names(lines: Sequence[str], people: Correspondents) -> Iterator[str]:
    """Yields each "Name>" that starts two lines in a row, or names the reader or the one in the line above.

    Any other may be an order with an arrowhead, such as "Par> Bur".
    """
    above = ""
    for line in filter(None, lines):
        if ">" in line and (found := _NAME_MARK.match(line)):
            attributed = words_of(above[:200]) if above.endswith(":") else frozenset()
            if above.startswith(found[0]) or any(
                _is_short_for(found[0], each) for each in (people.reader_names, attributed)
            ):
                yield found[0]
        above = line


def _is_short_for(mark: str, names: frozenset[str]) -> bool:
    """Whether the mark is one of the names, or their initials."""
    letters = mark[:-1]
    initials = set(letters.lower()) <= {name[0] for name in names}
    return bool(words_of(mark) & names) or (initials and len(letters) <= (3 if letters.isupper() else 2))
