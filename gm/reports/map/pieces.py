"""Which units a map shows and where: those that stand, the dislodged, and those just lost or yet to come."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from gm.reports.map import symbols
from gm.reports.map.drawing.curves import Point
from gm.reports.map.drawing.marks import Stamp
from gm.reports.map.geometry import Geometry
from gm.reports.map.scene import Scene
from gm.rules.orders import (
    Build,
    Convoy,
    Disband,
    Hold,
    Misorder,
    Move,
    Remove,
    Retreat,
    Support,
    UnitOrder,
    Waive,
)
from gm.rules.phase import Phase, Step
from gm.rules.units import Place, Unit, province_of

SMALL, FAINT, FAINTER = 0.74, 0.7, 0.5
REMEMBERED = 0.55
"""The opacity of a centre whose owner was seen before the fog covered it."""
BADGE = 15 - 14j


@dataclass(frozen=True, slots=True)
class DrawnOrder:
    """An order to draw, whether adjudicated or only on file."""

    order: UnitOrder
    failed: bool
    planned: bool
    conditional: bool = False


class PieceState(Enum):
    PRESENT = auto()
    EXPECTED = auto()
    DISLODGED = auto()
    LOST = auto()
    LAST_SEEN = auto()


@dataclass(frozen=True, slots=True)
class Piece:
    """A unit as it is drawn."""

    unit: Unit
    at: Point
    state: PieceState


def orders_to_draw(scene: Scene) -> list[DrawnOrder]:
    """Returns the scene's orders, sorted so that the order in which they were given leaves no trace."""
    drawn_orders = [
        DrawnOrder(r.order, r.failed, False) for r in scene.rulings if not isinstance(r.order, Waive)
    ]
    drawn_orders += [
        DrawnOrder(each, isinstance(each, Misorder), True, conditional)
        for orders, conditional in ((scene.planned, False), (scene.conditional, True))
        for each in orders
        if not isinstance(each, Waive)
    ]
    return sorted(
        drawn_orders,
        key=lambda drawn: (
            drawn.order.unit,
            str(drawn.order),
            drawn.failed,
            drawn.planned,
            drawn.conditional,
        ),
    )


def places_named(order: UnitOrder) -> tuple[Place, ...]:
    """Returns the places that an order names, with the one that it is aimed at last."""
    match order:
        case Misorder(_, attempt) if attempt:
            return places_named(attempt)
        case Move(unit, to) | Retreat(unit, to) | Support(unit, _, str(to), None):
            return unit.place, to
        case Support(unit, _, origin, str(to)) | Convoy(unit, origin, to):
            return unit.place, origin, to
    return (order.unit.place,)


