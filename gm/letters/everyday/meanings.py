"""Says what each sentence asks for, by the wordings in wordings.toml. Nothing here changes a game."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cache
from pathlib import Path

from gm.letters.everyday.plain_words import PlainWords, plain_words
from gm.letters.everyday.sentences import Clause
from gm.letters.lines import Line
from gm.letters.patterns import PatternFile
from gm.rules.board import Board
from gm.spelling import nearest_word

# One or two words that we do not know are a name, or a slip of the thumb.
_FEW_WORDS, _PLEASANTRY = 2, 8
_PRONOUN = re.compile(r"\b(?:it|that|there)\b")
_NEAR, _VAGUE = 0.8, "vague"


class Want(StrEnum):
    """What a sentence asks for."""

    # Questions that the judge answers.
    DEADLINE = auto()
    ORDERS = auto()
    POSITION = auto()
    MOVES = auto()
    BORDERS = auto()
    REACH = auto()
    NAME = auto()
    WHY = auto()
    PLAYERS = auto()
    MAP = auto()
    RESULTS = auto()
    HELP = auto()
    RULES = auto()
    # Wishes for which there is a command.
    PRESS = auto()
    BROADCAST = auto()
    ABSENCE = auto()
    COMMAND = auto()
    """Any other. Its topic says which."""
    JOIN = auto()
    # The rest.
    PERSON = auto()
    """It is plainly for the GM."""
    UNKNOWN = auto()
    """It may be for the GM."""
    FOLLOW_UP = auto()
    """It leans on another sentence: "Any ideas?"."""
    THANKS = auto()
    CHATTER = auto()
    ROBOT = auto()


FOR_GM = (Want.PERSON, Want.UNKNOWN)
FOR_RIVAL = (Want.PRESS, Want.BROADCAST)
_UNCLEAR = (Want.UNKNOWN, Want.FOLLOW_UP, Want.THANKS, Want.CHATTER)


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence of the writer's own words: a question, a wish, words for the GM, or talk."""

    want: Want
    topic: str
    clause: Clause
    words: PlainWords
    is_asking: bool = False
    """It has the form of a question or a request."""
    only_if_alone: bool = False
    """Its want counts only if the letter turns out to bring about nothing else."""

    @property
    def text(self) -> str:
        return self.clause.text

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.clause.lines


@dataclass(frozen=True, slots=True)
class _Rule:
    want: Want
    topic: str
    pattern: re.Pattern[str]
    when: str


@dataclass(frozen=True, slots=True)
class _Wordings:
    rules: list[_Rule]
    spelling: frozenset[str]
    opening: re.Pattern[str]
    asking: re.Pattern[str]
    trouble: re.Pattern[str]


def read_meanings(clauses: Sequence[Clause], board: Board, *, alone: bool) -> list[Sentence]:
    """Says what each clause asks for. `alone` says that the letter has no order or command.

    Beside orders, only a question, a request or a known wish counts, and the rest is CHATTER. In a letter
    with nothing else, any statement that we do not know may matter, so it stays UNKNOWN.
    """
    found = _up_to_a_message(clauses, board, alone)
    if alone and any(map(_is_news, found)):
        # "My account was broken into. What should I do?"
        found = [replace(each, want=Want.FOLLOW_UP) if each.topic == _VAGUE else each for each in found]
    plain = _plain_wants(found)
    counted = plain or (_what_is_left(found) if alone else [])
    return [
        replace(each, want=Want.CHATTER)
        if not any(each is other for other in counted)
        else replace(
            each,
            want=Want.UNKNOWN if each.want is Want.FOLLOW_UP else each.want,
            only_if_alone=each.only_if_alone or each.clause.may_be_order or not plain,
        )
        for each in found
    ]


def _plain_wants(found: list[Sentence]) -> list[Sentence]:
    """Picks the sentences that we know, and the questions that we do not."""
    robots = [each for each in found if each.want is Want.ROBOT]
    if robots and not any(each.want is Want.PERSON and "?" in each.text for each in found):
        return robots[:1]
    known = [each for each in found if each.want not in _UNCLEAR]
    asked = [each for each in found if each.want is Want.UNKNOWN and each.is_asking]
    if known:
        # "When is it due? I want to put it in my diary."
        asked = [each for each in asked if "?" in each.text or not each.words.text.startswith("i ")]
    return known + asked


def _what_is_left(found: list[Sentence]) -> list[Sentence]:
    """Picks what may matter in a letter that plainly asks for nothing: a vague question, news, or thanks."""
    if follow_ups := [each for each in found if each.want is Want.FOLLOW_UP]:
        return follow_ups
    said = [each for each in found if each.want is not Want.CHATTER]
    thanks = [each for each in said if each.want is Want.THANKS]
    opens_with_thanks = bool(thanks) and thanks[0] is said[0]
    return list(filter(_tells_of_trouble if opens_with_thanks else _is_news, said)) or thanks


