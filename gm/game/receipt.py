"""What a player is told about their orders. It holds nothing that their View does not."""

from dataclasses import dataclass

from gm.game.filing import Filed
from gm.notation.result import Doubt, Note, Problem, Remark
from gm.rules.orders import Order
from gm.views.view import Postcard, View


@dataclass(frozen=True, slots=True)
class Receipt:
    view: View
    filed: Filed
    problems: tuple[Problem, ...] = ()
    notes: tuple[Note, ...] = ()
    refused: tuple[Order, ...] = ()
    """Changes to retreats that were already final."""
    postcards: tuple[Postcard, ...] | None = None
    """None unless the letter was a postcard."""
    changed: bool = False
    """The letter put orders on file."""
    doubts: tuple[Doubt, ...] = ()
    """Orders that are offered, and not on file."""
    before: Filed | None = None
    """What was on file before the letter, if it may have changed that."""

    @property
    def offered(self) -> tuple[str, ...]:
        """The lines or sentences, as typed, for which some order is offered."""
        return tuple(dict.fromkeys(each.line for each in self.doubts))

    @property
    def has_news(self) -> bool:
        """Whether the letter changed an order, tried to, or may have meant to."""
        return bool(self.changed or self.problems or self.refused or self.offered)

    @property
    def warnings(self) -> tuple[Note, ...]:
        """The notes on orders that were taken, and that their writer must look at again."""
        return tuple(each for each in self.notes if each.remark is Remark.FATAL_RETREAT)
