"""Guesses at a power's orders, without any search.

A style is how strongly each feature of a province draws a unit, as the logarithm of the odds. The usual
style, for Spring and for Fall, is fitted to games between people.
"""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from gm.computer.choices import Choice, OrderSet
from gm.computer.rivals.fitting import SeenChoice, Vector, dot, odds
from gm.computer.ways import Ways
from gm.rules.units import Province


class Features(NamedTuple):
    """The features of a place for a unit. A style is the same fields, holding a weight for each."""

    worth: float = 0
    """Its pull, as the computer would reckon it."""
    stays: float = 0
    contested: float = 0
    stays_contested: float = 0
    take: float = 0
    """It is another's centre."""
    leaders: float = 0
    """Its owner's size, as a part of the largest power's."""
    ours: float = 0
    """It is the computer's own centre."""
    guard: float = 0
    """It is the power's own centre, and is threatened."""
    next_to_take: float = 0
    next_to_leaders: float = 0
    next_to_ours: float = 0
    next_to_guard: float = 0
    foe: float = 0
    """A foreign unit is in it."""
    foe_outnumbered: float = 0
    """A foreign unit is in it, and an attack could be supported."""
    friend: float = 0
    fleets_needed: float = 0
    """For a convoy."""
    again: float = 0
    """The unit aimed there last time, from the same place."""
    friendship: float = 0
    """The friendship for the power whose unit or centre it is."""
    war: float = 0
    """The war with that power."""
    usual: float = 0
    """Its whole appeal in the usual style. The greater its weight, the easier a player is to foresee."""


_USUAL_IN_SPRING_AND_FALL = {
    "worth": (3.5, 2.1),
    "stays": (-0.6, 0.3),
    "contested": (0.8, 1.1),
    "stays_contested": (-0.2, -0.9),
    "take": (1.4, 2.3),
    "leaders": (-1, -1),
    "guard": (1, 1.4),
    "next_to_take": (0.4, 0.1),
    "next_to_leaders": (-0.5, 0),
    "next_to_guard": (0.2, 0.1),
    "foe": (-0.9, -0.9),
    "foe_outnumbered": (1.4, 1.5),
    "friend": (-0.8, -0.9),
    "fleets_needed": (-2.2, -2.2),
    "again": (0.8, 0.9),
    "friendship": (-0.6, -0.8),
    "war": (0.4, 0.3),
}
_SPRING, _FALL = (
    Features(**{name: pair[season] for name, pair in _USUAL_IN_SPRING_AND_FALL.items()}) for season in (0, 1)
)
EXPECTED_STYLE = Features(usual=1.2, leaders=1.9, next_to_leaders=0.9, foe=0.55, foe_outnumbered=-0.85)
"""What to expect of strangers: the usual style, but somewhat bolder and keener to attack the leader."""
STYLE_SPREADS = Features._make(0.8 for _ in Features._fields)._replace(
    worth=1.6, leaders=1.6, next_to_leaders=1, usual=0.4
)
"""How far players depart from that, as a standard deviation of each weight."""
_TRIES = 4
_HELPS = 0.9
"""The chance that a unit supports one that has taken the place it wanted."""


