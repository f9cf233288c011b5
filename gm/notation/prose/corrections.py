"""Parses words that take back or change an order: "scratch that", "I meant Gascony", "change ... to ..."."""

from collections.abc import Sequence, Set
from dataclasses import replace

from gm.notation.grammar.order import parse_order, parse_predicate
from gm.notation.grammar.place import parse_place
from gm.notation.grammar.syntax import (
    ADJUSTS,
    Amend,
    Cancel,
    Draft,
    Instruction,
    Mention,
    OrderVerb,
    StatedOrder,
    Statement,
)
from gm.notation.grammar.unit import parse_unit
from gm.notation.prose.talk import roles_in
from gm.notation.words.cursor import Cursor
from gm.notation.words.lexicon import Token
from gm.notation.words.roles import AIDS, BREAKS, KINDS, VERBS, WordRole

_ENDS = BREAKS | {WordRole.COURTESY, WordRole.CORRECTION, WordRole.ALSO, WordRole.AND, WordRole.DASH}
_ENDS_AMENDMENT = _ENDS - {WordRole.DASH, WordRole.COLON, WordRole.AND} | {WordRole.INSTEAD_OF}
_GOES_ON = KINDS | {WordRole.LEAD}
_VERBS = VERBS - {WordRole.TO}
_ORDER_REFERENCE = frozenset(
    {
        WordRole.ARTICLE,
        WordRole.MY,
        WordRole.ABOVE,
        WordRole.ORDERS,
        WordRole.ALL,
        WordRole.BUILD,
        WordRole.COAST_OF,
    }
)


def parse_correction(cursor: Cursor, before: Set[WordRole]) -> list[Statement]:
    """Parses the correction that begins here, or returns nothing.

    `before` has the roles of the words that led to it.
    """
    start = cursor.at
    found: list[Statement] = []
    if cursor.take(WordRole.RETRACT):
        found = [Cancel()] if cursor.sees_any(_ENDS | KINDS) else []
    elif cursor.take(WordRole.CANCEL):
        found = _parse_cancel(cursor)
    elif cursor.take(WordRole.CHANGE):
        _skip_order_reference(cursor)
        found = _parse_change(cursor, {WordRole.CHANGE_TO, WordRole.COLON})
    elif cursor.sees(WordRole.INSTEAD_OF) and (old := parse_instead_of(cursor, None)):
        found = [Cancel(old, replaced=True)]
    elif WordRole.CORRECTION in before or _swaps_places(cursor):
        found = _parse_amend(cursor)
    elif WordRole.APOLOGY in before:
        # "Sorry, Sweden" may be said to a neighbour. "Sorry, Sweden not Denmark" is a correction.
        found = [each for each in _parse_amend(cursor) if isinstance(each, Amend) and each.old]
    if not found:
        cursor.at = start
        found = _parse_change(cursor, {WordRole.BECOMES})
    if not found:
        cursor.at = start
    return found


def _swaps_places(cursor: Cursor) -> bool:
    """Whether one place is put for another here: "Budapest instead of Vienna"."""
    return (
        cursor.sees(WordRole.PLACE)
        and cursor.sees(WordRole.INSTEAD_OF, 1)
        and not cursor.sees(WordRole.NOT, 1)
    )


def parse_instead_of(cursor: Cursor, taken: Instruction | None) -> Draft | None:
    """Parses the order that is turned down in "... instead of A Par - Bur" or "..., not Picardy".

    `taken` is the order given in its place, if that came first.
    """
    start = cursor.at
    cursor.take_any({WordRole.COMMA, WordRole.AND})
    old = _parse_draft(cursor) if cursor.take(WordRole.INSTEAD_OF) else None
    if old is None and cursor.at > start + 1 and (unit := parse_unit(cursor)):
        old = Draft(OrderVerb.NONE, unit)
    if old and taken:
        cursor.take(WordRole.ORDERS)  # "... replaces my Venice order"
    if old is None or not (cursor.sees_any(_ENDS) or (taken is None and cursor.sees_any(_GOES_ON))):
        cursor.at = start
        return None
    if old.verb is OrderVerb.NONE and isinstance(taken, Draft) and taken.verb not in ADJUSTS:
        # A bare place after a move is where the unit does not go, and no unit whose order is taken back.
        return replace(taken, to=old.unit.name)
    return old


def _parse_draft(cursor: Cursor) -> Draft | None:
    found = parse_order(cursor)
    return found[0] if found and isinstance(found[0], Draft) else None


def _skip_order_reference(cursor: Cursor) -> list[Token]:
    """Skips words such as "my last order for", and returns them."""
    start = cursor.at
    while cursor.at < start + 6 and not (cursor.sees_any(KINDS) and cursor.sees(WordRole.PLACE, 1)):
        if not cursor.take_any(_ORDER_REFERENCE) and not (cursor.at > start and cursor.take(WordRole.REASON)):
            break
    return cursor.tokens[start : cursor.at]


