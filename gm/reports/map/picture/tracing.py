"""Traces the borders between the regions of a picture as lines."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from PIL import Image, ImageChops, ImageOps

from gm.reports.map.drawing.curves import Path, Point, direction
from gm.reports.map.geometry import EDGE, Border, Region

TOLERANCE = 0.75
"""How many pixels a line may stray from the steps that it stands for."""
_OUTSIDE = 255


def trace(numbers: Image.Image, regions: Sequence[Region], scale: Point) -> Iterator[Border]:
    """Yields the borders in a picture of the regions' indexes. `scale` has a factor for each axis."""
    for (inside, outside), steps in sorted(_steps(numbers).items()):
        for line in _joined(steps):
            points = (complex(at.real * scale.real, at.imag * scale.imag) for at in _straightened(line))
            yield Border(regions[inside], EDGE if outside == _OUTSIDE else regions[outside], tuple(points))


def _steps(numbers: Image.Image) -> dict[tuple[int, int], list[tuple[Point, Point]]]:
    """Returns the sides of pixels that part each two regions, clockwise round the first."""
    framed = ImageOps.expand(numbers, 1, _OUTSIDE)
    data, width, steps = framed.tobytes(), framed.width, defaultdict(list)
    for x, y, start, end in ((1, 0, -1, -1 - 1j), (0, 1, -1 - 1j, -1j)):
        changes = ImageChops.difference(framed, ImageChops.offset(framed, x, y)).tobytes()
        for found in re.finditer(rb"[^\0]", changes):
            at = found.start()
            here, before = data[at], data[at - x - y * width]
            corner = complex(at % width, at // width)
            ends = corner + start, corner + end
            if here < before:
                steps[here, before].append(ends)
            else:
                steps[before, here].append(ends[::-1])
    return steps


def _joined(steps: list[tuple[Point, Point]]) -> Iterator[Path]:
    """Yields the steps joined end to end: first the lines that have two ends, and then the rings."""
    onward = defaultdict(list)
    for start, end in steps:
        onward[start].append(end)
    loose = Counter(start for start, _ in steps) - Counter(end for _, end in steps)
    for start in (*loose.elements(), *onward):
        line = [start]
        while onward.get(line[-1]):
            line.append(onward[line[-1]].pop())
        if line[1:]:
            yield tuple(line)


def _straightened(line: Path) -> Path:
    """Returns a line without the points that hardly bend it, by the method of Douglas and Peucker."""
    kept, spans = {0, len(line) - 1}, [(0, len(line) - 1)]
    while spans:
        first, last = spans.pop()
        start, turn = line[first], direction(line[first], line[last]).conjugate()
        if start == line[last]:
            gaps = [abs(at - start) for at in line[first:last]]
        else:
            gaps = [abs(((at - start) * turn).imag) for at in line[first:last]]
        if (widest := max(gaps)) > TOLERANCE:
            middle = first + gaps.index(widest)
            kept.add(middle)
            spans += [(first, middle), (middle, last)]
    return tuple(line[n] for n in sorted(kept))
