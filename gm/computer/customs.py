"""How likely a person would be to give each order. The weights were fitted to recorded games.

The log of an order's odds, among those of its unit, is the weighted sum of its features.
"""

from collections.abc import Collection, Iterator
from math import log

from gm.computer.choices import Choice
from gm.computer.rivals.fitting import odds
from gm.computer.rivals.styles import Guesser
from gm.computer.ways import Ways
from gm.rules.units import Province

WEIGHTS = {
    "again": 0.76,
    "convoy": 2.32,
    "convoy: move": 1.01,
    "guard": -2.27,
    "guard: centre": 0.85,
    "guard: pressure": 1.02,
    "hold": -0.6,
    "hold: pressure": 0.34,
    "move": 0.76,
    "move: another wants it": -0.07,
    "move: leaves a threatened centre": 0.06,
    "move: onto own unit": -0.36,
    "move: to a centre in Fall": 0.26,
    "move: to sea": 0.35,
    "move: war": -0.05,
    "move: worth": 0.87,
    "stay": 0.53,
    "stay: Fall": 0.14,
    "stay: in a new centre": 0.33,
    "stay: in a new centre in Fall": 0.33,
    "support": 0.44,
    "support: move": 1.22,
    "support: on a unit": 0.39,
    "support: pressure": 0.17,
    "support: war": 0.29,
}


class Customs:
    """`last` are the power's orders in the last moves."""

    def __init__(self, ways: Ways, guesser: Guesser, last: Collection[Choice]) -> None:
        self._ways, self._belief, self._places, self._last = ways, ways.belief, guesser.options, last
        self._appeal = {
            goal: log(chance + 0.01)
            for goals in self._places.values()
            for goal, chance in zip(goals, odds([1], [[each.usual] for each in goals.values()]), strict=True)
        }
        """The log of the chance of each hold and move, if its unit were alone in choosing."""

    def chances(self) -> dict[Choice, float]:
        found: dict[Choice, float] = {}
        for options in self.options().values():
            appeals = [[sum(WEIGHTS[name] * x for name, x in each.items())] for each in options.values()]
            found |= zip(options, odds([1], appeals), strict=True)
        return found

    def options(self) -> dict[Province, dict[Choice, dict[str, float]]]:
        """Returns the orders of each unit that is free to choose, with their features."""
        free = {at: goals for at, goals in self._ways.goals.items() if at not in self._ways.fixed}
        options: dict[Province, dict[Choice, dict[str, float]]] = {at: {} for at in free}
        for goals in self._ways.goals.values():
            for goal in goals:
                for choice, features in self._orders_for(goal):
                    if choice.at in free:
                        options[choice.at][choice] = features | self._common(choice)
        return options

    def _orders_for(self, goal: Choice) -> Iterator[tuple[Choice, dict[str, float]]]:
        """Yields a hold or a move, and the orders that would help it."""
        ways, aim, place, appeal = self._ways, goal.aim, self._places[goal.at][goal], self._appeal[goal]
        pressure, board = self._pressure(aim), self._belief.board
        if goal.moves:
            rivals = [each for each in self._appeal if each.aim == aim and each.at != goal.at]
            yield (
                goal,
                {
                    "move": appeal,
                    "move: worth": place.worth - self._places[goal.at].get(Choice(goal.at), place).worth,
                    "move: to sea": aim in board.seas,
                    "move: to a centre in Fall": self._belief.is_fall * (place.take + place.guard),
                    "move: war": place.war,
                    "move: onto own unit": place.friend,
                    "move: another wants it": max((self._appeal[each] for each in rivals), default=-4) / 4,
                    "move: leaves a threatened centre": self._pressure(goal.at) * (goal.at in board.centers),
                },
            )
            support = {
                "support": 1,
                "support: move": appeal,
                "support: on a unit": place.foe,
                "support: pressure": pressure,
                "support: war": place.war,
            }
        else:
            yield goal, {"hold": 1, "hold: pressure": pressure}
            support = {"guard": 1, "guard: pressure": pressure, "guard: centre": aim in board.centers}
        for at in ways.helpers[aim] if pressure else ():
            if at != goal.at:
                yield goal.supported_from(at), support
        for fleet in ways.goals[goal.at][goal]:
            yield fleet, {"convoy": 1, "convoy: move": appeal}

    def _common(self, choice: Choice) -> dict[str, float]:
        features: dict[str, float] = {"again": choice in self._last}
        if not choice.moves:
            place = self._places[choice.at][Choice(choice.at)]
            features |= {
                "stay": self._appeal[Choice(choice.at)],
                "stay: in a new centre": place.take,
                "stay: in a new centre in Fall": place.take * self._belief.is_fall,
                "stay: Fall": self._belief.is_fall,
            }
        return features

    def _pressure(self, province: Province) -> float:
        """Counts the units, up to three, that could fight for a province. A friend's counts for less."""
        belief, power = self._belief, self._ways.power
        near = [each for each in (*belief.reach[province], belief.units.get(province)) if each]
        foreign = [each for each in near if each.power != power]
        return min(
            3, sum(belief.chance(u) * (1 - 0.7 * belief.sides.friendship(power, u.power)) for u in foreign)
        )
