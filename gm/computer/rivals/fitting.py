"""Learns from choices that were made how much each feature of an option draws those who choose.

The log of an option's odds is the weighted sum of its features: a conditional logit. The weights are found
by Newton's method, from a prior in which each is normal.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, sqrt
from operator import mul
from random import Random
from typing import NamedTuple, TypeAlias

Vector: TypeAlias = Sequence[float]

_STEPS = 3
_WHIM = 0.1
"""The share of choices that are taken to be made at random, so that a freak one teaches little."""


class SeenChoice(NamedTuple):
    options: Sequence[Vector]
    """The features of each option."""
    taken: int
    importance: float = 1.0


@dataclass(frozen=True)
class Estimate:
    weights: Vector
    sureness: Sequence[Vector]
    """The lower Cholesky factor of the inverse of the weights' covariance."""

    def draw(self, spread: float, random: Random) -> list[float]:
        """Draws weights around the estimate. `spread` multiplies its standard error."""
        errors = _solve_back(self.sureness, [random.gauss(0, spread) for _ in self.weights])
        return [weight + error for weight, error in zip(self.weights, errors, strict=True)]


def fit(expected: Vector, spreads: Vector, seen: Sequence[SeenChoice]) -> Estimate:
    """Returns the likeliest weights, given the mean and the standard deviation of each beforehand."""
    weights, size = list(expected), range(len(expected))
    for _ in range(_STEPS):
        slope = [(expected[i] - weights[i]) / spreads[i] ** 2 for i in size]
        deviations: list[Vector] = [[(i == j) / spreads[i] for j in size] for i in size]
        for options, taken, importance in seen:
            chances = odds(weights, options)
            meant = (1 - _WHIM) * chances[taken]
            importance *= meant / (meant + _WHIM / len(options))
            mean = [dot(chances, column) for column in zip(*options, strict=True)]
            slope = [slope[i] + importance * (options[taken][i] - mean[i]) for i in size]
            for option, chance in zip(options, chances, strict=True):
                scale = sqrt(importance * chance)
                deviations.append([scale * (option[i] - mean[i]) for i in size])
        sureness = _cholesky(list(zip(*deviations, strict=True)))
        step = _solve_back(sureness, _solve_forward(sureness, slope))
        weights = [weights[i] + step[i] for i in size]
    return Estimate(weights, sureness)


def odds(weights: Vector, options: Sequence[Vector]) -> list[float]:
    """Returns the chance of each option."""
    appeals = [dot(weights, features) for features in options]
    best = max(appeals)
    shares = [exp(each - best) for each in appeals]
    total = sum(shares)
    return [each / total for each in shares]


def dot(first: Vector, second: Vector) -> float:
    total: float = sum(map(mul, first, second))
    return total


def _cholesky(vectors: Sequence[Vector]) -> list[Vector]:
    """Returns the lower Cholesky factor of the matrix of the vectors' dot products."""
    rows: list[Vector] = []
    for vector in vectors:
        row = _solve_forward(rows, [dot(vector, other) for other in vectors[: len(rows)]])
        rows.append([*row, sqrt(dot(vector, vector) - dot(row, row))])
    return rows


def _solve_forward(lower: Sequence[Vector], target: Vector) -> list[float]:
    """Solves L x = target for a lower triangular matrix L."""
    found: list[float] = []
    for row, value in zip(lower, target, strict=True):
        found.append((value - dot(row, found)) / row[-1])
    return found


def _solve_back(lower: Sequence[Vector], target: Vector) -> list[float]:
    """Solves transpose(L) x = target for a lower triangular matrix L."""
    found = list(target)
    for i in reversed(range(len(lower))):
        found[i] /= lower[i][i]
        for j in range(i):
            found[j] -= lower[i][j] * found[i]
    return found
