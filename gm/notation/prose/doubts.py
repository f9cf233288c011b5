"""Tells a sure reading from a doubtful one within a sentence, and finds what a doubtful one may mean.

Notation ("A Par - Bur") is unlike anything else that people write. Plain words ("Paris stands") are not, so
words left over beside them put the reading in doubt.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from gm.notation.grammar.order import parse_order
from gm.notation.grammar.syntax import Draft, HoldAll, Instruction, OrderVerb, share_a_unit
from gm.notation.prose import talk
from gm.notation.words.cursor import Cursor
from gm.notation.words.lexicon import Lexicon, Token
from gm.notation.words.roles import BREAKS, ENDS_SENTENCE, KINDS, NOUNS, VERBS, WordRole
from gm.rules.units import Province

_LETTERS = KINDS | VERBS
_BEGINS_ORDER = KINDS | {WordRole.PLACE, WordRole.ALL, WordRole.BUILD, WordRole.DISBAND, WordRole.HOLD}
_BEGINS_ORDER |= {WordRole.MOVE, WordRole.SUPPORT, WordRole.CONVOY}
_REPORTS = frozenset({WordRole.REPORT, WordRole.PAST, WordRole.OTHER_TIME})
_COMPASS = frozenset({"north", "south", "east", "west"})
_WANTS_OBJECT = frozenset({WordRole.LEAD, WordRole.MOVE, WordRole.ORDERS})
_SUBJECTS = frozenset(
    {WordRole.I, WordRole.IT, WordRole.YOU, WordRole.POINTER, WordRole.ARTICLE, WordRole.MY, WordRole.POWER}
) | {WordRole.ANYONE, WordRole.SOMEONE, WordRole.IS}
_BEFORE_SIGN_OFF = BREAKS | {WordRole.DASH, WordRole.COURTESY}
_LONGEST_CLAUSE = 200
_MOST_OFFERED = 18


def is_in_notation(found: Sequence[Instruction], words: Sequence[Token]) -> bool:
    """Whether the words are a clear order with a dash, or with a letter for its unit or its verb."""
    is_order = talk.is_clear_order(found) and not isinstance(found[0], HoldAll)
    return is_order and _has_marks(words) and not _ends_in_direction(words)


def _ends_in_direction(words: Sequence[Token]) -> bool:
    """Whether the last word is a direction, and not the North Sea: "My fleet heads north"."""
    if len(words) < 2 or words[-1].text.lower() not in _COMPASS or WordRole.TO in words[-2].roles:
        return False
    is_small = words[-1].text.islower() and not all(each.text.islower() for each in words)
    if words[-2].provinces:
        return is_small and WordRole.TO not in talk.roles_in(words)
    return WordRole.MOVE in words[-2].roles and (is_small or not _has_marks(words))


def _has_marks(words: Sequence[Token]) -> bool:
    """Whether the words have a dash, or a letter for a unit or a verb."""
    if len(words[0].text) == 1 and not words[0].roles.isdisjoint(KINDS):
        return True  # nearly every order, so it is tried first
    return any(
        WordRole.DASH in each.roles or (len(each.text) == 1 and each.roles & _LETTERS) for each in words
    )


def is_in_words(lead: Sequence[Token], words: Sequence[Token], rest: Sequence[Token]) -> bool:
    """Whether an order is worded as part of a sentence, with none of the marks of notation."""
    has_article = bool(words[0].roles & {WordRole.THE, WordRole.MY})
    return not _has_marks(words) and (bool(lead) or has_article or WordRole.END not in rest[0].roles)


def leaves_as_before(words: Sequence[Token], rest: Sequence[Token]) -> bool:
    """Whether words that fit "all hold" say that the orders on file stay: "Everything else stands"."""
    roles = talk.roles_in(words)
    if roles.isdisjoint({WordRole.STAYS, WordRole.KEEP}):
        return False
    after = _until(rest, BREAKS)
    if WordRole.AS_BEFORE in roles | talk.roles_in(after) or (after and after[0].text.lower() == "as"):
        return True
    if WordRole.IN_PLACE in roles or roles & NOUNS or not talk.is_neutral(after):
        return False
    return any(
        token.text.lower().startswith(("everything", "all else", "rest", "other", "remainder"))
        for token in words
    )


def may_mean_as_before(words: Sequence[Token], rest: Sequence[Token]) -> bool:
    """Whether an order to hold may also mean "keep their orders": "the other units stand"."""
    roles = talk.roles_in(words)
    is_vague = roles >= {WordRole.STAYS, WordRole.OTHER} and WordRole.IN_PLACE not in roles
    return is_vague or WordRole.AS_BEFORE in roles | rest[0].roles


def may_be_saying(
    order: Instruction, lead: Sequence[Token], words: Sequence[Token], rest: Sequence[Token], lexicon: Lexicon
) -> bool:
    """Whether plain words that fit an order may be ordinary English: "We all stand to gain".

    `lead` and `rest` are the words before and after them.
    """
    roles = talk.roles_in(words)
    if _ends_in_direction(words):
        return True
    if _has_marks(words):
        return False
    if roles & NOUNS:
        # "All my units stand to be destroyed"
        goes_on = WordRole.TO in rest[0].roles and WordRole.DASH not in rest[0].roles
        return goes_on and WordRole.STAYS in words[-1].roles
    left_over = not _is_clean(_until(rest, ENDS_SENTENCE), lexicon)
    runs_on = left_over and rest[0].roles.isdisjoint(BREAKS | {WordRole.DASH})
    is_personal = WordRole.I in talk.roles_in(lead) or any("'" in token.text for token in lead)
    if isinstance(order, HoldAll):
        only_stays = WordRole.STAYS in roles and WordRole.IN_PLACE not in roles
        if only_stays and roles & {WordRole.IDLES, WordRole.BOTH}:
            return True
        if order.others:
            is_vague = WordRole.STAYS in words[-1].roles
            return (left_over and is_vague) or (runs_on and WordRole.TO in rest[0].roles)
        return left_over or (bool(lead) and lead[-1].text.lower() == "we")
    if not isinstance(order, Draft):
        return False
    if order.verb is OrderVerb.HOLD and WordRole.STAYS in roles:
        # "I am staying in Venice", "Paris stands to lose"
        verb_first = WordRole.HOLD in words[0].roles
        is_travel = verb_first and is_personal and (left_over or words[0].text.lower().endswith("ing"))
        return is_travel or (runs_on and WordRole.IN_PLACE not in roles)
    # "Warsaw Moscow and Sevastopol are lovely" has no verb.
    return order.verb is OrderVerb.MOVE and left_over and all(token.provinces for token in words)


def _until(words: Sequence[Token], ends: frozenset[WordRole]) -> list[Token]:
    return list(takewhile(lambda token: token.roles.isdisjoint(ends), words))


def _is_clean(words: Sequence[Token], lexicon: Lexicon) -> bool:
    """Whether the words after an order are courtesies, or go on with another order."""
    cursor = Cursor(words, lexicon)
    if cursor.sees(WordRole.TO) and not cursor.sees(WordRole.DASH):
        return False
    while not cursor.sees(WordRole.END):
        start = cursor.at
        if talk.is_whole_order(parse_order(cursor)):
            return True
        cursor.at = start
        if not cursor.take_any(talk.NEUTRAL | BREAKS | {WordRole.EXCEPT}):
            return talk.is_courtesy(words[start:]) and bool(words[0].roles & _BEFORE_SIGN_OFF)
    return True


def _orders_within(
    words: Sequence[Token], lexicon: Lexicon
) -> Iterator[tuple[int, int, Sequence[Instruction]]]:
    """Yields each whole order among the words, after the indexes at which it starts and ends."""
    cursor = Cursor(words, lexicon)
    while cursor.at < len(words):
        start = cursor.at
        found = parse_order(cursor) if cursor.sees_any(_BEGINS_ORDER) else ()
        if talk.is_whole_order(found):
            yield start, cursor.at, found
        else:
            cursor.at = start + 1


def orders_maybe_meant(words: Sequence[Token], lexicon: Lexicon) -> tuple[Instruction, ...]:
    """Returns the orders within talk that the writer may have meant.

    They are not somebody else's, nor a figure of speech, nor what a sentence passes an opinion on.
    """
    meant: list[Instruction] = []
    words = words[:_LONGEST_CLAUSE]
    for start, end, found in _orders_within(words, lexicon):
        own, roles, after = words[start:end], talk.roles_in(words[start:end]), words[end:]
        is_judged = bool(after) and WordRole.VERDICT in after[0].roles
        is_saying = not _has_marks(own) and (
            not _is_clean(after, lexicon)
            or (WordRole.STAYS in roles and not roles & NOUNS and WordRole.STAYS not in own[0].roles)
            or all(token.provinces for token in own)
        )
        if not (is_saying or is_judged) and talk.speaker(words[: start + 1]) is None:
            meant += found
    return tuple(meant[:_MOST_OFFERED])


def order_to_adopt(words: Sequence[Token], lexicon: Lexicon) -> Instruction | None:
    """Returns the order that "so go with that" means after the words, if they have just one."""
    found = [] if talk.disowns(words) else list(_orders_within(words, lexicon))
    return found[0][2][0] if len(found) == 1 and len(found[0][2]) == 1 else None


def places_maybe_ordered(words: Sequence[Token]) -> tuple[Province, ...]:
    """Returns the places in talk that may be an order in words that we do not know."""
    if talk.roles_in(words) & _REPORTS:
        return ()
    return tuple(province for token in words for province in token.provinces)


def runs_past_break(words: Sequence[Token], following: Token) -> bool:
    """Whether a denial or a report is cut short by a comma or a dash: "I will not, of course, play ..."."""
    last = words[-1].roles
    if following.roles.isdisjoint({WordRole.COMMA, WordRole.DASH, WordRole.ASIDE}) or len(words) < 2:
        return False
    if WordRole.NOT in last:
        return WordRole.CORRECTION not in last and words[0].text.lower() not in ("why", "if")
    is_denied = any(WordRole.NOT in token.roles and WordRole.CORRECTION not in token.roles for token in words)
    return is_denied and bool(last & _WANTS_OBJECT) and WordRole.CLOSING not in last


def opens_question(words: Sequence[Token]) -> bool:
    """Whether the words begin as a question does. "Can you enter ..." is a request."""
    if len(words) < 2 or WordRole.ASKS not in words[0].roles or WordRole.AFFIRM in talk.roles_in(words):
        return False
    if words[0].text.lower() in ("can", "could", "will", "would") and WordRole.YOU in words[1].roles:
        return not (talk.announces_change(words) or talk.is_neutral(words[2:]))
    is_verb = words[0].text.lower()[:2] not in ("wh", "ho")
    return bool(words[1].roles & _SUBJECTS if is_verb else talk.roles_in(words[1:3]) & {WordRole.ASKS})


def orders_at_end(sentence: Sequence[Token], lexicon: Lexicon) -> Sequence[Instruction]:
    """Returns the orders within talk, if the last of them ends the sentence."""
    if not any(token.provinces for token in sentence[-5:]):
        return ()
    found = list(_orders_within(sentence, lexicon))
    ends = found and all(token.roles & BREAKS for token in sentence[found[-1][1] :])
    return [order for _, _, orders in found for order in orders] if ends else ()


def is_report(sentence: Sequence[Token]) -> bool:
    """Whether the sentence tells of what was done or said, or of what another power does."""
    return bool(talk.roles_in(sentence) & _REPORTS) or WordRole.POWER in sentence[0].roles


def reported_at_end(sentence: Sequence[Token], lexicon: Lexicon) -> Sequence[Instruction]:
    """Returns the orders with which a report ends: "Turkey wants Sev to Rum"."""
    return orders_at_end(sentence, lexicon) if is_report(sentence) else ()


def continues_report(sentence: Sequence[Token], reported: Sequence[Instruction], lexicon: Lexicon) -> bool:
    """Whether the sentence only adds an order to those reported. One for the same unit is an answer."""
    cursor = Cursor(sentence, lexicon)
    cursor.skip({WordRole.AND, WordRole.ALSO, WordRole.THEN})
    found = parse_order(cursor)
    if not talk.is_whole_order(found) or cursor.sees_any(
        {WordRole.CORRECTION, WordRole.PRESENT, WordRole.COURTESY}
    ):
        return False
    return not any(share_a_unit(found[0], each) for each in reported)
