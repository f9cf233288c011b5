"""Finds the name of a power that is on the map but not in the game, such as Germany in a duel."""

import re
import tomllib
from functools import cache

from gm.notation.names import leading_power, read_place
from gm.rules.board import Board, load_board
from gm.rules.boards.files import BOARD_FILE, built_in_files
from gm.rules.units import Power


def leading_absent_power(text: str, board: Board) -> Power | None:
    """Returns the absent power with whose name or adjective the text begins."""
    base, text = _base_of(board), re.sub(r"^\W+", "", text)
    found = leading_power(text, base) if base and not leading_power(text, board) else None
    if not found or found[0] in board.powers:
        return None
    is_place = read_place(text.removesuffix(found[1]), board) is not None
    return None if is_place and not found[1].startswith(":") else found[0]


@cache
def _base_of(board: Board) -> Board | None:
    """Returns the board from which this one leaves out some powers."""
    table = tomllib.loads((board.files or built_in_files(board.name))[BOARD_FILE])
    return load_board(table["extends"]) if table.get("absent") else None
