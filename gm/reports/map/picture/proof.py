"""Draws a picture's map for its maker to check: every point, and what is missing or may be misplaced."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from io import BytesIO

from PIL import Image

from gm.reports.map import legend
from gm.reports.map.drawing import style
from gm.reports.map.drawing.fonts import width_of
from gm.reports.map.drawing.marks import Disc, Line, Mark, Text, centered
from gm.reports.map.drawing.raster import Canvas
from gm.reports.map.geometry import Geometry
from gm.reports.map.layout import lay_out
from gm.reports.map.picture.build import picture_geometry, survey
from gm.reports.map.picture.doubts import Doubt, find_doubts
from gm.reports.map.png import paint_map
from gm.reports.map.scene import Scene
from gm.rules.boards.checks import Table
from gm.rules.boards.files import Files

ROW, MOST_ROWS, RING = 26, 30, 26


def draw_proof(scene: Scene, table: Table, files: Files, faults: Sequence[str]) -> tuple[bytes, list[str]]:
    """Returns the map as a PNG file, and its numbered doubts. `faults` and the doubts are listed on it."""
    view = scene.view
    found = survey(view.board, table, files)
    geometry, doubts = picture_geometry(view.board, table, files, found), find_doubts(view.board, found)
    units = {at: unit for at, unit in view.units.items() if {at, unit.place} <= found.points.keys()}
    scene = replace(scene, view=replace(view, units=units))
    drawn = paint_map(geometry, lay_out(geometry, scene), scene, legend.BUILT_IN)
    notes = [f"{number}. {each.words}" for number, each in enumerate(doubts, 1)]
    rows = [*faults, *notes][:MOST_ROWS]
    image = Image.new("RGB", (drawn.width, drawn.height + ROW * len(rows) + 12), style.PAPER)
    image.paste(drawn)
    stood_on = {unit.place for unit in units.values()}
    dots = (
        Disc(each.unit, 3, style.CONVOY, style.WHITE)
        for at, each in geometry.anchors.items()
        if at not in stood_on
    )
    Canvas(image).paint((*dots, *_rings(geometry, doubts), *_lines(rows, drawn.width, drawn.height)))
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue(), notes


def _rings(geometry: Geometry, doubts: Sequence[Doubt]) -> Iterator[Mark]:
    """Yields a ring round each doubtful point, and a line with the doubt's number between those of one."""
    for number, doubt in enumerate(doubts, 1):
        points = tuple(geometry.anchors[place].unit for place in doubt.places)
        yield from (Disc(at, RING, None, style.FAILED, 2.5) for at in points)
        yield Line((*points, points[-1]), style.FAILED, 2)
        at = (points[0] + points[1]) / 2 if points[1:] else points[0] + RING
        yield from (
            Disc(at, 12, style.FAILED, style.WHITE),
            centered(at, str(number), style.TAG, style.WHITE),
        )


def _lines(rows: Sequence[str], width: int, top: int) -> Iterator[Text]:
    for n, row in enumerate(rows, 1):
        words, font = legend.fitted(row, style.KEY, width - 2 * legend.MARGIN, legend.SMALLEST_KEY)
        yield Text(
            complex(legend.MARGIN + width_of(words, font) / 2, top + ROW * n), words, font, style.FAILED
        )
