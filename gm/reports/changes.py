"""Lists what a letter changed in the orders on file: each order as it was, and as it is now."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

from gm.game.filing import Filed
from gm.notation.conditions import Conditional, Entry, unmarked
from gm.notation.writing import write_entries, write_order
from gm.reports.branches import outline_rows
from gm.reports.situation import OnFile
from gm.reports.templating import Templates
from gm.rules.orders import Waive
from gm.rules.units import Province
from gm.views.view import View


@dataclass(frozen=True, slots=True)
class Change:
    was: str | None
    """None for an order that is new."""
    now: str | None
    """None for one that was dropped."""


def changes_between(templates: Templates, before: Filed, after: Filed, view: View) -> list[Change]:
    """Lists the differences. If nothing was on file there are none: the orders themselves say it all."""
    changes, one_line = [], partial(write_on_a_line, templates, view=view)
    for phase in sorted(each for each in {*before, *after} if each >= view.phase) if before else ():
        old, new = Counter(unmarked(before.get(phase, ()))), Counter(unmarked(after.get(phase, ())))
        added = list((new - old).elements())
        for gone in (old - new).elements():
            province = _province(gone)
            heir = next((each for each in added if province and _province(each) == province), None)
            if heir:
                added.remove(heir)
            changes.append(Change(one_line(gone), one_line(heir) if heir else None))
        changes += (Change(None, one_line(each)) for each in added)
    return changes


def write_on_a_line(templates: Templates, entry: Entry, view: View) -> str:
    """Writes an order, or a conditional in the plain words of the orders on file."""
    if not isinstance(entry, Conditional):
        return write_order(entry, view.board)
    lines, outline = write_entries([entry], view), list(outline_rows([entry], view))
    each = OnFile(str(view.phases[-1]), True, lines, [], outline)
    return " ".join(templates.render("parts/branches.txt", each=each, on_a_line=True).split())


def _province(entry: Entry) -> Province | None:
    return None if isinstance(entry, Conditional | Waive) else entry.unit.province
