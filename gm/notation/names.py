"""Reads single names, as commands and files give them: a power, a list of powers, a place, a phase."""

import re
from itertools import islice

from gm.notation.grammar.phase import parse_heading, phase_of
from gm.notation.grammar.place import parse_place
from gm.notation.words.cursor import Cursor
from gm.notation.words.lexicon import Lexicon, lexicon_of
from gm.notation.words.roles import WordRole
from gm.notation.words.tokens import tokenise
from gm.notation.words.typography import plain_letters
from gm.rules.board import Board
from gm.rules.phase import Phase
from gm.rules.units import Place, Power

_WORD = re.compile(r"[\w\u0300-\u036f]+")
_LONGEST_NAME = 8
_PUNCTUATION = frozenset({WordRole.COMMA, WordRole.STOP, WordRole.COLON})


def read_power(text: str, board: Board) -> Power | None:
    """Reads one power by its name, adjective or initial, in any case. Returns None for anything else."""
    powers = read_powers(text, board)
    return powers[0] if powers and len(powers) == 1 else None


def read_powers(text: str, board: Board) -> tuple[Power, ...] | None:
    """Reads a list such as "England, Italy", "England and Italy" or "EI".

    Returns each power once, in the order written, or None if the text is anything but such a list. An
    initial that two powers share names neither, and "ER" names nobody where there is an East Rome.
    """
    lexicon, initials = lexicon_of(board), initials_of(board)
    if any(_has_initials_of(power, text, lexicon) for power in board.powers):
        return None
    by_initial = {letter: powers[0] for letter, powers in initials.items() if len(powers) == 1}
    names = [lexicon.phrase_of(power) for power in board.powers]
    tokens = tokenise(text, lexicon)
    powers: list[Power] = []
    for token in tokens:
        letters = token.text.lower().replace(" ", "")
        begun = [power for power, name in zip(board.powers, names, strict=True) if name.startswith(letters)]
        if power := token.power or lexicon.phrases.get(letters, token).power:
            powers.append(power)
        elif set(letters) <= by_initial.keys() and len(set(letters)) == len(letters):
            # "Fr" is not France and Russia, and "Italy re France" is not four powers.
            if len(letters) > 1 and not token.text.isupper() and (begun or len(text.split()) > 1):
                return None
            if (len(letters) > 2 and begun) or token.text in ("me", "us"):
                return None  # "PER" may be Persia, or three powers
            powers += (by_initial[letter] for letter in letters)
        elif token.roles.isdisjoint({*_PUNCTUATION, WordRole.AND, WordRole.DASH}) and (
            WordRole.THE not in token.roles or token is tokens[-1]
        ):
            return None
    return tuple(dict.fromkeys(powers)) or None


def _has_initials_of(power: Power, text: str, lexicon: Lexicon) -> bool:
    """Whether the text has the initials of a power of several words, "ER" or "E.R.", and they are no name."""
    words = re.findall(r"[^\W\d_]+", plain_letters(power).removeprefix("The "))
    forms = ([word[0] for word in words], [word[0] for word in words if word[0].isupper()])
    patterns = (rf"(?i)\b{'[. ]*'.join(letters)}\b" for letters in forms if letters[1:])
    found = (each for pattern in patterns for each in re.findall(pattern, plain_letters(text)))
    known = (lexicon.phrases.get(lexicon.phrase_of(each)) for each in found)
    return any(each is None or each.power is None for each in known)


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
