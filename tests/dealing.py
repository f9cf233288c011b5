"""Deals for tests of the judge, and a computer whose bargaining the test decides."""

from contextlib import contextmanager
from unittest.mock import patch

from gm.computer.deals.table import Talks
from gm.computer.deals.terms import Deal, Overtures, Reason, Stand, Verdict, Why
from gm.judge.thinking import answers, talks
from gm.reports.deals import deal_button
from gm.reports.templating import Templates
from gm.rules.phase import Phase
from tests.club import BOARD


def deal(proposer, other, *terms, first="S1901M", last=None):
    return Deal(proposer, other, terms, Phase.from_code(first), last and Phase.from_code(last))


def stand(agreed):
    return Stand(agreed, Reason(Why.QUIET_BORDER))


def proposing(proposed):
    """The letter in which a person proposes a deal."""
    return deal_button(Templates(), BOARD, proposed, proposed.proposer).letter


@contextmanager
def agreeable(*offers, among=(), notices=()):
    """Has a computer with a unit accept anything, and make these offers and deals as their moves come."""

    def answer(view, seed, effort, past, deals, proposals):
        return Verdict(bool(view.own_units), stand(proposals[0]))

    def overtures(view, *_):
        due = (each for each in offers if (each.proposer, each.first) == (view.power, view.phases[-1]))
        return Overtures(tuple(map(stand, due)) if view.own_units else ())

    def would_agree(view, *_):
        return overtures(view).offers

    def hold_talks(dealers, effort):
        phase = dealers[0].view.phases[-1]
        return Talks(
            tuple(each for each in among if each.first == phase),
            tuple(offer for each in dealers for offer in overtures(each.view).offers),
            tuple((each.other, stand(each)) for each in notices if each.last == phase),
        )

    with (
        patch.multiple(answers, answer=answer, would_agree=would_agree),
        patch.object(talks, "hold_talks", hold_talks),
    ):
        yield