class Guesser:
    """Draws orders for one power. `last_aims` are where units aimed in the last moves."""

    def __init__(self, ways: Ways, computer: str, last_aims: Mapping[Province, Province]) -> None:
        self._ways, self._computer, self._last_aims = ways, computer, last_aims
        self.options = {
            at: {goal: self._features(goal) for goal in goals} for at, goals in ways.goals.items()
        }

    def _features(self, goal: Choice) -> Features:
        ways, belief, aim = self._ways, self._ways.belief, goal.aim
        unit, other = ways.units[goal.at], belief.units.get(aim) if goal.moves else None
        place, contested = goal.to if goal.moves else unit.place, aim in ways.contested
        foe = belief.chance(other) if other and other.power != ways.power else 0
        take, leaders, ours, guard = self._center(aim)
        around = [self._center(each) for each in belief.board.moves[unit.kind][place]]
        near_take, near_leaders, near_ours, near_guard = map(sum, zip((0, 0, 0, 0), *around, strict=True))
        sides, holders = belief.sides, (belief.owners.get(aim), other.power if other else None)
        features = Features(
            worth=ways.worth.pull.of_place(unit, place),
            stays=not goal.moves,
            contested=contested,
            stays_contested=contested and not goal.moves,
            take=take,
            leaders=leaders,
            ours=ours,
            guard=guard,
            next_to_take=near_take,
            next_to_leaders=near_leaders,
            next_to_ours=near_ours,
            next_to_guard=near_guard,
            foe=foe,
            foe_outnumbered=foe * (len(ways.helpers[aim]) > 1),
            friend=other is not None and not foe,
            fleets_needed=len(ways.goals[goal.at][goal]),
            again=self._last_aims.get(goal.at) == aim,
            friendship=max(sides.friendship(ways.power, each) for each in holders),
            war=max(sides.war(ways.power, each) for each in holders),
        )
        return features._replace(usual=dot(_FALL if belief.is_fall else _SPRING, features))

    def _center(self, province: Province) -> tuple[float, float, float, float]:
        """Returns the features `take`, `leaders`, `ours` and `guard` of a province."""
        belief = self._ways.belief
        if province not in belief.board.centers:
            return 0, 0, 0, 0
        owner = belief.owners.get(province)
        if owner == self._ways.power:
            return 0, 0, 0, province in self._ways.contested
        return 1, belief.sizes.get(owner or "", 0), owner == self._computer, 0

    def choices_seen(self, aims: Mapping[Province, Province], importance: float) -> Iterator[SeenChoice]:
        """Yields what each unit that moved or held chose, among the places that the others left it."""
        taken = {aim for at, aim in aims.items() if at in self.options}
        for at, options in self.options.items():
            if aim := aims.get(at):
                free = [goal for goal in options if goal.aim == aim or goal.aim not in taken]
                places = [goal.aim for goal in free]
                if aim in places and len(free) > 1:
                    yield SeenChoice([options[goal] for goal in free], places.index(aim), importance)

    def guesses(self, style: Vector, count: int, random: Random) -> list[OrderSet]:
        chances = {at: odds(style, list(options.values())) for at, options in self.options.items()}
        return [self._guess(chances, random) for _ in range(count)]

    def _guess(self, odds_of: Mapping[Province, Sequence[float]], random: Random) -> OrderSet:
        """Draws a set of orders. Each unit takes a place that looks good, or helps the one that has."""
        ways, chances = self._ways, self._ways.belief.chances
        present = [at for at in ways.units if at not in chances or random.random() < chances[at]]
        random.shuffle(present)
        orders: OrderSet = {}
        claimed: dict[Province, Choice] = {}
        for at in present:
            if at in orders:
                continue
            orders[at] = Choice(at)
            for goal in _wishes(list(ways.goals[at]), list(odds_of[at]), random):
                aim, fleets = goal.aim, ways.goals[at][goal]
                if first := claimed.get(aim):
                    if aim in ways.contested and at in ways.helpers[aim] and random.random() < _HELPS:
                        orders[at] = first.supported_from(at)
                        break
                elif not (aim != at and aim in orders and orders[aim].aim == at) and all(
                    each.at in present and each.at not in orders for each in fleets
                ):
                    orders[at] = claimed[aim] = goal
                    for each in fleets:
                        orders[each.at] = claimed[each.at] = each
                    break
            claimed.setdefault(orders[at].aim, orders[at])
        return ways.tidy(orders, random)


def _wishes(goals: list[Choice], chances: list[float], random: Random) -> Iterator[Choice]:
    """Draws a few of a unit's goals by their chances, and removes each from both lists."""
    for _ in range(min(_TRIES, len(goals))):
        [index] = random.choices(range(len(goals)), chances) if any(chances) else [0]
        del chances[index]
        yield goals.pop(index)
