"""Puts a position together from the names of its units and centres, and checks each of them."""

import re
from dataclasses import dataclass, field

from gm.notation.names import read_place, read_power
from gm.rules.board import Board
from gm.rules.units import Kind, Place, Power, Province, Unit, province_of

KINDS = {"a": Kind.ARMY, "army": Kind.ARMY, "f": Kind.FLEET, "fleet": Kind.FLEET}
KIND = f"(?:{'|'.join(KINDS)})"
NO_OWNER = frozenset({"none", "nobody", "neutral", "neutrals", "unowned", "uncontrolled"})


def find_place(text: str, board: Board) -> Place | None:
    """Returns the place with this id or name, or None."""
    return text if text in board.names else read_place(text, board)


def unknown_place(text: str) -> ValueError:
    return ValueError(f"{text!r} is not the name of one place on the board")


@dataclass(slots=True)
class Builder:
    """The units and centres of a position in the making. Each method raises ValueError, with the cause."""

    board: Board
    units: dict[Province, Unit] = field(default_factory=dict)
    centers: dict[Province, Power] = field(default_factory=dict)

    def power(self, text: str) -> Power:
        power = text if text in self.board.powers else read_power(text, self.board)
        if power is None:
            raise ValueError(f"{text!r} is not a power; they are {', '.join(self.board.powers)}")
        return power

    def place(self, text: str) -> Place:
        if place := find_place(text, self.board):
            return place
        raise unknown_place(text)

    def center(self, text: str) -> Province:
        center = province_of(self.place(text))
        if center not in self.board.centers:
            raise ValueError(f"{self.board.names[center]} is not a supply centre")
        return center

    def unit(self, power: Power, text: str) -> Unit:
        """Reads a unit such as "A Par" or "Fleet Spain (south coast)"."""
        found = re.fullmatch(rf"({KIND})\.?\s+(.+)", text.strip(), re.IGNORECASE)
        if not found:
            raise ValueError(f"{text!r} is not a unit; write A or F, and then its province")
        kind, place = KINDS[found[1].lower()], self.place(found[2])
        if kind is Kind.FLEET and place in self.board.coasts:
            raise ValueError(f"{text!r} needs a coast: {' or '.join(self.board.coasts[place])}")
        return Unit(power, kind, province_of(place) if kind is Kind.ARMY else place)

    def put(self, unit: Unit) -> None:
        name = self.board.names[unit.province]
        if not self.board.can_stand(unit.kind, unit.place):
            raise ValueError(f"no {unit.kind.name.lower()} can stand in {name}")
        if unit.province in self.units:
            raise ValueError(f"{name} holds a unit already")
        self.units[unit.province] = unit

    def add_unit(self, power: Power, text: str) -> Unit:
        """Reads one unit of a list and puts it on the board. A refusal quotes the text."""
        unit = self.unit(power, text)
        try:
            self.put(unit)
        except ValueError as error:
            raise ValueError(f"{text!r}: {error}") from None
        return unit

    def add_center(self, power: Power, text: str) -> None:
        center = self.center(text)
        if self.centers.setdefault(center, power) != power:
            raise ValueError(f"{self.board.names[center]} belongs to {self.centers[center]} already")
