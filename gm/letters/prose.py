"""Shares out a letter's prose, sentence by sentence: to its orders, to an answer, or to what it asks for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from gm.letters.answers import Answer, is_bare_answer
from gm.letters.everyday.meanings import Want, read_meanings
from gm.letters.everyday.sentences import MOST_SENTENCES, Clause, clauses_of
from gm.letters.lines import Line, LineCutter
from gm.letters.parts import Orders, Part, Skipped
from gm.notation.glance import Glance
from gm.notation.prose.lines import ParsedLine
from gm.notation.reader import OrderText
from gm.notation.words.typography import WRAPPED
from gm.rules.board import Board

_OF_THE_PAST = re.compile(
    r"(?i)^\W*(?:but |and )?(?:i (?:\w+ )?(?:ordered|sent|wrote|typed|submitted)"
    r"|my orders? (?:was|were|said))\b"
    r"|^\W*(?:please )?(?:correct|change|fix) (?:it|this|that)(?: please)?\W*$"
)


@dataclass(slots=True)
class _Run:
    """Text that is all orders, or all words and of one paragraph."""

    text: str
    is_orders: bool
    paragraph: int
    may_be_order: bool = False


def read_prose(lines: Sequence[Line], orders: OrderText, answer: Answer, has_more: bool) -> list[Part]:
    """Returns the parts of the prose. `has_more` says that the letter also has a command or a message."""
    alone = not (has_more or orders.glance.is_never_talk)
    cutter, board = LineCutter(lines), orders.board
    parts: list[Part] = [Skipped(tuple(each for each in lines if each.is_blank))]
    clauses: list[Clause] = []
    for run in _runs(orders, alone):
        if run.is_orders:
            parts.append(Orders(cutter.take(run.text)))
        elif len(clauses) >= MOST_SENTENCES:
            parts.append(Skipped(cutter.take(run.text)))
        else:
            for each in clauses_of(run.text, board, MOST_SENTENCES - len(clauses)):
                own = cutter.take(each.typed)
                may_be_order = run.may_be_order and not each.glance.is_talk
                clauses.append(replace(each, lines=own, paragraph=run.paragraph, may_be_order=may_be_order))
    sentences = read_meanings(clauses, board, alone=alone)
    if len(sentences) == 1 and sentences[0].want is Want.CHATTER and is_bare_answer(sentences[0].text):
        parts.append(replace(answer, lines=sentences.pop(0).lines))
    return [*parts, *sentences]


def _runs(orders: OrderText, alone: bool) -> list[_Run]:
    """Parts the orders from the words, and joins the words that a mail program wrapped.

    If the words are `alone`, what parses as an order may still be talk, and only the View can tell.
    """
    runs: list[_Run] = []
    paragraph, runs_on = 0, False
    for line in orders.lines:
        paragraph += not runs_on
        is_talk = Glance(line.statements).is_talk
        for text, is_orders in [(line.text, False)] if is_talk or alone else _mixed(line, orders.board):
            last = runs[-1] if runs else None
            if last and not is_orders and not last.is_orders and last.paragraph == paragraph:
                last.text += f" {text}"
            else:
                runs.append(_Run(text, is_orders, paragraph))
            runs[-1].may_be_order |= alone and not is_talk
        runs_on = (is_talk or alone) and len(line.text) >= WRAPPED
    return runs


def _mixed(line: ParsedLine, board: Board) -> list[tuple[str, bool]]:
    """Cuts a line with orders into sentences, each with whether it is among the orders."""
    clauses = clauses_of(line.text, board, MOST_SENTENCES)
    if len(clauses) == 1:
        return [(line.text, not _OF_THE_PAST.search(line.text))]
    return [
        (each.typed.strip(), not (each.glance.is_talk or _OF_THE_PAST.search(each.text))) for each in clauses
    ]
