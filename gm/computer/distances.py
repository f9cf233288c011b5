"""How many moves a unit needs to get to each centre."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from typing import TypeAlias

from gm.rules.board import Board
from gm.rules.units import Kind, Place, Province, province_of

Distances: TypeAlias = Mapping[Kind, Mapping[Place, Mapping[Province, float]]]

_SEA_CROSSING = {True: 1.5, False: 3.0}
"""What each sea adds to an army's way, for a power with fleets to spare and for one without."""


@lru_cache(maxsize=16)
def distances(board: Board, spare_fleets: bool = True) -> Distances:
    """Returns, for each kind of unit and each place, the distance to every centre that it can reach."""
    crossing = _SEA_CROSSING[spare_fleets]
    return {
        kind: {place: _from(board, kind, place, crossing) for place in board.moves[kind]} for kind in Kind
    }


def _from(board: Board, kind: Kind, start: Place, crossing: float) -> dict[Province, float]:
    found: dict[Place, float] = {}
    frontier = [(0.0, start)]
    while frontier:
        distance, place = heappop(frontier)
        if place not in found:
            found[place] = distance
            for step, length in _steps(board, kind, place, crossing):
                if step not in found:
                    heappush(frontier, (distance + length, step))
    return {province_of(at): found[at] for at in reversed(found) if province_of(at) in board.centers}


def _steps(board: Board, kind: Kind, place: Place, crossing: float) -> Iterator[tuple[Place, float]]:
    for places in board.moves[kind].get(place, {}).values():
        yield from ((step, 1.0) for step in places)
    if kind is Kind.ARMY:
        for step in board.neighbours[place]:
            if step in board.waters or place in board.waters:
                yield step, crossing if step in board.seas or place not in board.waters else 1.0
