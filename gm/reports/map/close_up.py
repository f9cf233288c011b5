"""Lays out close-ups. Each has a title, one of the player's fronts, and a legend of the signs that it has."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from gm.reports.map import base_map, legend
from gm.reports.map.drawing import style
from gm.reports.map.drawing.marks import Line, Mark, centered, enlarged
from gm.reports.map.drawing.style import Color, Face, Font
from gm.reports.map.drawing.window import Window
from gm.reports.map.front import fronts_of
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


def lay_out_close_ups(geometry: Geometry, scene: Scene, templates: Templates) -> list[CloseUp]:
    """Chooses the fronts of a scene, and decides where everything goes in each."""
    windows, close_ups = fronts_of(geometry, scene), []
    for number, window in enumerate(windows, 1):
        title = templates.say("map/words.close_up", title=scene.title, number=number, count=len(windows))
        close_ups.append(_close_up(geometry, replace(scene, title=title), templates, window))
    return close_ups


def _close_up(geometry: Geometry, scene: Scene, templates: Templates, window: Window) -> CloseUp:
    view, layout = scene.view, lay_out(geometry, scene, templates, window)
    width, size = window.width, style.large_name(window.width)
    font, room, bottom = Font(Face.BOLD, 0.85 * size), width - 2 * MARGIN, HEAD + window.height
    drawn = [mark for mark in (*base_map.links(geometry), *layout.marks) if window.shows(mark)]
    rows = legend.short_legend(
        templates, drawn, geometry.power_colors[view.power or ""], font, room, view.blind
    )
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
