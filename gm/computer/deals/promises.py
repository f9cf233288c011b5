"""Which orders a deal forbids, and which deals a power has seen broken."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from gm.computer.deals.terms import Against, Deal, Gives, KeepsOut, Peace, Term
from gm.rules.orders import Convoy, Hold, Move, Order, Retreat, Support, power_of
from gm.rules.phase import Phase
from gm.rules.units import Power, Province, province_of
from gm.views.view import Report, View


@dataclass(frozen=True, slots=True)
class Breach:
    deal: Deal
    power: Power
    phase: Phase
    term: Term
    order: Order | None
    """The order that broke it, if that was seen."""


def target_of(order: Order) -> Province | None:
    """Returns the province that an order enters, or helps a unit to enter."""
    return (
        province_of(order.to) if isinstance(order, Move | Retreat | Support | Convoy) and order.to else None
    )


def broken_term(deal: Deal, order: Order, view: View, deals: Iterable[Deal] = ()) -> Term | None:
    """Returns the term, if any, that an order in the View's phase breaks.

    An order that the same two powers agreed on, in this deal or any of `deals`, breaks none.
    """
    power, target = power_of(order), target_of(order)
    if power not in deal.powers:
        return None
    shared = (each for each in (deal, *deals) if set(each.powers) == set(deal.powers))
    agreed = [
        term.order
        for each in shared
        if each.first == view.phase
        for term in each.terms
        if isinstance(term, Gives)
    ]
    if any(is_same_order(order, each) for each in agreed):
        return None
    partner, helped = deal.partner_of(power), _helped(order, view)
    holder = view.units[target].power if target and target in view.units else None
    for term in deal.terms:
        match term:
            case Peace() if target and helped != partner and partner in (holder, view.centers.get(target)):
                return term
            case KeepsOut() if (term.power, term.province) == (power, target) and helped != partner:
                return term
            case Against() if helped == term.power:
                return term
            case Gives() if view.phase == deal.first and getattr(order, "unit", None) == term.order.unit:
                return term
    return None


def is_same_order(order: Order, agreed: Move | Support | Convoy | Hold) -> bool:
    """Whether an order does what was agreed, whatever it says of coasts, routes and the kinds of units."""
    if type(order) is not type(agreed) or getattr(order, "unit", None) != agreed.unit:
        return False
    return (target_of(order), _helped_place(order)) == (target_of(agreed), _helped_place(agreed))


def breaches(deals: Sequence[Deal], past: Sequence[Report]) -> list[Breach]:
    """Lists the first breach of each deal that a power's own reports show."""
    found = (
        next(
            (each for report in past if deal.covers(report.phase) for each in _seen(deal, deals, report)),
            None,
        )
        for deal in deals
    )
    return [each for each in found if each]


def in_force(deals: Sequence[Deal], past: Sequence[Report], phase: Phase) -> list[Deal]:
    """Lists the deals that have not run out by a phase. A breach ends all that its two powers had."""
    broken = breaches(deals, past)
    return [
        deal
        for deal in deals
        if (phase < deal.first or deal.covers(phase))
        and not any(set(each.deal.powers) == set(deal.powers) and deal.first <= each.phase for each in broken)
    ]


def _seen(deal: Deal, deals: Sequence[Deal], report: Report) -> Iterator[Breach]:
    """Yields the breaches in one phase: by the orders that were reported, and by where units appeared."""
    before, after, phase = report.before, report.after, report.phase
    for order in (each.order for each in report.rulings):
        if term := broken_term(deal, order, before, deals):
            yield Breach(deal, power_of(order), phase, term, order)
    if not (before.blind and before.power):
        return
    partner = deal.partner_of(before.power)
    entered = [
        at for at, unit in after.units.items() if unit.power == partner and before.units.get(at) != unit
    ]
    entered += [each.unit.province for each in after.dislodged if each.by == partner]
    agreed = {
        target_of(term.order)
        for each in deals
        if each.first == phase and partner in each.powers
        for term in each.terms
        if isinstance(term, Gives)
    }
    lost = {each.unit.province for each in after.dislodged if each.unit.power == before.power}
    for at in (each for each in entered if each not in agreed):
        for term in deal.terms:
            is_ours = at in lost or before.centers.get(at) == before.power
            if term == KeepsOut(partner, at) or (term == Peace() and is_ours):
                yield Breach(deal, partner, phase, term, None)


def _helped_place(order: Order) -> Province | None:
    match order:
        case Support():
            return province_of(order.target)
        case Convoy():
            return order.army
    return None


def _helped(order: Order, view: View) -> Power | None:
    unit = view.units.get(_helped_place(order) or "")
    return unit.power if unit else None
