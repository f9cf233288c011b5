"""Splits the rows of a spreadsheet that was saved as text, whatever it lists."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

DELIMITERS = ";\t|,"
"""The comma is last, since it also stands within cells."""


@dataclass(frozen=True, slots=True)
class Row:
    text: str
    """All its lines, as they were saved."""
    cells: list[str]


def read_row(line: str, delimiter: str, following: Iterable[str] = (), line_break: str = " ") -> Row:
    """Reads the row that starts with `line`. Raises ValueError.

    It takes lines from `following` only while a quoted cell is open. There, `line_break` joins them.
    """
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for each in chain([line], following):
            taken.append(each)
            yield f"{each}\n"

    try:
        cells = next(csv.reader(lines(), delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise ValueError(error) from None
    return Row("\n".join(taken), [" ".join(each.strip().replace("\n", line_break).split()) for each in cells])


def heading_words(heading: str) -> str:
    """Returns a column's heading as small words: "PlayerName_2" gives "player name 2"."""
    return re.sub(r"[\W_]+", " ", re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", heading).lower()).strip()
