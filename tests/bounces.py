"""Bounces of the judge's mail, in the shapes that providers give them."""

import re

from tests.club import JUDGE
from tests.needs import shared

PAGE = f"<html><style>{'td {color: red} ' * 3000}</style></html>".replace("} ", "}\r\n")


def report(mail, answer="550 5.1.1 No such user", action="failed"):
    """As Outlook.com's: the status follows a long page, and the mail has lost its own Message-ID."""
    returned = re.sub(
        rb"(?m)^Message-ID:.*\n(?:[ \t].*\n)*", b"Message-ID: <other@outlook.example>\r\n", mail.raw
    )
    parts = (
        f"Content-Type: text/html\r\n\r\n{PAGE}",
        f"Content-Type: message/delivery-status\r\n\r\nReporting-MTA: dns; example.net\r\n\r\n"
        f"Final-Recipient: rfc822;{mail.to}\r\nAction: {action}\r\nStatus: {answer.split()[1]}\r\n"
        f"Diagnostic-Code: smtp;{answer}\r\n",
        f"Content-Type: message/rfc822\r\n\r\n{returned.decode()}",
    )
    head = (
        f"From: postmaster@outlook.example\r\nTo: {JUDGE}\r\nSubject: Undeliverable\r\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="outer"\r\n\r\n'
    )
    return (head + "".join(f"--outer\r\n{each}\r\n" for each in parts) + "--outer--\r\n").encode()


def limit_notice(mail):
    """As Gmail's, which names no recipient."""
    return (
        f"From: mailer-daemon@googlemail.example\r\nTo: {JUDGE}\r\nSubject: Re: your mail\r\n"
        f"In-Reply-To: {mail.message['Message-ID']}\r\nAuto-Submitted: auto-replied\r\n\r\n"
        "You have reached a limit for sending mail. Your message was not sent.\r\n"
    ).encode()


def real_notice(name, mail):
    """One that Postfix wrote, with the header of this mail in place of the one that it returned."""
    notice = shared(f"corpus/servers/{name}.eml").read_text()
    start, end = notice.index("Return-Path: <judge@"), notice.rindex("\n--")
    header = mail.raw.decode().replace("\r\n", "\n").partition("\n\n")[0]
    return f"{notice[:start]}{header}\n{notice[end:]}".replace("\n", "\r\n").encode()
