"""Where a WHAT IF begins and ends, and which "what if" is only words."""

import pytest

from gm.letters.parts import Press
from gm.letters.verbs import Verb
from tests.letters.reading import masters, prose, reply_to_press

OPENERS = ["WHAT IF", "What if:", "what if?", "WHATIF", "What-if...", "*WHAT IF*", "waht if"]


def parts(text):
    letter = masters(text)
    return prose(letter), [
        (each.verb, each.message.text if isinstance(each, Press) else each.body) for each in letter.commands
    ]


@pytest.mark.parametrize("opener", OPENERS)
@pytest.mark.parametrize("end", ["END", "end.", "END WHAT IF", "ENDWHATIF"])
def test_a_block_runs_to_its_end(opener, end):
    text = f"A Mar H\n{opener}\nA Par - Bur\n{end}\nF Bre H"
    assert parts(text) == (["A Mar H", "F Bre H"], [(Verb.WHAT_IF, "A Par - Bur")])
    assert not masters(text).unclear


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("WHAT IF A Par - Bur", "A Par - Bur"),
        ("WHAT IF A PAR - BUR?", "A PAR - BUR"),
        ("what if a par - bur", "a par - bur"),
        ("What if: Paris to Burgundy", "Paris to Burgundy"),
        ("WHAT IF Paris to Burgundy", "Paris to Burgundy"),
        ("WHAT IF Germany: A Mun - Bur", "Germany: A Mun - Bur"),
    ],
)
def test_orders_may_begin_on_the_same_line(line, first):
    assert parts(f"{line}\nF Bre H") == ([], [(Verb.WHAT_IF, f"{first}\nF Bre H")])


def test_a_whole_block_may_stand_on_one_line():
    assert parts("WHAT IF A Par - Bur END\nF Bre H") == (["F Bre H"], [(Verb.WHAT_IF, "A Par - Bur")])


@pytest.mark.parametrize(
    "sentence",
    [
        "What if I miss a deadline?",
        "What if Germany moves to Burgundy?",
        "WHAT IF A PLAYER DROPS OUT?",
        "WHAT IF I miss a deadline",
        "What if I lose Paris?",
        "what if my e-mail breaks",
        "What if Austria-Hungary attacks me",
        "WHAT do I send?",
    ],
)
def test_a_sentence_without_an_order_is_ordinary_text_unless_an_end_follows(sentence):
    letter = masters(f"{sentence}\nA Par - Bur")
    assert (prose(letter), letter.commands, letter.unclear) == ([sentence, "A Par - Bur"], [], [])
    is_block = prose(masters(f"{sentence}\nA Par - Bur\nEND")) == []
    assert is_block == sentence.lower().startswith("what if")


def test_a_sentence_with_an_order_is_a_block_by_itself():
    text = "What if Paris moves to Picardy? A Mar H\nA Par - Bur"
    assert parts(text) == (["A Mar H", "A Par - Bur"], [(Verb.WHAT_IF, "Paris moves to Picardy")])


def test_a_wrapped_sentence_is_taken_whole():
    lines, commands = parts(
        "What if I move Paris to Burgundy and Germany moves Munich to Burgundy and\nA Mar - Spa?\nF Bre H"
    )
    assert lines == ["F Bre H"] and commands[0][1].endswith("and A Mar - Spa")


def test_nothing_in_a_block_is_a_command_and_no_password_is_kept():
    letter = masters("A Mar H\nWHAT IF\nCLEAR\nRESIGN\nA Bur - Gas POSTCARD\nSET PASSWORD hush\nENDPRESS")
    (command,) = letter.commands
    assert prose(letter) == ["A Mar H"] and not command.is_ended and "hush" not in repr(letter)


def test_an_end_that_closes_an_if_does_not_close_the_block():
    lines, _ = parts("WHAT IF\nIF A Bur survives\nA Gas - Mar\nEND\nA Par - Pic\nEND\nF Bre H")
    assert lines == ["F Bre H"]


def test_a_block_stops_at_the_next_one_and_at_signoff():
    assert parts("WHAT IF\nA Par H\nWHAT IF\nA Par - Pic\nSIGNOFF\nEND\nA Mar H") == (
        [],
        [(Verb.WHAT_IF, "A Par H"), (Verb.WHAT_IF, "A Par - Pic")],
    )


def test_a_block_under_become_is_not_entered_or_obeyed():
    become, tried = masters("BECOME France\nA Mar H\nWHAT IF\nA Par H\nPROCESS").commands
    assert (prose(become.letter), tried.body, tried.commands) == (["A Mar H"], "A Par H", ("PROCESS",))


@pytest.mark.parametrize(
    "talk", ["What if we attack Munich?", "What if A Par - Bur?", "What if?", "What if:\nwe both go east"]
)
def test_in_press_and_in_a_reply_to_press_it_is_talk(talk):
    assert parts(f"PRESS TO Italy\n{talk}\nENDPRESS") == ([], [(Verb.PRESS, talk)])
    reply = reply_to_press(talk)
    assert (
        not reply.commands and reply.reply.message.text == reply.reply.message.as_letter.orders.text == talk
    )


@pytest.mark.parametrize("opener", ["WHAT IF", "what if:"])
def test_a_reply_to_press_that_is_a_block_is_for_the_judge(opener):
    letter = reply_to_press(f"{opener}\nA Par - Bur\nGermany: A Mun - Bur\nEND")
    assert letter.reply is None and letter.first(Verb.WHAT_IF)
