"""The powers, units, centres and counts on one line of a list, however another judge or a GM wrote them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache

from gm.notation.names import leading_power, read_place, read_power
from gm.notation.words.lexicon import lexicon_of
from gm.positions.building import KIND, KINDS, NO_OWNER
from gm.positions.reading.draft import RETREATS_CURE, Listed
from gm.rules.board import Board

CENTERS = r"(?:supply[ -]?)?cent(?:er|re)s?|s\.?c'?s?|dots?|supp"
_LONGEST_NAME = 7
_FILLERS = {"the", "an", "and", "at", "in", "has", "owns", "with", "&", "+"}
# Builds and removals follow from the lists, and the rest says that there is nothing to list.
_REMARK = re.compile(
    r"\(\* ?(?:cd|abandoned) ?\*\)|\b(?:builds?|removes?|disbands?) +\d+(?: units?)?\b|(?<![\w-])[+-]\d+\b"
    r"|\b(?:even|no change|none|n/a|eliminated|defeated|out|no units)\b",
    re.IGNORECASE,
)
_LABEL = rf"(?:{CENTERS}|units?|armies|fleets)"
_COAST_LETTER = r"(?: ?\( ?[nsew] ?\)| / ?[nsew](?![\w/]))?"
_PIECE = re.compile(
    rf"(?P<both>= ?\d+ ?\( ?\d+ ?\)(?: ?[+-])?)|(?P<counted>(?<![\w(])\d+ {_LABEL}\b)"
    rf"|(?P<label>\b{_LABEL}\b)|(?P<number>\d+(?:\.0+\b)?(?: total)?)|(?P<cell>[\t|;\"])|(?P<comma>[,:=])"
    rf"|(?P<dash>(?<!\w)[-–—>→]+|[-–—>→]+(?!\w))|(?P<word>[^\s\d|;\",:=()\[\]]+{_COAST_LETTER})",
    re.IGNORECASE,
)
SPACED_VERB = re.compile(r" (?:[-–—>→]+|to|s|supports|c|convoys) | (?:h|holds?)$", re.IGNORECASE)
"""An order's verb or dash that stands apart, and so is no part of a name."""
_ORDER_WORD = re.compile(
    r"\w\)? ?[-–—>→]+ ?\w|\b(?:to|s|supports?|c|convoys?|h|holds?|builds?|removes?|disbands?|waives?)\b",
    re.IGNORECASE,
)


class Sort(Enum):
    POWER = auto()
    NOBODY = auto()
    KIND = auto()
    PLACE = auto()
    LABEL = auto()
    NUMBER = auto()
    """Its `of` is what it counts, if it says so itself."""
    CELL = auto()
    """A break that is stronger than a comma."""


@dataclass(frozen=True, slots=True)
class ListItem:
    sort: Sort
    value: str = ""
    typed: str = ""
    of: Listed | None = None
    unsure: str = ""
    """A word before it that may be an article or the id of a place."""


def _listed_by(label: str) -> Listed:
    """Returns what a word such as "Fleets" or "SCs" stands for."""
    starts = {"u": Listed.UNITS, "a": Listed.ARMIES, "f": Listed.FLEETS}
    return starts.get(label[0].lower(), Listed.CENTERS)


def read_items(text: str, board: Board, may_start_with_power: bool = True) -> list[ListItem]:
    """Reads every word of a line. Raises ValueError at one that it does not know: nothing is guessed.

    Where it may not start with a power, "Eng" or "Carthage" is a place.
    """
    if re.search(r"(?i)\bdislodged\b|(?<!\*)\*[AF] [^*]*$", text):
        raise ValueError(f"a list cannot have dislodged units; {RETREATS_CURE}")
    items, text = _leading_power(text, board) if may_start_with_power else ([], text)
    words: list[str] = []
    dashed = False
    text = _REMARK.sub(lambda remark: remark[0] if remark[0].lower() in board.names else ",", text)
    for piece in _pieces_of(board).finditer(text):
        sort = piece.lastgroup
        if sort in ("name", "word") or (sort == "label" and _is_coast(piece[0], words, board)):
            words.append(piece[0])
            continue
        items += _read_words(words, board, dashed)
        items += _read_mark(piece, follows_label=bool(items) and items[-1].sort is Sort.LABEL)
        follows_place = bool(items) and items[-1].sort is Sort.PLACE
        is_tight = text[piece.end() : piece.end() + 1].isalpha()
        words, dashed = [], sort == "dash" and (is_tight or follows_place)
    return items + _read_words(words, board, dashed)


def looks_like_order(line: str, board: Board) -> bool:
    """Whether a line has a place and a word of command in one of its parts, and cannot be read as a list."""
    for part in re.split(r"[,;\t]", line.rpartition(":")[2]):
        words = re.findall(r"\w+", part)
        if _ORDER_WORD.search(part) and any(read_place(word, board) or word == "waive" for word in words):
            try:
                read_items(part, board)
            except ValueError:
                return True
    return False


def _read_words(words: list[str], board: Board, after_dash: bool) -> list[ListItem]:
    words = [word for each in words if (word := each.strip("*•_'").lstrip("+.")).strip("./")]
    items = list(_named(words, board))
    if items and (word := _unsure_article(words, board)):
        items[-1] = replace(items[-1], unsure=word)
    if after_dash and items and items[0].sort is Sort.PLACE:
        raise ValueError(f"the dash before {items[0].typed!r} makes it look like a move or a lost centre")
    return items


