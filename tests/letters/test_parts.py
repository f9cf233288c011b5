"""A letter falls into parts, and each piece of it belongs to one."""

from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm.letters.everyday.meanings import Sentence, Want
from gm.letters.letter import Answering, Setting
from gm.letters.parts import Press, Reply
from gm.letters.reader import read_letter
from gm.letters.verbs import Command, Verb
from gm.rules.board import load_board
from tests.letters.reading import masters, players, prose, reply_to_press
from tests.needs import shared, shared_cases

LINES = [
    "A Par - Bur",
    "F Bre - MAO. When is the deadline? A Mar H",
    "A Bur - Gas, postcard",
    "I have thought long about this, and in the end I want the army in Paris to move to",
    "Burgundy, and where can St. Pete go?",
    "Thanks!",
    "YES",
    "2",
    "",
    "PRESS TO England",
    "press to Italy:  hello   there ENDPRESS",
    "PRES TO England",
    "REPLY ALL: agreed",
    "To England: I will go to Spain",
    "Dear Italy,",
    "ENDPRESS",
    "bye ENDPRESS",
    "END",
    "Orders:",
    "STATEMENT",
    "NOTE",
    "NOTE he lies",
    "WHAT IF",
    "WHAT IF A Par - Pic END",
    "What if Paris moves to Picardy? A Mar H",
    "What if I move Paris to Burgundy and Germany moves Munich to Burgundy and",
    "A Mar - Spa? Thanks",
    "IF enemy in Pic",
    "CLEAR",
    "REDY",
    "SIGNOFF",
    "SIGNON Fgame hunter2",
    "set pasword hunter2",
    "BECOME Italy",
    "CREATE second blind",
    "EDIT: remove A Par",
    "EDIT add France A Bur",
    "DECLARE DRAW",
    "France and Italy",
    "EXTEND 2d because Italy is ill",
    "PROCESS",
]
TEXTS = st.lists(st.sampled_from(LINES) | st.text(max_size=20), max_size=10).map("\n".join)
SETTINGS = [
    Setting(load_board(), power, is_master, answering)
    for power, is_master in (("France", False), (None, True), (None, False))
    for answering in Answering
]


def check_each_piece_has_one_part(text, setting):
    pieces = defaultdict(list)
    for part in read_letter(text, setting).parts:
        for line in part.lines:
            pieces[line.number].append(line)
    lines = text.splitlines()
    assert sorted(pieces) == list(range(len(lines)))
    for number, line in enumerate(lines):
        found = sorted(pieces[number], key=lambda each: each.column)
        assert "".join(each.text for each in found) == line


@settings(max_examples=600)
@given(TEXTS, st.sampled_from(SETTINGS))
def test_each_line_or_sentence_belongs_to_exactly_one_part(text, setting):
    check_each_piece_has_one_part(text, setting)


@pytest.mark.parametrize("name", ["conversations", "everyday", "orders-2", "conditions"])
def test_so_does_each_in_the_corpus(name):
    shared(f"corpus/{name}.jsonl")
    for case in shared_cases(f"corpus/{name}.jsonl"):
        for setting in SETTINGS[:2]:
            check_each_piece_has_one_part(case.values[0]["text"], setting)


@given(TEXTS, st.sampled_from(SETTINGS))
def test_no_password_gets_into_a_message_or_anything_that_is_shown(text, setting):
    letter = read_letter(text, setting)
    messages = [each.message.text for each in letter.parts if isinstance(each, Press | Reply)]
    shown = [each.line + each.body for each in letter.commands] + [each.shown for each in letter.unclear]
    assert "hunter2" not in "".join([*messages, *shown, letter.orders.text, letter.shown])


def story(letter):
    """Each part that has words, from the top, by its kind and its text."""

    def kind(part):
        if isinstance(part, Sentence):
            return part.want
        return part.verb if isinstance(part, Command) else type(part).__name__

    parts = [each for each in letter.parts if any(not line.is_blank for line in each.lines)]
    parts.sort(key=lambda part: min((line.number, line.column) for line in part.lines))
    return [(kind(each), " / ".join(line.text.strip() for line in each.lines)) for each in parts]


def test_a_letter_with_something_of_everything():
    letter = players(
        "Hi!\nA Par - Bur. When is the deadline?\nFor the GM: is he allowed to do that?\n"
        "WHAT IF\nF Bre - ENG\nEND\nTo Italy: I will leave Piedmont alone\n"
        "PRESS TO England\nPeace?\nENDPRESS\nREADY\nSIGNOFF\nBye"
    )
    assert story(letter) == [
        (Want.CHATTER, "Hi!"),
        ("Orders", "A Par - Bur."),
        (Want.DEADLINE, "When is the deadline?"),
        (Want.PERSON, "For the GM: is he allowed to do that?"),
        (Verb.WHAT_IF, "WHAT IF / F Bre - ENG / END"),
        ("Unclear", "To Italy: I will leave Piedmont alone"),
        (Verb.PRESS, "PRESS TO England / ENDPRESS / Peace?"),
        (Verb.READY, "READY"),
        ("Skipped", "SIGNOFF / Bye"),
    ]


def test_a_bare_yes_is_an_answer():
    assert story(players("Yes.\nA Par - Bur")) == [("Answer", "Yes."), ("Orders", "A Par - Bur")]


def test_a_sentence_ends_where_the_order_reader_ends_it():
    letter = players("A. Par - Bur. Where can St. Pete go (just asking. No plans)? Thanks")
    assert [text for _, text in story(letter)] == [
        "A. Par - Bur.",
        "Where can St. Pete go (just asking. No plans)?",
        "Thanks",
    ]


def test_a_reply_to_press_knows_what_it_would_say_to_the_judge():
    letter = reply_to_press("A Par - Bur\nREADY\nENDPRESS\nF Bre H")
    message = letter.reply.message
    assert (message.text, message.is_ended, prose(letter)) == ("A Par - Bur\nREADY", True, ["F Bre H"])
    assert prose(message.as_letter) == ["A Par - Bur"] and message.as_letter.first(Verb.READY)


def test_the_same_words_are_a_gms_command_and_a_players_correction():
    assert [each.argument for each in masters("EDIT: remove A Par").commands] == ["remove A Par"]
    letter = players("EDIT: remove A Par")
    assert (letter.commands, prose(letter)) == ([], ["remove A Par"])


def test_a_reason_is_the_gms_own_and_a_players_words():
    assert [each.body for each in masters("EXTEND 2d: Italy is ill").commands] == ["Italy is ill"]
    assert [each.text for each in players("EXTEND 2d: I am ill").sentences()] == ["I am ill"]
