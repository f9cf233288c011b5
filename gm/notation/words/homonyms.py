"""Tells from the words around it whether a name is meant, when it is also a word or a power's name.

With "the" for Thebes, "A mem - the" names a place and "to the Sinai" does not. A name is a place only where
one can both begin and end. In doubt it is the word, so that an order is asked about and never invented.
"""

from collections.abc import Sequence

from gm.notation.words.cursor import END
from gm.notation.words.lexicon import Lexicon, Token
from gm.notation.words.roles import BREAKS, KINDS, VERBS, WordRole

LOOK_AHEAD = 3
_OPENS_CLAUSE = BREAKS | {WordRole.CLOSE, WordRole.NUMBER, WordRole.THEN, WordRole.ELSE, WordRole.AND}
_BEFORE_PLACE = VERBS | KINDS | {WordRole.AT, WordRole.RETREAT, WordRole.DISBAND, WordRole.OWN, WordRole.VIA}
_BEFORE_PLACE |= {WordRole.OR, WordRole.IF, WordRole.WITH, WordRole.SUPPORTED_BY, WordRole.CONVOYED_BY}
_AFTER_PLACE = BREAKS | {WordRole.OPEN, WordRole.CLOSE, WordRole.AND, WordRole.OR, WordRole.BY_SEA}
_AFTER_PLACE |= {WordRole.IF, WordRole.UNLESS, WordRole.THEN, WordRole.ELSE, WordRole.END_IF}
_AFTER_PLACE |= {WordRole.SUPPORTED_BY, WordRole.CONVOYED_BY, WordRole.INSTEAD_OF}
_OBJECTS = KINDS | {WordRole.PLACE, WordRole.TO, WordRole.MY, WordRole.ARTICLE, WordRole.POWER}
_OF_AN_ORDER = KINDS | VERBS | {WordRole.PLACE, WordRole.BUILD, WordRole.DISBAND, WordRole.RETREAT}
_AFTER_POWER = frozenset({WordRole.END, WordRole.ORDERS, WordRole.SEASON, WordRole.CODE, WordRole.WAIVE})
_AFTER_POWER |= {WordRole.BUILD, WordRole.REPORT}
_LEADS_ON = frozenset({WordRole.ARTICLE, WordRole.MY, WordRole.TO, WordRole.AT, WordRole.REASON})


def meaning_of(
    text: str, before: Sequence[Token], after: Sequence[Token], lexicon: Lexicon, *, in_prose: bool
) -> Token | None:
    """Returns the token for a homonym that is meant as a name, or None if its usual reading stands.

    `before` is the line so far, and `after` up to LOOK_AHEAD tokens. `in_prose` says that the line may
    have been wrapped, so that its end need not be that of an order.
    """
    name, usual = lexicon.homonyms[text.lower()], lexicon.phrases[text.lower()]
    after = [*after, *[END] * LOOK_AHEAD]
    if name.power and not name.provinces:
        return name.with_text(text) if _is_power(before, after) else None
    is_place = _is_place(usual.with_text(text), before, after, lexicon, in_prose)
    return name.with_text(text) if is_place else None


def stays_a_phrase(phrase: Token, before: Sequence[Token]) -> bool:
    """Whether a known phrase that begins with a homonym is meant whole: "hold for now", not "A for now"."""
    last = before[-1] if before else END
    needs_place = _is_unit_letter(last) or bool(last.roles & {WordRole.TO, WordRole.AT})
    return not needs_place and (phrase.text.islower() or phrase.text.isupper())


def may_lead_on(line: str, lexicon: Lexicon) -> bool:
    """Whether a line's last word is a name that may be the start of the next line: "Ale to the"."""
    before, word = ["", "", *line.split()][-2:]
    return (
        word.lower() in lexicon.homonyms
        and bool(lexicon.phrases[word.lower()].roles & _LEADS_ON)
        and len(before) > 1
        and before.isalpha()
        and (word.islower() or line.isupper())
    )


def _is_power(before: Sequence[Token], after: Sequence[Token]) -> bool:
    """Whether a name that a power shares with a place heads a list or signs a letter: "Milan:"."""
    following, then = after[:2]
    if before and before[-1].text.lower() in ("if", "unless", "and", "or", "not"):
        return following.text.lower() in ("owns", "controls", "has")
    is_listed = any(each.roles & {WordRole.BUILD, WordRole.DISBAND} for each in before[:1])
    if is_listed and WordRole.COLON in before[-1].roles and WordRole.COLON not in following.roles:
        return False  # "Removals: Milan"
    said = before[1:] if before and before[0].text.lower() == "to" else before
    if any(
        each.roles & _OF_AN_ORDER and each.roles.isdisjoint({WordRole.DASH, WordRole.ORDERS}) for each in said
    ):
        return False
    if following.roles & {WordRole.COLON, WordRole.COMMA, WordRole.DASH, WordRole.STOP}:
        # "Milan: hold" and "Milan: Pavia" are orders, and "Milan: Pav - Man" has a heading.
        names_unit = bool(then.roles & (KINDS | {WordRole.PLACE})) and after[2].roles.isdisjoint(BREAKS)
        if WordRole.COLON in following.roles:
            return names_unit or then.roles.isdisjoint(VERBS | KINDS | {WordRole.PLACE})
        return WordRole.END in then.roles and WordRole.DASH not in following.roles
    if following.roles & {WordRole.MOVE, WordRole.RETREAT, WordRole.DISBAND}:
        # "Milan moves Pav to Man" has a unit of its own, and "Milan moves to Man" has not.
        is_origin = bool(then.provinces) and (
            WordRole.TO in after[2].roles or WordRole.DISBAND in following.roles
        )
        is_determined = then.roles & {WordRole.MY, WordRole.ARTICLE} and after[2].roles & KINDS
        return is_origin or bool(is_determined or then.roles & (KINDS | {WordRole.COLON}))
    return bool(following.roles & _AFTER_POWER)


