"""What the computer likes and dislikes in its own orders, apart from what they win, in centres."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from gm.computer.belief import Belief
from gm.computer.choices import Choice, Field
from gm.computer.lanes import Lanes, Scores, count_of
from gm.computer.value import POINTS
from gm.rules.orders import Move
from gm.rules.phase import Stage
from gm.rules.units import Power, province_of
from gm.views.view import Report

_BETRAYAL, _NEW_WAR, _ANOTHER_FRONT = 1.5, 0.1, 0.35
_POWER=1
_CUSTOM = 1.2
"""The worth of an order that a person would be sure to give."""
_RETURNED_HELP = 0.8
"""The worth of aid that is sure to fit a good friend's order, beyond what it wins."""
_PATIENCE, _TIRING = 5, 0.25
"""How many failures of a move it counts, and what each but the first takes from that move."""


class Manners:
    """Scores one power's orders.

    `usual` has the chance that a person would give each, and `aid` the chance that each fits the friend's.
    """

    def __init__(
        self,
        belief: Belief,
        power: Power,
        usual: Mapping[Choice, float],
        aid: Mapping[Choice, float],
        failures: Mapping[Choice, int],
    ) -> None:
        self._belief, self._power = belief, power
        self._likes: dict[Choice, float] = defaultdict(float)
        for choice, chance in usual.items():
            self._likes[choice] += _CUSTOM * chance**_POWER
        for choice, chance in aid.items():
            self._likes[choice] += (
                _RETURNED_HELP * chance * belief.sides.friendship(power, belief.units[choice.other].power)
            )
        for choice, count in failures.items():
            # To keep a rival out of one's own centre is never hopeless.
            if belief.owners.get(choice.aim) != power or choice.aim in belief.units:
                self._likes[choice] -= _TIRING * (count - 1)

    def add(self, scores: Scores, field: Field) -> None:
        """Adds what it thinks of the power's orders in each lane."""
        belief, power = self._belief, self._power
        attacks: dict[Power, Lanes] = defaultdict(int)
        for choice, lanes in field.items():
            if belief.units[choice.at].power == power:
                scores.add(lanes, round(POINTS * self._likes.get(choice, 0)))
                for victim in victims_of(choice, belief):
                    attacks[victim] |= lanes
        for victim, lanes in attacks.items():
            friendship, war = belief.sides.friendship(power, victim), belief.sides.war(power, victim)
            scores.add(lanes, -round(POINTS * (_BETRAYAL * friendship + _NEW_WAR * (1 - war))))
        for lanes in count_of(attacks.values())[1:]:
            scores.add(lanes, -round(POINTS * _ANOTHER_FRONT))


def victims_of(choice: Choice, belief: Belief) -> set[Power]:
    """Returns the powers whose unit or centre an order attacks. What the fog hides is nobody's."""
    to = province_of(choice.to)
    there = belief.units.get(to) if to not in belief.chances else None
    victims = {there.power if there else "", "" if belief.chances else belief.owners.get(to, "")}
    return victims - {"", belief.units[choice.at].power, belief.units[choice.other or choice.at].power}


def failures_in(past: Sequence[Report]) -> Counter[Choice]:
    """Counts, for each of a power's moves that has just failed, how many times running it has."""
    counts: Counter[Choice] = Counter()
    for report in [each for each in past if each.phase.stage is Stage.MOVEMENT][-_PATIENCE:]:
        failed = [
            Choice(each.order.unit.province, each.order.to)
            for each in report.rulings
            if each.failed and isinstance(each.order, Move) and each.order.unit.power == report.before.power
        ]
        counts = Counter({choice: counts[choice] + 1 for choice in failed})
    return counts
