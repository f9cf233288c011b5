"""Lays out the arrows: moves first, and then the supports and convoys that attach to them."""

from collections.abc import Callable, Iterator, Sequence

from gm.reports.map import strokes
from gm.reports.map.arrow_routing import ArrowRouter, RegionCosts
from gm.reports.map.drawing.curves import Path, Point, along, direction, rounded, spaced_points, trimmed
from gm.reports.map.drawing.marks import Mark
from gm.reports.map.pieces import DrawnOrder, Pieces
from gm.rules.orders import Convoy, Misorder, Move, Retreat, Support, UnitOrder
from gm.rules.units import Kind, Place, Province, province_of

BESIDE_UNIT, BESIDE_SIGN, BESIDE_SPOT = 20, 14, 5
"""How far from the middle of a unit, or of an empty spot, a line ends."""
FLEET_DISTANCE = 40
"""How near a convoyed army passes its fleets."""
DETOUR_COST, FLEET_ON_LAND_COST = 1.8, 0.8
"""The cost of a point in a province that is no part of the move, and of a fleet's point on land."""


class Arrows:
    """The arrows of one map. They end at `signs`, its standoffs and warnings, and avoid its date `tags`."""

    def __init__(
        self,
        pieces: Pieces,
        drawn_orders: Sequence[DrawnOrder],
        signs: Sequence[Point],
        tags: Sequence[Point],
    ) -> None:
        self.pieces, self.board, self.signs = pieces, pieces.geometry.board, signs
        self.drawn_orders = [(_attempted(drawn.order), drawn) for drawn in drawn_orders]
        self.router = ArrowRouter(pieces.geometry)
        for piece in pieces.shown:
            self.router.block(piece.at, 13 + 13j)
        for tag in tags:
            self.router.block(tag, 20 + 5j)
        for at in signs:
            self.router.block(at, 7 + 7j)
        self.paths: dict[tuple[Province, Province], Path] = {}
        self.moves: list[Mark] = []
        self.supports_and_convoys: list[Mark] = []
        self.tails: list[Mark] = []

    def marks(self) -> list[Mark]:
        """Routes every arrow, and returns the marks in the order of painting. Call it once."""
        for order, drawn in self.drawn_orders:
            if isinstance(order, Move | Retreat) and province_of(order.to) != order.unit.province:
                self._add_move(order, drawn)
        for order, drawn in self.drawn_orders:
            if isinstance(order, Support):
                self._add_support(order, drawn)
            elif isinstance(order, Convoy):
                self._add_convoy(order, drawn)
        return self.moves + self.tails + self.supports_and_convoys

    def _add_move(self, order: Move | Retreat, drawn: DrawnOrder) -> None:
        pieces, unit, to = self.pieces, order.unit, province_of(order.to)
        settled = not drawn.failed and not drawn.planned
        exact = settled or (order.to != to and pieces.anchor(to) not in self.signs)
        end = pieces.anchor(order.to) if exact else self._target(order.to)
        if isinstance(order, Retreat):
            start = pieces.aside(unit.place)
            if not pieces.is_taken(start) and drawn.failed:
                start = pieces.of(unit)
            costs = self._region_costs(unit.kind, unit.province, to)
            path = self._route(start, end, costs, short=drawn.failed)
            self.moves += _stroke(strokes.retreat, path, drawn)
        else:
            adjacent = self.board.can_stand(unit.kind, unit.place) and self.board.landings(unit, to)
            overland = adjacent and not order.via_convoy
            ours = any(isinstance(o, Convoy) and o.unit.power == unit.power for o, _ in self.drawn_orders)
            seas = {} if overland and not ours else self._seas(unit.province, to)
            costs = self._region_costs(unit.kind if overland or not seas else None, unit.province, to, *seas)
            path = self._route(pieces.of(unit), end, costs, [*seas.values()], short=drawn.failed)
            self.paths[unit.province, to] = path
            self.moves += _stroke(strokes.move, path, drawn)
        if settled:
            self.tails.append(strokes.departure(path, pieces.geometry.power_colors[unit.power].unit))

    def _add_support(self, order: Support, drawn: DrawnOrder) -> None:
        start, target = self.pieces.of(order.unit), province_of(order.target)
        if order.to and province_of(order.to) != target:
            path = self._move_between(order.target, order.to)
            shaft = trimmed(path, 0, strokes.HEAD / 2)
            ends, back = [along(shaft, share) for share in (0.32, 0.5, 0.66)], 0.0
        elif target != order.unit.province:
            ends = [self._origin(order.target)]
            back = self._clearance(ends[0]) + 3 if self.pieces.is_taken(ends[0]) else 0
        else:
            return
        path = self.router.route(start, ends, BESIDE_UNIT - 2, back, {})
        self.router.block(path[-1], 6 + 6j)
        self.supports_and_convoys += _stroke(strokes.support, path, drawn)

    def _add_convoy(self, order: Convoy, drawn: DrawnOrder) -> None:
        if order.army != order.to:
            start = self.pieces.of(order.unit)
            voyage = self._move_between(order.army, order.to)
            end = min(spaced_points(voyage, 4), key=lambda at: abs(at - start))
            path = self.router.reserve(trimmed((start, end), BESIDE_UNIT - 1, 0))
            self.supports_and_convoys += _stroke(strokes.convoy, path, drawn)

    def _move_between(self, origin: Place, to: Place) -> Path:
        """Returns the path of a move, drawn faintly if no such move is shown."""
        key = province_of(origin), province_of(to)
        if key not in self.paths:
            seas = self._seas(*key)
            costs = self._region_costs(None, *key, *seas)
            self.paths[key] = self._route(self._origin(origin), self._target(to), costs, [*seas.values()])
            self.moves[:0] = strokes.implied_move(self.paths[key])
        return self.paths[key]

    def _origin(self, place: Place) -> Point:
        """Returns where the unit that began in a place is drawn."""
        for order, _ in self.drawn_orders:
            if order.unit.province == province_of(place) and not isinstance(order, Retreat):
                return self.pieces.of(order.unit)
        return self.pieces.within(place)

    def _target(self, place: Place) -> Point:
        """Returns where an arrow into a place points: at the standoff or unit there, on any coast."""
        middle = self.pieces.anchor(province_of(place))
        is_sign = middle in self.signs and not self.pieces.is_taken(middle)
        return middle if is_sign else self.pieces.within(place)

    def _region_costs(self, kind: Kind | None, *own: Province) -> RegionCosts:
        """Returns what each region costs an arrow that belongs in the provinces `own`.

        A fleet's arrow prefers any water to any land. An army's prefers the provinces of its move.
        """
        geometry = self.pieces.geometry
        detours = {region: DETOUR_COST for region in geometry.outlines if region not in own}
        if kind is not Kind.FLEET:
            return detours
        costs = {}
        for region in geometry.outlines:
            detour = detours.get(region, 0)
            costs[region] = detour / 3 if geometry.is_water(region) else FLEET_ON_LAND_COST + detour
        return costs

    def _route(
        self, start: Point, end: Point, costs: RegionCosts, fleets: Sequence[Point] = (), short: bool = False
    ) -> Path:
        front, back = self._clearance(start), self._clearance(end) + (2 if short else 0)
        if not fleets:
            return self.router.route(start, [end], front, back, costs)
        paths = (trimmed(path, front, back) for path in _paths_past_fleets(start, fleets, end))
        return self.router.choose(paths, costs)

    def _clearance(self, at: Point) -> float:
        if self.pieces.is_taken(at):
            return BESIDE_UNIT
        return BESIDE_SIGN if at in self.signs else BESIDE_SPOT

    def _seas(self, origin: Province, to: Province) -> dict[Province, Point]:
        """Returns the shortest chain of fleets ordered to carry an army, or as much of one as is shown."""
        fleets = {
            order.unit.province: self.pieces.of(order.unit)
            for order, _ in self.drawn_orders
            if isinstance(order, Convoy) and (order.army, order.to) == (origin, to)
        }
        chains, seen = [[origin]], {origin}
        for chain in chains:
            if len(chain) > 1 and to in self.board.neighbours[chain[-1]]:
                return {sea: fleets[sea] for sea in chain[1:]}
            onward = sorted((self.board.neighbours[chain[-1]] & fleets.keys()) - seen)
            seen.update(onward)
            chains += [[*chain, sea] for sea in onward]
        return dict(sorted(fleets.items(), key=lambda each: abs(each[1] - self.pieces.anchor(origin))))


def _stroke(draw: Callable[[Path, bool], list[Mark]], path: Path, drawn: DrawnOrder) -> list[Mark]:
    marks = draw(path, drawn.failed)
    return strokes.conditional(marks, path) if drawn.conditional else marks


def _attempted(order: UnitOrder) -> UnitOrder:
    return order.attempt if isinstance(order, Misorder) and order.attempt else order


def _paths_past_fleets(start: Point, fleets: Sequence[Point], end: Point) -> Iterator[Path]:
    """Yields a path on each side of a chain of fleets, with just room for the convoy's stroke."""
    stops = [start, *fleets, end]
    for side in (1j, -1j):
        for distance in range(FLEET_DISTANCE, 3 * FLEET_DISTANCE, 8):
            beside = (at + direction(stops[n], stops[n + 2]) * side * distance for n, at in enumerate(fleets))
            way = rounded([start, *beside, end])
            if all(abs(point - at) > FLEET_DISTANCE for point in way for at in fleets):
                break
        yield way
