"""Finds the order that a correction speaks of, and says what becomes of it."""

from collections.abc import Iterable
from dataclasses import replace

from gm.notation.conditions import Entry, unit_orders
from gm.notation.grammar.syntax import Amend, Draft, Mention, OrderVerb
from gm.notation.resolve.order_list import OrderList, Row
from gm.notation.result import Note, Remark
from gm.rules.orders import Build, Order, Remove
from gm.rules.phase import Phase, Stage
from gm.rules.units import Unit


def cancel_last(order_list: OrderList, everything: bool) -> None:
    """Cancels the last order, all the rows of an "all hold" included, or with `everything` every order."""
    last = order_list.last()
    while last and (row := order_list.last()):
        if not (everything or row is last or (row.line == last.line and row.draft is None)):
            return
        order_list.note(Note(row.line, Remark.CANCELLED), row.phase)
        order_list.written.pop()
        row.clear()


def row_named(order_list: OrderList, phase: Phase, draft: Draft, meant: Order | None) -> Row | None:
    """Returns this letter's row with the order that is `meant`, or any order of a unit that is only named."""
    if draft.unit.name:
        rows = [row for province in draft.unit.name.provinces if (row := order_list.row_of(phase, province))]
    else:
        last = order_list.last()
        rows = [last] if last and last.unit and last.unit.kind is draft.unit.kind else []
    return next((row for row in rows if draft.verb is OrderVerb.NONE or row.entry == meant), None)


def unit_on_file(filed: Iterable[Entry], draft: Draft, meant: Order | None) -> Unit | None:
    """Returns the unit that the draft names, if an earlier letter gave it that order.

    If the draft has no verb, any order will do.
    """
    orders = [each for each in unit_orders(filed) if each.unit.province in draft.unit.provinces]
    return orders[-1].unit if orders and (draft.verb is OrderVerb.NONE or meant in orders) else None


def amended(row: Row, amend: Amend) -> Draft | None:
    """Returns the row's draft with the change made, or None if the change does not fit it."""
    draft, change = row.draft, amend.change
    if draft is None:
        return None
    if isinstance(change, Draft):
        return replace(change, unit=draft.unit)
    if row.phase.stage is Stage.ADJUSTMENT:
        name = change.name or draft.unit.name
        if draft.verb is OrderVerb.BUILD or isinstance(row.entry, Build):
            return Draft(OrderVerb.BUILD, Mention(name, change.kind or draft.unit.kind))
        return Draft(
            OrderVerb.DISBAND if isinstance(row.entry, Remove) else draft.verb, Mention(name, change.kind)
        )
    if draft.to and change.name and (amend.old is None or amend.old.may_be(draft.to)):
        return replace(draft, to=change.name, alternative=None, route=())
    return None
