"""One sender cannot spend everyone's mail."""

import re

import pytest

from benchmarks.mail_count import mails_in_a_talkative_phase
from tests.club import GM, POWERS, address, recipients, to


def press_read_by(club, who):
    return [
        int(each)
        for mail in club.mails(who)
        if mail.is_press
        for each in re.findall(r"\| News (\d+)", mail.text)
    ]


@pytest.mark.parametrize("per_day", [40, 100, 300])
def test_a_flood_of_press_is_gathered_and_holds_up_no_receipt_or_result(clubs, per_day):
    club = clubs(smtp={"per_day": per_day})
    club.start()
    for number in range(37):
        club.post("France", f"BROADCAST\nNews {number}")
    club.run()
    assert all(press_read_by(club, who) == list(range(37)) for who in (*POWERS[3:], GM))
    for power in POWERS:
        assert "You are READY" in club.write(power, "READY")
    assert sum(" results" in mail.subject for mail in club.wait(minutes=30)) == 8
    assert len(club.mails()) <= per_day and club.gm("status") == "ok\n"


def test_later_press_waits_to_be_gathered_and_none_is_lost(clubs):
    club = clubs(smtp={"per_day": 40})
    club.start()
    for number in range(30):
        club.send("France", f"PRESS TO Italy\nNews {number}")
        club.wait(minutes=10)
    club.wait(hours=2)
    assert press_read_by(club, "Italy") == list(range(30)) and len(club.mails("Italy")) < 12


def test_a_reply_to_gathered_press_is_neither_sent_nor_obeyed_unless_it_says_for_whom(clubs):
    club = clubs(smtp={"per_day": 40})
    club.start(press="grey")
    club.send("Turkey", "BROADCAST\nHi")
    club.post("France", "PRESS TO Italy\nOne")
    gathered = to(club.send("England", "PRESS GREY TO Italy\nTwo"), "Italy")
    assert "Press from France to Italy" in gathered and "| Two" in gathered and "England" not in gathered
    (asked,) = club.send("Italy", "Agreed, I will move Venice to Tyrolia", to=gathered)
    assert "Whom is this for?" in asked and club.orders("Italy") == []
    assert "| Agreed, I will" in to(club.send("Italy", "France", to=asked), "France")
    club.send("Italy", "PRESS TO France\nAnd so on", to=gathered)
    club.wait(hours=6)
    assert "| And so on" in club.last("France")


def test_with_first_only_the_first_press_that_went_as_written_gets_a_receipt(club):
    club.start(press_receipts="first")
    assert "without a receipt" in to(club.send("France", "PRESS TO Italy\nHello"), "France")
    (press,) = club.send("France", "PRESS TO Italy\nAgain")
    assert recipients(club.send("Italy", "Hello to you", to=press)) == ["france", "italy"]
    assert recipients(club.send("Italy", "And more", to=press)) == ["france"]


@pytest.mark.parametrize(
    "text",
    [
        "PRESS TO Italy\nI will play A Par - Bur, as we agreed.",
        "PRESS TO Italy\nHello\nENDPRESS\nA Par - Bur",
        "PRESS TO Italy\nHello\nENDPRESS\nCan I have more time?",
        "PRESS TO Italy\nHello\nENDPRESS\nWAIT",
        "PRESS TO Italy\nHello\nENDPRESS\nPRESS TO Atlantis\nHello",
        "PRESS TO Italy\nHello\nSET PASSWORD secret",
        "PRESS TO Turkey\nHello",
    ],
)
def test_with_first_any_other_press_still_gets_one(club, text):
    club.start(press_receipts="first")
    club.send("Turkey", "RESIGN")
    club.send("France", "PRESS TO Italy\nHello")
    assert address("France") in [mail.to for mail in club.send("France", text)]


def test_a_phase_with_42_messages_takes_at_most_65_mails(clubs):
    counts = [mails_in_a_talkative_phase(clubs(), setting) for setting in ("always", "first")]
    assert counts[0] == 99 and counts[1] <= 65


def test_an_urgent_mail_does_not_overtake_its_readers_earlier_mail_in_a_backlog(game):
    for power in POWERS[3:] * 8:
        game.post(power, "CLEAR")
    game.post("France", "A Par - Bur")
    game.post("France", "A Par H", to=False)
    receipt, question = (mail for mail in game.run() if mail.to == address("France"))
    assert "orders received" in receipt.subject and "confirm" in question.subject
