"""What one power's units can do in a movement phase."""

from collections.abc import Iterator, Mapping
from random import Random

from gm.computer.battles import Battles
from gm.computer.belief import Belief
from gm.computer.choices import Choice, Field, OrderSet, side_by_side
from gm.computer.duties import FREE, Duties, as_choice
from gm.computer.lanes import Scores
from gm.computer.manners import Manners
from gm.computer.value import Worth
from gm.rules.units import Kind, Power, Province, Unit, province_of


class Ways:
    """One power's options. They serve for the computer's own power and for its rivals alike."""

    def __init__(self, belief: Belief, power: Power, duties: Duties = FREE) -> None:
        self.belief, self.power, self.duties = belief, power, duties
        self.worth = Worth(belief, power)
        self.units = {unit.province: unit for unit in belief.forces[power]}
        self.fixed = {at: as_choice(order, belief) for at, order in duties.promised.items()}
        """The orders that it has promised, and the convoys that those need."""
        for choice in [each for each in self.fixed.values() if each.moves]:
            self.fixed |= {each.at: each for each in dict(self._goals(self.units[choice.at])).get(choice, ())}
        free = self.units.keys() - self.fixed.keys()
        self.helpers = {
            province: [
                unit.province for unit in units if unit.province in free and province not in duties.barred
            ]
            for province, units in belief.reach.items()
        }
        """For each province, the power's units that could support into it."""
        self.contested = {province for province in belief.reach if belief.pressure(province, power)}
        self.goals = {
            at: dict(self._goals(unit)) if at in free else {self.fixed[at]: ()}
            for at, unit in self.units.items()
        }
        """For each unit: its hold and its moves, each with the convoys that it needs."""
        self.aid: Mapping[Choice, float] = {}
        """The supports that it may give other powers, each with its chance of fitting their orders."""
        self.manners: Manners | None = None

    def _goals(self, unit: Unit) -> Iterator[tuple[Choice, tuple[Choice, ...]]]:
        board, at, barred = self.belief.board, unit.province, self.duties.barred
        yield Choice(at), ()
        yield from (
            (Choice(at, place), ()) for place in board.steps(unit) if province_of(place) not in barred
        )
        if unit.kind is Kind.ARMY:
            seen = {at, *board.moves[unit.kind][at]}
            fleets = board.convoy_waters(
                {sea: each for sea, each in self.units.items() if sea not in self.fixed}
            )
            routes: list[tuple[Province, ...]] = [(at,)]
            for route in routes:
                for step in sorted(board.neighbours[route[-1]] - seen):
                    if step in fleets:
                        seen.add(step)
                        routes.append((*route, step))
                    elif step not in board.seas and route[1:] and step not in barred:
                        seen.add(step)
                        yield Choice(at, step), tuple(Choice(sea, step, at, True) for sea in route[1:])

    def try_out(self, orders: OrderSet, changes: list[OrderSet], others: Field, size: int) -> Scores:
        """Scores each change of the orders against the same `size` lanes of the others' orders."""
        field = side_by_side(orders, changes, others, size)
        scores = self.worth.score(Battles(self.belief.board, self.belief.units, field), size * len(changes))
        if self.manners:
            self.manners.add(scores, field)
        return scores

    def may_give(self, aid: Choice) -> bool:
        """Whether the power is free to give this support or convoy to another power's unit."""
        units = self.belief.units
        return aid.at not in self.fixed and aid.other in units and self.duties.allows(aid.as_order(units))

    def is_useless(self, choice: Choice, orders: OrderSet) -> bool:
        """Whether an order can do nothing, given the power's others."""
        if choice.at in self.fixed:
            return False
        if choice.other and choice.other not in self.units:
            return any(each.aim == (choice.to or choice.other) for each in orders.values())
        if choice.other:
            helped = orders.get(choice.other)
            return not helped or (helped.aim if helped.moves else "") != choice.to
        if not choice.to:
            return False
        if (there := orders.get(choice.aim)) and there.aim in (there.at, choice.at):
            return True
        return any(orders.get(each.at) != each for each in self.goals[choice.at][choice])

    def tidy(self, orders: OrderSet, random: Random) -> OrderSet:
        """Turns orders that can do nothing into holds, and holds into supports where one is of use."""
        orders = {at: self.fixed.get(at, choice) for at, choice in orders.items()}
        while useless := [at for at, choice in orders.items() if self.is_useless(choice, orders)]:
            orders |= {at: Choice(at) for at in useless}
        for at in [at for at, choice in orders.items() if not (choice.to or choice.other)]:
            needy = [
                each
                for each in orders.values()
                if each.aim in self.contested and at in self.helpers[each.aim] and each.at != at
            ]
            if self.manners and self.manners.usual:
                orders[at] = self._likeliest(at, needy, self.manners.usual)
            elif needy:
                orders[at] = random.choice(needy).supported_from(at)
        return orders

    def _likeliest(self, at: Province, needy: list[Choice], usual: Mapping[Choice, float]) -> Choice:
        """Returns the support that a person would give. It may be a hold, unless a support could matter."""
        urgent = [each for each in needy if each.moves or self.belief.pressure(each.at, self.power) > 1]
        options = [each.supported_from(at) for each in urgent or needy] + ([] if urgent else [Choice(at)])
        return max(options, key=lambda each: usual.get(each, 0))
