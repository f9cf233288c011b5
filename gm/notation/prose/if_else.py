"""Parses IF, ELSE and ENDIF within a line, and finds where a condition ends."""

from collections.abc import Sequence
from dataclasses import replace

from gm.notation.grammar.condition import negated, parse_condition
from gm.notation.grammar.order import parse_order, parse_predicate
from gm.notation.grammar.place import parse_place
from gm.notation.grammar.syntax import (
    Draft,
    Else,
    EndIf,
    EndOfBranch,
    If,
    Instruction,
    OrderVerb,
    StatedOrder,
    Statement,
    Talk,
    Test,
    share_a_unit,
)
from gm.notation.prose import talk
from gm.notation.prose.condition_marks import ELSE, IF_IT_DOES, LONGEST_CONDITION, is_about_retreats
from gm.notation.words.cursor import Cursor
from gm.notation.words.lexicon import Token
from gm.notation.words.roles import BREAKS, ENDS_SENTENCE, KINDS, WordRole

KEYWORDS = frozenset({WordRole.IF, WordRole.UNLESS, WordRole.ELSE, WordRole.ELSE_IF, WordRole.END_IF})
_BEFORE_ORDERS = frozenset({WordRole.COMMA, WordRole.COLON, WordRole.THEN, WordRole.DASH})
_ENDS_CONDITION = ENDS_SENTENCE | {WordRole.COLON, WordRole.THEN, WordRole.ELSE, WordRole.END_IF}
_LEADS_TO_ORDERS = talk.NEUTRAL | _BEFORE_ORDERS | {WordRole.POINTER, WordRole.EXCEPT}
_JOINTS = frozenset({WordRole.AND, WordRole.OR, WordRole.EXCEPT})
_LONGEST_LEAD = 10
# More statements than any real sentence has. A bound keeps reading linear.
_MOST_RECALLED = 40


def parse_if_else(cursor: Cursor, before: Sequence[Statement]) -> list[Statement]:
    """Parses the IF, ELSE or ENDIF that stands here, with its condition.

    `before` is what the line has said so far, from which "otherwise Pie" takes its unit.
    """
    if cursor.take(WordRole.END_IF):
        return [EndIf()]
    chained, keyword = cursor.sees(WordRole.ELSE_IF), cursor.token
    if cursor.take(WordRole.ELSE):
        cursor.skip(_BEFORE_ORDERS - {WordRole.DASH})
        if not cursor.sees(WordRole.IF):
            short = _parse_short_order(cursor, before)
            inline = bool(short) or _skip_to_orders(cursor)
            return [Else(inline, after_not=keyword is IF_IT_DOES), *short]
        chained = True
    start = cursor.at + 1
    overrides = any(
        each.text.lower() in ("but", "however") for each in cursor.tokens[max(start - 3, 0) : start + 2]
    )
    opening = _parse_if(cursor, chained, before)
    spoken_of = opening.may_be_talk and talk.looks_like_order(
        cursor.tokens[start : cursor.at], cursor.lexicon
    )
    has_colon = cursor.sees(WordRole.COLON)
    cursor.skip(_BEFORE_ORDERS)
    short = _parse_short_order(cursor, before)
    inline = bool(short) or _skip_to_orders(cursor)
    opening = replace(
        opening,
        inline=inline,
        in_sentence=inline and not has_colon,
        overrides=overrides,
        is_unless=WordRole.UNLESS in keyword.roles,
    )
    return [Talk(order_like=True), opening] if spoken_of else [opening, *short]


def parse_trailing(
    cursor: Cursor, order_end: int, before: Sequence[Statement], order: Sequence[Instruction]
) -> If | Else | None:
    """Parses the IF or ELSE after an order, as in "A Par - Bur if ..." and "A Par H otherwise".

    Returns None, and leaves the cursor at the keyword, if that governs the orders after it instead.
    """
    start, keyword = cursor.at, cursor.token
    if cursor.sees(WordRole.ELSE):
        is_last = cursor.sees_any(ENDS_SENTENCE, 1) or (cursor.sees(WordRole.COMMA, 1) and start == order_end)
        if not is_last or (_is_in_branch(before) and not _repeats_unit(order, before)):
            return None
        cursor.at += 1
        return Else(inline=True, after_not=keyword is IF_IT_DOES)
    so_far = [*before, *map(StatedOrder, order)]
    test = _parse_if(cursor, False, so_far).test
    following = _own_orders(cursor, so_far)
    is_retreat = isinstance(order[0], Draft) and order[0].verb is OrderVerb.RETREAT
    is_apart = start > order_end and keyword.text.lower() != "only if"
    is_marked = cursor.sees_any({WordRole.COLON, WordRole.THEN}) or cursor.sees(WordRole.THEN, 1)
    is_exception = (
        WordRole.UNLESS in keyword.roles and not is_retreat and cursor.tokens[start - 1].text != ";"
    )
    if following and is_exception and (is_apart or is_marked or _repeats_unit(following, so_far[-1:])):
        # In "A Mar - Spa unless ..., then A Mar - Pie", the second order is the ELSE.
        test = test if _repeats_unit(following, so_far[-1:]) else None
        cursor.tokens.insert(cursor.at, ELSE)
    elif following and (is_apart or is_marked or is_retreat):
        cursor.at = start
        return None
    overrides = any(WordRole.EXCEPT in each.roles for each in cursor.tokens[:start])
    # A second condition on one order could be meant in several ways.
    return If(None if _is_in_branch(before) else test, inline=True, in_sentence=True, overrides=overrides)


