"""Chooses the parts of the map that a player's close-ups show."""

from collections import Counter
from collections.abc import Iterator
from math import ceil

from gm.reports.map.cover import Cover
from gm.reports.map.drawing.curves import Point
from gm.reports.map.drawing.window import Window
from gm.reports.map.geometry import Geometry
from gm.reports.map.pieces import orders_to_draw, places_named
from gm.reports.map.scene import Scene
from gm.rules.orders import Hold, Move
from gm.rules.phase import Stage
from gm.rules.units import Place, Province, province_of

SMALLEST, LARGEST = 460 + 400j, 560 + 680j
"""A close-up's size, in the map's pixels. A wider one would need names too large for their provinces."""
MARGIN, ROOM = 30, 70
"""How near the edge something may lie and count as shown, and the room around it where there is enough."""
STEP, ROUNDING = 20, 2
# How much each thing counts towards a front.
CENTER, UNIT, ORDER, THREAT, FAILURE, URGENT = 1, 2, 3, 3, 2, 12


def has_front(scene: Scene) -> bool:
    """Whether the scene's reader has anything on the board to show in a close-up."""
    return not scene.view.out and bool(scene.own_units or scene.view.own_centers)


def fronts_of(geometry: Geometry, scene: Scene) -> list[Window]:
    """Returns the fewest windows that hold all that the reader needs to give orders, the busiest first.

    That is each of their units, where it can go, the units next to it, and where they may build.
    """
    pairs = {*_needs(geometry, scene)}
    missing = frozenset(at for pair in pairs for at in pair)
    weights = Counter(dict.fromkeys(missing, 0))
    for place, weight in (*_holdings(scene), *_orders(scene), *_threats(scene)):
        weights[geometry.anchors_of(place).unit] += weight
    cover, windows = Cover(LARGEST - 2 * MARGIN * (1 + 1j)), []
    while weights:
        window = _around(geometry, _busiest(cover, weights, missing))
        windows.append(window)
        missing = frozenset(at for at in missing if not _is_clear_of_edges(geometry, window, at))
        # A place is shown again if that puts a unit in one picture with where it can go.
        weights = Counter(at for pair in pairs if not missing.isdisjoint(pair) for at in pair)
    return windows


def _needs(geometry: Geometry, scene: Scene) -> Iterator[tuple[Point, Point]]:
    """Yields each point that must be shown, after that of the reader's unit to which it matters."""
    view, board, anchors = scene.view, scene.view.board, geometry.anchors_of
    drawn = {unit: anchors(unit.place).unit for unit in view.units.values()}
    drawn |= {each.unit: anchors(each.unit.place).aside for each in view.dislodged}
    retreats = {each.unit: each.options for each in view.dislodged if each.options is not None}
    for unit in scene.own_units:
        near = board.neighbours[unit.province] | {unit.province}
        yield from ((drawn[unit], at) for other, at in drawn.items() if other.province in near)
        steps = board.steps(unit) if board.can_stand(unit.kind, unit.place) else ()
        yield from ((drawn[unit], anchors(place).unit) for place in retreats.get(unit, steps))
    yield from ((anchors(center).unit, anchors(center).unit) for center in _build_sites(scene))


def _build_sites(scene: Scene) -> list[Province]:
    view = scene.view
    return view.build_sites if view.phases[-1].stage is Stage.ADJUSTMENT and view.adjustments > 0 else []


def _holdings(scene: Scene) -> Iterator[tuple[Place, int]]:
    view = scene.view
    yield from ((center, CENTER) for center in view.own_centers)
    yield from ((unit.place, UNIT) for unit in view.own_units)
    for each in view.dislodged:
        if each.unit.power == view.power:
            yield each.unit.place, URGENT
            yield from ((place, ORDER) for place in each.options or ())
    yield from ((center, ORDER) for center in _build_sites(scene))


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
        elif view.blind and unit.province in view.sight:
            yield unit.place, weight


def _busiest(cover: Cover, weights: Counter[Point], missing: frozenset[Point]) -> frozenset[Point]:
    """Returns the points of most weight that one close-up can hold, without making an extra one needed."""
    groups = sorted(cover.groups(weights), key=lambda each: (-sum(weights[at] for at in each), -len(each)))
    others = max(cover.fewest(missing) - 1, 0)
    return next(group for group in groups if cover.fewest(missing - group) == others)


def _around(geometry: Geometry, points: frozenset[Point]) -> Window:
    left, width = _span([at.real for at in points], SMALLEST.real, LARGEST.real, geometry.width)
    top, height = _span([at.imag for at in points], SMALLEST.imag, LARGEST.imag, geometry.height)
    return Window(left, top, width, height)


def _is_clear_of_edges(geometry: Geometry, window: Window, at: Point) -> bool:
    """Whether a window shows a point well. One at the map's own edge is as far in as it can be."""
    x = min(max(at.real, MARGIN), geometry.width - MARGIN)
    y = min(max(at.imag, MARGIN), geometry.height - MARGIN)
    return window.holds(complex(x, y), MARGIN - ROUNDING)


def _span(values: list[float], least: float, most: float, limit: int) -> tuple[int, int]:
    """Returns the start and the length of a stretch of the map with these values in its middle."""
    wanted = STEP * ceil((max(values) - min(values) + 2 * ROOM) / STEP)
    length = int(min(max(wanted, least), most, limit))
    # An even start falls on a whole pixel of the picture.
    return min(max(2 * round((min(values) + max(values) - length) / 4), 0), limit - length), length
