"""Chooses a power's moves: it finds a few good sets of orders for each side, and mixes among its own."""

from collections import Counter
from collections.abc import Mapping
from itertools import chain
from random import Random

from gm.computer.belief import Belief
from gm.computer.changes import improve
from gm.computer.choices import Field, OrderSet, field_of
from gm.computer.lanes import WORD
from gm.computer.mixing import best_mix
from gm.computer.rivals.habits import Habits
from gm.computer.rivals.skill import likely_with
from gm.computer.victory import forced_win
from gm.computer.ways import Ways
from gm.rules.orders import Order
from gm.rules.units import Power

_RIVALS = 2
"""How many of the rivals that it touches most have their own best orders worked out."""
_THOUGHTFUL, _WITH_THE_GAME_AT_STAKE = 0.2, 0.6
"""How often a rival is taken to search as the computer does, and not to play by eye."""


def choose_moves(belief: Belief, power: Power, habits: Habits, effort: int, random: Random) -> list[Order]:
    """Returns an order for each unit. `effort` is how many candidates are worked out."""
    ways = {each: Ways(belief, each) for each in belief.forces}
    orders = forced_win(ways[power], effort, random) or _Search(ways, power, habits, effort, random).choose()
    return [choice.as_order(belief.units) for _, choice in sorted(orders.items())]


class _Search:
    def __init__(
        self, ways: Mapping[Power, Ways], power: Power, habits: Habits, effort: int, random: Random
    ) -> None:
        self._ways, self._power, self._effort, self._random = ways, power, effort, random
        belief = ways[power].belief
        self._rivals = [each for each in _in_contact(belief, power) if each not in habits.idle]
        self._thoughtful = _WITH_THE_GAME_AT_STAKE if _may_end(belief) else _THOUGHTFUL
        count, self._size = (48, WORD) if effort == 1 else (96, 2 * WORD)
        by_eye = {each: habits.guesses(ways[each], power, count, random) for each in ways}
        self._guesses = by_eye | {
            each: likely_with(habits.skill, ways[each], by_eye, random) for each in self._rivals
        }
        self._searched: dict[Power, list[OrderSet]] = {}

    def choose(self) -> OrderSet:
        if self._effort > 1:
            # Rivals answer the guesses, and not the computer's own sets, which they cannot know.
            self._searched = {
                rival: [self._candidate(rival, 0) for _ in range(self._effort)]
                for rival in self._rivals[:_RIVALS]
            }
        candidates: list[OrderSet] = []
        for _ in range(self._effort):
            if (orders := self._candidate(self._power, self._thoughtful)) not in candidates:
                candidates.append(orders)
        return self._pick(candidates) if len(candidates) > 1 else candidates[0]

    def _candidate(self, power: Power, thoughtful: float) -> OrderSet:
        """Improves a guess at a power's orders, against what the others are thought to order."""
        is_own, start = power == self._power, self._random.choice(self._guesses[power])
        size = self._size if is_own else WORD
        others = self._others(power, size, thoughtful)
        return improve(start, self._ways[power], others, size, self._random, thorough=is_own)

    def _pick(self, candidates: list[OrderSet]) -> OrderSet:
        """Draws one of the power's candidates, with the odds that do best against the rivals' best reply."""
        ways, share = self._ways[self._power], self._thoughtful
        plain = ways.try_out(candidates[0], candidates, self._others(self._power, 8 * WORD, 0), 8 * WORD)
        sharp = ways.try_out(candidates[0], candidates, self._others(self._power, WORD, 1), WORD)
        payoffs = [
            [(1 - share) * usual + share * sharp.of_lane(row * WORD + lane) for lane in range(WORD)]
            for row, usual in enumerate(plain.means(8 * WORD))
        ]
        return self._random.choices(candidates, best_mix(payoffs))[0]

    def _others(self, power: Power, size: int, thoughtful: float) -> Field:
        """Draws orders for all but one power. `thoughtful` is the share of them that were searched for."""
        random = self._random

        def draw(other: Power) -> OrderSet:
            is_searched = other in self._searched and random.random() < thoughtful
            return random.choice(self._searched[other] if is_searched else self._guesses[other])

        others = [each for each in self._ways if each != power]
        return field_of(chain(*(draw(each).values() for each in others)) for _ in range(size))


def _in_contact(belief: Belief, power: Power) -> list[Power]:
    """Returns the rivals with known units near a power's units or centres, the most first."""
    contact: Counter[Power] = Counter()
    for province, units in belief.reach.items():
        near = [*units, *filter(None, [belief.units.get(province)])]
        if belief.owners.get(province) == power or any(unit.power == power for unit in near):
            contact.update(unit.power for unit in near if unit.province not in belief.chances)
    return [each for each, _ in contact.most_common() if each != power]


def _may_end(belief: Belief) -> bool:
    """Whether some power is within three centres of victory, in a Fall."""
    return belief.is_fall and max(belief.counts.values(), default=0) + 3 >= belief.board.victory