def start_of_list(found: Sequence[Statement], first: int, lead: Sequence[Token]) -> int:
    """Returns where a trailing IF belongs: before all of "A Mar - Spa and A Par - Gas if ...".

    `lead` is the words before the last order, and `first` is where the sentence's statements begin.
    """
    at = len(found)
    is_joined = bool(lead) and WordRole.AND in lead[0].roles
    while is_joined and at > first and isinstance(last := found[at - 1], StatedOrder):
        if isinstance(last.instruction, Draft) and last.instruction.verb is OrderVerb.RETREAT:
            break
        at -= 1
    return at


def close_sentence(found: list[Statement], first: int) -> None:
    """Ends at the full stop a branch that an earlier sentence of the line began without a colon.

    `first` is where the last sentence's statements begin. A later ELSE shows that the branch went on.
    """
    if not first or not any(isinstance(each, StatedOrder) for each in found[first:]):
        return
    recent = range(max(first - _MOST_RECALLED, 0), len(found))
    marks = [at for at in recent if isinstance(found[at], If | Else | EndIf | EndOfBranch)]
    if not marks or marks[-1] >= first:
        return
    opening = next((each for at in reversed(marks) if isinstance(each := found[at], If)), None)
    has_orders = any(isinstance(each, StatedOrder) for each in found[marks[-1] : first])
    if opening and opening.in_sentence and has_orders and isinstance(found[marks[-1]], If | Else):
        found.insert(first, EndOfBranch())


def _is_in_branch(before: Sequence[Statement]) -> bool:
    """Whether the last keyword is an IF whose branch is still open."""
    marks = (each for each in reversed(before) if isinstance(each, If | Else | EndIf | EndOfBranch))
    return isinstance(next(marks, None), If)


def _repeats_unit(order: Sequence[Instruction], before: Sequence[Statement]) -> bool:
    """Whether the order is for a unit that one of the statements has ordered already."""
    return any(share_a_unit(order[0], each.instruction) for each in before if isinstance(each, StatedOrder))


def _own_orders(cursor: Cursor, before: Sequence[Statement]) -> Sequence[Instruction]:
    """Returns the order that follows the condition that ends here, unless it has a condition of its own."""
    start = cursor.at
    if cursor.token.text == ";":
        return ()
    cursor.skip(_BEFORE_ORDERS)
    found = [each.instruction for each in _parse_short_order(cursor, before)] or _take_order(cursor)
    has_own = cursor.sees_any({WordRole.IF, WordRole.UNLESS}) or (
        cursor.sees(WordRole.ELSE) and cursor.sees_any(ENDS_SENTENCE, 1)
    )
    cursor.at = start
    return () if has_own else found


def _take_order(cursor: Cursor) -> Sequence[Instruction]:
    """Moves past an order and the neutral words before it, and returns it, or nothing."""
    for start in range(cursor.at, cursor.at + _LONGEST_LEAD):
        cursor.at = start
        found = parse_order(cursor)
        if talk.is_clear_order(found):
            is_build = cursor.tokens[start].roles & KINDS and cursor.sees_any(BREAKS | {WordRole.ELSE})
            if is_build or not talk.only_names_unit(found):
                return found
        cursor.at = start
        if not cursor.sees_any(_LEADS_TO_ORDERS):
            break
    return ()


def _skip_to_orders(cursor: Cursor) -> bool:
    """Skips an ending such as "use these:", and returns whether the branch's orders are on this line."""
    if _ends_in_colon(cursor):
        while not cursor.sees(WordRole.END):
            cursor.at += 1
    return not cursor.sees_any(BREAKS)


def _ends_in_colon(cursor: Cursor) -> bool:
    for ahead in range(_LONGEST_LEAD):
        if not cursor.sees_any(_LEADS_TO_ORDERS, ahead):
            return ahead > 0 and cursor.sees(WordRole.END, ahead) and cursor.sees(WordRole.COLON, ahead - 1)
    return False


