"""Writes orders, units and places as players read them. A written order reads back as the same order."""

from collections.abc import Iterable
from functools import partial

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
from gm.notation.words.lexicon import lexicon_of
from gm.rules.board import Board
from gm.rules.orders import (
    Build,
    Convoy,
    Disband,
    Hold,
    Misorder,
    Move,
    Order,
    Remove,
    Retreat,
    Support,
    Waive,
)
from gm.rules.units import Kind, Place, Unit
from gm.views.view import View

_NOUNS = {Kind.ARMY: "army", Kind.FLEET: "fleet", None: "unit"}


def write_place(place: Place, board: Board, *, beyond_doubt: bool = False, in_full: bool = False) -> str:
    """Writes a place by its short name, with its coast: "Spa(nc)".

    The full name is used with `in_full`, and with `beyond_doubt` where the short one has several meanings.
    """
    province, _, coast = place.partition("/")
    name = board.short_names[province]
    if in_full or (beyond_doubt and len(lexicon_of(board).places_called(name)) > 1):
        name = board.names[province]
    return f"{name}({coast})" if coast else name


def write_unit(unit: Unit, board: Board) -> str:
    """Writes a unit as its type and short place: "A Par"."""
    return f"{unit.kind} {write_place(unit.place, board)}"


def write_order(order: Order, board: Board, *, in_full: bool = False) -> str:
    """Writes an order in standard notation: "A Par - Bur". `in_full` spells out the places.

    A Misorder is written as the order that was attempted, or else as "A Par ???".
    """
    # An impossible order must not read back as a possible one to a place of the same short name.
    place = partial(write_place, board=board, beyond_doubt=isinstance(order, Misorder), in_full=in_full)
    if isinstance(order, Waive):
        return "Waive"
    unit = f"{order.unit.kind} {write_place(order.unit.place, board, in_full=in_full)}"
    match order.attempt or order if isinstance(order, Misorder) else order:
        case Hold():
            return f"{unit} H"
        case Move(_, to, via_convoy):
            return f"{unit} - {place(to)}" + (" via convoy" if via_convoy else "")
        case Support(_, kind, target, to):
            supported = f"{kind} {place(target)}" if kind else place(target)
            return f"{unit} S {supported}" + (f" - {place(to)}" if to else "")
        case Convoy(_, army, to):
            return f"{unit} C A {place(army)} - {place(to)}"
        case Retreat(_, to):
            return f"{unit} retreats to {place(to)}"
        case Disband():
            return f"{unit} disbands"
        case Build():
            return f"Build {unit}"
        case Remove():
            return f"Remove {unit}"
        case _:
            return f"{unit} ???"


def write_condition(condition: Condition, view: View) -> str:
    """Writes a condition as the View's power would after IF: "my army in Gas"."""
    board = view.board
    match condition:
        case UnitIn(province, power, enemy, kind):
            if enemy:
                what = f"enemy {_NOUNS[kind]}" if kind else "enemy"
            elif power == view.power:
                what = f"my {_NOUNS[kind]}"
            else:
                what = f"{board.adjectives[power] if power else 'any'} {_NOUNS[kind]}"
            return f"{what} in {write_place(province, board, beyond_doubt=True)}"
        case Survives(unit):
            return f"{write_unit(unit, board)} survives"
        case Owns(power, center):
            return f"{'I own' if power == view.power else f'{power} owns'} {write_place(center, board)}"
        case Not(inner):
            return f"NOT {_operand(inner, view)}"
        case And(conditions):
            return " AND ".join(_operand(each, view) for each in conditions)
        case Or(conditions):
            return " OR ".join(_operand(each, view) for each in conditions)


def write_entries(entries: Iterable[Entry], view: View) -> list[str]:
    """Writes a line for each order, with IF, ELSE and ENDIF around a conditional's indented branches."""
    lines = []
    for entry in unmarked(entries):
        if not isinstance(entry, Conditional):
            lines.append(write_order(entry, view.board))
            continue
        for number, branch in enumerate(entry.branches):
            if branch.condition is None:
                lines.append("ELSE")
            else:
                lines.append(f"{'ELSE IF' if number else 'IF'} {write_condition(branch.condition, view)}")
            lines += (f"  {line}" for line in write_entries(branch.entries, view))
        lines.append("ENDIF")
    return lines


def _operand(condition: Condition, view: View) -> str:
    text = write_condition(condition, view)
    return f"({text})" if isinstance(condition, And | Or) else text


def name_place(place: Place, board: Board) -> str:
    """Writes a place in full, as in a sentence: "Spain (nc)"."""
    province, _, coast = place.partition("/")
    return board.names[province] + (f" ({coast})" if coast else "")