class Pieces:
    """The units of one map, and where each is drawn."""

    def __init__(self, geometry: Geometry, scene: Scene, drawn_orders: Sequence[DrawnOrder]) -> None:
        self.geometry, self.view, self.drawn_orders = geometry, scene.view, drawn_orders
        self.shown: list[Piece] = []
        for unit in sorted(scene.view.units.values()):
            self._add(unit, PieceState.PRESENT)
        for each in sorted(scene.view.dislodged, key=lambda each: each.unit):
            destroyed = each.options == () or (each.postcard is not None and each.postcard.annihilated)
            self._add(each.unit, PieceState.LOST if destroyed else PieceState.DISLODGED)
        ordered = {drawn.order.unit for drawn in drawn_orders}
        for drawn in drawn_orders:
            match drawn:
                case DrawnOrder(Disband(unit) | Remove(unit), failed=False, planned=False):
                    self._add(unit, PieceState.LOST)
                case DrawnOrder(Retreat(unit), failed=True, planned=False):
                    self._add(unit, PieceState.LOST)
                case DrawnOrder(Misorder(unit, Retreat()), planned=False):
                    self._add(unit, PieceState.LOST)
                case DrawnOrder(Misorder(unit, None), planned=False) if self._is_gone(unit):
                    self._add(unit, PieceState.LOST)
                case DrawnOrder(Build(unit), failed=False, planned=True):
                    self._add(unit, PieceState.EXPECTED)
                case DrawnOrder(Retreat(unit, to), planned=True) if unit.at(to) in ordered:
                    self._add(unit.at(to), PieceState.EXPECTED)
        self.last_seen: dict[Point, Phase] = {}
        """When the unit that is drawn faintly at each point was last seen."""
        self._add_last_seen()

    def anchor(self, place: Place) -> Point:
        """Returns where a unit stands in a place."""
        return self.geometry.anchors_of(place).unit

    def aside(self, place: Place) -> Point:
        """Returns the second spot of a place, for a unit that is dislodged or finds the first taken."""
        return self.geometry.anchors_of(place).aside

    def of(self, unit: Unit) -> Point:
        """Returns where a unit is drawn, or would be if it had not left."""
        return next((piece.at for piece in self.shown if piece.unit == unit), self.anchor(unit.place))

    def within(self, place: Place) -> Point:
        """Returns where an arrow into a place should point: at the unit that stands there, if one does."""
        unit = self.view.units.get(province_of(place))
        return self.anchor(unit.place if unit else place)

    def is_taken(self, at: Point) -> bool:
        """Whether a unit is drawn at this very point."""
        return any(piece.at == at for piece in self.shown)

    def stamps(self) -> Iterator[Stamp]:
        """Yields each unit's figure, with the sign for one that is sighted, dislodged or lost."""
        for piece in self.shown:
            unit, at = piece.unit, piece.at
            figure = symbols.unit(unit.kind, self.geometry.power_colors[unit.power])
            scale = 1 if at == self.anchor(unit.place) else SMALL
            match piece.state:
                case PieceState.PRESENT:
                    if self._is_sighted(unit):
                        yield Stamp(symbols.SIGHTED, at)
                    yield Stamp(figure, at)
                case PieceState.EXPECTED:
                    yield Stamp(figure, at, scale, FAINT)
                case PieceState.DISLODGED:
                    yield from (Stamp(symbols.DISLODGED, at, scale), Stamp(figure, at, scale))
                case PieceState.LOST:
                    yield from (Stamp(figure, at, scale, FAINT), Stamp(symbols.LOST, at, scale))
                case PieceState.LAST_SEEN:
                    yield Stamp(figure, at, scale, FAINTER)

    def signs(self) -> Iterator[Stamp]:
        """Yields the signs of the orders that need no arrow."""
        for drawn in self.drawn_orders:
            at = self.of(drawn.order.unit)
            match drawn:
                case DrawnOrder(Hold(), planned=True):
                    yield Stamp(symbols.MAY_HOLD if drawn.conditional else symbols.HOLDING, at)
                case DrawnOrder(Build(), failed=False):
                    yield Stamp(symbols.BUILT, at + BADGE)
                case DrawnOrder(Disband() | Remove(), planned=True):
                    yield Stamp(symbols.LOST, at, SMALL)
                case DrawnOrder(Misorder()):
                    yield Stamp(symbols.MISORDER, at + BADGE)
            if drawn.conditional and isinstance(drawn.order, Hold | Build | Disband | Remove):
                yield Stamp(symbols.DEPENDS, at - 17 - 16j)

    def _is_sighted(self, unit: Unit) -> bool:
        """Whether a foreign unit is sighted where nothing else is seen. One in the fog is from a WHAT IF."""
        view = self.view
        return not view.sees_all_in_sight and unit.power != view.power and unit.province in view.sight

    def _add_last_seen(self) -> None:
        """Adds the newest sighting of each province in which no unit stands."""
        filled = set(self.view.units)
        for each in sorted(self.view.last_seen, key=lambda each: (each.phase, each.unit), reverse=True):
            if each.unit.province not in filled:
                filled.add(each.unit.province)
                self._add(each.unit, PieceState.LAST_SEEN)
                if self.shown[-1].unit is each.unit:
                    self.last_seen[self.shown[-1].at] = each.phase

    def _is_gone(self, unit: Unit) -> bool:
        """Whether a unit with an unclear order is known to have left the board.

        After Winter there is no telling: an unclear order may have been for a unit that never was.
        """
        return self.view.phase.step is not Step.SPRING_MOVES and all(each.unit != unit for each in self.shown)

    def _add(self, unit: Unit, state: PieceState) -> None:
        at = self.anchor(unit.place)
        if state is PieceState.DISLODGED or unit.province in self.view.units or self.is_taken(at):
            at = at if state is PieceState.PRESENT else self.aside(unit.place)
        # A loss in the retreats gives way to a unit dislodged from the same place in the phase after.
        if not self.is_taken(at):
            self.shown.append(Piece(unit, at, state))