def _parse_short_order(cursor: Cursor, before: Sequence[Statement]) -> list[StatedOrder]:
    """Parses an order that leaves out its unit, if the line's last orders were all for one: "else Pie"."""
    start, before = cursor.at, before[-_MOST_RECALLED:]
    opening = next((at for at, each in enumerate(before) if isinstance(each, If)), 0)
    drafts = [each.instruction for each in before[opening:] if isinstance(each, StatedOrder)]
    last = drafts[-1] if drafts else None
    if not isinstance(last, Draft) or not all(share_a_unit(each, last) for each in drafts):
        return []
    found: list[Draft] = []
    place = parse_place(cursor)
    if place and last.verb is OrderVerb.MOVE and not place.misspelt:
        found = [Draft(OrderVerb.MOVE, last.unit, place)]
    elif not place:
        cursor.take(WordRole.IT)
        found = parse_predicate(cursor, last.unit)
    cursor.take_word("instead")
    if len(found) == 1 and not found[0].unfinished and cursor.sees_any(BREAKS - {WordRole.COLON} | KEYWORDS):
        return [StatedOrder(found[0])]
    cursor.at = start
    return []


def _parse_if(cursor: Cursor, chained: bool, before: Sequence[Statement]) -> If:
    keyword = cursor.token
    cursor.at += 1
    cursor.take(WordRole.COMMA)
    if cursor.sees(WordRole.COMMA, 1) and cursor.take_word("however"):
        cursor.take(WordRole.COMMA)
    start = cursor.at
    test = _parse_longest_condition(cursor, before)
    if test:
        return If(negated(test, WordRole.UNLESS in keyword.roles), chained=chained)
    cursor.at = start
    while not cursor.sees_any(BREAKS - {WordRole.ASIDE} | {WordRole.THEN, WordRole.ELSE}):
        cursor.at += 1
    words = cursor.tokens[start : cursor.at]
    closing = cursor.sees_any({WordRole.COLON, WordRole.THEN}) or (
        cursor.sees(WordRole.COMMA) and cursor.sees(WordRole.END, 1)
    )
    on_the_board = is_about_retreats(words) or any(token.provinces or token.power for token in words)
    of_the_game = on_the_board and (cursor.sees(WordRole.END) or _ends_in_colon(cursor))
    return If(
        None, chained=chained, may_be_talk=not (chained or closing or of_the_game or keyword.text == "IF")
    )


def _parse_longest_condition(cursor: Cursor, before: Sequence[Statement]) -> Test | None:
    """Parses the longest condition here, provided that orders, a keyword or nothing at all follow it."""
    start = last = cursor.at
    while last < start + LONGEST_CONDITION and cursor.tokens[last].roles.isdisjoint(_ENDS_CONDITION):
        if WordRole.IF in cursor.tokens[last].roles and cursor.tokens[last - 1].roles.isdisjoint(_JOINTS):
            break
        last += 1
    for end in range(last, start, -1):
        cursor.at = end
        if _may_follow_condition(cursor, before) and (
            test := parse_condition(cursor.tokens[start:end], cursor.lexicon)
        ):
            cursor.at = end
            return test
    return None


def _may_follow_condition(cursor: Cursor, before: Sequence[Statement]) -> bool:
    while cursor.sees(WordRole.ASIDE) and talk.is_courtesy(cursor.token.inner):
        cursor.at += 1
    if cursor.sees_any(_ENDS_CONDITION):
        return True
    if cursor.sees(WordRole.DASH) and cursor.sees(WordRole.PLACE, -1) and cursor.sees_any(KINDS, -2):
        return cursor.sees_any(KINDS, 1)  # "... and A Mar - Pie" is cut in the middle of an order
    start = cursor.at
    cursor.skip(_BEFORE_ORDERS)
    if cursor.at == start:
        # With no mark between them, "... and A Bur - Gas" may be more of the condition.
        goes_on = cursor.sees_any({WordRole.AND, WordRole.EXCEPT, WordRole.TO, WordRole.AT})
        return not goes_on and bool(_take_order(cursor))
    cursor.take_any({WordRole.AND, WordRole.EXCEPT, WordRole.OR} if cursor.sees_any(KEYWORDS, 1) else set())
    if cursor.sees_any(ENDS_SENTENCE | KEYWORDS) or _ends_in_colon(cursor):
        return True
    if cursor.sees(WordRole.COURTESY) and cursor.sees_any(ENDS_SENTENCE, 1):
        return True
    return bool(_parse_short_order(cursor, before) or _take_order(cursor))
