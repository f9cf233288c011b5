"""Ranks meanings by how like their examples a sentence is: tf-idf over stems and pairs of stems."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise
from math import hypot, log

_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|(?<![su])s)$")
_TAIL = re.compile(r"(?<=\w{3})e$|(?<=\w{2}(\w))\1$")
_START = "^"
# Weights beside that of an ordinary word: of a pair, of a light word, and of a word that no example has.
_PAIR, _LIGHT, _STRANGE = 0.6, 0.5, 0.8
# The share of a likeness that comes from the nearest example. The rest is from all the meaning's examples.
_NEAREST = 0.35


class Stemmer:
    """Brings words that mean the same to one stem."""

    def __init__(self, same: Mapping[str, str]) -> None:
        """`same` says what to put in place of a word or a phrase. It may be nothing."""
        self._words = {_stem(word): stem for word, stem in same.items() if " " not in word and stem}
        self._exact = dict(same)
        phrases = sorted((each for each in same if " " in each), key=len, reverse=True)
        self._phrase = re.compile(rf"\b(?:{'|'.join(phrases)})\b")

    def stems(self, text: str) -> list[str]:
        joined = self._phrase.sub(lambda found: self._exact[found[0]], text)
        words = (each for word in joined.split() for each in self._exact.get(word, word).split())
        return ["0" if each[0].isdigit() else _stem(self._words.get(_stem(each), each)) for each in words]


class Likeness:
    """An index of example sentences, each given as its stems."""

    def __init__(self, examples: Sequence[tuple[str, Sequence[str]]], light: Collection[str]) -> None:
        """`light` has the stems that say little by themselves, such as "of"."""
        self._meanings = [meaning for meaning, _ in examples]
        terms = [_terms(stems) for _, stems in examples]
        used: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for meaning, own in zip(self._meanings, terms, strict=True):
            used[meaning].update(own)
        spread = Counter(term for own in used.values() for term in own)
        self._strange = _STRANGE * log(1 + len(used))
        self._weights = {
            term: log(1 + len(used) / count) * _importance(term, light) for term, count in spread.items()
        }
        self._in_examples: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
        for number, own in enumerate(terms):
            length = hypot(*(self._weights[term] for term in own))
            for term in own:
                self._in_examples[term].append((number, self._weights[term] / length))
        self._in_meanings: defaultdict[str, list[tuple[str, float]]] = defaultdict(list)
        for meaning, counts in used.items():
            for term, count in counts.items():
                self._in_meanings[term].append((meaning, count / (count + 0.5)))

    def knows(self, stem: str) -> bool:
        return stem in self._weights

    def rank(self, stems: Sequence[str]) -> list[tuple[str, float]]:
        """Returns the meanings that share a term with a sentence, likest first, each with 0 to 1."""
        weights = {
            term: self._weights.get(term, 0 if " " in term else self._strange) for term in _terms(stems)
        }
        length = hypot(*weights.values())
        cosines: defaultdict[int, float] = defaultdict(float)
        covered: defaultdict[str, float] = defaultdict(float)
        for term, weight in weights.items():
            for number, share in self._in_examples.get(term, ()):
                cosines[number] += share * weight / length
            for meaning, share in self._in_meanings.get(term, ()):
                covered[meaning] += share * (weight / length) ** 2
        nearest = {
            self._meanings[number]: cosines[number] for number in sorted(cosines, key=cosines.__getitem__)
        }
        scores = {each: _NEAREST * nearest[each] + (1 - _NEAREST) * covered[each] for each in nearest}
        # A sentence that is all but one of the examples needs no others to agree.
        scores = {each: max(score, nearest[each] ** 4) for each, score in scores.items()}
        return sorted(scores.items(), key=lambda each: (-each[1], each[0]))


def _importance(term: str, light: Collection[str]) -> float:
    is_light = all(each in light or each == _START for each in term.split())
    return (_PAIR if " " in term else 1) * (_LIGHT if is_light else 1)


def _terms(stems: Iterable[str]) -> list[str]:
    words = list(stems)
    return list(dict.fromkeys([*words, *map(" ".join, pairwise([_START, *words]))]))


def _stem(word: str) -> str:
    return _TAIL.sub("", _ENDING.sub("", word))
