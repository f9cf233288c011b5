"""What a WHAT IF came to. It holds nothing but what the writer's View and letter do."""

from dataclasses import dataclass
from enum import StrEnum, auto

from gm.notation.result import Problem
from gm.rules.orders import Order
from gm.rules.phase import Stage
from gm.rules.units import Power, Province, Unit
from gm.views.view import Report, View


class Obstacle(StrEnum):
    """Why a line of a WHAT IF was not tried, where the order reader has no Problem for it."""

    TALK = auto()
    COMMAND = auto()
    WHOSE = auto()
    ABSENT = auto()
    """Its power is not in this game."""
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

    @property
    def before(self) -> View:
        return self.reports[0].before

    @property
    def after(self) -> View:
        return self.reports[-1].after

    @property
    def stages(self) -> list[Stage]:
        """Of the phases that were tried."""
        return [each.phase.stage for each in self.reports if each.rulings or each is self.reports[0]]

    @property
    def has_failure(self) -> bool:
        return any(each.failed for report in self.reports for each in report.rulings)

    @property
    def changed_centers(self) -> list[tuple[Province, Power | None, Power | None]]:
        """Each with its old owner and its new. None is nobody, or in a fog an owner that is not known."""
        old, new = self.before.centers, self.after.centers
        return [(at, old.get(at), new.get(at)) for at in sorted({*old, *new}) if old.get(at) != new.get(at)]
