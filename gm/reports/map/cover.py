"""Finds how few rectangles of one size can hold a set of points."""

from collections.abc import Collection, Iterator

from gm.reports.map.drawing.curves import Point


class Cover:
    """The ways to hold points in rectangles that are at most `reach` wide and high."""

    def __init__(self, reach: Point) -> None:
        self._reach = reach
        self._fewest: dict[frozenset[Point], int] = {frozenset(): 0}

    def groups(self, points: Collection[Point]) -> Iterator[frozenset[Point]]:
        """Yields the sets of these points that one rectangle holds, from the left and then from the top."""
        for left in sorted({at.real for at in points}):
            yield from self._groups_from(left, points)

    def fewest(self, points: frozenset[Point]) -> int:
        """Returns the least number of rectangles that hold all the points."""
        if points not in self._fewest:
            # Some rectangle holds the leftmost point, and loses nothing by starting there.
            first = min(points, key=lambda at: (at.real, at.imag))
            groups = (group for group in self._groups_from(first.real, points) if first in group)
            self._fewest[points] = 1 + min(self.fewest(points - group) for group in groups)
        return self._fewest[points]

    def _groups_from(self, left: float, points: Collection[Point]) -> Iterator[frozenset[Point]]:
        """Yields the groups that start at `left`, leaving out any that is only a part of the one above."""
        column = [at for at in points if 0 <= at.real - left <= self._reach.real]
        above: frozenset[Point] = frozenset()
        for top in sorted({at.imag for at in column}):
            group = frozenset(at for at in column if 0 <= at.imag - top <= self._reach.imag)
            if not group <= above:
                yield group
                above = group
