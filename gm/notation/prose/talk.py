"""Classifies words that give no order: a courtesy, a doubt, an introduction or an order gone wrong."""

from collections.abc import Sequence
from itertools import pairwise

from gm.notation.grammar.order import ADJUSTING_VERBS, parse_order
from gm.notation.grammar.syntax import Draft, Instruction, Introduction, OrderVerb
from gm.notation.words.cursor import Cursor
from gm.notation.words.lexicon import Lexicon, Token
from gm.notation.words.roles import ALL_VERBS, BREAKS, KINDS, VERBS, WordRole
from gm.rules.units import Power

NEUTRAL = frozenset(
    {
        WordRole.LEAD,
        WordRole.COURTESY,
        WordRole.PRESENT,
        WordRole.CORRECTION,
        WordRole.NUMBER,
        WordRole.DASH,
        WordRole.AND,
        WordRole.CHANGE,
    }
) | {WordRole.REQUEST, WordRole.AFFIRM, WordRole.AGAIN, WordRole.ORDERS}
_HYPOTHETICAL = frozenset({WordRole.DOUBT, WordRole.OTHER_TIME, WordRole.IF, WordRole.UNLESS})
_DISOWNING = frozenset({WordRole.NOT, WordRole.PAST, WordRole.OTHER_TIME, WordRole.REPORT, WordRole.CANCEL})
_IN_GREETING = NEUTRAL | BREAKS | {WordRole.POWER, WordRole.PLAIN}
_ORDER_WORDS = KINDS | ALL_VERBS - {WordRole.TO}
_ENDS_CLAUSE = BREAKS - {WordRole.ASIDE} | {WordRole.PRESENT}
_BEFORE_SPEAKER = NEUTRAL | {WordRole.FROM, WordRole.VIA, WordRole.REASON, WordRole.SEASON, WordRole.CODE}
_BEFORE_OBJECT = frozenset({WordRole.WITH, WordRole.TO, WordRole.NOT, WordRole.MOVE, WordRole.COURTESY})
_OF_OWN_ORDERS = frozenset({WordRole.I, WordRole.MY, WordRole.YOU, WordRole.ORDERS, WordRole.TO})
_FOR_A_RIVAL = frozenset({"message", "note", "letter", "press", "word", "words", "list"})
_NO_ALTERNATIVE = frozenset(
    {WordRole.AFFIRM, WordRole.AGAIN, WordRole.AMENDS, WordRole.CORRECTION, WordRole.CHANGE, WordRole.CANCEL}
)
_LONGEST_GARBLED = 7
_INTRODUCES = frozenset(
    {WordRole.TO, WordRole.MOVE, WordRole.ORDERS, WordRole.LEAD, WordRole.DOUBT, WordRole.NOT, WordRole.PAST}
)


def only_names_unit(instructions: Sequence[Instruction]) -> bool:
    """Whether the first instruction names a unit and gives it no verb."""
    first = instructions[0]
    return isinstance(first, Draft) and first.verb is OrderVerb.NONE


def is_clear_order(instructions: Sequence[Instruction]) -> bool:
    """Whether words that fit the grammar are unlike ordinary English. "Par for the course" is not clear."""
    if not instructions:
        return False
    draft = instructions[0]
    if not isinstance(draft, Draft):
        return True
    unit = draft.unit
    if unit.name and not unit.name.misspelt:
        return True
    places = [name for name in draft.objects if name.provinces]
    if unit.name and unit.kind:
        return bool(places) or draft.verb not in (OrderVerb.NONE, OrderVerb.MOVE)
    if unit.name:
        return any(not name.misspelt for name in places) or len(unit.name.text) > 5
    if unit.kind:
        return bool(places) or draft.verb is not OrderVerb.MOVE
    return draft.verb is OrderVerb.DISBAND or (draft.verb is OrderVerb.RETREAT and bool(places))


def is_whole_order(instructions: Sequence[Instruction]) -> bool:
    """Whether the order is clear, has a verb and is finished."""
    first = instructions[0] if instructions else None
    is_bare = isinstance(first, Draft) and (first.verb is OrderVerb.NONE or first.unfinished)
    return is_clear_order(instructions) and not is_bare


def looks_like_order(words: Sequence[Token], lexicon: Lexicon) -> bool:
    """Whether a clear and complete order stands anywhere among the words."""
    if not any(token.provinces or WordRole.ALL in token.roles for token in words):
        return False
    inside = Cursor(words, lexicon)
    for start, token in enumerate(words):
        if token.provinces or token.roles & {WordRole.ALL, WordRole.BUILD, WordRole.DISBAND, WordRole.HOLD}:
            inside.at = start
            if is_whole_order(parse_order(inside)):
                return True
    return False


