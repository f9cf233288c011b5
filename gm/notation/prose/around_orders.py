"""Judges from the words on either side of an order whether it is given or only spoken of.

Those before it must all be known to be neutral. Those after it must be a courtesy, or open a remark.
"""

from collections.abc import Sequence
from enum import Enum, auto

from gm.notation.grammar.order import parse_order
from gm.notation.prose.talk import NEUTRAL, is_clear_order, is_courtesy, only_names_unit
from gm.notation.words.cursor import Cursor
from gm.notation.words.lexicon import Token
from gm.notation.words.roles import BREAKS, KINDS, WordRole

_POLITE = frozenset({WordRole.COURTESY, WordRole.PRESENT, WordRole.CORRECTION, WordRole.ALSO, WordRole.THEN})
_OF_A_SUBJECT = frozenset(
    {
        WordRole.BUILD,
        WordRole.DISBAND,
        WordRole.WAIVE,
        WordRole.ORDERS,
        WordRole.RETREAT,
        WordRole.WILL,
        WordRole.ASIDE,
    }
)


class WordsAfter(Enum):
    """What the words after an order do to it."""

    CLEAN = auto()
    REMARK = auto()
    """The words up to the next break only comment on the order."""
    CONDITION = auto()
    UNDOES = auto()
    """They show that it was no order."""


def may_precede_order(cursor: Cursor, lead: Sequence[Token]) -> bool:
    """Whether the word here may stand before an order, after the words of `lead`."""
    if cursor.sees_any(NEUTRAL):
        return True
    is_capital = cursor.token.text[:1].isupper()
    if lead and cursor.sees(WordRole.ASIDE):
        return WordRole.POWER in lead[-1].roles and is_courtesy(cursor.token.inner)  # the player's name
    if lead:
        return is_capital and cursor.sees(WordRole.UNKNOWN) and WordRole.GREETING in lead[-1].roles
    is_subject = cursor.sees(WordRole.POWER) and cursor.sees_any(_OF_A_SUBJECT, 1)
    return is_subject or cursor.sees(WordRole.EXCEPT) or (is_capital and cursor.sees(WordRole.FROM))


def judge_words_after(cursor: Cursor) -> WordsAfter:
    """Returns what the words after an order do to it, and skips those that are only courtesy."""
    if cursor.sees(WordRole.END) or (cursor.sees(WordRole.POWER) and cursor.sees(WordRole.COLON, 1)):
        return WordsAfter.CLEAN
    _skip_confirmation(cursor)
    while True:
        if cursor.sees(WordRole.ASIDE):
            inside = Cursor(cursor.token.inner, cursor.lexicon)
            comments = inside.sees(WordRole.VERDICT) and not inside.sees(WordRole.PAST)  # "(is this wise?)"
            if not comments and (
                _judge_remark(inside) is not WordsAfter.CLEAN or inside.sees(WordRole.QUESTION)
            ):
                return WordsAfter.UNDOES
        elif not cursor.sees_any(_POLITE) or cursor.sees_any(
            {WordRole.NOT, WordRole.REASON, WordRole.INSTEAD_OF}
        ):
            break
        cursor.at += 1
    start = cursor.at
    apart = cursor.take_any({WordRole.COMMA, WordRole.DASH, WordRole.COLON})
    verdict = WordsAfter.CLEAN if cursor.sees(WordRole.ELSE) else _judge_remark(cursor)
    if verdict is WordsAfter.CONDITION:
        return verdict
    cursor.at = start
    # "Paris to Brest: 590 km"
    if verdict is WordsAfter.UNDOES or (
        cursor.sees(WordRole.NUMBER, apart) and _sees_measure(cursor, apart + 1)
    ):
        return WordsAfter.UNDOES
    if apart or cursor.sees_any(
        BREAKS | {WordRole.AND, WordRole.INSTEAD_OF, WordRole.ELSE, WordRole.END_IF, WordRole.NUMBER}
    ):
        return WordsAfter.CLEAN
    if cursor.sees_any({WordRole.REASON, WordRole.WITH}):
        goes_on = cursor.sees(WordRole.TO) and cursor.sees(WordRole.PLACE, 1)
        # "Warsaw stands for freedom"
        is_saying = (
            cursor.sees(WordRole.ONTO) and cursor.sees(WordRole.HOLD, -1) and not cursor.sees_any(KINDS, -3)
        )
        return WordsAfter.UNDOES if goes_on or is_saying else WordsAfter.REMARK
    if cursor.sees_any(KINDS) and cursor.sees(WordRole.THE, -2) and not cursor.sees(WordRole.PLACE, 1):
        return WordsAfter.UNDOES  # "Ionian takes the Tunis army to Greece"
    following = parse_order(cursor)
    is_typed = WordRole.PLACE in cursor.tokens[start + 1].roles and cursor.tokens[start].roles & KINDS
    cursor.at = start
    is_order = is_clear_order(following) and (is_typed or not only_names_unit(following))
    return WordsAfter.CLEAN if is_order else WordsAfter.UNDOES


