"""Parses orders that name no unit: "all other units hold", "waive both builds"."""

from gm.notation.grammar.syntax import HoldAll, Waiver
from gm.notation.grammar.unit import kind_in, parse_units
from gm.notation.words.cursor import Cursor
from gm.notation.words.roles import KINDS, NOUNS, WordRole

QUANTIFIERS = frozenset({WordRole.ALL, WordRole.OTHER, WordRole.ARTICLE, WordRole.MY, WordRole.NUMBER})
_EVERY_UNIT = QUANTIFIERS | NOUNS
_BUILDS = QUANTIFIERS | {WordRole.BUILD, WordRole.IT, WordRole.UNIT, WordRole.ORDINAL}
_SEVERAL = frozenset({WordRole.ALL, WordRole.OTHER, WordRole.PLURAL})
_LONGEST = 6


def parse_hold_all(cursor: Cursor) -> HoldAll | None:
    """Parses an order such as "all units hold", or returns None.

    all-hold := (hold every-unit | every-unit hold) [except units]
    """
    start = cursor.at
    holds = cursor.take(WordRole.HOLD)
    keeps = not holds and cursor.take(WordRole.KEEP)
    cursor.take(WordRole.WITH)
    first = cursor.at
    cursor.skip(_EVERY_UNIT, most=_LONGEST)
    roles = {role for token in cursor.tokens[first : cursor.at] for role in token.roles}
    excepted = parse_units(cursor) if cursor.take(WordRole.EXCEPT) and not holds else []
    if not holds:
        cursor.skip({WordRole.WILL, WordRole.TO, WordRole.COLON}, most=2)
        holds = cursor.take(WordRole.HOLD) or (keeps and cursor.sees(WordRole.IN_PLACE))
    elif WordRole.EXCEPT in cursor.tokens[cursor.at - 1].roles:
        cursor.at -= 1
    # "Hold the armies in Paris and Marseilles"
    names_units = WordRole.PLURAL in roles and cursor.sees(WordRole.PLACE, cursor.past({WordRole.AT}))
    if not holds or names_units or roles.isdisjoint(_SEVERAL):
        cursor.at = start
        return None
    cursor.skip({WordRole.IN_PLACE})
    end = cursor.at
    cursor.take(WordRole.COMMA)
    after_except = cursor.at + 1
    if cursor.take(WordRole.EXCEPT) and (excepted := parse_units(cursor)):
        # "... except A Par - Bur" goes on with an order, which is read as one.
        has_clause = cursor.sees(WordRole.COMMA) and cursor.sees(WordRole.WILL, 1)
        ahead = 2 if has_clause else cursor.past({WordRole.WILL})
        if cursor.sees_any({WordRole.TO, WordRole.MOVE, WordRole.SUPPORT, WordRole.CONVOY}, ahead):
            cursor.at = after_except
    else:
        cursor.at = end
    kind = None if roles >= KINDS else kind_in(roles)
    return HoldAll(kind, WordRole.OTHER in roles, tuple(excepted))


def parse_waiver(cursor: Cursor) -> Waiver | None:
    """Parses an order such as "waive one build", or returns None.

    waiver := waive [how many] [builds] | [how many] builds waived | no-builds
    """
    if cursor.sees(WordRole.NO_BUILDS) and not cursor.sees_any(KINDS | {WordRole.PLACE, WordRole.AT}, 1):
        cursor.at += 1
        return Waiver(None)
    start = cursor.at
    # A bare W is also "with".
    waives = (cursor.sees(WordRole.END, 1) or not cursor.sees(WordRole.WITH)) and cursor.take(WordRole.WAIVE)
    first = cursor.at
    while cursor.at < first + _LONGEST and cursor.sees_any(_BUILDS):
        # "Waive, build A Par" without its comma
        if cursor.sees_any({WordRole.BUILD, WordRole.ARMY}) and cursor.sees_any(KINDS | {WordRole.PLACE}, 1):
            break
        cursor.at += 1
    words = cursor.tokens[first : cursor.at]
    if not waives:
        cursor.take(WordRole.IS)
        if not (words and cursor.take(WordRole.WAIVED)):
            cursor.at = start
            return None
    numbers = [int(token.value) for token in words if WordRole.NUMBER in token.roles and len(token.value) < 3]
    if numbers:
        return Waiver(numbers[0])
    everything = any(token.roles & _SEVERAL for token in words)
    return Waiver(None if everything else 1)
