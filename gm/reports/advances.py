"""Finds plain, sensible moves for examples: towards the nearest centres that a power does not own."""

from collections.abc import Collection, Iterable

from gm.rules.distances import moves_needed, steps_from
from gm.rules.orders import Hold, Move
from gm.rules.units import Place, Province, Unit, province_of
from gm.views.view import View

# What a choice costs, beside one for each step to its centre.
_RIVALS_CENTRE, _RIVALS_HOMELAND, _SHARED_GOAL, _CONVOY, _CONVOY_WITHOUT_FLEET = 3, 3, 1.5, 1, 2


def advances(view: View, units: Iterable[Unit], avoid: Collection[Province] = ()) -> list[Move | Hold]:
    """Returns an order for each unit, the best first. No two go to one place, or to one that is occupied.

    A unit holds if it stands on a centre that it has yet to take, or has nowhere to go.
    """
    board = view.board
    wanted = sorted(board.centers - set(view.own_centers))
    homes = {at for each in board.homes.values() for at in each}
    abroad = {at for power, each in board.homelands.items() if power != view.power for at in each}
    left = sorted(units)
    orders: list[Move | Hold] = [Hold(unit) for unit in left if unit.province in wanted]
    left = [unit for unit in left if unit.province not in wanted]
    taken = {*view.units, *avoid}
    rivals = view.centers.keys() | (homes & abroad)
    prices = {goal: _RIVALS_CENTRE if goal in rivals else 0.0 for goal in wanted}
    for order in orders:
        prices[order.unit.province] += _SHARED_GOAL

    def choice(unit: Unit, place: Place) -> tuple[float, Unit, Place, Province]:
        """Returns the cheapest goal for a unit that goes to a place, with its cost first."""
        at, marches = province_of(place), moves_needed(board, unit.at(place))
        steps = steps_from(board, at)
        convoy = _CONVOY if board.neighbours[at] & board.seas & taken else _CONVOY_WITHOUT_FLEET
        cost, goal = min(
            (marches.get(goal, steps.get(goal, len(steps)) + convoy) + prices[goal], goal) for goal in wanted
        )
        return cost + (_RIVALS_HOMELAND if at in abroad else 0), unit, place, goal

    while wanted:
        moves = [(unit, place) for unit in left for place in board.steps(unit)]
        choices = [choice(unit, place) for unit, place in moves if province_of(place) not in taken]
        if not choices:
            break
        _, unit, place, goal = min(choices)
        orders.append(Move(unit, place))
        left.remove(unit)
        prices[goal] += _SHARED_GOAL
        taken = taken - {unit.province} | {province_of(place)}
    return [*orders, *map(Hold, left)]
