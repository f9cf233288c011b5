"""The work on a letter grows no faster than its size, and a long one is read outside the write lock."""

import sys
from collections import Counter
from random import Random

import pytest

from gm.judge.post.fetch import fetch_mail, open_mailbox
from tests.club import MINUTE, to

OPENINGS = ["", "A Par", "IF ", "WHAT IF ", "PRESS TO Italy\n", "Tell Italy ", "DRAW ", "Where "]
PIECES = [
    *(
        " ",
        " S A Mar",
        " C A Lon",
        " - Bur",
        " A Par - Bur,",
        " A Par H.",
        " and Italy",
        " if not",
        " or Bur",
    ),
    *(" (", " no,", " France:", "?", " I think so.", "\nA Par -", "\nIF A Par survives", "\n> a\nb"),
]


def calls_for(club, text, mail):
    """Counts the calls that a letter causes, by whether the write lock was held."""
    club.post("France", text, to=mail)
    calls, lock = Counter(), club.office.database._writer

    def count(frame, event, _):
        if event in ("call", "c_call") and "/gm/" in frame.f_code.co_filename:
            calls[lock.locked()] += 1

    sys.setprofile(count)
    try:
        club.run()
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize("piece", PIECES)
def test_four_times_the_letter_is_at_most_five_times_the_work(game, piece):
    random = Random(piece)
    press = to(game.send("England", "PRESS TO France\nHello"), "France")
    for opening, mail in (("A Par", game.mails("France")[0]), (random.choice(OPENINGS), press)):
        small, large = (
            calls_for(game, opening + piece * (size // len(piece)) + " x", mail).total()
            for size in (900, 3600)
        )
        assert large <= 5 * small


@pytest.mark.parametrize("has_key", [True, False])
def test_a_long_letter_is_read_outside_the_write_lock(game, has_key):
    calls = calls_for(game, "A Par - Bur\nSo that is that, I hope. " * 500, None if has_key else False)
    assert calls[True] < calls[False] / 3


def test_a_long_letter_does_what_a_short_one_does(game):
    game.write("France", "A Par" + " " * 98_000 + "- Bur")
    assert game.orders("France") == ["A par - bur"]


def test_status_notices_a_letter_that_is_fetched_and_never_dealt_with(game):
    game.post("France", "A Par - Bur")
    mailbox = open_mailbox(game.office)
    fetch_mail(game.office, mailbox)
    mailbox.close()
    assert game.gm("status") == "ok\n"
    game.now += 3 * MINUTE
    assert "seems to be stuck: letter" in game.gm("status", status=2)
    game.run()
    assert game.gm("status") == "ok\n"
