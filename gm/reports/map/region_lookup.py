"""Which region lies under each pixel."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cache

from PIL import Image, ImageDraw

from gm.reports.map.drawing.curves import Point
from gm.reports.map.geometry import EDGE, Geometry, Region, area


@dataclass(frozen=True, slots=True)
class RegionLookup:
    regions: tuple[Region, ...]
    numbers: Image.Image
    """Each pixel's region, as its index."""
    rows: tuple[bytes, ...]
    """The same, quick to look up."""

    def region_at(self, point: Point) -> Region:
        """Returns the region under a point, or EDGE if the point is off the map."""
        x, y = int(point.real), int(point.imag)
        inside = 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y])
        return self.regions[self.rows[y][x]] if inside else EDGE

    def mask(self, chosen: Container[Region], opacity: float = 1) -> Image.Image:
        """Returns a mask that covers the chosen regions."""
        levels = [round(255 * opacity) if region in chosen else 0 for region in self.regions]
        return self.numbers.point(levels + [0] * (256 - len(levels)))


@cache
def region_lookup_of(geometry: Geometry) -> RegionLookup:
    """Returns the look-up for a board's map, which is built once."""
    numbers, width = paint_regions(geometry, 1), geometry.width
    pixels = numbers.tobytes()
    rows = tuple(pixels[at : at + width] for at in range(0, len(pixels), width))
    return RegionLookup(tuple(sorted(geometry.outlines)), numbers, rows)


def paint_regions(geometry: Geometry, zoom: float) -> Image.Image:
    """Returns a picture of the map in which each pixel is the index of its region."""
    numbers = Image.new("L", (round(geometry.width * zoom), round(geometry.height * zoom)))
    pen, regions = ImageDraw.Draw(numbers), sorted(geometry.outlines)
    rings = [(area(ring), n, ring) for n, region in enumerate(regions) for ring in geometry.outlines[region]]
    # The largest first, so that an island covers its hole in the sea.
    for size, number, ring in sorted(rings, key=lambda each: -each[0]):
        if size > 0:
            pen.polygon([(point.real * zoom, point.imag * zoom) for point in ring], number)
    return numbers
