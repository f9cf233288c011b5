"""Fog by borders: a power sees the provinces of its units and centres, and all that border them.

The rules are numbered as in docs/fog.md. Everything is sorted on its way through, since the true
position's order depends on hidden moves.
"""

from dataclasses import replace

from gm.rules.orders import Convoy, Misorder, Move, Order, Retreat, Support, Waive, power_of
from gm.rules.phase import Stage, Step
from gm.rules.position import Outcome, Position
from gm.rules.rulings import Cause, Reason, Ruling
from gm.rules.units import Power, Province, province_of
from gm.views.blind import is_underlined
from gm.views.seen_moves import SeenMoves
from gm.views.view import Dislodged, Report, View, with_neighbours


def fog_view(position: Position, power: Power | None = None, combined: bool = False) -> View:
    """Returns what a power knows: its own units, and the units and owners in its sight.

    With no power, it is the public's View, which shows no unit and no owner.
    """
    out = power is not None and position.is_out(power)
    sight = frozenset() if out else _sight(position, power)
    unsettled = position.phase.step is Step.FALL_RETREATS
    centers = position.centers_as_they_stand() if unsettled else position.centers
    return View(
        board=position.board,
        power=power,
        blind=True,
        phase=position.phase,
        # Rule 2.
        units={at: unit for at, unit in sorted(position.units.items()) if unit.power == power or at in sight},
        centers={center: owner for center, owner in sorted(centers.items()) if center in sight},
        # Rule 5. Whoever did it now stands there, in sight.
        dislodged=tuple(
            Dislodged(each.unit, each.by, each.options if each.unit.power == power else None)
            for each in sorted(position.dislodged, key=lambda each: each.unit.place)
            if each.unit.province in sight
        ),
        combined=combined,
        out=out,
        surroundings=sight,
    )


def fog_report(outcome: Outcome, power: Power | None = None, combined: bool = False) -> Report:
    """Returns what a power learns from a phase: its own orders, and those that were wholly in sight."""
    before, after = fog_view(outcome.before, power), fog_view(outcome.after, power, combined)
    own = [each for each in outcome.rulings if power_of(each.order) == power]
    # Rule 3. An order that the rules supplied looks like a written one, or it would tell who sent none.
    foreign = [
        Ruling(_as_seen(each.order, before), each.failed)
        for each in outcome.rulings
        if power_of(each.order) != power and _is_seen(each, before)
    ]
    foreign.sort(key=lambda each: (power_of(each.order), str(each.order)[2:]))
    seen = [*own, *foreign]
    match before.phase.stage:
        case Stage.MOVEMENT:
            moves = SeenMoves(before, seen, after)
            seen = [_move_as_seen(each, moves, outcome) for each in seen]
        case Stage.RETREAT:
            seen = [_retreat_as_seen(each, seen) for each in seen]
    return Report(before, tuple(seen), tuple(at for at in outcome.standoffs if at in before.sight), after)


def _sight(position: Position, power: Power | None) -> frozenset[Province]:
    """Rule 1. A centre that was entered in the Fall is its old owner's until the retreats are over."""
    units = [*position.units.values(), *(each.unit for each in position.dislodged)]
    posts = {unit.province for unit in units if unit.power == power}
    posts |= {center for center, owner in position.centers.items() if owner == power}
    return with_neighbours(position.board, posts)


def _is_seen(ruling: Ruling, before: View) -> bool:
    """Whether a foreign order is reported. A spare or waived build would tell of a power's count."""
    if isinstance(ruling.order, Waive) or (before.phase.stage is Stage.ADJUSTMENT and ruling.failed):
        return False
    return _named(ruling.order) <= before.sight


def _as_seen(order: Order, before: View) -> Order:
    """Takes from a foreign order what its receipt added, which tells what its writer could see."""
    match order:
        case Misorder(_, Support() | Convoy() | Retreat() as attempt):
            return _as_seen(attempt, before)
        # Its writer may have seen that there were no fleets to convoy it.
        case Misorder(unit, Move(_, to) as attempt) if not before.board.landings(unit, province_of(to)):
            return attempt
        case Support():
            at = province_of(order.target)
            other = before.units.get(at)
            return replace(order, kind=other.kind if other else None, target=other.place if other else at)
    return order


def _named(order: Order) -> set[Province]:
    match order:
        case Waive():
            return set()
        case Misorder(unit, attempt) if attempt:
            return {unit.province} | _named(attempt)
        case Move(unit, to) | Retreat(unit, to):
            return {unit.province, province_of(to)}
        case Support(unit, _, target, to):
            return {unit.province, province_of(target), province_of(to or target)}
        case Convoy(unit, army, to):
            return {unit.province, army, to}
    return {order.unit.province}


def _move_as_seen(ruling: Ruling, moves: SeenMoves, outcome: Outcome) -> Ruling:
    """Rule 4. Whether a unit moved is plain to see, and a power knows when its own support was cut."""
    order, reason = ruling.order, moves.why_failed(ruling.order)
    if isinstance(order, Move | Misorder):
        failed = ruling.failed
    elif power_of(order) == moves.before.power:
        failed = reason is not None or is_underlined(ruling, outcome)
    else:
        failed = reason is not None or moves.is_dislodged(order)
    return Ruling(order, failed, reason, ruling.ordered)


def _retreat_as_seen(ruling: Ruling, seen: list[Ruling]) -> Ruling:
    """Rule 4. A power knows that its own retreat to an open place met another, but not always whose."""
    order = ruling.order
    if not (ruling.failed and isinstance(order, Retreat)):
        return ruling
    if ruling.reason and ruling.reason.cause is not Cause.COLLIDED:
        return ruling
    rivals = [
        other.unit
        for other in (each.order for each in seen if each.failed)
        if isinstance(other, Retreat) and other != order and province_of(other.to) == province_of(order.to)
    ]
    return (
        replace(ruling, reason=Reason(Cause.COLLIDED, rivals[0] if rivals else None))
        if rivals or ruling.reason
        else ruling
    )
