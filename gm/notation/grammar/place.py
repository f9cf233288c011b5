"""The grammar of a place: its name, however spelt, and its coast."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from gm.notation.grammar.syntax import Name
from gm.notation.words.cursor import Cursor
from gm.notation.words.lexicon import Lexicon
from gm.notation.words.roles import BREAKS, KINDS, VERBS, WordRole
from gm.notation.words.spelling import likeliest_place, nearest_places
from gm.rules.units import Province

PlaceMatcher: TypeAlias = Callable[[str, Lexicon], tuple[Province, ...]]

_NO_NAME = BREAKS | {WordRole.DASH, WordRole.NUMBER}
_BEFORE_NAME = frozenset({WordRole.THE, WordRole.COAST, WordRole.BEARING})
_BEFORE_COAST = frozenset({WordRole.DASH, WordRole.COMMA, WordRole.AT, WordRole.VIA})
_AFTER_SEA = BREAKS | VERBS | {WordRole.AND}


def parse_place(cursor: Cursor) -> Name | None:
    """Parses a place, misspelt or not. Returns None and leaves the cursor alone if there is none.

    place := [the] [coast [of]] name [coast]
    """
    start = cursor.at
    coast = _parse_coast_before(cursor) if cursor.sees_any(_BEFORE_NAME) else None
    name = _parse_name(cursor)
    if name is None:
        cursor.at = start
        return None
    coast = _parse_coast_after(cursor, name) or coast
    return replace(name, coast=coast) if coast else name


def parse_autocorrected(cursor: Cursor, matcher: PlaceMatcher = nearest_places) -> Name | None:
    """Parses any word as the places that it is near in spelling: "Your" for Yor.

    It is for a word that stands where only a place could.
    """
    name = _guess_name(cursor, matcher)
    if not name.provinces or (len(name.text) == 1 and cursor.sees_any(KINDS)):
        return None
    cursor.at += 1
    return name


def _guess_name(cursor: Cursor, matcher: PlaceMatcher) -> Name:
    text, word = cursor.token.text, cursor.token.text.lower()
    provinces = matcher(word, cursor.lexicon)
    preferred = likeliest_place(word, cursor.lexicon) if len(provinces) > 1 else None
    return Name(text, provinces, preferred=preferred, misspelt=True)


def _parse_name(cursor: Cursor) -> Name | None:
    token, second, third = cursor.tokens[cursor.at : cursor.at + 3]
    if not token.provinces and cursor.sees_any(_NO_NAME):
        return None
    unknown = WordRole.UNKNOWN
    has_typo = unknown in token.roles or unknown in second.roles or unknown in third.roles
    if has_typo and (compound := _parse_misspelt_compound(cursor)):
        return compound
    if token.provinces or WordRole.OFF_MAP in token.roles:
        name = Name(token.text, token.provinces, None, token.preferred, False, not token.provinces)
    elif unknown in token.roles and len(token.text) > 1:
        name = _guess_name(cursor, nearest_places)
        if not name.provinces:
            return None
    else:
        return None
    cursor.at += 2 if WordRole.WATER in second.roles and cursor.sees_any(_AFTER_SEA, 2) else 1
    return name


def _parse_misspelt_compound(cursor: Cursor) -> Name | None:
    """Parses a name of several words with a typo in one of them: "Norweigan Sea"."""
    for length in (4, 3, 2):
        window = cursor.tokens[cursor.at : cursor.at + length]
        if any(token.roles & BREAKS for token in window) or WordRole.DASH in window[-1].roles:
            continue
        words = [token.text for token in window if WordRole.DASH not in token.roles]
        ends_short = len(words[-1]) < 3 or len(words[0]) < 2
        if ends_short or not any(WordRole.UNKNOWN in token.roles for token in window):
            continue
        provinces = nearest_places("".join(words).replace(" ", "").lower(), cursor.lexicon, compound=True)
        first = window[0].provinces
        is_move = first and WordRole.DASH in window[1].roles and set(first).isdisjoint(provinces)
        if provinces and not is_move and not (first == provinces and len(words[0]) > 5):
            cursor.at += length
            return Name(" ".join(words), provinces, misspelt=True)
    return None


def _parse_coast_before(cursor: Cursor) -> str | None:
    """Parses the words before a name, and returns any coast: "the north coast of Spain", "EC Bul"."""
    cursor.take(WordRole.THE)
    token, following = cursor.tokens[cursor.at : cursor.at + 2]
    if WordRole.COAST in token.roles and WordRole.COAST_OF in following.roles:
        cursor.at += 2
        return token.value
    is_side = cursor.sees_any({WordRole.COAST, WordRole.BEARING}) and len(token.text) > 1
    if is_side and not cursor.lexicon.split.isdisjoint(following.provinces):
        cursor.at += 1
        return token.value
    return None


def _parse_coast_after(cursor: Cursor, name: Name) -> str | None:
    token = cursor.tokens[cursor.at]
    if WordRole.COAST in token.roles:
        cursor.at += 1
        return token.value
    if cursor.lexicon.split.isdisjoint(name.provinces):
        return None
    # "Bul-ec", "Bulgaria, east coast", "Spain on the north coast"
    ahead = cursor.past({WordRole.ARTICLE}, cursor.past(_BEFORE_COAST))
    if cursor.sees(WordRole.COAST, ahead) and not cursor.sees(WordRole.COAST_OF, ahead + 1):
        cursor.at += ahead + 1
        return cursor.tokens[cursor.at - 1].value
    # A bare S before a unit is a support, and at the end of "F Spa S" an unfinished one.
    if WordRole.BEARING in token.roles and (
        WordRole.SUPPORT not in token.roles
        or cursor.sees(WordRole.TO, -2)
        or cursor.sees_any({WordRole.DASH, WordRole.SUPPORT}, 1)
    ):
        cursor.at += 1
        return token.value
    return None
