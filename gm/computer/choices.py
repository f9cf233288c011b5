"""The orders of a movement phase, in the light form that the search handles by the thousand."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

from gm.computer.lanes import Lanes
from gm.rules.orders import Convoy, Hold, Move, Order, Support
from gm.rules.units import Place, Province, Unit, province_of


class Choice(NamedTuple):
    """A legal order for the unit `at` a province. With nothing more, it is a hold.

    The `other` unit may be any power's. An army is convoyed only to where it cannot walk.
    """

    at: Province
    to: Place = ""
    """Where it lands; or the province to which it helps the `other` unit."""
    other: Province = ""
    convoys: bool = False

    @property
    def moves(self) -> bool:
        return bool(self.to) and not self.other

    @property
    def aim(self) -> Province:
        """The province in which the unit means to end the phase."""
        return province_of(self.to) if self.to and not self.other else self.at

    def supported_from(self, at: Province) -> "Choice":
        return Choice(at, self.aim if self.moves else "", self.at)

    def as_order(self, units: Mapping[Province, Unit]) -> Order:
        unit = units[self.at]
        if self.convoys:
            return Convoy(unit, self.other, self.to)
        if self.other:
            return Support(unit, units[self.other].kind, units[self.other].place, self.to or None)
        return Move(unit, self.to) if self.to else Hold(unit)


OrderSet: TypeAlias = dict[Province, Choice]
"""Orders for one power's units, or for some of them."""
Field: TypeAlias = dict[Choice, Lanes]
"""The lanes in which each order is given. Where a unit has no order, it is not on the board."""


def field_of(lanes: Iterable[Iterable[Choice]]) -> Field:
    """Puts each list of orders in a lane of its own."""
    field: Field = {}
    for lane, choices in enumerate(lanes):
        bit = 1 << lane
        for choice in choices:
            field[choice] = field.get(choice, 0) | bit
    return field


def side_by_side(base: OrderSet, changes: list[OrderSet], others: Field, size: int) -> Field:
    """Sets each change of one power's orders against the same `size` lanes of the others' orders."""
    run, everywhere = (1 << size) - 1, (1 << size * len(changes)) - 1
    copies = everywhere // run
    field = {choice: lanes * copies for choice, lanes in others.items()}
    field |= dict.fromkeys(base.values(), everywhere)
    for change in changes:
        for at, choice in change.items():
            field[base[at]] ^= run
            field[choice] = field.get(choice, 0) | run
        run <<= size
    return field
