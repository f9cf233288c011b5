"""Turns a picture and its points into a Geometry, large enough for the pieces."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from math import ceil, sqrt

from PIL import Image, ImageChops, ImageFilter, ImageOps

from gm.board_picture import open_picture
from gm.reports.map.drawing import style
from gm.reports.map.drawing.backdrop import Backdrop
from gm.reports.map.drawing.curves import Point
from gm.reports.map.drawing.power_colors import colors_from
from gm.reports.map.geometry import EDGE, Geometry, Region, outlines_of
from gm.reports.map.picture.anchors import place_anchors
from gm.reports.map.picture.areas import Areas, find_areas
from gm.reports.map.picture.dots import find_dots
from gm.reports.map.picture.tracing import trace
from gm.rules.board import Board
from gm.rules.boards.checks import Table
from gm.rules.boards.files import Files
from gm.rules.units import Place

ROOM = 54
"""The distance in the map's pixels that five points in six should have to the next."""
NARROWEST, LONGEST_SIDE, MOST_PIXELS = 1200, 3200, 5_500_000
HEAD = 78
"""The height of the strip above the picture, where the title hides nothing."""
SPOT = 22
"""The radius of a province that has no area of its own."""
CLEAR = (0, 0, 0, 0)
OPACITY = 150
"""Of the picture, so that its lines are softer than the pieces, and the fog shows through it."""
THIN_OPACITY = 200
"""Of one that is hardly enlarged, whose lines are thin."""
PALEST = 220
"""The brightness above which a colour of an overlay counts as white."""


@dataclass(frozen=True, slots=True)
class Survey:
    """What is found in a picture, in its own pixels."""

    picture: Image.Image
    points: Mapping[Place, Point]
    scale: float
    areas: Areas


def survey(board: Board, table: Table, files: Files) -> Survey:
    picture = open_picture(files[table["picture"]])
    points = {place: complex(*at) for place, at in sorted(table["points"].items())}
    provinces = {place: at for place, at in points.items() if place in board.names}
    scale = _scale(picture, provinces.values())
    areas = find_areas(board, picture, provinces, table.get("tint", True), SPOT / scale)
    return Survey(picture, points, scale, areas)


