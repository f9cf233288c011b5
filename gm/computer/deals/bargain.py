"""Answers proposals and makes offers, from one power's View, reports and deals."""

from collections.abc import Sequence
from dataclasses import replace

from gm.computer.deals.promises import breaches, broken_term, in_force
from gm.computer.deals.terms import Against, Deal, Gives, Overtures, Peace, Reason, Stand, Verdict, Why
from gm.rules.phase import Stage
from gm.rules.units import Power
from gm.views.view import Report, View


def answer(
    view: View,
    seed: object,
    effort: int,
    past: Sequence[Report],
    deals: Sequence[Deal],
    proposals: Sequence[Deal],
) -> Verdict:
    """Answers the best of some readings of one proposal. `seed` must stay the same throughout a phase."""
    deal = next((each for each in proposals if can_keep(view, past, deals, each)), proposals[0])
    if any(each.power == deal.partner_of(view.power or "") for each in breaches(deals, past)):
        return Verdict(False, Stand(deal, Reason(Why.BROKE_WORD)))
    if not can_keep(view, past, deals, deal):
        return Verdict(False, Stand(deal, Reason(Why.OTHER_PLANS)))
    return Verdict(True, Stand(deal, Reason(Why.QUIET_BORDER)))


def overtures(
    view: View, seed: object, effort: int, past: Sequence[Report], deals: Sequence[Deal], to: Sequence[Power]
) -> Overtures:
    """Returns the offers and notices for the coming move, to those powers."""
    phase, power = view.phases[-1], view.power or ""
    if phase.stage is not Stage.MOVEMENT or in_force(deals, past, phase):
        return Overtures()
    near = {at for unit in view.own_units for at in view.board.neighbours[unit.province]}
    others = [each for each in to if near & view.board.homelands[each] and each != power]
    offers = (Deal(power, each, (Peace(),), phase, replace(phase, year=phase.year + 1)) for each in others)
    return Overtures(tuple(Stand(each, Reason(Why.QUIET_BORDER)) for each in offers)[:1])


def can_keep(view: View, past: Sequence[Report], deals: Sequence[Deal], deal: Deal) -> bool:
    """Whether the power could keep a deal along with those that it has."""
    partner = deal.partner_of(view.power or "")
    others = [each for each in in_force(deals, past, view.phase) if partner not in each.powers]
    orders = [term.order for term in deal.terms if isinstance(term, Gives)]
    return not any(
        Against(partner) in each.terms or any(broken_term(each, order, view) for order in orders)
        for each in others
    )