def _is_place(
    word: Token, before: Sequence[Token], after: Sequence[Token], lexicon: Lexicon, in_prose: bool
) -> bool:
    last, following = before[-1] if before else END, after[0]
    may_have_coast = any(lexicon.split.intersection(each.provinces) for each in before[-2:])
    if WordRole.COAST in word.roles and may_have_coast and last.text != "-":
        return False
    if last.text in ("A", "F", "f"):
        # "F in Ale" names one place, and "F got Aus" two.
        leads_on = word.roles & {WordRole.AT, WordRole.TO}
        return not (leads_on and following.roles & {WordRole.PLACE, WordRole.UNKNOWN, WordRole.THE})
    if _has_notation(after):
        return True
    if WordRole.DASH in last.roles and len(before) > 1:
        return _ends_place(after) or (_is_unit_letter(following) and bool(after[1].provinces))
    if WordRole.ALL in word.roles and last.roles.isdisjoint({WordRole.TO, WordRole.AT, WordRole.OWN}):
        return False
    opens = bool(last.roles & (_OPENS_CLAUSE | {WordRole.DASH}))
    if opens and len(before) > 2 and before[-2].provinces and WordRole.DISBAND in before[0].roles:
        return _ends_place(after)  # "Remove got, ill"
    if opens:
        return _has_verb(after, in_any_form=word.text.isupper())
    # "My fleet got to Sicily"
    is_subject = last.roles & KINDS and len(before) > 1 and before[-2].roles & {WordRole.MY, WordRole.THE}
    if last.roles.isdisjoint(_BEFORE_PLACE) or (is_subject and word.text.islower()):
        return False
    if not word.text.islower() and not all(each.text.isupper() for each in before if each.text.isalpha()):
        is_described = bool(following.roles & (KINDS | {WordRole.PLACE})) or following.text.istitle()
        return not is_described or following.text in ("AND", "OR")
    if WordRole.HOLD in last.roles and word.roles & _LEADS_ON and WordRole.COURTESY in following.roles:
        return False  # "Hold for today"
    may_run_on = in_prose and WordRole.END in following.roles and len(last.text) > 1
    is_held = WordRole.HOLD in following.roles and len(following.text) > 1 and following.text[-1] not in "sS"
    return not (may_run_on or is_held) and (_ends_place(after) or _has_verb(after, in_any_form=False))


def _has_notation(after: Sequence[Token]) -> bool:
    """Whether the rest of an order follows in notation: "- Mem", "H", "S A Mem"."""
    mark, then = after[:2]
    if WordRole.DASH in mark.roles:
        return bool(then.provinces)
    if len(mark.text) != 1:
        return False
    is_aid = bool(mark.roles & {WordRole.SUPPORT, WordRole.CONVOY})
    return WordRole.HOLD in mark.roles or (is_aid and bool(then.provinces or _is_unit_letter(then)))


def _has_verb(after: Sequence[Token], *, in_any_form: bool) -> bool:
    """Whether the rest of an order follows in words: "to Mem", "holds", "supports the army"."""
    verb, then = after[:2]
    if WordRole.TO in verb.roles:
        return bool(then.provinces) or (WordRole.THE in then.roles and bool(after[2].provinces))
    if verb.roles & {WordRole.HOLD, WordRole.SURVIVES} or verb.text.lower() == "disbands":
        return _ends_place(after[1:])
    # "Ill move my army" lacks an apostrophe.
    agrees = in_any_form or len(verb.text) == 1 or verb.text.lower().split(" ")[0].endswith("s")
    return agrees and bool(verb.roles & (VERBS | {WordRole.RETREAT})) and bool(then.roles & _OBJECTS)


def _ends_place(after: Sequence[Token]) -> bool:
    following, then = after[:2]
    is_polite = WordRole.COURTESY in following.roles and WordRole.PLAIN not in following.roles
    is_route = WordRole.VIA in following.roles and bool(then.provinces or then.roles & BREAKS)
    return bool(following.roles & _AFTER_PLACE) or is_route or (is_polite and bool(then.roles & BREAKS))


def _is_unit_letter(token: Token) -> bool:
    return len(token.text) == 1 and bool(token.roles & KINDS)
