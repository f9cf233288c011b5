"""The grammar of a unit, and of a list of units."""

from collections.abc import Sequence, Set
from dataclasses import replace

from gm.notation.grammar.place import parse_autocorrected, parse_place
from gm.notation.grammar.syntax import Mention, Name
from gm.notation.words.cursor import Cursor
from gm.notation.words.lexicon import Lexicon, Token
from gm.notation.words.roles import BREAKS, KINDS, NOUNS, VERBS, WordRole
from gm.notation.words.spelling import loosely_near_places
from gm.rules.units import Kind, Power

# No list of units is longer than a winning power's, and a bound keeps reading linear.
LONGEST_LIST = 18
_DETERMINERS = frozenset({WordRole.ARTICLE, WordRole.MY})
_LABELS = frozenset({WordRole.COLON, WordRole.DASH})
_ENDS_OF_ITEM = frozenset({WordRole.END, WordRole.COMMA, WordRole.STOP})


def parse_unit(cursor: Cursor) -> Mention | None:
    """Parses one unit, or returns None.

    unit := [my | the] [power] [coast] [type] [power] [in] place [type], or a type alone
    """
    start = cursor.at
    power = coast = None
    noun, following = cursor.tokens[start : start + 2]
    kind = kind_in(noun.roles)
    if kind and following.provinces:
        cursor.at += 1
    else:
        power, coast, noun = _parse_before_place(cursor)
        kind = kind_in(noun.roles)
    after_noun = cursor.at
    if len(noun.text) > 1 and not noun.roles.isdisjoint(NOUNS):
        cursor.take_any({WordRole.AT, *_LABELS})
        if cursor.sees(WordRole.PLACE, 1) and cursor.sees(WordRole.AND, 2):
            cursor.take(WordRole.BOTH)
    elif kind and cursor.sees(WordRole.DASH) and cursor.sees(WordRole.PLACE, 1):
        if cursor.sees_any(VERBS, 2):
            cursor.at += 1  # "F-Ank-Bla"
    elif kind:
        cursor.take(WordRole.AT)
    name = parse_place(cursor)
    if name is None and kind and len(noun.text) == 1 and _sees_predicate(cursor, 1):
        name = parse_autocorrected(cursor, loosely_near_places)
    if name is None:
        is_unit = not noun.roles.isdisjoint(NOUNS) and noun.roles.isdisjoint(
            {WordRole.ARTICLE, WordRole.NUMBER}
        )
        cursor.at = after_noun if is_unit else start
        return Mention(None, kind, power) if is_unit else None
    if cursor.sees_any(NOUNS) and _noun_ends_unit(cursor):
        kind = kind_in(cursor.token.roles) or kind
        cursor.at += 1
    elif kind is None and _sees_label(cursor):
        kind = kind_in(cursor.tokens[cursor.at + 1].roles)
        cursor.at += 2
    return Mention(replace(name, coast=coast) if coast else name, kind, power)


def parse_initial(cursor: Cursor) -> Mention | None:
    """Parses a unit that is named by its place's first letter, before a dash and a place: "K - Den"."""
    letter = cursor.token.text
    if len(letter) > 1 or not (letter.isupper() and cursor.sees(WordRole.UNKNOWN)):
        return None
    provinces = tuple(each for each in sorted(cursor.lexicon.neighbours) if each[0] == letter.lower())
    if not (provinces and cursor.sees(WordRole.DASH, 1) and cursor.sees(WordRole.PLACE, 2)):
        return None
    cursor.at += 1
    return Mention(Name(letter, provinces, misspelt=True))


def is_like_a_phrase(words: Sequence[Token], lexicon: Lexicon) -> bool:
    """Whether the words are "a" and names in small letters that make plain English: "a bit sad"."""
    article, *names = words
    return (
        article.text in ("a", "A")
        and any(each.text in lexicon.remarks for each in names[:1])
        and all(each.provinces and each.text.islower() for each in names)
    )


def _parse_before_place(cursor: Cursor) -> tuple[Power | None, str | None, Token]:
    """Parses words such as "the French army" or "a north coast fleet".

    Returns the power, the coast, and the token that stands where the noun would.
    """
    start = cursor.at
    while cursor.sees_any(_DETERMINERS) and cursor.at < start + 3 and not _is_noun_here(cursor):
        cursor.at += 1
    # A name that a power shares with a place is the power only before a unit's type.
    power = _parse_power(cursor) if cursor.sees_any(NOUNS, 1) or _sees_only_power(cursor) else None
    word = cursor.token
    coast = word.value if cursor.sees(WordRole.FLEET, 1) and cursor.take(WordRole.COAST) else None
    noun = cursor.token
    if cursor.take_any(NOUNS) and _sees_only_power(cursor):
        power = _parse_power(cursor)
    return power, coast, noun


