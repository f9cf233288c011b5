"""What a WHAT IF came to. It holds nothing but what the writer's View and letter do."""

from dataclasses import dataclass
from enum import StrEnum, auto

from gm.notation.result import Problem
from gm.rules.orders import Order
from gm.rules.units import Power, Unit
from gm.views.view import Report, View


class Obstacle(StrEnum):
    """Why a line of a WHAT IF was not tried, where the order reader has no Problem for it."""

    TALK = auto()
    COMMAND = auto()
    WHOSE = auto()
    NOT_NOW = auto()
    """It is for a phase that is not open."""
    NO_UNIT = auto()
    # Blind
    WHERE = auto()
    """It does not name one place in which such a unit can stand."""
    SEEN_OTHERWISE = auto()
    """The writer can see that no such unit is there."""
    NO_BEARING = auto()
    """It is a rival's order for a Winter."""


@dataclass(frozen=True, slots=True)
class Objection:
    """A line of a WHAT IF that could not be tried as it stands."""

    line: str
    why: Obstacle | Problem
    view: View
    """What it was read against, as the power whose order it was taken for."""


@dataclass(frozen=True, slots=True)
class Trial:
    """What a WHAT IF came to."""

    reports: tuple[Report, ...]
    """With every reason. Another power's unit that had no order and was left in peace has no ruling."""
    objections: tuple[Objection, ...]
    supposed: tuple[Unit, ...]
    """Blind: the units that only the letter put there."""
    from_file: tuple[Order, ...]
    """The orders on file that filled the gaps."""
    void: tuple[Order, ...]
    """The writer's orders whose unit was not there after the retreats."""
    has_orders: bool
    has_own_orders: bool
    ordered_twice: bool
    """A unit of the writer's has two orders, as when the real ones follow a forgotten END."""
    winner: Power | None
