"""Builds the messages that players send, and reads their orders as France in Spring 1901."""

import base64
import tomllib
from functools import cache
from pathlib import Path

from gm.mail.incoming import SentMail, read_message
from gm.notation.reader import read_orders
from tests.notation.boards import standing, view_of

FIELDS = {
    "From": "France <france@example.org>",
    "To": "Diplomacy judge <judge@example.net>",
    "Subject": "Re: [spring] Orders received",
    "Message-ID": "<reply@example.org>",
    "In-Reply-To": "<receipt@example.net>",
}


def cases(name):
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


def part(body, kind="text/plain", charset="utf-8", label=None, extra=""):
    data = body if isinstance(body, bytes) else body.replace("\n", "\r\n").encode(charset)
    head = f"Content-Type: {kind}; charset={label or charset}\nContent-Transfer-Encoding: base64\n{extra}\n"
    return head + base64.encodebytes(data).decode()


def attached(name, body, kind="text/plain"):
    return part(body, kind, extra=f'Content-Disposition: attachment; filename="{name}"\n')


def multipart(subtype, *parts):
    boundary = f"{subtype}-{sum(map(len, parts))}"
    inside = "".join(f"--{boundary}\n{each}\n" for each in parts)
    return f'Content-Type: multipart/{subtype}; boundary="{boundary}"\n\n{inside}--{boundary}--\n'


def message(content, **fields):
    """`content` is a MIME part. A field is named with _ for -, and left out if it is None."""
    fields = FIELDS | {name.replace("_", "-"): value for name, value in fields.items()}
    head = "".join(f"{name}: {value}\n" for name, value in fields.items() if value is not None)
    return (head + content).replace("\n", "\r\n").encode()


def plain(text, **fields):
    return message(part(text), **fields)


def html(markup, **fields):
    return message(part(markup, "text/html"), **fields)


def read_reply(raw, text, page=""):
    """Reads a message that answers the mail of ours with this text and HTML."""
    return read_message(raw, answered=lambda _: [SentMail(text, lambda: page)])


@cache
def _france():
    return view_of("France")


def orders_in(raw):
    return orders_of(read_message(raw).text)


def orders_of(text):
    view = _france()
    reading = read_orders(text, view)
    return sorted(map(str, standing(reading.entries.get(view.phase, ()), view.phase)))
