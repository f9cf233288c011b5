"""Picks and enlarges the marks in a rectangle of the map, for a close-up."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from gm.reports.map.drawing.curves import Path, Point
from gm.reports.map.drawing.marks import SYMBOL_REACH, Line, Mark, Shape, Stamp, Text, enlarged


@dataclass(frozen=True, slots=True)
class Window:
    """A rectangle, in the map's pixels."""

    left: int
    top: int
    width: int
    height: int

    @property
    def corner(self) -> Point:
        return complex(self.left, self.top)

    def holds(self, at: Point, margin: float = 0) -> bool:
        """Whether a point lies inside, at least `margin` from the edge."""
        x, y = at.real - self.left, at.imag - self.top
        return margin <= x <= self.width - margin and margin <= y <= self.height - margin

    def meets(self, points: Path, reach: float = 0) -> bool:
        """Whether the box around some points comes within `reach` of the window."""
        across, down = [point.real for point in points], [point.imag for point in points]
        return (
            self.left - reach <= max(across)
            and min(across) <= self.left + self.width + reach
            and self.top - reach <= max(down)
            and min(down) <= self.top + self.height + reach
        )

    def shows(self, mark: Mark) -> bool:
        return any(map(self.holds, _points_of(mark)))

    def magnify(self, marks: Iterable[Mark], zoom: float) -> Iterator[Mark]:
        """Yields the marks that reach into the window, in the pixels of a picture of it."""
        for mark in marks:
            if self.meets(_points_of(mark), 2 * SYMBOL_REACH if isinstance(mark, Text | Stamp) else 10):
                yield enlarged(mark, zoom, self.corner)


def _points_of(mark: Mark) -> Path:
    """Returns the points of a line or a shape, or the one point at which another mark is placed."""
    return mark.points if isinstance(mark, Line | Shape) else (mark.at,)
