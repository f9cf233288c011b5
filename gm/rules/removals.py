"""Chooses which units are removed when their owner does not."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from gm.rules.board import Board
from gm.rules.distances import moves_needed, steps_from
from gm.rules.units import Kind, Power, Province, Unit


class RemovalDistance(StrEnum):
    """How a unit's distance is measured, to remove the farthest."""

    HOME = "home"
    """From the home centres, owned or not. Fleets count fleet moves; armies cross land and sea."""
    OWNED = "owned"
    """From the nearest owned centre, over land and sea alike."""


def farthest_first(
    board: Board, units: Iterable[Unit], centers: Mapping[Province, Power], rule: RemovalDistance
) -> list[Unit]:
    """Returns the units in the order in which they would be removed.

    Ties go to fleets, then by the name of the province (DATC 6.J).
    """

    def rank(unit: Unit) -> tuple[int, bool, str]:
        from_home = rule is RemovalDistance.HOME
        owned = (center for center, owner in centers.items() if owner == unit.power)
        goals = board.homes[unit.power] if from_home else owned
        by_fleet = from_home and unit.kind is Kind.FLEET
        steps = moves_needed(board, unit) if by_fleet else steps_from(board, unit.province)
        distance = min((steps[goal] for goal in goals if goal in steps), default=len(board.names))
        return -distance, unit.kind is Kind.ARMY, board.names[unit.province].casefold()

    return sorted(units, key=rank)
