"""Has several computers make their offers and answer each other's, each from its own View."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from gm.computer.deals.bargain import answer, overtures
from gm.computer.deals.situation import Situation
from gm.computer.deals.terms import Deal, Peace, Stand, Verdict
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
    """Returns what comes of one round of offers before a move. The same arguments give the same talks.

    Each makes its offers without knowing who is a computer. But computers answer before any person can write,
    so here none makes peace twice, spoils an offer to a person, or leaves no room for a person's peace.
    """
    seats = {each.view.power or "": each for each in dealers}
    said = {
        power: overtures(each.view, each.seed, effort, each.past, each.deals, each.view.board.powers)
        for power, each in sorted(seats.items())
    }
    notices = [(power, notice) for power, each in said.items() for notice in each.notices]
    offers = [offer for each in said.values() for offer in each.offers]
    waiting = [each for each in offers if each.deal.other not in seats]
    among = [each.deal for each in offers if each.deal.other in seats]
    Random(str([seats[power].seed for power in said])).shuffle(among)
    table = _Table(seats, effort, [each.deal for each in waiting])
    parting = [notice.deal for _, notice in notices]
    for deal in among:
        if not any(deal.has_powers_of(each) for each in parting):
            table.put(deal)
    return Talks(tuple(table.agreed), tuple(waiting), tuple(notices))


class _Table:
    def __init__(self, seats: dict[Power, Dealer], effort: int, waiting: Sequence[Deal]) -> None:
        self._seats, self._effort, self._waiting = seats, effort, waiting
        self.agreed: list[Deal] = []

    def put(self, offer: Deal) -> None:
        """Has an offer answered, and then the counter-offer if there is one."""
        if not self._is_free(offer):
            return
        verdict = self._ask(offer)
        if verdict.counter and self._is_free(verdict.counter.deal):
            verdict = self._ask(verdict.counter.deal)
        if verdict.accepts:
            self.agreed.append(verdict.stand.deal)

    def _ask(self, deal: Deal) -> Verdict:
        asked = self._dealer(deal.other)
        return answer(asked.view, asked.seed, self._effort, asked.past, asked.deals, [deal])

    def _is_free(self, deal: Deal) -> bool:
        """Whether both powers could keep a new deal, even if all their offers to people were taken up."""
        for power in deal.powers:
            dealer = self._dealer(power)
            hoped = [each for each in self._waiting if each.proposer == power]
            situation = Situation(dealer.view, dealer.past, [*dealer.deals, *hoped])
            is_new = Peace() in deal.terms and deal.partner_of(power) not in situation.friends
            if is_new and any(power in each.powers and Peace() in each.terms for each in self.agreed):
                return False
            spare = is_new and not any(Peace() in each.terms for each in hoped)
            if situation.has_agreed(deal) or not (
                situation.can_keep(deal) and situation.leaves_room(deal, spare)
            ):
                return False
        return True

    def _dealer(self, power: Power) -> Dealer:
        dealer = self._seats[power]
        return replace(dealer, deals=[*dealer.deals, *(each for each in self.agreed if power in each.powers)])
