"""Servers' notices, in the shapes that the large providers give them."""

import quopri
import time

import pytest

from gm.mail.incoming import Bounce, read_message
from tests.mail.letters import html, message, multipart, part, plain

PRESS = (
    "Message blocked. You have reached a limit for sending mail. 550 5.4.5\n"
    "This is a warning message only.\n\nAction: delayed\nFinal-Recipient: rfc822; turkey@example.org\n"
    "<turkey@example.org>:\n"
)
HEAD = (
    "From: judge@example.net\nSubject: =?utf-8?q?Press_from_Fran=C3=A7ois?=\nMessage-ID: <ours@example.net>\n"
)
OURS, SUBJECT, ITALY = f"{HEAD}\n{PRESS}", "Press from François", "italy@example.org"
PAGE = f"<html><style>{'td {color: red} ' * 3000}</style><p>It did not arrive.</p></html>"
DAEMON = {"From": "mailer-daemon@googlemail.com", "In_Reply_To": None, "Subject": "Notice"}
ENCODINGS = {
    "7bit": lambda body, kind: f"Content-Type: {kind}\n\n{body}",
    "base64": part,
    "quoted-printable": lambda body, kind: (
        f"Content-Type: {kind}\nContent-Transfer-Encoding: quoted-printable\n\n"
        + quopri.encodestring(body.encode()).decode()
    ),
}


def report(diagnostic, action="failed", status="5.1.1", words="It did not arrive.", encode=part, extra=""):
    fields = (
        f"Reporting-MTA: dns; example.net\n\nFinal-Recipient: rfc822;{ITALY}\nAction: {action}\n"
        f"Status: {status}\n{extra}Diagnostic-Code: smtp;{diagnostic}\n"
    )
    notice = multipart("alternative", part(words), encode(PAGE, "text/html"))
    parts = notice, encode(fields, "message/delivery-status"), encode(OURS, "message/rfc822")
    return read_message(message(multipart("report", *parts), **DAEMON | {"From": "postmaster@outlook.com"}))


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_status_and_the_returned_mail_are_found_after_a_long_page(encoding):
    letter = report("550 5.1.1 No such\n user", encode=ENCODINGS[encoding])

    assert letter.bounce == Bounce(
        ("<ours@example.net>",), (ITALY,), True, False, "550 5.1.1 No such user", SUBJECT
    )


@pytest.mark.parametrize(
    ("action", "status"), [("delayed", "4.4.1"), ("delivered", "2.0.0"), ("relayed", "2.0.0")]
)
def test_a_delay_or_a_success_is_not_a_failure(action, status):
    letter = report("noted", action, status)

    assert (letter.automatic, letter.bounce.failed, letter.bounce.reason) == (True, False, f"{status} noted")
    assert letter.bounce.delayed == (action == "delayed")


@pytest.mark.parametrize(
    ("diagnostic", "ours"),
    [
        ("550 5.7.520 Message blocked as likely spam", True),
        ("550 5.1.8 Access denied, bad outbound sender", True),
        ("550 5.4.5 Daily user sending quota exceeded", True),
        ("554 5.2.2 mailbox full; STOREDRV.Deliver.Exception:QuotaExceededException", False),
        ("550 5.7.520 Your organization does not allow external forwarding", False),
        ("550 The account that you tried to reach is disabled, said 10.5.4.5", False),
    ],
)
def test_a_blocked_account_is_told_from_a_recipients_trouble(diagnostic, ours):
    assert report(diagnostic).bounce.about_account == ours


def test_a_blocked_message_is_about_the_account_unless_the_recipients_server_refused_it():
    words = "** Message blocked **\n\nYour message was blocked."

    assert report("Message rejected", words=words).bounce.about_account
    assert not report("550 No", words=words, extra="Remote-MTA: dns; example.org\n").bounce.about_account


@pytest.mark.parametrize(
    ("sender", "words"),
    [
        ("mailer-daemon@googlemail.com", "You have reached a limit for sending mail. It was not sent."),
        ("nobody@gmail.com", "You have reached a limit for sending mail. It was not sent."),
        ("member_services@outlook.com", "To continue sending messages, please sign in."),
    ],
)
@pytest.mark.parametrize("form", [plain, html])
def test_a_notice_of_a_limit_names_no_recipient(sender, words, form):
    letter = read_message(form(words, From=sender, In_Reply_To="<ours@example.net>"))

    assert letter.bounce == Bounce(("<ours@example.net>",), (), True, True, words, "")


def test_a_person_who_writes_of_a_limit_has_not_bounced():
    letter = read_message(plain("Gmail says: You have reached a limit for sending mail."))

    assert (letter.automatic, letter.bounce) == (False, None)


@pytest.mark.parametrize("divider", ["--- Below this line is a copy of the message.\n\n", ""])
def test_press_in_a_quoted_mail_decides_nothing(divider):
    words = f"Hi. This is the qmail-send program.\n\n<{ITALY}>:\n550 5.1.1 No such user\n\n{divider}{OURS}"

    assert read_message(plain(words, **DAEMON)).bounce == Bounce(
        ("<ours@example.net>",), (ITALY,), True, False, "550 5.1.1 No such user", SUBJECT
    )


def test_a_warning_without_a_status_part_is_not_a_failure():
    letter = read_message(plain(f"Your mail has not yet been delivered.\n\n{OURS}", **DAEMON))

    assert letter.bounce.delayed and not letter.bounce.failed


def test_the_reason_is_one_short_line():
    reason = report("550 \x1b[0m" + "very\n long " * 100).bounce.reason

    assert reason.isprintable()
    assert 190 < len(reason) <= 200


@pytest.mark.parametrize("piece", ["<", "<style", "\n", " ", "-", "Subject: x\n", "References: a@\n ", "&#"])
@pytest.mark.parametrize("form", [plain, html])
def test_a_huge_notice_is_read_quickly(piece, form):
    raw = form("x\n" + piece * (500_000 // len(piece)) + "x", **DAEMON)
    began = time.process_time()

    assert read_message(raw).bounce
    assert time.process_time() - began < 2
