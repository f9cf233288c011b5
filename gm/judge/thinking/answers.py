"""Works out what a computer power answers to a message, and what that does to its deals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gm.computer.deals.bargain import answer, can_keep, overtures
from gm.computer.deals.promises import broken_term, in_force
from gm.computer.deals.table import Dealer
from gm.computer.deals.terms import Deal, Reason, Stand, Why
from gm.judge.thinking.apart import Search
from gm.letters.proposals import Meaning, read_proposal
from gm.letters.proposals.heard import coming_move
from gm.reports.deals import Message, Voice
from gm.rules.orders import Order

MOST_OFFERS = 2


@dataclass(frozen=True, slots=True)
class Asked:
    """A message to a computer power, with all that bears on the answer."""

    dealer: Dealer
    voice: Voice
    text: str
    offers: tuple[Deal, ...]
    """All that it has open to the writer."""
    in_question: tuple[Deal, ...]
    """Those of them that a bare yes or no is about."""
    given: tuple[Order, ...]
    """Orders that a person has put on its file. They outrank its own."""


@dataclass(frozen=True, slots=True)
class Answer:
    message: Message
    agreed: tuple[Deal, ...] = ()
    offered: tuple[Deal, ...] = ()
    closed: tuple[Deal, ...] = ()
    """The offers that are no longer open."""
    ended: tuple[Deal, ...] = ()


def answer_to(asked: Asked, search: Search) -> Answer:
    voice, meant = asked.voice, asked.in_question
    heard = read_proposal(asked.text, asked.dealer.view, voice.to)
    match heard.meaning:
        case Meaning.PROPOSAL:
            return _weigh(asked, heard.deals, search)
        case Meaning.YES if len(meant) == 1:
            return _take_up(asked, meant[0])
        case Meaning.YES:
            choices = meant or asked.offers
            return Answer(voice.asks_which(choices), offered=choices)
        case Meaning.NO:
            return Answer(voice.notes_no(), closed=meant)
        case Meaning.ENDS:
            return _end(asked)
        case Meaning.IMPOSSIBLE:
            return Answer(voice.cannot())
        case Meaning.THANKS:
            return Answer(voice.notes_thanks())
    own = asked.dealer
    said = search.run(overtures, own.view, own.seed, search.effort, own.past, own.deals, [voice.to])
    offers = said.offers[:MOST_OFFERS]
    return Answer(voice.does_not_understand(offers), offered=tuple(each.deal for each in offers))


def _weigh(asked: Asked, proposals: Sequence[Deal], search: Search) -> Answer:
    own, voice = asked.dealer, asked.voice
    if standing := _among(_standing(asked), proposals):
        return Answer(voice.confirms(standing))
    if offer := _among(asked.offers, proposals):
        return _take_up(asked, offer)
    verdict = search.run(answer, own.view, own.seed, search.effort, own.past, own.deals, proposals)
    deal = verdict.stand.deal
    if not verdict.accepts:
        return Answer(voice.answers(verdict), offered=(verdict.counter.deal,) if verdict.counter else ())
    if _is_overruled(asked, deal):
        return Answer(voice.refuses(Stand(deal, Reason(Why.OTHER_PLANS))))
    return Answer(voice.answers(verdict), agreed=(deal,))


def _take_up(asked: Asked, offer: Deal) -> Answer:
    own = asked.dealer
    if can_keep(own.view, own.past, own.deals, offer) and not _is_overruled(asked, offer):
        return Answer(asked.voice.confirms(offer), agreed=(offer,), closed=(offer,))
    return Answer(asked.voice.withdraws(offer), closed=(offer,))


def _end(asked: Asked) -> Answer:
    """Ends the writer's deals after the coming move, as the computer's own notice would."""
    last = coming_move(asked.dealer.view.phase)
    lasting = (each for each in _standing(asked) if each.last is None or last < each.last)
    ended = tuple(replace(each, last=last) for each in lasting)
    return Answer(asked.voice.notes_end(ended), ended=ended)


def _standing(asked: Asked) -> list[Deal]:
    own = asked.dealer
    return [each for each in in_force(own.deals, own.past, own.view.phase) if asked.voice.to in each.powers]


def _among(deals: Sequence[Deal], proposals: Sequence[Deal]) -> Deal | None:
    """Finds a deal that says the same as one of the proposals, whoever proposed it."""
    said = [(set(each.terms), each.first, each.last) for each in proposals]
    return next((each for each in deals if (set(each.terms), each.first, each.last) in said), None)


def _is_overruled(asked: Asked, deal: Deal) -> bool:
    """Whether orders that the computer cannot change would break a deal."""
    return any(broken_term(deal, order, asked.dealer.view) for order in asked.given)
