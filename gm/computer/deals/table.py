"""Has several computers make their offers and answer each other's, each from its own View."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from gm.computer.deals.bargain import answer, can_keep, overtures
from gm.computer.deals.terms import Deal, Stand
from gm.rules.units import Power
from gm.views.view import Report, View


@dataclass(frozen=True, slots=True)
class Dealer:
    """All that one computer brings to the table."""

    view: View
    seed: object
    past: Sequence[Report] = ()
    deals: Sequence[Deal] = ()


@dataclass(frozen=True, slots=True)
class Talks:
    agreed: tuple[Deal, ...] = ()
    """The new deals between the computers."""
    offers: tuple[Stand, ...] = ()
    """Their offers to the other powers."""
    notices: tuple[tuple[Power, Stand], ...] = ()
    """Each power that ends a deal, with a computer or not, and that deal with its new `last`."""


def hold_talks(dealers: Sequence[Dealer], effort: int) -> Talks:
    """Returns what comes of one round of offers before a move. The same arguments give the same talks."""
    seats = {each.view.power or "": each for each in dealers}
    said = {
        power: overtures(each.view, each.seed, effort, each.past, each.deals, each.view.board.powers)
        for power, each in sorted(seats.items())
    }
    offers = [offer for each in said.values() for offer in each.offers]
    Random(str([seats[power].seed for power in said])).shuffle(offers)
    agreed: list[Deal] = []
    for deal in (each.deal for each in offers if each.deal.other in seats):
        asker, asked = seats[deal.proposer], seats[deal.other]
        if any(set(each.powers) & set(deal.powers) for each in agreed):
            continue
        if answer(asked.view, asked.seed, effort, asked.past, asked.deals, [deal]).accepts and can_keep(
            asker.view, asker.past, asker.deals, deal
        ):
            agreed.append(deal)
    return Talks(
        tuple(agreed),
        tuple(each for each in offers if each.deal.other not in seats),
        tuple((power, notice) for power, each in said.items() for notice in each.notices),
    )
