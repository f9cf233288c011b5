"""The names under which values are stored. They never change, whatever the code comes to call them.

To rename a class, change only the class in its row. To rename a field, keep its stored name as a keyword:
`_record(Move, "unit", "via_convoy", to="destination")`. A new field needs a default, for older rows.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import Enum
from typing import Any

from gm.computer.deals.terms import Against, Deal, Gives, KeepsOut, Peace
from gm.game.course import Course, Turn
from gm.game.deadlines import Absence
from gm.game.editing import Edit
from gm.game.ending import Ending, EndingKind
from gm.letters.readers import HeldWords, Route
from gm.notation.conditions import And, Branch, Conditional, Not, Or, Owns, Survives, UnitIn
from gm.rules.orders import Build, Convoy, Disband, Hold, Misorder, Move, Remove, Retreat, Support, Waive
from gm.rules.position import Dislodgement, Outcome, Position
from gm.rules.rulings import Cause, Reason, Ruling
from gm.rules.units import Kind
from gm.views.view import Dislodged, LastOwner, LastSeen, Postcard, View


@dataclass(frozen=True, slots=True)
class Record:
    """How one dataclass is stored."""

    kind: type[Any]
    attributes: Mapping[str, str]
    """The attribute for each stored name."""


def _record(kind: type[Any], /, *same: str, **renamed: str) -> Record:
    """Makes a row of the table. Raises TypeError unless it names every field of the class once."""
    attributes = {name: name for name in same} | renamed
    if sorted(attributes.values()) != sorted(each.name for each in fields(kind) if each.init):
        raise TypeError(f"the stored names of {kind.__name__} do not match its fields")
    return Record(kind, attributes)


RECORDS: Mapping[str, Record] = {
    "Hold": _record(Hold, "unit"),
    "Move": _record(Move, "unit", "to", "via_convoy"),
    "Support": _record(Support, "unit", "kind", "target", "to"),
    "Convoy": _record(Convoy, "unit", "army", "to"),
    "Retreat": _record(Retreat, "unit", "to"),
    "Disband": _record(Disband, "unit"),
    "Build": _record(Build, "unit"),
    "Remove": _record(Remove, "unit"),
    "Waive": _record(Waive, "power"),
    "Misorder": _record(Misorder, "unit", "attempt"),
    "Conditional": _record(Conditional, "branches"),
    "Branch": _record(Branch, "condition", "entries"),
    "UnitIn": _record(UnitIn, "province", "power", "enemy", "kind"),
    "Survives": _record(Survives, "unit"),
    "Owns": _record(Owns, "power", "center"),
    "Not": _record(Not, "condition"),
    "And": _record(And, "conditions"),
    "Or": _record(Or, "conditions"),
    "Position": _record(Position, "board", "phase", "units", "centers", "dislodged"),
    "Dislodgement": _record(Dislodgement, "unit", "by", "options"),
    "Outcome": _record(Outcome, "before", "rulings", "standoffs", "after"),
    "Ruling": _record(Ruling, "order", "failed", "reason", "ordered"),
    "Reason": _record(Reason, "cause", "other", "strengths"),
    "Course": _record(Course, "position", "combined", "postcards", "survivors"),
    "Turn": _record(Turn, "outcomes", "void", "course", "ending", "orders"),
    "Edit": _record(Edit, "lines", "before", "after"),
    "Ending": _record(Ending, "how", "winners"),
    "Absence": _record(Absence, "first", "last"),
    "View": _record(
        View,
        "board",
        "power",
        "blind",
        "phase",
        "units",
        "centers",
        "dislodged",
        "warnings",
        "combined",
        "out",
        "last_seen",
        "surroundings",
        "last_owners",
    ),
    "Route": _record(Route, "to", "grey", "postal", "answers", "to_all"),
    "HeldWords": _record(HeldWords, "text", "phase", "route", "turn", "turns_to", "quoted", "grey"),
    "LastSeen": _record(LastSeen, "unit", "phase"),
    "LastOwner": _record(LastOwner, "center", "power", "phase"),
    "Dislodged": _record(Dislodged, "unit", "by", "options", "postcard"),
    "Postcard": _record(Postcard, "order", "annihilated"),
    "Deal": _record(Deal, "proposer", "other", "terms", "first", "last"),
    "Peace": _record(Peace),
    "Against": _record(Against, "power"),
    "KeepsOut": _record(KeepsOut, "power", "province"),
    "Gives": _record(Gives, "order"),
}

# A member is stored as its value, which is written out in its class.
ENUMS: Mapping[str, type[Enum]] = {"Cause": Cause, "How": EndingKind, "Kind": Kind}
