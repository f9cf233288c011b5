"""Careless orders are filed or one tap away, talk draws no offer, and an offer's letter files just that."""

from dataclasses import replace
from unittest.mock import patch

import pytest

from gm.game.filing import file_orders
from gm.notation.nearest import ranking
from gm.notation.nearest.offers import offers_for
from gm.notation.reader import OrderText, read_orders
from gm.rules.board import built_in_names, load_board
from gm.rules.phase import Phase, Step
from gm.views.view import View
from tests.notation.casebook import FOLDER, cases, scene, summary

CASES = list(cases(FOLDER / "careless.list"))


def offered(text, view, earlier=""):
    """Returns a letter's Reading and its offers, after an `earlier` letter."""
    before, letter = read_orders(earlier, view).entries, OrderText(text, view.board)
    reading = letter.settle(view, before)
    return reading, offers_for(letter, reading, view, file_orders(before, reading.entries))


def letters(text, view, earlier=""):
    return [[each.letter for each in offer.choices] for offer in offered(text, view, earlier)[1]]


def test_careless_orders_are_filed_or_one_tap_away_and_none_is_filed_wrongly():
    orders, missed = [each for each in CASES if each.expected], []
    for case in orders:
        reading, offers = offered(case.text, case.view)
        filed = set(summary(reading, case.view)) - {"!"}
        assert filed <= set(case.expected), case.text
        taps = [read_orders(each.letter, case.view) for offer in offers for each in offer.choices]
        assert all(len(offer.choices) <= 3 for offer in offers) and not any(each.problems for each in taps)
        if set(case.expected) not in [filed, *(filed | set(summary(each, case.view)) for each in taps)]:
            missed.append(case.text)
    assert len(orders) > 200 and len(missed) <= 7, missed


def test_talk_draws_no_offer():
    assert [each.text for each in CASES if not each.expected and offered(each.text, each.view)[1]] == []


@pytest.mark.parametrize(
    ("where", "earlier", "text", "letter"),
    [
        ("opening France", "A Par - Bur", "don't attack Burgundy after all", "A Par H"),
        ("opening France", "A Par - Bur", "marseilles gives it a hand", "A Mar S A Par - Bur"),
        ("middle England", "A Edi - Hol", "North Sea carries the army over", "F NTH C A Edi - Hol"),
        (
            "winter England",
            "Build A Lon\nBuild A Edi",
            "hmm make the london one a boat",
            "Build A Edi\nBuild F Lon",
        ),
        ("winter England", "Build A Lon", "oh ok boat in edinburgh then", "Build F Edi"),
    ],
)
def test_an_offer_leans_on_the_orders_on_file(where, earlier, text, letter):
    assert letters(text, scene(*where.split()), earlier)[0][0] == letter


@pytest.mark.parametrize(
    "text",
    [
        "PHASE Fall 1901\nshove the paris dudes into picardy",
        "IF enemy in Burgundy\nshove the paris dudes into picardy\nENDIF",
        "Germany wrote:\nshove the paris dudes into picardy",
        "> shove the paris dudes into picardy",
    ],
)
def test_nothing_is_offered_for_now_that_is_for_another_time_or_is_anothers(text):
    assert letters(text, scene("opening", "France")) == []


def test_a_convoy_is_offered_only_the_fleets_that_it_lacks():
    view = scene("middle", "England")
    assert letters("A Edi - Pic\nF Nth C A Edi - Pic", view) == [["F ENG C A Edi - Pic"]]
    assert letters("A Edi - Hol", view, "F Nth C A Edi - Hol") == []


@pytest.mark.parametrize("name", built_in_names())
def test_the_work_on_a_long_letter_is_bounded_on_every_board(name):
    board = load_board(name)
    power, phase = board.powers[0], Phase(board.first_year, Step.SPRING_MOVES)
    units = {each.province: replace(each, power=power) for each in board.opening}
    view = View(board, power, True, phase, units, board.first_owners)
    names = [board.names[at] for at in sorted(board.names)] * 20
    text = "\n".join(
        f"ugh {a} helps or ferries {b} at {c} lol"
        for a, b, c in zip(names, names[3:], names[7:], strict=False)
    )
    with patch.object(ranking, "_score", wraps=ranking._score) as score:
        assert len(offered(text, view)[1]) <= 21
    assert score.call_count < 30_000
