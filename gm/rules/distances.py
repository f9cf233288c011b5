"""How many steps apart the places of a board are. What cannot be reached has no distance."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache

from gm.rules.board import Board
from gm.rules.units import Place, Province, Unit, province_of


@cache
def steps_from(board: Board, start: Province) -> Mapping[Province, int]:
    """Counts the steps to each province, over land and sea alike."""
    return _spread(start, board.neighbours.__getitem__)


@cache
def moves_needed(board: Board, unit: Unit) -> Mapping[Province, int]:
    """Counts the moves that the unit needs to each province that it can reach by itself."""
    found = _spread(unit.place, lambda at: board.steps(unit.at(at)))
    return {province_of(place): moves for place, moves in reversed(found.items())}


def _spread(start: Place, onward: Callable[[Place], Iterable[Place]]) -> dict[Place, int]:
    found, edge = {start: 0}, [start]
    for at in edge:
        for place in set(onward(at)) - found.keys():
            found[place] = found[at] + 1
            edge.append(place)
    return found
