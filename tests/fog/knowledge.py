"""What a blind player may know, worked out from the ten rulings and the true outcome. It uses no View."""

from gm.rules.orders import Convoy, Move, Retreat, Support, power_of
from gm.rules.phase import Stage, Step
from gm.rules.rulings import IMPOSSIBLE, Cause

HOMELANDS = {
    "Austria": "vie bud tri tyr boh gal",
    "England": "lon lvp edi wal yor cly",
    "France": "bre par mar bur pic gas",
    "Germany": "mun ber kie pru sil ruh",
    "Italy": "ven rom nap pie tus apu",
    "Russia": "mos war stp sev ukr lvn fin",
    "Turkey": "con smy ank syr arm",
}
EXTRA_HOMES = {("england-italy-russia", "England"): {"hol"}, ("england-italy-russia", "Italy"): {"tri"}}
NEVER_ARRIVED = {*IMPOSSIBLE, Cause.NO_ROUTE, Cause.NOT_CONVOYED, Cause.CONVOY_BROKEN, Cause.PARADOX}


def homeland_of(power, board):
    """That of a standard power is from the variant's rules, so that a slip in the board's file shows."""
    usual = set(HOMELANDS[power].split() if power in HOMELANDS else board.homelands[power])
    return usual | EXTRA_HOMES.get((board.name, power), set())


def sight(position, power):
    return homeland_of(power, position.board)


def standing(position, power):
    """Rulings 1, 2, 5, 7 and 9: what the power knows of a position."""
    centers = dict(position.centers)
    if position.phase.step is Step.FALL_RETREATS:
        centers |= {at: unit.power for at, unit in position.units.items() if at in position.board.centers}
    own = {unit for unit in position.units.values() if unit.power == power}
    beaten = {(each.unit, each.by) for each in position.dislodged if each.unit.power == power}
    out = power not in position.centers.values() and (
        position.phase.step is Step.WINTER or not (own or beaten)
    )
    homeland = set() if out else homeland_of(power, position.board)
    retreats = {at[:3] for each in position.dislodged if each.unit.power != power for at in each.options}
    return {
        "units": own,
        "centers": {at for at, owner in centers.items() if owner == power},
        "sightings": {unit for at, unit in position.units.items() if at in homeland and unit.power != power},
        "dislodged": beaten,
        "warnings": retreats & homeland,
        "out": out,
    }


def doubts(position, power):
    """Ruling 7: the provinces that a condition is worth asking about."""
    return sorted(standing(position, power)["warnings"])


def underlined(outcome, power):
    """Rulings 3, 4, 6 and 8: which of the power's moves, supports, convoys and retreats are underlined."""
    after = outcome.after
    beaten = {each.unit for each in after.dislodged}
    marks = {}
    for ruling in outcome.rulings:
        order = ruling.order
        if power_of(order) != power:
            continue
        if isinstance(order, Move | Retreat):
            marks[order] = ruling.failed
        elif isinstance(order, Support):
            marks[order] = order.unit in beaten or _is_attacked(outcome, order)
        elif isinstance(order, Convoy):
            marks[order] = order.unit in beaten
    return marks


def _is_attacked(outcome, support):
    return any(
        isinstance(each.order, Move)
        and each.order.to[:3] == support.unit.province
        and each.order.unit.power != support.unit.power
        and each.order.unit.province != (support.to or support.target)[:3]
        and not (each.reason and each.reason.cause in NEVER_ARRIVED)
        for each in outcome.rulings
    )


def learned(outcomes, power):
    """All that one deadline may tell."""
    return [(standing(each.after, power), underlined(each, power)) for each in outcomes]


def open_spaces(position, retreats):
    """Ruling 6: what a postcard may tell of each retreat."""
    assert position.phase.stage is Stage.RETREAT
    return [
        any(each.unit == unit and to in each.options for each in position.dislodged) for unit, to in retreats
    ]
