"""Convoy routes: chains of seas from one coast to another. A port counts as a sea, except at either end."""

from collections.abc import Callable, Set

from gm.rules.board import Board
from gm.rules.units import Province

_MOST_TRIES = 1000
"""Enough to settle every convoy on the boards that come with the judge."""


def has_route(board: Board, origin: Province, to: Province, usable: Callable[[Province], bool]) -> bool:
    """Whether usable seas join two coastal provinces."""
    if origin == to or origin in board.seas or to in board.seas:
        return False
    seen = {origin, to}
    frontier = [origin]
    while frontier:
        for sea in sorted((board.neighbours[frontier.pop()] & board.waters) - seen):
            seen.add(sea)
            if usable(sea):
                if to in board.neighbours[sea]:
                    return True
                frontier.append(sea)
    return False


def is_on_route(board: Board, sea: Province, origin: Province, to: Province, seas: Set[Province]) -> bool:
    """Whether some route through `seas` needs this sea, and could not skip it (DATC 6.G.19).

    Such a route is a way from the sea to each end, and the two ways do not touch. An ocean has too many ways
    to try, so after a few the fleet gets the benefit of the doubt. That carries no army which others do not.
    """
    near = board.neighbours
    if origin == to or origin in board.seas or to in board.seas or sea in (origin, to):
        return False
    if origin in near[sea] and to in near[sea]:
        return True
    others = frozenset(seas) - {origin, to, sea}
    # The way back as far as it has come, and the seas that are left for it and for the way on.
    ways = [(sea, others - near[to], others - near[origin])] if sea in seas else []
    for _ in range(_MOST_TRIES):
        if not ways:
            return False
        last, back, onward = ways.pop()
        if to not in near[sea] and near[sea].isdisjoint(_chain_from(board, to, onward)):
            continue
        if origin in near[last]:
            return True
        steps = [each for each in reversed(_chain_from(board, origin, back)) if each in near[last]]
        ways += ((each, back - near[last], onward - near[each] - {each}) for each in steps)
    return True


def _chain_from(board: Board, start: Province, seas: frozenset[Province]) -> list[Province]:
    """Returns those of the seas that are joined to a province, nearest first."""
    found = [start]
    for at in found:
        step = sorted(board.neighbours[at] & seas)
        seas = seas.difference(step)
        found += step
    return found[1:]