def may_be_order(words: Sequence[Token], corrects: bool) -> bool:
    """Whether talk that fits no grammar still has the places and verbs of an order or a correction."""
    roles = roles_in(words)
    places = sum(bool(token.provinces) and not token.text.islower() for token in words)
    acts = corrects or any(token.roles & _ORDER_WORDS and token.text != "a" for token in words)
    return (places > 1 or (places == 1 and acts)) and roles.isdisjoint(_HYPOTHETICAL | {WordRole.PAST})


def is_hypothetical(words: Sequence[Token]) -> bool:
    """Whether talk puts what follows it in doubt, or in another time."""
    roles = roles_in(words)
    if WordRole.AFFIRM in roles or announces_change(words):
        return False
    return bool(roles & (_HYPOTHETICAL - {WordRole.OTHER_TIME} if WordRole.AGAIN in roles else _HYPOTHETICAL))


def announces_change(words: Sequence[Token]) -> bool:
    """Whether the words speak of the past only to change it: "A fix to what I sent yesterday"."""
    at = next((at for at, token in enumerate(words) if WordRole.AMENDS in token.roles), None)
    if at is None or WordRole.VERDICT in words[-1].roles or (at and WordRole.THE in words[at - 1].roles):
        return False
    is_request = at > 1 and WordRole.ASKS in words[0].roles and WordRole.YOU in words[1].roles
    before = words[2:at] if is_request else words[:at]
    if roles_in(before) & (_HYPOTHETICAL | {WordRole.NOT, WordRole.PAST, WordRole.POWER}):
        return False
    after = words[at + 1 :]
    if after and WordRole.I in after[0].roles:
        return False  # "One change I made last turn"
    others = [each for last, each in pairwise(words[at:]) if WordRole.I not in last.roles]
    return bool(roles_in(after) & _OF_OWN_ORDERS) and not any(
        each.roles & {WordRole.DOUBT, WordRole.NOT, WordRole.IF} or each.text.lower().startswith("next")
        for each in others
    )


def disowns(words: Sequence[Token]) -> bool:
    """Whether orders among or after the words are plainly not meant: denied, past or somebody else's."""
    return not _DISOWNING.isdisjoint(roles_in(words))


def is_neutral(words: Sequence[Token]) -> bool:
    return all(each.roles & NEUTRAL for each in words)


def is_courtesy(words: Sequence[Token]) -> bool:
    """Whether talk could be a greeting, a name or a sign-off."""
    other_words = [token for token in words if token.roles.isdisjoint(_IN_GREETING)]
    return len(other_words) <= 2 and all(
        token.text[0].isupper() and not token.provinces for token in other_words
    )


def introduction_of(words: Sequence[Token]) -> Introduction:
    """Returns what words such as "Germany suggests:" or "Builds:" mean for the orders after them."""
    roles = roles_in(words)
    denied = any(
        token.roles & {WordRole.NOT, WordRole.PAST, WordRole.CANCEL}
        and WordRole.CORRECTION not in token.roles
        and not (WordRole.HOSTILE in token.roles and WordRole.POWER in roles)  # "against Austria"
        for token in words
    )
    denied = denied and not announces_change(words)
    doubtful = is_hypothetical(words) or (denied and roles.isdisjoint({WordRole.AFFIRM, WordRole.AGAIN}))
    verbs = [verb for role, verb in ADJUSTING_VERBS.items() if role in roles]
    chatty = not verbs and any(token.roles.isdisjoint(_IN_GREETING | KINDS) for token in words)
    verb = verbs[0] if len(verbs) == 1 else OrderVerb.NONE
    is_known = (
        bool(verbs) or is_neutral(words) or WordRole.I in roles or not roles.isdisjoint(_NO_ALTERNATIVE)
    )
    is_proviso = WordRole.PROVISO in roles and any(token.provinces for token in words)  # "In case Bur falls"
    label = "" if is_known and not is_proviso else " ".join(token.text for token in words)
    return Introduction(doubtful, speaker(words), verb, chatty, doubtful and disowns(words), label=label)


def doubts_what_follows(words: Sequence[Token], is_question: bool) -> bool:
    """Whether the words put the orders below in doubt: "Germany suggested this."

    So does a question such as "Would this be legal?"
    """
    roles = roles_in(words)
    points = WordRole.POINTER in (roles if is_question else words[-1].roles)
    return (
        points
        and WordRole.DOUBT in roles
        and roles.isdisjoint({WordRole.YOU, WordRole.AFFIRM, WordRole.I, WordRole.MY})
    )


