"""What tells a mail client's lines from a person's: addresses, times and the correspondents' names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from gm.mail.newtext.answered import Answered

LONGEST = 400
ADDRESS = re.compile(r"\w@[\w-]++\.\w")
TIME_OF_DAY = re.compile(r"(?<!\d)\d\d?[:.h]\d\d(?!\d)")
# Real years, which are not those of a game.
DATE = re.compile(r"(?<!\d)(?:2[05]\d\d|\d\d?[/.-]\d\d?[/.-]\d\d)(?!\d)")


@dataclass(frozen=True, slots=True)
class Correspondents:
    """Who wrote a message and to whom. Their names help to recognise quotes and signatures."""

    writer: str = ""
    """The sender's address."""
    writer_names: frozenset[str] = frozenset()
    """The words of the From field, in lower case."""
    reader_names: frozenset[str] = frozenset()
    """The words of the To field, without its domains."""


@dataclass(frozen=True, slots=True)
class HeaderClues:
    """What the headers of a message say that helps to read its body."""

    people: Correspondents
    replying: bool
    forwarding: bool
    answered: Answered


def words_of(text: str) -> frozenset[str]:
    """Returns the words of two letters or more, in lower case."""
    return frozenset(re.findall(r"[^\W\d_]{2,}", text.lower()))


def next_nonblank(lines: Sequence[str], at: int) -> int:
    """Returns the index of the first line from `at` on that is not empty, or else the end."""
    while at < len(lines) and not lines[at]:
        at += 1
    return at


def is_timed(text: str) -> bool:
    return bool(DATE.search(text) and TIME_OF_DAY.search(text))


def names_another(text: str, people: Correspondents) -> bool:
    """Whether the text has an address that is not the writer's."""
    return bool(ADDRESS.search(text.lower().replace(people.writer or " ", " ")))


def is_reader(value: str, people: Correspondents) -> bool:
    """Whether a field names the one written to. The To field may have had the address without the name."""
    words = words_of(value)
    others = words - people.reader_names
    named = bool(ADDRESS.search(value)) or (len(others) <= 1 and others.isdisjoint(people.writer_names))
    return bool(people.reader_names) and people.reader_names <= words and named
