"""Takes orders on file apart, so that a template can say each condition in words. See docs/templates.md."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from gm.notation.conditions import (
    And,
    Condition,
    Conditional,
    Entry,
    Not,
    Or,
    Owns,
    Survives,
    UnitIn,
    unmarked,
)
from gm.notation.writing import name_place, write_order
from gm.rules.orders import Misorder
from gm.views.view import View


@dataclass(frozen=True, slots=True)
class ConditionParts:
    """A condition, with its names written out."""

    asks: str
    """survives, stands or owns; or else and, or, which join `parts`."""
    negated: bool = False
    place: str = ""
    kind: str = ""
    """A, F, or nothing for any unit."""
    whose: str = ""
    """mine, enemy, any, or power for the one that `power` and `adjective` name."""
    power: str = ""
    adjective: str = ""
    parts: "tuple[ConditionParts, ...]" = ()


@dataclass(frozen=True, slots=True)
class OutlineRow:
    """One line of the orders on file, within `depth` conditionals."""

    role: str
    """order, if, else_if, else or end."""
    depth: int
    order: str = ""
    void: bool = False
    condition: ConditionParts | None = None


def outline_rows(entries: Iterable[Entry], view: View, depth: int = 0) -> Iterator[OutlineRow]:
    """Yields a row for each order, for each branch's beginning and for each conditional's end."""
    for entry in unmarked(entries):
        if not isinstance(entry, Conditional):
            yield OutlineRow("order", depth, write_order(entry, view.board), isinstance(entry, Misorder))
            continue
        for number, branch in enumerate(entry.branches):
            if branch.condition is None:
                yield OutlineRow("else", depth)
            else:
                yield OutlineRow(
                    "else_if" if number else "if", depth, condition=_parts(branch.condition, view)
                )
            yield from outline_rows(branch.entries, view, depth + 1)
        yield OutlineRow("end", depth)


def _parts(condition: Condition, view: View) -> ConditionParts:
    board = view.board
    match condition:
        case Not(inner):
            parts = _parts(inner, view)
            return replace(parts, negated=not parts.negated)
        case And(conditions) | Or(conditions):
            asks = "and" if isinstance(condition, And) else "or"
            return ConditionParts(asks, parts=tuple(_parts(each, view) for each in conditions))
        case Survives(unit):
            return ConditionParts("survives", False, name_place(unit.province, board), unit.kind, "mine")
        case Owns(owner, center):
            whose = _whose(owner, view)
            return ConditionParts(
                "owns", False, name_place(center, board), "", whose, owner, board.adjectives[owner]
            )
        case UnitIn(province, power, enemy, kind):
            whose = "enemy" if enemy else _whose(power, view)
            adjective = board.adjectives[power] if power else ""
            return ConditionParts(
                "stands", False, name_place(province, board), kind or "", whose, power or "", adjective
            )


def _whose(power: str | None, view: View) -> str:
    if power == view.power:
        return "mine"
    return "power" if power else "any"
