"""Lays out a close-up: a title, the player's front, and a legend of the signs that it has."""

from collections.abc import Mapping
from dataclasses import dataclass

from gm.reports.map import base_map, legend
from gm.reports.map.drawing import style
from gm.reports.map.drawing.marks import Line, Mark, centered, enlarged
from gm.reports.map.drawing.style import Color, Face, Font
from gm.reports.map.drawing.window import Window
from gm.reports.map.front import front_of
from gm.reports.map.geometry import Geometry, Region
from gm.reports.map.layout import lay_out
from gm.reports.map.scene import Scene
from gm.reports.templating import Templates

ZOOM = 1.5
"""Pixels of the picture for each of the map's, so that it is sharp on a phone."""
HEAD, ROW, MARGIN = 38, 30, 10


@dataclass(frozen=True, slots=True)
class CloseUp:
    """A close-up ready to paint. `marks` and `frame` are in the picture's own pixels."""

    window: Window
    fills: Mapping[Region, Color]
    marks: tuple[Mark, ...]
    """What lies on the map, measured from the window's corner."""
    frame: tuple[Mark, ...]
    """The title above the map and the legend below it, measured from the picture's corner."""
    height: int


def lay_out_close_up(geometry: Geometry, scene: Scene, templates: Templates) -> CloseUp:
    """Chooses the front of a scene that has one, and decides where everything goes."""
    view, window = scene.view, front_of(geometry, scene)
    layout = lay_out(geometry, scene, templates, window)
    width, size = window.width, style.large_name(window.width)
    font, room, bottom = Font(Face.BOLD, 0.85 * size), width - 2 * MARGIN, HEAD + window.height
    drawn = [mark for mark in (*base_map.links(geometry), *layout.marks) if window.shows(mark)]
    rows = legend.short_legend(
        templates, drawn, geometry.power_colors[view.power or ""], font, room, view.blind
    )
    if count := sum(not window.holds(geometry.anchors_of(unit.place).unit) for unit in scene.own_units):
        note = legend.fitted(templates.say("map/words.outside", count=count), font, room, legend.SMALLEST_KEY)
        rows.append([centered(room / 2, *note, style.INK)])
    title = legend.fitted(scene.title, Font(Face.BOLD, 1.15 * size), room, font.size)
    frame: list[Mark] = [
        centered(complex(width, HEAD) / 2, *title, style.INK),
        *(Line((y * 1j, width + y * 1j), style.FRONTIER, 1.5) for y in (HEAD, bottom)),
    ]
    for n, row in enumerate(rows):
        frame += (enlarged(mark, 1, -complex(MARGIN, bottom + 4 + ROW * (n + 0.5))) for mark in row)
    return CloseUp(
        window,
        layout.fills,
        tuple(window.magnify(layout.marks, ZOOM)),
        tuple(enlarged(mark, ZOOM) for mark in frame),
        round(ZOOM * (bottom + 8 + ROW * len(rows))),
    )
