"""What points to another reader. A model wrote and labelled replies.jsonl."""

import json
from pathlib import Path

import pytest

from gm.letters.guards import is_for_the_judge, runs_on
from gm.letters.signs import find_sign
from gm.rules.position import Position
from gm.views.open import open_view
from tests.letters.reading import reply_to_press

REPLIES = [json.loads(line) for line in Path(__file__).with_name("replies.jsonl").read_bytes().splitlines()]


def goes_through(text, writer="France", reader="England"):
    letter = reply_to_press(text, writer)
    if letter.reply is None:
        return False
    message, board = letter.reply.message, letter.setting.board
    view = open_view(Position.opening(board), writer)
    sign = find_sign(message.text, board, writer, (reader,), (), ("reply", "unended"))
    return not (sign or runs_on(message, view) or is_for_the_judge(message, view))


def share_that_goes(kind):
    cases = [each for each in REPLIES if each["kind"] == kind]
    return sum(goes_through(each["text"], each["writer"], each["reader"]) for each in cases) / len(cases)


def test_at_most_one_slip_in_twenty_goes_through():
    assert share_that_goes("slip") <= 0.05


def test_nearly_every_message_goes_through():
    assert share_that_goes("message") >= 0.97


@pytest.mark.parametrize(
    "text",
    [
        "Hi England! Germany says he is going to Burgundy, so I'll play Par - Bur. Can you take Holland?",
        "Thanks, England. Don't tell Germany.",
        "Germany, Italy and Russia are all ignoring me.",
        "I'll pass that on to Germany.",
        "I asked the GM for another day.",
        "Who am I to judge?",
        "> Germany, see below\nHe wrote that to me as well.",
    ],
)
def test_orders_third_powers_and_the_gm_are_no_sign_in_themselves(text):
    assert goes_through(text)
