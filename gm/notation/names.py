"""Reads single names, as commands and files give them: a power, a list of powers, a place, a phase."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import islice

from gm.notation.grammar.phase import parse_heading, phase_of
from gm.notation.grammar.place import parse_place
from gm.notation.words.cursor import Cursor
from gm.notation.words.lexicon import Token, lexicon_of
from gm.notation.words.roles import WordRole
from gm.notation.words.short_names import powers_short_for
from gm.notation.words.tokens import tokenise
from gm.notation.words.typography import plain_letters
from gm.rules.board import Board
from gm.rules.phase import Phase
from gm.rules.units import Place, Power

_WORD = re.compile(r"[\w\u0300-\u036f]+")
_LONGEST_NAME, _MOST_FOR_INITIALS = 8, 7
_COUNTRIES = ("us", "usa", "uk", "gb", "eu")
_PUNCTUATION = frozenset({WordRole.COMMA, WordRole.STOP, WordRole.COLON})


def read_power(text: str, board: Board, may_be_short: bool = True) -> Power | None:
    """Reads one power, in any case. Returns None for anything else.

    Where a word may as well be a place or a person, it had better not be taken for a short name.
    """
    powers = read_powers(text, board, may_be_short)
    return powers[0] if powers and len(powers) == 1 else None


def read_powers(text: str, board: Board, may_be_short: bool = True) -> tuple[Power, ...] | None:
    """Reads a list such as "England, Italy", "Egy and HRE" or "EI".

    Returns each power once, in the order written, or None if the text is anything but such a list. What
    has two readings has none: an initial that two powers share, or "ER" where there is an East Rome.
    """
    items: list[list[Token]] = [[]]
    tokens = tokenise(text, lexicon_of(board))
    for token in tokens:
        if token.power or (WordRole.COMMA not in token.roles and WordRole.AND not in token.roles):
            is_article = WordRole.THE in token.roles and token is not tokens[-1]
            if token.power or (token.roles.isdisjoint({*_PUNCTUATION, WordRole.DASH}) and not is_article):
                items[-1].append(token)
        else:
            items.append([])
    powers: list[Power] = []
    for item in filter(None, items):
        found = _read_item(item, board, may_be_short, is_alone=len(text.split()) == 1)
        if not found:
            return None
        powers += found
    return tuple(dict.fromkeys(powers)) or None


def _read_item(tokens: list[Token], board: Board, may_be_short: bool, is_alone: bool) -> list[Power]:
    """Reads what stands between two commas, as one power of several words or as a power for each word."""
    if may_be_short and len(tokens) > 1 and (fits := powers_short_for(_words_of(tokens), board)):
        is_run = all(len(each.text) == 1 for each in tokens) and _may_be_initials(_words_of(tokens), board)
        are_names = all(each.power for each in tokens)
        return [] if len(fits) > 1 or is_run or are_names else [*fits]
    runs = (tokens[at : at + n] for at in range(len(tokens)) for n in range(2, _LONGEST_NAME))
    if any(len(run) > 1 and powers_short_for(_words_of(run), board) for run in runs):
        return []  # "Austria W.I."
    if len(tokens) > 1 and any(len(each.text) > 1 and _is_everyday(each) for each in tokens):
        may_be_short = False  # "Italy can"
    found = [_read_word(each, board, may_be_short, is_alone) for each in tokens]
    return [power for each in found for power in each] if all(found) else []


def _read_word(token: Token, board: Board, may_be_short: bool, is_alone: bool) -> list[Power]:
    """Reads a name, a short name, or some powers' initials run together."""
    lexicon, initials, text = lexicon_of(board), initials_of(board), token.text
    letters = text.lower().replace(" ", "")
    if power := token.power or lexicon.phrases.get(letters, token).power:
        return [power]
    if text in ("me", "us"):
        return []
    is_run = _may_be_initials(letters, board)
    if fits := powers_short_for(_words_of([token]), board):
        # "PER" may be Persia, or three powers.
        is_sure = len(fits) == 1 and (not is_run or (text.istitle() and _begins_a_name(letters, board)))
        return [*fits] if is_sure and may_be_short and not (text.islower() and _is_everyday(token)) else []
    if not is_run or any(initials[letter][1:] for letter in letters):
        return []
    # "Fr" is not France and Russia, and "Italy re France" is not four powers.
    if len(letters) > 1 and not text.isupper() and (_begins_a_name(letters, board) or not is_alone):
        return []
    return [initials[letter][0] for letter in letters]


