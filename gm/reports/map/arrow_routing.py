"""Bends each arrow around units, names and the arrows already drawn, and keeps it to its own provinces."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from math import floor, inf
from typing import TypeAlias

from gm.reports.map.drawing.curves import (
    Path,
    Point,
    bezier,
    bezier_points,
    box,
    direction,
    length,
    spaced_points,
    trimmed,
)
from gm.reports.map.drawing.style import CENTER_REACH
from gm.reports.map.geometry import Geometry, Region
from gm.reports.map.names.labels import usual_labels
from gm.reports.map.region_lookup import region_lookup_of

Cell: TypeAlias = tuple[int, int]
RegionCosts: TypeAlias = Mapping[Region, float]
"""What each sampled point of an arrow costs, by the region that it lies in."""

CELL, SAMPLE_SPACING, MOST_SAMPLES = 5, 4, 40
EDGE_COST, UNIT_COST, END_COST, CENTER_COST, LINE_COST, NAME_COST = 100, 24, 10, 6, 5, 2
BENDS = (5, 13, 22, 32, 46, 64, 90, 125, 165, 205)
"""How far the middle of an arrow may lie from the straight line, in pixels."""
SHORTEST = 38
"""An arrow shorter than this costs more, so that it bends and can be seen."""
_CORNERS = box(-2.5 - 2.5j, 2.5 + 2.5j)


class ArrowRouter:
    """Finds paths for arrows, by what it costs to pass through each small square of the map."""

    def __init__(self, geometry: Geometry) -> None:
        self.costs, self.lookup = dict(_base_map_costs(geometry)), region_lookup_of(geometry)

    def block(self, at: Point, reach: Point) -> None:
        """Makes later arrows avoid the box that extends `reach` to each side of a point."""
        self._add_cost(_cells(at - reach, at + reach), UNIT_COST)

    def route(
        self, start: Point, ends: Sequence[Point], front: float, back: float, region_costs: RegionCosts
    ) -> Path:
        """Reserves and returns the cheapest curve from `start` to one of `ends`.

        `front` and `back` are the pixels to cut from its two ends.
        """
        best, lowest = (start, ends[0]), inf
        curves = _curves(start, ends, bool(region_costs))
        for price, control, end in sorted(curves, key=lambda curve: curve[0]):
            if price >= lowest:
                break
            # Near enough the curve's length, and much quicker than measuring it.
            whole = (abs(control - start) + abs(end - control) + 2 * abs(end - start)) / 3
            count = min(MOST_SAMPLES, int(whole / SAMPLE_SPACING) + 2)
            seen = (
                point
                for point in bezier_points(start, control, end, count)
                if abs(point - start) >= front and abs(point - end) >= back
            )
            price += 2 * max(0, SHORTEST - (whole - front - back))
            weight = max(whole / count / SAMPLE_SPACING, 0.1)
            price += weight * self._cost(seen, region_costs, (lowest - price) / weight)
            if price < lowest:
                best, lowest = (control, end), price
        return self.reserve(trimmed(bezier(start, *best), front, back))

    def choose(self, paths: Iterable[Path], region_costs: RegionCosts) -> Path:
        """Reserves and returns the cheapest of the paths."""

        def price(path: Path) -> float:
            return 0.1 * length(path) + self._cost(spaced_points(path, SAMPLE_SPACING), region_costs)

        return self.reserve(min(paths, key=price))

    def reserve(self, path: Path) -> Path:
        """Makes later arrows avoid a path, and returns it."""
        corners = (point + corner for point in spaced_points(path, SAMPLE_SPACING) for corner in _CORNERS)
        near = {(int(point.real // CELL), int(point.imag // CELL)) for point in corners}
        self._add_cost(near, LINE_COST)
        for end in (path[0], path[-1]):
            self._add_cost(_cells(end - 5 - 5j, end + 5 + 5j), END_COST)
        return path

    def _cost(self, points: Iterable[Point], region_costs: RegionCosts, limit: float = inf) -> float:
        """Adds up the cost of passing through the points, and stops once it is over `limit`."""
        cost, cell_cost, region_at = 0.0, self.costs.get, self.lookup.region_at
        for point in points:
            cost += cell_cost((floor(point.real) // CELL, floor(point.imag) // CELL), 0)
            if region_costs:
                cost += region_costs.get(region_at(point), 0)
            if cost > limit:
                break
        return cost

    def _add_cost(self, cells: Iterable[Cell], cost: int) -> None:
        for cell in cells:
            self.costs[cell] = self.costs.get(cell, 0) + cost


def _curves(start: Point, ends: Sequence[Point], may_detour: bool) -> Iterator[tuple[float, Point, Point]]:
    """Yields the price, the control point and the end of each curve worth trying."""
    for end, bend, side in product(ends, BENDS, (2j, -2j)):
        span = abs(end - start)
        if bend <= max(32, (0.52 if may_detour else 0.25) * span):
            for lean in (0, -0.3, 0.3) if may_detour and span > 120 else (0,):
                control = start + (end - start) * (0.5 + lean) + direction(start, end) * side * bend
                yield bend * min(0.45, 60 / (span + 1)) + 0.08 * span + 6 * abs(lean), control, end


@cache
def _base_map_costs(geometry: Geometry) -> Mapping[Cell, int]:
    reach = CENTER_REACH * (1 + 1j)
    names = [
        _cells(complex(*each.box[:2]), complex(*each.box[2:])) for each in usual_labels(geometry).values()
    ]
    centers = [_cells(at - reach, at + reach) for each in geometry.anchors.values() if (at := each.center)]
    frame = box(0, complex(geometry.width, geometry.height))
    edges = [_cells(at - 4 - 4j, at + 4 + 4j) for at in spaced_points((*frame, frame[0]), CELL)]
    layers = (names, NAME_COST), (centers, CENTER_COST), (edges, EDGE_COST)
    return {cell: cost for boxes, cost in layers for cells in boxes for cell in cells}


def _cells(corner: Point, opposite: Point) -> Iterator[Cell]:
    across = range(int(corner.real // CELL), int(opposite.real // CELL) + 1)
    return product(across, range(int(corner.imag // CELL), int(opposite.imag // CELL) + 1))
