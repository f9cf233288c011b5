"""The examples of docs/orders.md. A comment above each table or letter names the scene that it is read in."""

import re

import pytest

from gm.notation.conditions import Conditional
from gm.notation.reader import read_orders
from gm.notation.result import Remark
from gm.notation.writing import write_entries
from tests.needs import ROOT
from tests.notation.casebook import scene

PAGE = (ROOT / "docs/orders.md").read_text(encoding="utf-8").partition("\n## Commands")[0]
LETTERS = re.findall(r"<!-- (.+) -->\n```\n([^`]+)```", PAGE)
ROWS = [
    (where, *(cell.strip() for cell in row.split("|")[-3:-1]))
    for where, table in re.findall(r"<!-- (.+) -->\n((?:\|.*\n)+)", PAGE)
    for row in table.splitlines()[2:]
]


@pytest.mark.parametrize(("where", "written", "shown"), ROWS)
def test_an_order_is_read_as_the_page_says(where, written, shown):
    view = scene(*where.split())

    reading = read_orders(written.strip("`"), view)

    entries = [entry for each in reading.entries.values() for entry in each]
    taken = ", ".join(f"`{line}`" for line in write_entries(entries, view))
    is_talk = not taken and [note.remark for note in reading.notes] == [Remark.TALK]
    assert ("refused" if reading.problems else "talk" if is_talk else taken) == shown


@pytest.mark.parametrize(("where", "letter"), LETTERS)
def test_a_letter_with_conditions_is_taken_whole(where, letter):
    reading = read_orders(letter, scene(*where.split()))

    entries = [entry for each in reading.entries.values() for entry in each]
    assert not reading.problems
    assert sum(isinstance(each, Conditional) for each in entries) == len(re.findall("(?im)^if ", letter))


def test_no_example_on_the_page_is_left_out():
    assert len(LETTERS) == PAGE.count("```") // 2 > 0
    assert len(ROWS) == len(re.findall(r"(?m)^\|.*`.*\|$", PAGE)) > 0
