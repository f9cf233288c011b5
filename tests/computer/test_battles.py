"""The search's adjudicator, which plays many lanes at once, is held to the real one."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm.computer.battles import Battles
from gm.computer.choices import Choice, field_of
from gm.computer.lanes import WORD, Scores
from gm.rules.movement import resolve_moves
from gm.rules.orders import Convoy, Move, Support
from gm.rules.rulings import Cause
from gm.rules.units import province_of
from tests.rules.melees import BOARD, melee, orders_for

LANES = 12


def as_choice(order, units):
    """The order, if the computer could give it, and otherwise a hold."""
    at = order.unit.province
    match order:
        case Move(_, to):
            return Choice(at, to)
        case Support(_, _, target, to):
            return Choice(at, province_of(to or ""), province_of(target))
        case Convoy(_, army, to) if not BOARD.landings(units[army], to):
            return Choice(at, to, army, True)
    return Choice(at)


def lanes_of(random):
    """A board, and in each lane orders for most of its units."""
    position, _ = melee(random, random.randint(4, 22))
    powers = random.sample(BOARD.powers, random.randint(2, 4))
    units = {at: replace(unit, power=random.choice(powers)) for at, unit in position.units.items()}
    games = []
    for _ in range(LANES):
        there = {at: unit for at, unit in units.items() if random.random() < 0.95}
        choices = [as_choice(order, units) for order in orders_for(random, there, list(units))]
        games.append((replace(position, units=there), choices))
    return units, games


def compare(units, games):
    """Checks every lane against the real adjudicator, and returns its outcomes."""
    battles = Battles(BOARD, units, field_of(choices for _, choices in games))
    outcomes = [resolve_moves(at, [each.as_order(units) for each in choices]) for at, choices in games]
    for lane, outcome in enumerate(outcomes):
        standing = [units[at].at(place) for (at, place), lanes in battles.stands.items() if lanes >> lane & 1]
        assert sorted(standing) == sorted(outcome.after.units.values())
        assert {
            units[at]: tuple(
                sorted(place for place, free in battles.retreats(at).items() if free >> lane & 1)
            )
            for at, lanes in battles.dislodged.items()
            if lanes >> lane & 1
        } == {each.unit: each.options for each in outcome.after.dislodged}
    return outcomes


def test_every_lane_ends_as_the_rules_say():
    causes = set()
    for seed in range(500):
        for outcome in compare(*lanes_of(Random(seed))):
            causes |= {each.reason.cause for each in outcome.rulings if each.reason}
    assert {Cause.PARADOX, Cause.CONVOY_BROKEN, Cause.HEAD_TO_HEAD, Cause.OWN_UNIT, Cause.CUT} <= causes


@given(st.lists(st.tuples(st.integers(0, 2 ** (2 * WORD) - 1), st.integers(-2000, 2000))))
def test_a_tally_adds_up_each_lane(terms):
    scores = Scores(2 * WORD)
    for lanes, points in terms:
        scores.add(lanes, points)
    sums = [sum(points for lanes, points in terms if lanes >> lane & 1) for lane in range(2 * WORD)]
    assert [scores.of_lane(lane) for lane in range(2 * WORD)] == sums
    assert scores.means(WORD) == pytest.approx([sum(sums[:WORD]) / WORD, sum(sums[WORD:]) / WORD])
