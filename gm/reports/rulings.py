"""Puts the rulings of a phase into words."""

from dataclasses import dataclass

from gm.notation.writing import write_order
from gm.reports.templating import Templates
from gm.rules.orders import Waive, power_of
from gm.rules.rulings import Ruling
from gm.rules.units import Power
from gm.views.view import Report


@dataclass(frozen=True, slots=True)
class RulingLine:
    """One order in the results. `str(line)` has the marks that `gm.reports.layout` reads."""

    text: str
    failed: bool = False
    note: str = ""
    """Why it failed, and what became of the unit."""

    def __str__(self) -> str:
        return (f"_{self.text}_" if self.failed else self.text) + (f"  ({self.note})" if self.note else "")


def is_trapped(ruling: Ruling, report: Report) -> bool:
    """Whether a ruling only takes off the board a unit that was known to have nowhere to retreat."""
    trapped = [each.unit for each in report.before.dislodged if each.options == ()]
    return not ruling.ordered and not isinstance(ruling.order, Waive) and ruling.order.unit in trapped


def describe(templates: Templates, report: Report) -> dict[Power, list[RulingLine]]:
    """Returns each power's orders, with the powers in the board's order."""
    board = report.before.board
    dislodged = {each.unit: each for each in report.after.dislodged}
    lines: dict[Power, list[RulingLine]] = {power: [] for power in board.powers}
    for ruling in report.rulings:
        order = ruling.order
        fate = None if isinstance(order, Waive) else dislodged.get(order.unit)
        note = ""
        if ruling.failed or fate or not ruling.ordered:
            stage = report.phase.stage
            words = templates.say(
                "parts/rulings.note",
                ruling=ruling,
                dislodged=fate,
                stage=stage,
                board=board,
                trapped=is_trapped(ruling, report),
                is_blind=not report.before.sees_all_in_sight,
            )
            note = "; ".join(filter(None, map(str.strip, words.splitlines())))
        lines[power_of(order)].append(RulingLine(write_order(order, board), ruling.failed, note))
    return {power: each for power, each in lines.items() if each}
