"""Learning the weights of features from choices."""

from random import Random
from statistics import stdev

import pytest

from gm.computer.rivals.fitting import SeenChoice, fit, odds

TRUE = (1.0, -0.5, 0.0)


def choices_by(weights, count):
    random = Random(0)
    for _ in range(count):
        first = [random.gauss(0, 1) for _ in range(4)]
        # The second feature goes with the first, so that their weights must be told apart.
        options = [(each, each + random.gauss(0, 1), random.random()) for each in first]
        yield SeenChoice(options, random.choices(range(4), odds(weights, options))[0])


def spreads_of(estimate):
    random = Random(0)
    return [stdev(each) for each in zip(*(estimate.draw(1, random) for _ in range(2000)), strict=True)]


def test_with_nothing_seen_it_keeps_what_was_expected():
    estimate = fit((1, 0, -2), (0.5, 1, 2), [])
    assert estimate.weights == [1, 0, -2] and spreads_of(estimate) == pytest.approx([0.5, 1, 2], rel=0.1)


def test_many_choices_show_the_true_weights_and_leave_little_doubt():
    estimate = fit((0, 0, 0), (1, 1, 1), list(choices_by(TRUE, 2000)))
    assert estimate.weights == pytest.approx(TRUE, abs=0.2) and max(spreads_of(estimate)) < 0.15


def test_one_freak_choice_teaches_little():
    freak = SeenChoice([(5.0,), (0.0,)], taken=1)
    assert fit((2,), (1,), [freak]).weights == pytest.approx([2], abs=0.05)