def _is_noun_here(cursor: Cursor) -> bool:
    """Whether a word that could be an article is the unit's noun instead.

    The word "a" is the army unless a type follows, and "another in Edinburgh" is a unit.
    """
    if cursor.sees(WordRole.ARMY):
        return not _sees_noun(cursor, cursor.past({WordRole.ARTICLE, WordRole.COAST}, 1))
    return cursor.sees(WordRole.UNIT) and cursor.sees(WordRole.AT, 1)


def _sees_only_power(cursor: Cursor) -> bool:
    return cursor.sees(WordRole.POWER) and cursor.sees(WordRole.PLACE, 1) and not cursor.sees(WordRole.PLACE)


def _parse_power(cursor: Cursor) -> Power | None:
    power = cursor.token.power
    cursor.take(WordRole.POWER)
    return power


def _sees_noun(cursor: Cursor, ahead: int) -> bool:
    return cursor.sees_any(NOUNS, ahead) and not cursor.sees(WordRole.ARTICLE, ahead)


def _sees_predicate(cursor: Cursor, ahead: int) -> bool:
    """Whether what follows is beyond doubt the rest of an order: "- Bur", "H"."""
    if cursor.sees(WordRole.DASH, ahead):
        return cursor.sees(WordRole.PLACE, ahead + 1)
    is_letter = len(cursor.tokens[cursor.at + ahead].text) == 1
    return is_letter and cursor.sees_any({WordRole.HOLD, WordRole.SUPPORT, WordRole.CONVOY}, ahead)


def _sees_label(cursor: Cursor) -> bool:
    """Whether a unit type follows as a label: "London: fleet"."""
    return cursor.sees_any(_LABELS) and cursor.sees_any(KINDS, 1) and cursor.sees_any(_ENDS_OF_ITEM, 2)


def _noun_ends_unit(cursor: Cursor) -> bool:
    """Whether the noun here belongs to the place before it: "Liverpool army", "Paris (A) - ..."."""
    if not _sees_noun(cursor, 0):
        return cursor.sees_any({WordRole.DASH, WordRole.HOLD, WordRole.SUPPORT}, 1) and not cursor.sees(
            WordRole.PLACE, 1
        )
    return not cursor.sees_any({WordRole.PLACE, WordRole.UNKNOWN, WordRole.AT}, 1)


def kind_in(roles: Set[WordRole]) -> Kind | None:
    if WordRole.ARMY in roles:
        return Kind.ARMY
    return Kind.FLEET if WordRole.FLEET in roles else None


def parse_units(cursor: Cursor, stop_before: Set[WordRole] = frozenset()) -> list[Mention]:
    """Parses a list of units, which may be empty.

    units := unit (("," | and) unit)*

    A unit that is followed by a word of `stop_before` begins the next order, and is left.
    """
    units: list[Mention] = []
    plural = None
    if cursor.sees(WordRole.BOTH) and cursor.sees(WordRole.AND, cursor.past(KINDS, 1) + 1):
        cursor.at += 1
    while len(units) < LONGEST_LIST:
        start = cursor.at
        if units:
            cursor.skip({WordRole.COMMA, WordRole.AND}, most=2)
            if cursor.at == start and not (stop_before and cursor.sees_any(KINDS)):
                break
        both = cursor.sees(WordRole.PLURAL, cursor.past({WordRole.MY}, 1)) and cursor.take(WordRole.BOTH)
        if cursor.sees_any(KINDS, cursor.past({WordRole.ARTICLE}, 1)):
            cursor.take(WordRole.NUMBER)
        words = cursor.at
        if units:
            cursor.take(WordRole.AT)
        unit = parse_unit(cursor)
        if unit is None or (units and cursor.sees_any(stop_before) and not _sees_next_order(cursor)):
            cursor.at = start
            break
        typed = cursor.tokens[words : cursor.at]
        # "Armies in Berlin and Munich", "an army in Berlin and one in Munich"
        is_alike = plural or typed[0].roles & {WordRole.UNIT, WordRole.AT, WordRole.ARTICLE}
        if unit.kind is None and units and is_alike:
            unit = replace(unit, kind=units[-1].kind)
        elif unit.kind:
            plural = any(WordRole.PLURAL in token.roles for token in typed)
        if unit.name is None:
            name = _parse_place_after(cursor)
            unit = replace(unit, name=name, both=both and name is None)
        units.append(unit)
    return units


def _parse_place_after(cursor: Cursor) -> Name | None:
    """Parses the place in "two fleets, please: London ..." or "two armies, one in Moscow ..."."""
    start = cursor.at
    cursor.skip({WordRole.COLON, WordRole.COMMA, WordRole.COURTESY, WordRole.UNIT, WordRole.AT})
    name = parse_place(cursor)
    if name is None or cursor.sees_any(VERBS):
        cursor.at = start
        return None
    return name


def _sees_next_order(cursor: Cursor) -> bool:
    """Whether the "build" or "disband" here begins a remark or a new order, and does not end this one."""
    return cursor.sees_any({WordRole.BUILD, WordRole.DISBAND}) and not cursor.sees_any(BREAKS, 1)
