"""Finds the powers whose names some words may be short for: "Egy", "HRE", "S. Africa"."""

from collections.abc import Sequence
from functools import cache

from gm.notation.words.lexicon import lexicon_of
from gm.rules.board import Board
from gm.rules.units import Power

_FEWEST_LETTERS = 3
_SMALL_WORDS = frozenset({"the", "of", "and", "de"})


def powers_short_for(words: Sequence[str], board: Board) -> frozenset[Power]:
    """Returns every power that the words, in small letters, may stand for.

    A board's other names for a power are not shortened, but they can give a short name a second reading.
    """
    names = _names_by_initial(board).get(words[0][0], ()) if words else ()
    fits = [(power, is_own) for name, power, is_own in names if _is_short_for(words, name)]
    return frozenset(power for power, _ in fits) if any(is_own for _, is_own in fits) else frozenset()


def _is_short_for(words: Sequence[str], name: Sequence[str]) -> bool:
    letters = "".join(words)
    if len(name) > 1 and letters == "".join(word[0] for word in name):
        return True
    if len(name) == len(words) > 1 and all(map(str.startswith, name, words)):
        return True
    ends = ("".join(name[at:]) for at, word in enumerate(name) if word not in _SMALL_WORDS)
    return len(letters) >= _FEWEST_LETTERS and any(each.startswith(letters) for each in ends)


@cache
def _names_by_initial(board: Board) -> dict[str, set[tuple[tuple[str, ...], Power, bool]]]:
    """Lists each name under its words' initials, with whether it is the power's own name or adjective."""
    lexicon = lexicon_of(board)
    own = {lexicon.phrase_of(each) for pair in board.adjectives.items() for each in pair}
    names: dict[str, set[tuple[tuple[str, ...], Power, bool]]] = {}
    for phrase, token in lexicon.phrases.items():
        if token.power:
            words = tuple(phrase.split())
            for name in (words, tuple(each for each in words if each not in _SMALL_WORDS)):
                for word in name:
                    names.setdefault(word[0], set()).add((name, token.power, phrase in own))
    return names