def _words_of(tokens: Sequence[Token]) -> list[str]:
    return [word for each in tokens for word in each.text.lower().split()]


def _may_be_initials(letters: Sequence[str], board: Board) -> bool:
    """Whether each letter may stand for a power. Among many powers, nearly any short word would."""
    if len(letters) > 1 and (len(board.powers) > _MOST_FOR_INITIALS or "".join(letters) in _COUNTRIES):
        return False
    return set(letters) <= initials_of(board).keys() and len(set(letters)) == len(letters)


def _begins_a_name(letters: str, board: Board) -> bool:
    return any(lexicon_of(board).phrase_of(power).startswith(letters) for power in board.powers)


def _is_everyday(token: Token) -> bool:
    return not token.power and token.text.lower() in lexicon_of(None).phrases


def short_name_of(text: str, board: Board) -> Power | None:
    """Reads a power's short name within a sentence, where it needs a capital and must be no everyday word."""
    is_name = len(text) > 1 and text[0].isupper() and text.lower() not in lexicon_of(None).phrases
    power = read_power(text, board) if is_name and not re.search(r"[^\w .-]", text) else None
    return power if power in powers_short_for(_WORD.findall(plain_letters(text).lower()), board) else None


@cache
def initials_of(board: Board) -> dict[str, list[Power]]:
    """Lists the powers under their initials, in small letters and without accents."""
    initials: dict[str, list[Power]] = {}
    for power in board.powers:
        initials.setdefault(plain_letters(power)[0].lower(), []).append(power)
    return initials


def leading_power(text: str, board: Board) -> tuple[Power, str] | None:
    """Returns the power with whose name or adjective the text begins, and the rest of the text."""
    lexicon = lexicon_of(board)
    ends = [each.end() for each in islice(_WORD.finditer(text), _LONGEST_NAME)]
    for end in reversed(ends if text[:1].isalpha() else ()):
        known = lexicon.phrases.get(lexicon.phrase_of(text[:end]).removeprefix("the "))
        known = lexicon.phrases.get(lexicon.phrase_of(text[:end])) or known
        if known and known.power:
            return known.power, text[end:]
    return None


def read_place(text: str, board: Board) -> Place | None:
    """Reads a place by any of its names, with its coast if one is given.

    Returns None for a misspelt or ambiguous name: nothing is guessed.
    """
    lexicon = lexicon_of(board)
    tokens = tokenise(text, lexicon)
    # A name that is also a word or a power is the place here, unless another name follows it.
    if tokens and not any(each.provinces for each in tokens):
        known = (table.get(tokens[0].text.lower()) for table in (lexicon.homonyms, lexicon.phrases))
        tokens[0] = next((each for each in known if each and each.provinces), tokens[0])
    cursor = Cursor(tokens, lexicon)
    name = parse_place(cursor)
    if name is None or name.misspelt or not _skip_to_end(cursor):
        return None
    provinces = [each for each in name.provinces if each in (name.text.lower(), name.preferred)]
    provinces = provinces or list(name.provinces)
    if len(provinces) != 1:
        return None
    if name.coast is None:
        return provinces[0]
    coast = f"{provinces[0]}/{name.coast}"
    return coast if coast in board.coasts.get(provinces[0], ()) else None


def read_phase(text: str, near: Phase | None = None) -> Phase | None:
    """Reads a phase such as "Fall 1905 Movement", "F1905M" or "S05", or returns None.

    `near` supplies a missing year or century.
    """
    lexicon = lexicon_of(None)
    cursor = Cursor(tokenise(text, lexicon), lexicon)
    typed = parse_heading(cursor)
    cursor.take(WordRole.PHASE)
    return phase_of(typed, near) if typed and _skip_to_end(cursor) else None


def _skip_to_end(cursor: Cursor) -> bool:
    """Skips punctuation, and returns whether the text ends there."""
    cursor.skip(_PUNCTUATION)
    return cursor.sees(WordRole.END)
