"""Which fleets are on a convoy's route."""

from itertools import permutations

import pytest

from gm.rules.board import load_board
from gm.rules.routes import is_on_route


def on_any_route(board, last, to, seas):
    """Tries every route that skips no sea."""
    onward, found = board.neighbours[last] & seas, set()
    for sea in onward:
        rest = {sea} if to in board.neighbours[sea] else on_any_route(board, sea, to, seas - onward)
        found |= rest and {sea, *rest}
    return found


@pytest.mark.parametrize("name", ["standard", "ancient-med"])
def test_the_search_finds_what_trying_every_route_does(name):
    board = load_board(name)
    for origin, to in permutations(filter(board.is_coastal, board.names), 2):
        found = {sea for sea in board.waters if is_on_route(board, sea, origin, to, board.waters)}
        assert found == on_any_route(board, origin, to, board.waters - {origin, to}), (origin, to)
