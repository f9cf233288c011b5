"""Chooses a power's orders for the next deadline, from its View and its own earlier reports."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from gm.computer.belief import Belief, believe, with_leanings
from gm.computer.placing import best_addition, least_missed
from gm.computer.rivals.habits import study
from gm.computer.search import choose_moves
from gm.rules.orders import Build, Disband, Order, Remove, Retreat
from gm.rules.phase import Phase, Stage
from gm.rules.units import province_of
from gm.views.memory import seemingly_closed
from gm.views.view import Report, View

EFFORT, LOW_EFFORT = 4, 1
"""How many sets of its own moves the search works out."""
_CLASH = 0.3
"""The cost, in centres, of retreating to where a rival may retreat too."""


def choose_orders(
    view: View, seed: object, effort: int = EFFORT, past: Sequence[Report] = ()
) -> dict[Phase, tuple[Order, ...]]:
    """Returns orders for each phase that the next deadline settles. The same arguments give the same orders.

    `past` are the power's own reports, oldest first.
    """
    if view.power is None or view.out:
        return {}
    random, belief = Random(str(seed)), believe(view, past)
    orders: dict[Phase, list[Order]] = {}
    if view.phase.stage is Stage.RETREAT:
        orders[view.phase], belief = _retreats(view, belief, past, random)
    last = view.phases[-1]
    belief = replace(belief, phase=last)
    if last.stage is Stage.MOVEMENT and view.power in belief.forces:
        orders[last] = choose_moves(
            with_leanings(belief, random), view.power, study(past, last, random), effort, random
        )
    elif last.stage is Stage.ADJUSTMENT:
        orders[last] = _adjustments(view, belief, random)
    return {phase: tuple(each) for phase, each in orders.items() if each}


def _retreats(
    view: View, belief: Belief, past: Sequence[Report], random: Random
) -> tuple[list[Order], Belief]:
    """Returns the retreats, and the board as it will be if they succeed."""
    orders: list[Order] = []
    doubtful = seemingly_closed(past[-1]) if view.blind and past else ()
    known = set(view.units) | {each.unit.province for each in view.dislodged}
    contested = {
        province_of(place)
        for each in view.dislodged
        if each.unit.power != view.power
        for place in each.options or ()
    }
    for each in sorted(
        view.may_survive, key=lambda each: (not each.postcard, len(each.options or ()), each.unit)
    ):
        places = view.board.steps(each.unit) if each.options is None else each.options
        options = [each.unit.at(place) for place in places if province_of(place) not in known]
        if each.postcard:
            # The player whose seat this was has made the retreat final.
            final = each.postcard.order
            options = [unit for unit in options if isinstance(final, Retreat) and unit.place == final.to]
        if not options:
            orders += [] if each.postcard else [Disband(each.unit)]
            continue
        risks = {
            unit: belief.chances.get(unit.province, 0)
            + (unit.province in doubtful)
            + _CLASH * (unit.province in contested or unit.province in view.warnings)
            for unit in options
        }
        unit = best_addition(belief, options, random, risks)
        orders += [] if each.postcard else [Retreat(each.unit, unit.place)]
        belief = belief.with_units([unit])
        known.add(unit.province)
        if belief.is_fall and unit.province in view.board.centers:
            belief = replace(belief, owners={**belief.owners, unit.province: unit.power})
    return orders, belief


def _adjustments(view: View, belief: Belief, random: Random) -> list[Order]:
    """Returns the builds or the removals, best first.

    While retreats are open the count may change, so the lists are as long as they could need to be.
    """
    power, board = view.power or "", view.board
    own = list(belief.forces.get(power, ()))
    balance, hoped_for = belief.counts[power] - len(own), len(own) - len(view.own_units)
    orders: list[Order] = []
    sites, built = [site for site in view.build_sites if site not in belief.units], belief
    for _ in range(min(balance + hoped_for, len(sites))):
        unit = best_addition(built, board.possible_units(power, *sites), random)
        orders.append(Build(unit))
        sites.remove(unit.province)
        built = built.with_units([unit])
    for _ in range(min(_centers_at_risk(view) - balance, len(own))):
        unit = least_missed(belief, own, random)
        orders.append(Remove(unit))
        own.remove(unit)
        belief = belief.with_units(removed=[unit])
    return orders


def _centers_at_risk(view: View) -> int:
    """Returns how many of the power's centres a rival's retreat may yet take."""
    exposed = {center for center in view.own_centers if center not in view.units and view.combined}
    if view.blind:
        unseen = exposed - view.board.homelands[view.power or ""]
        return len(unseen | exposed.intersection(view.warnings))
    return sum(
        any(province_of(place) in exposed for place in each.options or ())
        for each in view.dislodged
        if each.unit.power != view.power
    )
