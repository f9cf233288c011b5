"""What a map shows. It is made from one View, so a map can tell nothing that the View does not."""

from dataclasses import dataclass

from gm.rules.orders import Order
from gm.rules.rulings import Ruling
from gm.rules.units import Province, Unit
from gm.views.view import View


@dataclass(frozen=True, slots=True)
class Scene:
    """One map to draw: a position, and the orders to show on it."""

    title: str
    view: View
    """The position now, after the rulings."""
    rulings: tuple[Ruling, ...] = ()
    """Their orders name the units where they began. A retreat phase's may precede the next phase's."""
    standoffs: tuple[Province, ...] = ()
    planned: tuple[Order, ...] = ()
    """Orders on file, for a receipt."""
    conditional: tuple[Order, ...] = ()
    """Orders on file that are under an IF or an ELSE."""
    on_file: bool = False
    """It shows the orders on file, even if there are none."""

    @property
    def own_units(self) -> list[Unit]:
        """The reader's units, standing or dislodged."""
        view = self.view
        return view.own_units + [each.unit for each in view.dislodged if each.unit.power == view.power]

    @property
    def is_receipt(self) -> bool:
        return self.on_file or bool(self.planned or self.conditional)
