"""No mail scores over 1 in SpamAssassin's local tests."""

import os
import subprocess
from email import message_from_bytes, policy

import pytest

from tests.club import GM, position
from tests.needs import program

pytestmark = pytest.mark.slow

FAN = "fan@example.com"
LETTERS = [
    ("France", "A Par - Bur"),
    ("France", "UNDO"),
    ("France", "CLEAR"),
    ("France", "A Par - Ber"),
    ("France", "send the paris army up to burgundy or so"),
    ("France", "WHAT IF\nA Par - Bur"),
    ("France", "PRESS TO Germany\nhi"),
    ("France", "BROADCAST\nGood luck, all."),
    ("France", "whats a good first move?"),
    ("France", "PROPOSE DRAW"),
    ("Germany", "A Mun H\nREADY"),
    *(("France", command) for command in ("MAP", "STATUS", "HELP", "HINT", "RULES", "HISTORY")),
    *((who, command) for who in (GM, FAN) for command in ("MAP", "STATUS")),
    (GM, "BECOME France\nA Par H"),
]


@pytest.fixture
def too_high(tmp_path):
    """`too_high(messages)` lists the subject and the verdict of each that scores over 1."""
    spamassassin, folder = program("spamassassin"), tmp_path / "scored"

    def score(messages):
        folder.mkdir()
        for number, raw in enumerate(messages):
            (folder / str(number)).write_bytes(raw)
        # With -L it asks no other machine.
        command = [spamassassin, "-L", "-x", "--cf=use_bayes 0", "--cf=report_safe 0", folder]
        done = subprocess.run(
            command, env=os.environ | {"HOME": str(tmp_path)}, capture_output=True, check=True
        )
        marked = done.stdout.split(b"X-Spam-Level:")[1:]
        assert len(marked) == len(messages)
        heads = (message_from_bytes(b"X-Spam-Level:" + each, policy=policy.default) for each in marked)
        verdicts = [(str(each["Subject"]), str(each["X-Spam-Status"])) for each in heads]
        return [each for each in verdicts if float(each[1].partition("score=")[2].split()[0]) > 1]

    return score


@pytest.mark.parametrize("variant", ["standard", "blind"])
def test_the_short_mails_of_a_small_game(too_high, clubs, variant):
    club = clubs(judge={"maps": True})
    club.start(variant=variant, at=position({"France": "A par", "Germany": "A mun"}))
    club.send(FAN, "OBSERVE test", to=False)
    club.send("stranger@example.com", "hello", to=False)
    for who, text in LETTERS:
        club.send(who, text)
    club.play()
    club.wait(days=2, hours=12)
    club.send(GM, "ROLLBACK CONFIRM")
    club.send(GM, "PAUSE")
    club.send("France", "A Par H")
    assert too_high([mail.raw for mail in club.mails()]) == []


def test_every_mail_of_the_demo(too_high, played_demo):
    sent = [file.read_bytes() for file in played_demo.folder.glob("*-to-*.eml")]
    assert len(sent) > 60 and too_high(sent) == []
