"""Estimates each rival's skill from its past orders, and expects better orders from a better player."""

from collections.abc import Mapping, Sequence
from itertools import chain
from math import exp, sqrt
from random import Random
from statistics import fmean
from typing import TypeAlias

from gm.computer.choices import OrderSet, field_of
from gm.computer.lanes import WORD
from gm.computer.ways import Ways
from gm.rules.units import Power

Guesses: TypeAlias = Mapping[Power, Sequence[OrderSet]]

_USUAL_MARK, _BEST_MARK, _LEAST_SPREAD = 0.3, 3.0, 4.0
_USUAL_MARKS_ASSUMED, _LEAST_SKILL, _FAVOUR = 2, 0.1, 1.2


def mark_of(given: OrderSet, ways: Ways, guesses: Guesses, random: Random) -> float:
    """Returns how much better a power's orders were than the guesses at them, in standard deviations."""
    *_, mark = _marks(ways, [*guesses[ways.power], given], guesses, random)
    return max(-_BEST_MARK, min(mark, _BEST_MARK))


def skill_of(marks: Sequence[float]) -> float:
    """Estimates a power's skill from the marks of its past orders. It is near 0 until there are several."""
    return max(sum(mark - _USUAL_MARK for mark in marks) / (len(marks) + _USUAL_MARKS_ASSUMED), 0)


def likely_with(skill: float, ways: Ways, guesses: Guesses, random: Random) -> Sequence[OrderSet]:
    """Draws again from the guesses at a power's orders: the greater the skill, the more from the better."""
    own = guesses[ways.power]
    if skill < _LEAST_SKILL:
        return own
    odds = [exp(_FAVOUR * skill * mark) for mark in _marks(ways, list(own), guesses, random)]
    return random.choices(own, odds, k=len(own))


def _marks(ways: Ways, sets: list[OrderSet], guesses: Guesses, random: Random) -> list[float]:
    """Scores sets of one power's orders against the guesses at the others', in standard deviations."""
    others = [each for power, each in guesses.items() if power != ways.power]
    against = field_of(chain(*(random.choice(each).values() for each in others)) for _ in range(WORD))
    values = ways.try_out(sets[0], sets, against, WORD).means(WORD)
    middle = fmean(values)
    spread = sqrt(fmean((each - middle) ** 2 for each in values)) + _LEAST_SPREAD
    return [(each - middle) / spread for each in values]
