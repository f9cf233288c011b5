"""What counts as a yes, a no or a choice."""

import pytest

from gm.letters.answers import NO, YES, Strictness
from tests.letters.reading import players


@pytest.mark.parametrize(
    ("text", "any_word", "yes", "plain_yes"),
    [
        ("YES", YES, YES, YES),
        ("Confirmed.", YES, YES, YES),
        ("Yes please, and thank you", YES, YES, YES),
        ("Yes, it was me, just not my usual phone", YES, YES, None),
        ("Yes, but Gascony instead", YES, YES, None),
        ("OK", YES, YES, None),
        ("Thanks", YES, None, None),
        ("", YES, None, None),
        ("No", NO, NO, NO),
        ("That wasn't me", NO, NO, None),
        ("Someone is impersonating me!", NO, NO, None),
        ("Yes?", None, None, None),
        ("What is this?", None, None, None),
        ("I did not.", None, None, None),
        ("I sent nothing like that", None, None, None),
    ],
)
def test_each_kind_of_question_has_its_own_idea_of_a_yes(text, any_word, yes, plain_yes):
    assert [players(text).answer.yes_or_no(each) for each in Strictness] == [any_word, yes, plain_yes]


@pytest.mark.parametrize(
    ("text", "chosen"),
    [
        *(
            (each, "Beta")
            for each in ("beta", "Sorry, it's for BETA.", "2", "2.", "number 2 please", "2. beta")
        ),
        ("1\nA Par - Bur", "alpha"),
        *((each, None) for each in ("Not alpha", "alpha or beta", "1. beta", "1 and 2", "not 1", "4", "0")),
        *((each, None) for each in ("1. A Par - Bur", "yes", "", "2 days", "1\nnot alpha")),
    ],
)
def test_a_choice_is_made_by_its_word_or_its_number(text, chosen):
    assert players(text).answer.choice(["alpha", "Beta", "gamma"]) == chosen


@pytest.mark.parametrize("text", ["game 2", "1\nSorry, I mean 2", "1\n2", "1\nor rather the other one"])
def test_a_number_in_doubt_chooses_nothing(text):
    assert players(text).answer.choice(["game2", "game3"]) is None


def test_a_yes_below_words_for_a_rival_is_no_plain_yes():
    letter = players("To England: got your note.\nYes, let us keep the Channel empty.")
    assert letter.answer.yes_or_no(Strictness.PLAIN_YES) is None


def test_a_name_that_is_a_number_is_the_name():
    assert players("2").answer.choice(["2", "other"]) == "2"


def test_what_was_not_listed_has_no_number():
    assert players("1").answer.choice([], ["alpha"]) is None
    assert players("alpha").answer.choice([], ["alpha"]) == "alpha"
