"""Chooses the part of the map that a player's close-up shows."""

from collections import Counter
from collections.abc import Iterator
from math import ceil

from gm.reports.map.drawing.curves import Point
from gm.reports.map.drawing.window import Window
from gm.reports.map.geometry import Geometry
from gm.reports.map.pieces import orders_to_draw, places_named
from gm.reports.map.scene import Scene
from gm.rules.orders import Hold, Move
from gm.rules.phase import Stage
from gm.rules.units import Place, province_of

SMALLEST, LARGEST = 460 + 400j, 560 + 680j
"""A close-up's size, in the map's pixels. A wider one would need names too large for their provinces."""
MARGIN, ROOM = 30, 70
"""How near the edge something may lie and count as shown, and the room around it where there is enough."""
STEP = 20
# How much each thing counts towards a front.
CENTER, UNIT, ORDER, THREAT, FAILURE, URGENT = 1, 2, 3, 3, 2, 12


def has_front(scene: Scene) -> bool:
    """Whether the scene's reader has anything on the board to show in a close-up."""
    return not scene.view.out and bool(scene.own_units or scene.view.own_centers)


def front_of(geometry: Geometry, scene: Scene) -> Window:
    """Returns a window on all of the reader's affairs or, if they are too far apart, on the busiest part."""
    weights: Counter[Point] = Counter()
    for place, weight in (*_holdings(scene), *_orders(scene), *_threats(scene)):
        weights[geometry.anchors_of(place).unit] += weight
    shown = _busiest(weights)
    left, width = _span([at.real for at in shown], SMALLEST.real, LARGEST.real, geometry.width)
    top, height = _span([at.imag for at in shown], SMALLEST.imag, LARGEST.imag, geometry.height)
    return Window(left, top, width, height)


def _holdings(scene: Scene) -> Iterator[tuple[Place, int]]:
    view = scene.view
    yield from ((center, CENTER) for center in view.own_centers)
    yield from ((unit.place, UNIT) for unit in view.own_units)
    for each in view.dislodged:
        if each.unit.power == view.power:
            yield each.unit.place, URGENT
            yield from ((place, ORDER) for place in each.options or ())
    if view.phases[-1].stage is Stage.ADJUSTMENT and view.adjustments > 0:
        yield from ((center, ORDER) for center in view.build_sites)


def _orders(scene: Scene) -> Iterator[tuple[Place, int]]:
    """Yields the places of the reader's orders, and of others' orders against or in the way of them."""
    view, drawn_orders = scene.view, orders_to_draw(scene)
    ours = {unit.province for unit in view.own_units} | {*view.own_centers}
    ours |= {
        province_of(drawn.order.to)
        for drawn in drawn_orders
        if isinstance(drawn.order, Move) and drawn.order.unit.power == view.power
    }
    for drawn in drawn_orders:
        places = places_named(drawn.order)
        if drawn.order.unit.power == view.power:
            weight = CENTER if isinstance(drawn.order, Hold) else ORDER + FAILURE * drawn.failed
            # A receipt is there to show the orders, so they outweigh all else.
            yield from ((place, weight * (4 if drawn.planned else 1)) for place in places)
        elif len(places) > 1 and province_of(places[-1]) in ours:
            yield from ((place, THREAT) for place in places)


def _threats(scene: Scene) -> Iterator[tuple[Place, int]]:
    """Yields each foreign unit in or beside a place of the reader's, and the places that it threatens."""
    view = scene.view
    ours = {unit.province for unit in view.own_units} | {*view.own_centers}
    yield from ((province, THREAT) for province in view.warnings)
    known = [(unit, THREAT) for unit in view.foreign_units] + [(each.unit, CENTER) for each in view.last_seen]
    for unit, weight in known:
        if unit.province in ours:
            yield unit.place, 2 * weight
        elif near := view.board.neighbours[unit.province] & ours:
            yield unit.place, weight
            yield from ((province, CENTER) for province in near)
        elif view.blind and view.power and unit.province in view.board.homelands[view.power]:
            yield unit.place, weight


def _busiest(weights: Counter[Point]) -> list[Point]:
    """Returns the points of most weight that the largest close-up can hold. Of equals, it is the first."""
    reach = LARGEST - 2 * MARGIN * (1 + 1j)
    best: list[Point] = []
    most, points = -1, sorted(weights, key=lambda at: (at.imag, at.real))
    for left in sorted({at.real for at in points}):
        column = [at for at in points if 0 <= at.real - left <= reach.real]
        for n, first in enumerate(column):
            held = [at for at in column[n:] if at.imag - first.imag <= reach.imag]
            if (weight := sum(map(weights.__getitem__, held))) > most:
                best, most = held, weight
    return best


def _span(values: list[float], least: float, most: float, limit: int) -> tuple[int, int]:
    """Returns the start and the length of a stretch of the map with these values in its middle."""
    wanted = STEP * ceil((max(values) - min(values) + 2 * ROOM) / STEP)
    length = int(min(max(wanted, least), most, limit))
    # An even start falls on a whole pixel of the picture.
    return min(max(2 * round((min(values) + max(values) - length) / 4), 0), limit - length), length