def _parse_cancel(cursor: Cursor) -> list[Statement]:
    words = _skip_order_reference(cursor)
    old = _parse_draft(cursor)
    cursor.take_any({WordRole.ORDERS, WordRole.BUILD})
    if not cursor.sees_any(_ENDS):
        return []
    if old:
        return [Cancel(Draft(OrderVerb.NONE, old.unit) if old.unfinished else old)]
    texts = {token.text.lower() for token in words}
    if texts & {"previous", "earlier", "my"} and "last" not in texts:
        return []  # an earlier letter's orders, which the new ones replace one by one
    everything = WordRole.ALL in roles_in(words) or bool(texts & {"above", "those"})
    return [Cancel(everything=everything)] if WordRole.ABOVE in roles_in(words) or everything else []


def _parse_change(cursor: Cursor, links: Set[WordRole]) -> list[Statement]:
    """Parses an old order and its replacement, with a word of `links` between them.

    change := order link (order | place)  |  unit [from place] link (order | predicate)
    """
    start = cursor.at
    for split in range(start + 1, min(start + 14, len(cursor.tokens) - 1)):
        word = cursor.tokens[split]
        if word.roles & BREAKS - {WordRole.COLON}:
            break
        if word.roles.isdisjoint(links):
            continue
        before = Cursor(cursor.tokens[start:split], cursor.lexicon)
        old = _parse_draft(before)
        before.take_any({WordRole.ORDERS, WordRole.BUILD})
        if before.take(WordRole.FROM):
            parse_place(before)
        if old is None or not before.sees(WordRole.END):
            continue
        if old.verb is OrderVerb.NONE and WordRole.BECOMES in links:
            continue
        old = Draft(OrderVerb.NONE, old.unit) if old.unfinished else old
        cursor.at = split + 1
        new = _parse_replacement(cursor, old, before.tokens[: 2 if old.unit.kind else 1])
        if new and cursor.sees_any(_ENDS - {WordRole.DASH}):
            return [Cancel(old, replaced=True), *map(StatedOrder, new)]
    return []


def _parse_replacement(cursor: Cursor, old: Draft, unit: list[Token]) -> Sequence[Instruction]:
    start = cursor.at
    found = parse_order(cursor)
    first = found[0] if found else None
    if isinstance(first, Draft) and first.verb is OrderVerb.NONE and first.unit.kind is None:
        verb = OrderVerb.MOVE if old.verb in (OrderVerb.NONE, OrderVerb.HOLD) else old.verb
        if verb in (OrderVerb.BUILD, OrderVerb.DISBAND):
            return [Draft(verb, first.unit)]
        return [replace(old, verb=verb, to=first.unit.name)]
    if found and not cursor.tokens[start].roles & AIDS:
        return found
    cursor.at = start
    if cursor.sees_any(KINDS, 1) and (other := parse_unit(cursor)):
        return [Draft(OrderVerb.BUILD, replace(old.unit, kind=other.kind))]
    # "Change A Par to hold": the unit's words and the new verb make an order.
    cursor.take(WordRole.ARTICLE)
    joined = Cursor([*unit, *cursor.tokens[cursor.at : cursor.at + 16]], cursor.lexicon)
    found = parse_order(joined)
    cursor.at += max(joined.at - len(unit), 0)
    return found if joined.at > len(unit) else []


def _parse_amend(cursor: Cursor) -> list[Statement]:
    """Parses a change to one part of an order.

    amend := [to] (place | type) | place type | predicate
    """
    start = cursor.at
    if cursor.sees_any(_VERBS) and not cursor.sees(WordRole.CORRECTION):
        found = parse_predicate(cursor, Mention())
        is_plain = len(found) == 1 and not (found[0].unfinished or found[0].route)
        if is_plain and cursor.sees_any(_ENDS_AMENDMENT):
            return [Amend(found[0])]
        cursor.at = start
    cursor.take(WordRole.TO)
    change = parse_unit(cursor)
    if change is None or (change.name and change.name.misspelt):
        return []
    if change.kind is None and cursor.sees(WordRole.ARTICLE) and (new := parse_unit(cursor)) and not new.name:
        return [Amend(new, change.name)] if cursor.sees_any(_ENDS_AMENDMENT) else []
    if (change.kind and change.name) or not cursor.sees_any(_ENDS_AMENDMENT):
        return []
    if cursor.sees(WordRole.COMMA) and cursor.sees(WordRole.PLACE, 1):
        return []
    old = parse_instead_of(cursor, None)
    return [Amend(Mention(change.name, change.kind), old.unit.name if old else None)]
