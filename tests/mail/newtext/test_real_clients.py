"""Replies that real mail programs wrote, and the third outside corpus."""

import json
from email import message_from_bytes, policy

import pytest

from gm.mail.incoming import read_message
from tests.mail.letters import orders_of, read_reply
from tests.needs import SHARED, shared

NAMES = sorted(each.name for each in SHARED.glob("corpus/clients/*.eml")) or ["absent"]
RECEIPTS = {
    "red-in-quote.eml": "Orders on file for Spring 1901\n~~~~~~\n  A Par - Pic\n  A Mar - Spa",
    "own-gt-bullets.eml": "Orders on file for Spring 1901\n~~~~~~\n  A Par - Gas\n  F Bre - ENG",
}


@pytest.mark.parametrize("name", NAMES)
def test_the_new_text_is_what_was_typed(name):
    folder = shared("corpus/clients")
    cases = map(json.loads, (folder / "manifest.jsonl").read_bytes().splitlines())
    (case,) = [each for each in cases if each["file"] == name]
    raw = (folder / name).read_bytes()
    if "answers" in case:
        sent = message_from_bytes((folder / case["answers"]).read_bytes(), policy=policy.default)
        letter = read_reply(raw, *(sent.get_body((kind,)).get_content() for kind in ("plain", "html")))
    else:
        letter = read_message(raw)

    assert letter.text.split() == case["typed"].split()
    assert not orders_of(letter.passed_over)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("red-in-quote.eml", "My change is in red below.\nchange to A Par - Bur"),
        ("own-gt-bullets.eml", "Here you are:\n> A Par - Bur\n> A Mar - Spa\nMarie"),
    ],
)
def test_red_ink_and_the_writers_own_marks_are_typed_text(name, text):
    letter = read_reply(shared(f"corpus/mail-3/{name}").read_bytes(), RECEIPTS[name])

    assert (letter.text.split(), letter.passed_over) == (text.split(), "")


@pytest.mark.parametrize("name", RECEIPTS)
def test_they_are_passed_over_if_our_mail_is_unknown(name):
    folder = shared("corpus/mail-3")
    expected = json.loads((folder / "expected.json").read_bytes())[name]
    letter = read_message((folder / name).read_bytes())

    assert (orders_of(letter.text), orders_of(letter.passed_over)) == ([], sorted(expected["expect"]))