def _skip_confirmation(cursor: Cursor) -> None:
    """Skips a sandbox's "SUCCEEDS", or words such as "is my one move" that end the clause."""
    first, second, third = (each.text.lower() for each in cursor.tokens[cursor.at : cursor.at + 3])
    if cursor.sees(WordRole.OUTCOME) and cursor.token.text[0].isupper():
        length, ends = 1, cursor.sees_any(BREAKS | KINDS, 1)
    elif cursor.sees(WordRole.OUTCOME) and not cursor.sees(WordRole.PAST):
        # In small letters it may be a forecast, unless it ends a line of notation.
        length, ends = 1, cursor.sees(WordRole.END, 1) and cursor.tokens[0].text in ("A", "F")
    elif first in ("is", "are") and cursor.sees_any({WordRole.MY, WordRole.THE}, 1):
        length = 4 if third in ("one", "only", "sole", "final", "real") else 3
        ends = cursor.sees(WordRole.CHOICE, length - 1) and cursor.sees_any(BREAKS | _POLITE, length)
    else:
        length, ends = 2, (first, second) == ("will", "do") and cursor.sees_any(BREAKS, 2)
    if ends:
        cursor.at += length


def _judge_remark(cursor: Cursor) -> WordsAfter:
    """Returns what the first words of a remark do to the order before it."""
    start = cursor.at
    cursor.skip({WordRole.FILLER, WordRole.CLAUSE}, most=3)
    if cursor.sees_any({WordRole.IF, WordRole.UNLESS}):
        return WordsAfter.CONDITION
    if cursor.at > start and cursor.sees(WordRole.CLAUSE, -1):
        return WordsAfter.UNDOES if cursor.sees(WordRole.GUESS) else WordsAfter.CLEAN
    later = cursor.sees(WordRole.OTHER_TIME) or (cursor.at > start and cursor.sees(WordRole.SEASON))
    # "..., maybe", "..., says Germany", "..., he suggests"
    ahead = int(cursor.sees_any({WordRole.POWER, WordRole.SOMEONE}))
    reported = cursor.sees(WordRole.DOUBT, ahead) and cursor.sees_any(BREAKS | {WordRole.POWER}, ahead + 1)
    # "F Kie - Den (was Hol)" passes no verdict on the order.
    judged = cursor.sees(WordRole.VERDICT) and not (cursor.sees(WordRole.PAST) and _sees_unit(cursor, 1))
    denied = cursor.sees(WordRole.NOT) and not cursor.sees(WordRole.CORRECTION) and cursor.sees_any(BREAKS, 1)
    if later or reported or judged or denied or cursor.sees(WordRole.OR):
        return WordsAfter.UNDOES
    return WordsAfter.CLEAN


def _sees_measure(cursor: Cursor, ahead: int) -> bool:
    return cursor.sees(WordRole.UNKNOWN, ahead) and cursor.tokens[cursor.at + ahead].text.islower()


def _sees_unit(cursor: Cursor, ahead: int) -> bool:
    return cursor.sees(WordRole.PLACE, cursor.past(KINDS, ahead))
