"""The reader of lists, on names and cells that are easily split in the wrong place."""

import pytest

from gm.board_folder import BoardFolder
from gm.positions.listing import list_units
from gm.positions.reading.draft import DraftPosition
from gm.positions.reading.lists import read_lists
from gm.positions.spreadsheet import read_row
from gm.rules.board import load_board
from gm.rules.position import Position
from tests.own_boards import AWKWARD_TEXT


def units_in(text, board):
    draft = DraftPosition(board, source="f", first=Position.opening(board).phase)
    read_lists(draft, dict(enumerate(text.split("\n"), 1)))
    return list_units(draft.units.values())


@pytest.mark.parametrize("coast", ["(s)", " (S)", " / s", "/sc", " sc", " (south coast)"])
def test_a_coast_stays_with_its_province(coast):
    assert units_in(f"France: F Spa{coast}, A Par", load_board()) == {"France": ["A par", "F spa/sc"]}


def test_a_name_keeps_its_brackets_and_digits(tmp_path):
    (tmp_path / "awkward").mkdir()
    (tmp_path / "awkward" / "board.toml").write_text(AWKWARD_TEXT, encoding="utf-8")
    board = BoardFolder(tmp_path).find("awkward")

    assert units_in("Warsaw: F L'Inn (Upper), A Area1", board) == {"Warsaw": ["A a1", "F in"]}


def test_a_row_takes_more_lines_only_while_a_quoted_cell_is_open():
    following = iter(['Lee";5" tall', "Bob"])

    assert read_row('France; "Ann', ";", following).cells == ["France", "Ann Lee", '5" tall']
    assert list(following) == ["Bob"]
