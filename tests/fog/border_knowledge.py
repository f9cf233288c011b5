"""What a player may know in the fog by borders, from its five rules and the true outcome. It uses no View."""

from gm.rules.orders import Convoy, Misorder, Move, Retreat, Support, Waive, power_of
from gm.rules.phase import Step
from tests.fog.knowledge import underlined


def owners(position):
    """After the Fall moves, the centres count as they stand."""
    centers = dict(position.centers)
    if position.phase.step is Step.FALL_RETREATS:
        centers |= {at: unit.power for at, unit in position.units.items() if at in position.board.centers}
    return centers


def posts(position, power):
    """Where the power has a unit, dislodged or not."""
    units = [*position.units.values(), *(each.unit for each in position.dislodged)]
    return {unit.province for unit in units if unit.power == power}


def is_out(position, power):
    has_no_center = power not in position.centers.values()
    return has_no_center and (position.phase.step is Step.WINTER or not posts(position, power))


def sight(position, power):
    """Rule 1, and Kendter's ninth. A centre is its old owner's until the Fall retreats are over."""
    if is_out(position, power):
        return set()
    held = posts(position, power) | {at for at, owner in position.centers.items() if owner == power}
    return held.union(*(position.board.neighbours[at] for at in held))


def standing(position, power):
    """Rules 1, 2, 4 and 5: what the power knows of a position."""
    seen, centers = sight(position, power), owners(position)
    own = [each for each in position.dislodged if each.unit.power == power]
    return {
        "sight": seen,
        "units": {unit for unit in position.units.values() if unit.power == power},
        "sightings": {unit for at, unit in position.units.items() if at in seen and unit.power != power},
        "centers": {at: owner for at, owner in centers.items() if at in seen},
        "dislodged": {(each.unit, each.by) for each in own},
        "open places": {each.unit: set(each.options) for each in own},
        "others dislodged": {
            each.unit for each in position.dislodged if each not in own and each.unit.province in seen
        },
        "out": is_out(position, power),
    }


def named(order):
    """Each province that an order names."""
    match order:
        case Misorder(_, attempt) if attempt:
            return named(attempt)
        case Move(unit, to) | Retreat(unit, to):
            places = [unit.place, to]
        case Support(unit, _, target, to) | Convoy(unit, target, to):
            places = [unit.place, target, to or target]
        case _:
            places = [order.unit.place]
    return {place[:3] for place in places}


def as_given(order):
    """An order without what the judge made of it for its writer, which would tell what that power sees."""
    match order:
        case Misorder(_, attempt) if attempt:
            return as_given(attempt)
        case Support(unit, _, target, to):
            return Support(unit, None, target[:3], to)
    return order


def reported(outcome, power):
    """Rules 3 and 4: the orders that the power is told of, and whether each is known to have failed.

    Whether a unit went is plain, and a power knows that its support was cut. Any other failure must follow
    from the rest. A unit that had no order looks like one that held, since nobody is told who is absent. A
    foreign adjustment that was not made is nowhere, so it is not in sight.
    """
    seen, cut, told = sight(outcome.before, power), underlined(outcome, power), {}
    for each in outcome.rulings:
        order, is_winter = as_given(each.order), outcome.before.phase.step is Step.WINTER
        if power_of(order) == power:
            told[order] = cut.get(each.order, each.failed)
        elif not (isinstance(order, Waive) or (is_winter and each.failed)) and named(order) <= seen:
            told[order] = each.failed and isinstance(order, Move | Retreat)
    return told


def standoffs(outcome, power):
    """Rule 3."""
    return sight(outcome.before, power).intersection(outcome.standoffs)


def learned(outcomes, power):
    """All that one deadline may tell. A reason is not in it: it must follow from the rest."""
    return [(standing(each.after, power), reported(each, power), standoffs(each, power)) for each in outcomes]


def may_ask_about(position, power):
    """Rule 5: the provinces that are in sight now, and will be whatever the retreats bring.

    At worst the dislodged units are lost, and in Fall so is each centre that a foreign unit may reach.
    """
    kept = {at for at, unit in position.units.items() if unit.power == power}
    centers = {at for at, owner in owners(position).items() if owner == power}
    if position.phase.step is Step.FALL_RETREATS:
        beaten = standing(position, power)["others dislodged"]
        centers -= {at[:3] for unit in beaten for at in position.board.steps(unit)}
    return (kept | centers).union(*(position.board.neighbours[at] for at in kept | centers))


def doubts(position, power):
    """The empty provinces that a condition may ask about, with those beside a dislodged unit first."""
    beaten = standing(position, power)["others dislodged"]
    near = {at for unit in beaten for at in position.board.neighbours[unit.province]}
    return sorted(may_ask_about(position, power) - set(position.units), key=lambda at: (at not in near, at))