def _up_to_a_message(clauses: Sequence[Clause], board: Board, alone: bool) -> list[Sentence]:
    """Reads each clause, but not the rest of a message for a rival: its paragraph, or a letter alone."""
    found: list[Sentence] = []
    last: Sentence | None = None
    for clause in clauses:
        if last and last.want in FOR_RIVAL and (alone or clause.paragraph == last.clause.paragraph):
            found.append(Sentence(Want.CHATTER, "", clause, PlainWords("", (), ())))
        else:
            last = meaning_of(clause, board, alone=alone, after=last.words if last else None)
            found.append(last)
    return found


def _is_news(sentence: Sentence) -> bool:
    """Whether a sentence that we do not know is long enough to matter, and is no attempt at an order."""
    is_long = len(sentence.words.text.split()) > _FEW_WORDS
    return _tells_of_trouble(sentence) or (
        sentence.want is Want.UNKNOWN and is_long and not sentence.clause.glance.is_like_order
    )


def _tells_of_trouble(sentence: Sentence) -> bool:
    return sentence.want is Want.UNKNOWN and _wordings().trouble.search(sentence.words.text) is not None


def meaning_of(
    clause: Clause, board: Board | None, *, alone: bool = True, after: PlainWords | None = None
) -> Sentence:
    """Finds the first rule that fits a clause. `after` is the one before, which "it" may lean on."""
    wordings, text = _wordings(), clause.text
    typed = _without_opening(plain_words(text, board))
    if not any(map(str.isalnum, text)):
        is_smile = text.strip("-_*=~.") != "" and "?" not in text
        return Sentence(Want.THANKS if is_smile else Want.CHATTER, "", clause, typed)

    def is_asking(words: PlainWords) -> bool:
        return "?" in text or wordings.asking.search(words.text) is not None

    for words in _readings(text, typed, board, after):
        asking = is_asking(words)
        for rule in wordings.rules:
            beside_orders = rule.when == "always" or (asking and "asking" in rule.when)
            holds = beside_orders or (alone and "alone" in rule.when)
            if holds and rule.pattern.search(words.text) and not _is_mixed(rule, words, alone):
                return Sentence(rule.want, rule.topic, clause, words, asking, only_if_alone=not beside_orders)
    return Sentence(Want.UNKNOWN, "", clause, typed, is_asking(typed))


def _is_mixed(rule: _Rule, words: PlainWords, alone: bool) -> bool:
    """Whether a long sentence has trouble in it as well as thanks."""
    is_long = len(words.text.split()) > _PLEASANTRY
    return alone and rule.want is Want.THANKS and is_long and bool(_wordings().trouble.search(words.text))


def _readings(
    text: str, typed: PlainWords, board: Board | None, after: PlainWords | None
) -> Iterator[PlainWords]:
    """Yields a sentence as typed, then with its spelling mended, then with a place in place of "it"."""
    yield typed
    loose = _without_opening(plain_words(text, board, loosely=True))
    mended = replace(loose, text=" ".join(map(_mend, loose.text.split())))
    if mended != typed:
        yield mended
    if after and len(after.places) == 1 and not typed.places and _PRONOUN.search(typed.text):
        yield PlainWords(_PRONOUN.sub("PLACE", typed.text, 1), after.places, typed.powers)


def _mend(word: str) -> str:
    found = nearest_word(word, _wordings().spelling, _NEAR) if len(word) > 3 else None
    return found[0] if found and found[0][0] == word[0] else word


def _without_opening(words: PlainWords) -> PlainWords:
    return replace(words, text=_wordings().opening.sub("", f"{words.text} ").strip())


def topic_named(text: str) -> str | None:
    """Returns the topic of the rules that some words are about."""
    words = plain_words(text, None).text
    topics = [rule for rule in _wordings().rules if rule.want is Want.RULES]
    named = (rule.topic for rule in topics if words and rule.topic.startswith(words))
    return next(named, None) or next((rule.topic for rule in topics if rule.pattern.search(words)), None)


@cache
def _wordings() -> _Wordings:
    file = PatternFile(Path(__file__).with_name("wordings.toml"))
    rules = [
        _Rule(Want(each["want"]), each.get("topic", ""), file.any_of(each["any"]), each.get("when", "always"))
        for each in file.data["rule"]
    ]
    signs = {name: re.compile(file.expand(text)) for name, text in file.data["signs"].items()}
    return _Wordings(rules, frozenset(file.data["spelling"]["words"].split()), **signs)
