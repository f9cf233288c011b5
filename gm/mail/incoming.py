"""Reads a raw message: who sent it, what they typed, and whether it is automatic or a bounce."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from gm.mail.automatic import AutomaticSign, find_sign, reads_as_automatic
from gm.mail.bounces import Bounce, read_bounce
from gm.mail.mime.addresses import find_addresses, read_address, read_name
from gm.mail.mime.headers import Headers, decode_words, message_id, message_ids, split_message
from gm.mail.mime.limits import Limits, PastLimitError, Refusal
from gm.mail.mime.parts import Part, read_parts
from gm.mail.newtext.answered import Answered, SentMail
from gm.mail.newtext.choose_parts import read_content
from gm.mail.newtext.clues import Correspondents, HeaderClues, words_of
from gm.mail.newtext.sorted_lines import NewText, Quotation
from gm.mail.sender_proof import Verdict, verdict_of

__all__ = ["Bounce", "Incoming", "Limits", "Quotation", "Refusal", "SentMail", "read_message"]

_ADDRESSEE_FIELDS = ("to", "cc")
_DELIVERY_FIELDS = ("delivered-to", "x-original-to", "x-delivered-to", "envelope-to", "x-envelope-to")
_FORWARD_SUBJECT = re.compile(
    r"\[?(?:fwd?|wg|tr|rv|enc|i|doorst|vb|vl|pd|转发|轉寄|転送) ?[:：]", re.IGNORECASE
)
_MOST_IDS = 200


@dataclass(frozen=True, slots=True)
class Incoming:
    """What the judge needs to know of a message that it received."""

    sender: str | None
    """The From address, lower-cased. None if it is missing, malformed or ambiguous."""
    subject: str
    message_id: str | None
    references: tuple[str, ...]
    """From In-Reply-To and References, nearest first."""
    recipients: tuple[str, ...]
    verdict: Verdict
    text: str = ""
    """What the sender typed, and any attached text file. Empty if automatic or refused."""
    forwarded: bool = False
    """It holds a forward, which was not read."""
    unread: tuple[str, ...] = ()
    """Names, or else types, of the attachments that were not read."""
    refusal: Refusal | None = None
    sign: str = ""
    """Why it counts as automatic, such as "it has the headers of a mailing list". Empty if it does not."""
    bounce: Bounce | None = None
    if_personal: "Incoming | None" = None
    """The message read as a person's, if it is automatic only by signs that people's mail can have too."""
    passed_over: str = ""
    """Lines that the sender may have typed where we do not read, such as a signature. Never a known quote."""
    in_quote: str = ""
    """Those of them that stand in a quotation."""
    sender_name: str | None = None
    addressee_name: str | None = None
    addressees: tuple[str, ...] = ()
    """The To and Cc addresses alone. `recipients` also has those that servers note on delivery."""
    quotations: tuple[Quotation, ...] = ()
    """Each stretch of quoted or forwarded text, in order. Very many or very long ones are cut short."""

    @property
    def automatic(self) -> bool:
        return bool(self.sign)


def read_message(
    raw: bytes,
    limits: Limits = Limits(),  # noqa: B008
    trusted: Sequence[str] = (),
    answered: Callable[[Incoming], Sequence[SentMail]] = lambda _: (),
) -> Incoming:
    """Reads a message from any bytes, even a header without its body.

    `trusted` are the Authentication-Results ids to believe. A message past `limits` gets a `refusal`.
    `answered` is given what the header says, and returns our mail that it answers, or the few that it may.
    """
    headers, body = split_message(raw)
    sender = _sender(headers)
    subject = decode_words(headers.get("subject"))[:300].rstrip()
    references = _references(headers)
    header = Incoming(
        sender=sender,
        subject=subject,
        message_id=message_id(headers.get("message-id")),
        references=references,
        recipients=_addresses(headers, *_ADDRESSEE_FIELDS, *_DELIVERY_FIELDS),
        verdict=verdict_of(headers, sender, trusted),
        addressees=_addresses(headers, *_ADDRESSEE_FIELDS),
        addressee_name=read_name(decode_words(headers.get("to")[:1000])),
        sender_name=read_name(decode_words(headers.get("from")[:1000])),
    )
    message = Part(headers, headers.keyword("content-type"), b"")
    content, refusal = NewText(), None
    try:
        message = read_parts(headers, body, limits)
    except PastLimitError as error:
        refusal = error.refusal
    bounce = read_bounce(message, sender, subject)
    sign = AutomaticSign("it is a mail server's notice") if bounce else find_sign(message, sender, subject)
    if not (sign and sign.certain) and not refusal:
        forwarding = bool(_FORWARD_SUBJECT.match(subject))
        replying = forwarding or bool(references) or ":" in subject[:5]
        clues = HeaderClues(
            _correspondents(headers, sender), replying, forwarding, Answered(lambda: answered(header))
        )
        try:
            content = read_content(message, limits, clues)
        except PastLimitError as error:
            refusal = error.refusal
        if reads_as_automatic(content.text):
            sign = AutomaticSign("its text is that of an automatic reply or a reaction")
    personal = replace(
        header,
        text=content.text,
        forwarded=content.forwarded,
        unread=content.unread,
        refusal=refusal,
        passed_over=content.passed_over,
        in_quote=content.in_quote,
        quotations=content.quotations,
    )
    if sign is None:
        return personal
    return replace(header, sign=sign.words, bounce=bounce, if_personal=None if sign.certain else personal)


def _sender(headers: Headers) -> str | None:
    # With two From fields, the server may have checked one while we act on the other.
    fields = headers.all("from")
    try:
        return read_address(fields[0]) if len(fields) == 1 else None
    except ValueError:
        return None


def _addresses(headers: Headers, *fields: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(find_addresses(" ".join(headers.all(*fields)))))


def _references(headers: Headers) -> tuple[str, ...]:
    ids = [*message_ids(headers.get("in-reply-to")), *reversed(message_ids(headers.get("references")))]
    return tuple(dict.fromkeys(ids))[:_MOST_IDS]


def _correspondents(headers: Headers, sender: str | None) -> Correspondents:
    writer, reader = (
        re.sub(r"(?:\+[\w.=-]{1,100}+)?@[\w.-]+", "", decode_words(headers.get(name)))
        for name in ("from", "to")
    )
    return Correspondents(sender or "", words_of(writer), words_of(reader))
