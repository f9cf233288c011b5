"""Improves a set of orders by changes, each for one unit or for a few that must act together."""

from collections.abc import Iterator, Mapping
from math import inf
from random import Random

from gm.computer.choices import Choice, Field, OrderSet
from gm.computer.lanes import WORD
from gm.computer.value import POINTS
from gm.computer.ways import Ways
from gm.rules.units import Province, province_of

_SMALLEST_GAIN = 0.5
_THOROUGH, _QUICK = (6, 200), (2, 40)
"""The most times that a set is improved, and the most changes tried each time."""


def improve(
    orders: OrderSet, ways: Ways, others: Field, size: int, random: Random, thorough: bool = True
) -> OrderSet:
    """Returns orders that do better against `size` lanes of the others' orders, if it finds any."""
    passes, most = _THOROUGH if thorough else _QUICK
    for _ in range(passes):
        changes = _changes_to(orders, ways, random)
        changes = random.sample(changes, min(len(changes), most))
        now, *values = ways.try_out(orders, [{}, *changes], others, size).means(size)
        ranked = sorted(zip(values, range(len(values)), strict=True), reverse=True)
        steps = _together([changes[index] for value, index in ranked if value > now + _SMALLEST_GAIN])
        if not steps:
            break
        values = ways.try_out(orders, steps, others, size).means(size) if len(steps) > 1 else [0]
        orders = orders | steps[values.index(max(values))]
    return ways.tidy(orders, random)


def losses_beside(orders: OrderSet, ways: Ways, others: Field, random: Random) -> dict[Choice, float]:
    """Returns the centres that it would cost to work each other order into a set, against WORD lanes."""
    changes = _changes_to(orders, ways, random)
    now, *values = ways.try_out(orders, [{}, *changes], others, WORD).means(WORD)
    losses = dict.fromkeys(orders.values(), 0.0)
    for change, value in zip(changes, values, strict=True):
        for choice in change.values():
            losses[choice] = min(losses.get(choice, inf), max(now - value, 0) / POINTS)
    return losses


def _together(changes: list[OrderSet]) -> list[OrderSet]:
    """Combines the first change with ever more of the others, skipping any that shares a province."""
    steps: list[OrderSet] = []
    touched: set[Province] = set()
    for change in changes:
        provinces = {
            *change,
            *(province_of(each.to) for each in change.values()),
            *(each.other for each in change.values()),
        } - {""}
        if touched.isdisjoint(provinces):
            touched |= provinces
            steps.append(steps[-1] | change if steps else change)
    return steps


def _changes_to(orders: OrderSet, ways: Ways, random: Random) -> list[OrderSet]:
    """Lists the changes that could be made to a set of orders.

    A unit that helped one whose order changes helps the new order if it can, and otherwise holds.
    """
    bound: dict[Province, list[Province]] = {}
    followers: dict[Province, list[Province]] = {}
    for at, choice in orders.items():
        bound.setdefault(choice.aim, []).append(at)
        followers.setdefault(choice.other, []).append(at)
    found: dict[frozenset[Choice], OrderSet] = {}
    goals = (goal for at in orders for goal in ways.goals[at])
    changes = [each for goal in goals for each in _ways_to(goal, orders, bound, ways, random)]
    for change in changes + [{each.at: each} for each in ways.aid]:
        for new in [each for at, each in change.items() if each != orders[at]]:
            for at in followers.get(new.at, ()):
                if at not in change and ways.is_useless(orders[at], change):
                    change[at] = new.supported_from(at) if at in ways.helpers[new.aim] else Choice(at)
        if change := {at: choice for at, choice in change.items() if choice != orders[at]}:
            found[frozenset(change.values())] = change
    return list(found.values())


def _ways_to(
    goal: Choice, orders: OrderSet, bound: Mapping[Province, list[Province]], ways: Ways, random: Random
) -> Iterator[OrderSet]:
    """Yields the ways to order a hold or a move: alone, with own units moved aside, and with supports."""
    aim, change = goal.aim, {each.at: each for each in (goal, *ways.goals[goal.at][goal])}
    if not change.keys() <= orders.keys():
        return
    helpers = [at for at in ways.helpers[aim] if at in orders and at not in change and aim in ways.contested]
    in_the_way = [at for at in bound.get(aim, ()) if at not in change]
    if in_the_way and aim in ways.contested and aim not in in_the_way:
        # Two units that bounce keep a province empty.
        yield dict(change)
    for at in in_the_way:
        free = [
            other
            for other, fleets in ways.goals[at].items()
            if not fleets
            and other.aim != aim
            and (other.aim != goal.at or aim != at)
            and bound.get(other.aim, [goal.at]) == [goal.at]
        ]
        if free:
            change[at] = random.choice(free)
    yield dict(change)
    groups = [[at] for at in helpers]
    if len(helpers) > 1:
        groups += [helpers, random.sample(helpers, 2)]
    for group in groups:
        yield change | {at: goal.supported_from(at) for at in group}