def picture_geometry(board: Board, table: Table, files: Files, found: Survey | None = None) -> Geometry:
    """Returns the map of a checked map.toml. A place with no point is left off it."""
    found = found or survey(board, table, files)
    areas, scale, head = found.areas, found.scale, ceil(HEAD / found.scale)
    overlay = open_picture(files[table["overlay"]]) if "overlay" in table else None
    numbers, *layers = _layers(board, found, overlay)
    numbers = ImageOps.expand(numbers, (0, head, 0, 0))
    width, height, pixels = round(numbers.width * scale), round(numbers.height * scale), numbers.tobytes()
    across, down = numbers.size

    def region_at(at: Point) -> Region:
        x, y = int(at.real // scale), int(at.imag // scale)
        return areas.regions[pixels[y * across + x]] if 0 <= x < across and head <= y < down else EDGE

    units = {
        place: complex(_within(at.real * scale, width), _within((at.imag + head) * scale, height))
        for place, at in found.points.items()
    }
    borders = tuple(trace(numbers, areas.regions, complex(width / across, height / down)))
    bare, whole = (ImageOps.expand(each, (0, head, 0, 0), style.PAPER) for each in layers)
    outlines, has_names, ink = outlines_of(borders), table.get("has_names", False), _ink(whole)
    for layer in (bare, whole):
        layer.thumbnail((width, height))
    backdrop = Backdrop(whole, has_names)

    def ink_in(corner: Point, opposite: Point) -> float:
        start, end = corner / scale, opposite / scale + 1 + 1j
        counts = ink.crop((start.real, start.imag, end.real, end.imag)).histogram()
        return counts[255] / sum(counts)

    return Geometry(
        board=board,
        width=width,
        height=height,
        borders=borders,
        # A province can be hidden by another that has the same point.
        outlines={place: ((at, at),) for place, at in units.items() if place in board.names} | outlines,
        anchors=place_anchors(board, units, region_at, ink_in),
        crossings={},
        canals={},
        rivers=frozenset(),
        islands={},
        power_colors=colors_from(board.powers, table.get("colors", {})),
        backdrop=backdrop,
        # Names on an overlay cannot grow or make way, so a close-up has ours instead.
        close_backdrop=Backdrop(bare, False) if overlay and has_names else backdrop,
        untinted=frozenset(each for group in areas.shared if board.seas.isdisjoint(group) for each in group),
        covered=areas.covered,
    )


def _scale(picture: Image.Image, points: Collection[Point]) -> float:
    """Returns how many of the map's pixels each of the picture's becomes."""
    gaps = sorted(min((abs(at - each) for each in points if each != at), default=ROOM) for at in points)
    wanted = max(ROOM / gaps[len(gaps) // 6] if gaps else 1, NARROWEST / picture.width)
    return min(wanted, LONGEST_SIDE / max(picture.size), sqrt(MOST_PIXELS / picture.width / picture.height))


def _within(value: float, limit: int) -> int:
    """Returns a coordinate of a unit, moved so that the edge of the map does not cut it."""
    margin = max(style.UNIT_REACH) + 3
    return round(min(max(value, margin), limit - margin))


def _layers(board: Board, found: Survey, overlay: Image.Image | None) -> tuple[Image.Image, ...]:
    """Returns the regions, the picture without its flat colours, and the same under the overlay.

    The dots that mark centres are taken out, and a border that has no line gets one.
    """
    picture, areas, numbers = found.picture, found.areas, found.areas.numbers.copy()
    bare = Image.alpha_composite(Image.new("RGBA", picture.size, style.WHITE), picture.convert("RGBA"))
    bare.putalpha(OPACITY if found.scale > 1.5 or areas.covered else THIN_OPACITY)
    bare.paste(CLEAR, mask=areas.flat)
    top = _see_through(overlay.convert("RGBA")) if overlay else Image.new("RGBA", picture.size)
    for layer in (bare, top):
        for box in find_dots(_ink(layer)):
            under = areas.numbers.crop(box).histogram()
            if areas.regions[number := under.index(max(under))] in board.centers - areas.covered:
                layer.paste(CLEAR, box)
                if layer is bare:
                    numbers.paste(number, box)
    top.paste(CLEAR, mask=_white_over_tints(top, areas))
    whole, edges = Image.alpha_composite(bare, top), _edges(numbers, areas)
    for layer in (bare, whole):
        near_ink = _ink(layer).filter(ImageFilter.BoxBlur(2)).point([0] + [255] * 255)
        layer.paste((*style.channels(style.INK), OPACITY), mask=ImageChops.subtract(edges, near_ink))
    return numbers, bare, whole


def _white_over_tints(overlay: Image.Image, areas: Areas) -> Image.Image:
    """Returns a mask of an overlay's white that would show bright in the fog, as in a dot that is left."""
    white = overlay.convert("L").point(lambda level: 255 if level > PALEST else 0)
    tinted = areas.numbers.point(
        [0 if each in areas.covered else 255 for each in areas.regions] + [0] * (256 - len(areas.regions))
    )
    return ImageChops.darker(white, tinted)


def _edges(numbers: Image.Image, areas: Areas) -> Image.Image:
    """Returns a mask of the pixels at which one flat area meets another."""
    first = {
        areas.regions.index(each): areas.regions.index(group[0]) for group in areas.shared for each in group
    }
    joined, (width, height) = numbers.point([first.get(n, n) for n in range(256)]), numbers.size
    edges = Image.new("L", numbers.size)
    across, down = (
        ImageChops.difference(joined, ImageChops.offset(joined, *step)) for step in ((1, 0), (0, 1))
    )
    edges.paste(ImageChops.lighter(across, down).crop((1, 1, width, height)), (1, 1))
    return edges.point([0] + [255] * 255)


def _ink(layer: Image.Image) -> Image.Image:
    return layer.getchannel("A").point(lambda alpha: 255 if alpha > 100 else 0)


def _see_through(overlay: Image.Image) -> Image.Image:
    """Returns an overlay as it is, or without its white if no part of it is clear."""
    if overlay.getchannel("A").getextrema() == (255, 255):
        darkness = ImageChops.invert(overlay.convert("L"))
        overlay.putalpha(darkness.point(lambda level: min(2 * level, 255)))
    return overlay