def is_proposal(words: Sequence[Token]) -> bool:
    """Whether the words say no more than that something is put forward: "Here is one possibility"."""
    at = next((at for at, token in enumerate(words) if WordRole.PROPOSAL in token.roles), 0)
    is_one = at > 0 and words[at - 1].text.lower() in ("a", "an", "one", "another")
    return is_one and is_neutral([*words[: at - 1], *words[at + 1 :]])


def introduces_next_line(words: Sequence[Token]) -> bool:
    """Whether a line without a colon still introduces the next: a short title, or a wrapped sentence."""
    if len(words) <= 4 and all(
        token.roles & (_HYPOTHETICAL | NEUTRAL | {WordRole.POWER, WordRole.PAST}) for token in words
    ):
        return True
    last = words[-1]
    return bool(last.roles & _INTRODUCES) and WordRole.CLOSING not in last.roles


def speaker(words: Sequence[Token]) -> Power | None:
    """Returns the power whose words these are, if any.

    One named after "with" or "to" is not speaking, nor is the target of a slogan: "War on Turkey".
    """
    if any(WordRole.HOSTILE in token.roles for token in words) and "'" not in words[0].text:
        return None
    for at, token in enumerate(words):
        if token.power and not token.provinces and not _is_object(words, at):
            return token.power
    return None


def _is_object(words: Sequence[Token], at: int) -> bool:
    """Whether the power at this index has something done to it: "Time to hit Austria"."""
    if at == 0:
        return False
    if words[at - 1].roles & _BEFORE_OBJECT:
        return True
    before = words[at - 1].text.lower()
    if before == "for":
        is_label = all(each.roles & _BEFORE_SPEAKER for each in words[:at])
        return not is_label and _FOR_A_RIVAL.isdisjoint(each.text.lower() for each in words)
    is_verb = at == len(words) - 1 or before.endswith("ing")
    return before in ("at", "on", "get") or (is_verb and words[at - 1].roles.isdisjoint(_BEFORE_SPEAKER))


def is_garbled(words: Sequence[Token], lexicon: Lexicon) -> bool:
    """Whether talk begins as an order does, and has no word that makes it a sentence: "A Par xx Bur"."""
    roles = roles_in(words)
    if len(words) < 2 or roles & (
        _HYPOTHETICAL | {WordRole.ELSE, WordRole.PAST, WordRole.VERDICT, WordRole.NOT, WordRole.IS}
    ):
        return False
    if WordRole.OR in roles:
        return is_clear_order(parse_order(Cursor(words, lexicon)))
    first, second, last = words[0], words[1], words[-1]
    if len(words) > _LONGEST_GARBLED or (first.text == "A" and second.text.islower()):
        return False
    if first.roles & KINDS:
        return len(words) > 2 and bool(
            second.provinces or (WordRole.DASH in words[2].roles and last.provinces)
        )
    if first.roles & {WordRole.BUILD, WordRole.DISBAND}:
        return any(token.provinces or (token.roles & KINDS and token.text != "a") for token in words)
    # An order without its unit: "Move to Burgundy", "Support Munich".
    return bool(first.roles & {WordRole.MOVE, WordRole.SUPPORT, WordRole.CONVOY} and last.provinces)


def end_of_clause(cursor: Cursor) -> int:
    """Returns the index at which the talk that begins here ends.

    That is at a break, at a dash before an order, or at a word like "so".
    """
    at = cursor.at + 1
    while True:
        before, token, following, next_but_one = cursor.tokens[at - 1 : at + 3]
        begins_order = (following.roles & KINDS and next_but_one.provinces) or (
            following.provinces and not before.provinces and next_but_one.roles & VERBS
        )
        # The dash of "F-Ank-Bla" is within the order.
        is_within = before.roles & KINDS and following.provinces
        if token.roles & _ENDS_CLAUSE or (WordRole.DASH in token.roles and begins_order and not is_within):
            return at
        at += 1


def is_question(sentence: Sequence[Token]) -> bool:
    """Whether the sentence asks something. A polite request, or "???" for a blank, is no question."""
    if WordRole.QUESTION not in sentence[-1].roles or WordRole.REQUEST in roles_in(sentence):
        return False
    # "A War - ???" and "A War ???" leave a blank to be filled in.
    after_dash = len(sentence) > 1 and WordRole.DASH in sentence[-2].roles
    after_unit = len(sentence[-1].text) > 2 and len(sentence) <= 4 and WordRole.TO not in roles_in(sentence)
    return not (after_dash or after_unit)


def roles_in(words: Sequence[Token]) -> set[WordRole]:
    return {role for token in words for role in token.roles}
