"""Text that was decoded in the wrong charset on its way is repaired, at a bounded cost."""

import ftfy

from gm.mail.incoming import read_message
from gm.mail.mime.limits import Limits, Refusal

LIMITS = Limits(text_bytes=1000)


def read_garbled(text):
    body = text.encode().decode("cp1252").encode()
    return read_message(b"From: a@example.org\nContent-Type: text/plain; charset=utf-8\n\n" + body, LIMITS)


def test_orders_above_and_below_a_very_long_quote_are_repaired():
    letter = read_garbled("A Par – Bur\n" + "> A Mun – Ruh\n" * 1000 + "\nF Bre – Mid")

    assert letter.text == "A Par – Bur\n\nF Bre – Mid"


def test_a_letter_far_past_the_limit_is_refused_with_little_of_it_repaired(monkeypatch):
    repaired = []
    monkeypatch.setattr(ftfy, "fix_encoding", lambda text: repaired.append(text) or text)

    assert read_garbled("A Par – Bur\n" * 5000).refusal is Refusal.TEXT_BYTES
    assert 0 < sum(map(len, repaired)) <= 4 * LIMITS.text_bytes