def _read_mark(piece: re.Match[str], follows_label: bool) -> list[ListItem]:
    """Reads a piece that is no name: a count, a label or a break."""
    number = "".join(re.findall(r"\d+", piece[0])[:1])
    match piece.lastgroup:
        case "both":
            return [ListItem(Sort.NUMBER, number, of=Listed.CENTERS)]
        case "counted":
            of = _listed_by(piece[0].partition(" ")[2])
            if follows_label and re.match(r":? +\d", piece.string[piece.end() :]):
                # In "Centres 4 Units 3", each number follows its label.
                return [ListItem(Sort.NUMBER, number), ListItem(Sort.LABEL, of=of)]
            return [ListItem(Sort.NUMBER, number, of=of)]
        case "label":
            return [ListItem(Sort.LABEL, of=_listed_by(piece[0]))]
        case "number":
            return [ListItem(Sort.NUMBER, number)]
        case "cell":
            return [ListItem(Sort.CELL)]
    return []


@cache
def _pieces_of(board: Board) -> re.Pattern[str]:
    """Returns the pattern of a line's pieces. A name with a digit, a bracket or a label in it stays whole."""
    phrases = (phrase for phrase, token in lexicon_of(board).phrases.items() if token.provinces)
    names = {*board.names, *board.names.values(), *board.short_names.values(), *phrases}
    odd = sorted(
        (each for each in names if re.search(rf"(?i)[\d(]|\b{_LABEL}\b", each)), key=len, reverse=True
    )
    if not odd:
        return _PIECE
    spaced = (
        re.sub(r"(?:\\ )?(\\[()])(?:\\ )?", r" ?\1 ?", re.escape(each)).removesuffix(" ?") for each in odd
    )
    return re.compile(
        rf"(?P<name>\b(?:{'|'.join(spaced)})(?!\w){_COAST_LETTER})|{_PIECE.pattern}", _PIECE.flags
    )


def _is_coast(label: str, words: list[str], board: Board) -> bool:
    """Whether "sc" is the south coast of the place before it, and not short for "supply centres"."""
    return any(read_place(" ".join([*words[n:], label]), board) for n in range(len(words)))


def _leading_power(text: str, board: Board) -> tuple[list[ListItem], str]:
    """Takes off a power that starts the line, as in "ENG (Ann):", where "Eng" is not the Channel."""
    start = text.lstrip(' \t"|')
    led = leading_power(start, board)
    name = re.escape(start.removesuffix(led[1])) if led else r"[^\W\d]+"
    found = re.match(rf'[\s"|]*({name})(?: ?\(([^\W\d][^()]*)\))?( ?:)?', text)
    may_be_short = bool(found and found[3] and not read_place(found[1], board))
    power = found and read_power(found[1], board, may_be_short)
    if not found or not power or (len(found[1]) == 1 and (not found[3] or found[2])):
        return [], text
    if not found[3] and _goes_on_as_place(found[1], text[found.end(1) :], board):
        return [], text
    aside = found[2] or ""
    if re.match(f"(?i){KIND} ", aside) or any(
        read_place(each, board) for each in [*aside.split(","), *aside.split()]
    ):
        return [ListItem(Sort.POWER, power)], text[found.end(1) :]
    return [ListItem(Sort.POWER, power)], text[found.end() :]


def _goes_on_as_place(name: str, rest: str, board: Board) -> bool:
    """Whether a power's name only begins that of a place: "Egyptian Sea"."""
    return any(read_place(f"{name} {word}", board) for word in re.findall(r"^ (\w+)", rest))


def _named(words: list[str], board: Board) -> Iterator[ListItem]:
    follows_kind = False
    while words:
        word, length = _plain(words[0]), 1
        if word in KINDS:
            yield ListItem(Sort.KIND, KINDS[word], words[0].rstrip("."))
        elif word in NO_OWNER and word not in board.names:
            yield ListItem(Sort.NOBODY)
        elif word not in _FILLERS or _is_place_here(words, board, follows_kind):
            item, length = _name(words, board)
            yield item
        words, follows_kind = words[length:], word in KINDS


def _is_place_here(words: list[str], board: Board, follows_kind: bool = False) -> bool:
    """Whether a small word is the id of a place, as "the" is in "A the" and "ale mem the"."""
    word, following, then = [*map(_plain, words[:3]), "", ""][:3]
    if word not in board.names:
        return False
    if follows_kind and following in KINDS:
        return True
    if follows_kind and following and (not then or then in KINDS):
        return False  # a unit has one place: "F the ION"
    # "the Sinai" and "the army" have an article. In a list of ids, the next word is an id too.
    return len(following) < 2 or following in board.names


def _unsure_article(words: list[str], board: Board) -> str:
    """Returns the small word among some names that may be a place or an article, if there is one.

    "the mem" may be one place or two, and "ale the Memphis" two or three.
    """
    for at, word in enumerate(map(_plain, words[:-1])):
        if word in _FILLERS and word in board.names and all(read_place(each, board) for each in words):
            is_one_name = read_place(" ".join(words), board) is not None
            if is_one_name == _is_place_here(words[at:], board):
                return word
    return ""


def _plain(word: str) -> str:
    return word.lower().rstrip(".")


def _name(words: list[str], board: Board) -> tuple[ListItem, int]:
    """Reads the longest name that the words start with, and says how many words it has."""
    for length in range(min(len(words), _LONGEST_NAME), 0, -1):
        typed = " ".join(words[:length]).rstrip(".")
        place = read_place(typed, board)
        if place and (
            length == 1 or words[0].lower() not in board.names or read_place(words[1], board) != place
        ):
            return ListItem(Sort.PLACE, place, typed), length
        if length > 1 and (led := leading_power(typed, board)) and not led[1]:
            return ListItem(Sort.POWER, led[0]), length
    if len(words[0]) > 1 and (power := read_power(words[0], board, may_be_short=False)):
        return ListItem(Sort.POWER, power), 1
    raise ValueError(f"{' '.join(words[:3]).rstrip('.')!r} is not a power, a unit or the name of one place")
