"""Recognises a mail server's notice about a delivery, and reads what it says.

The mail that a notice returns can hold a player's press. Only its ids and its subject are read.
"""

import html
import re
from dataclasses import dataclass

from gm.mail.errors import printable_line
from gm.mail.mime.addresses import find_addresses
from gm.mail.mime.headers import Headers, decode_words, message_ids, split_message
from gm.mail.mime.parts import Part
from gm.mail.transport.refusals import blames_our_account

_STATUS_TYPES = ("message/delivery-status", "message/global-delivery-status")
_MAILER_DAEMON = re.compile(r"mailer[-_.]?daemon|mail[-_.]?daemon|mail[-_.]?delivery[-_.a-z]*@")
# Google and Microsoft send notices of a limit from these, and other mail too.
_PROVIDER = re.compile(
    r"(?:nobody|postmaster|member_services|(?:mail-)?no-?reply)"
    r"@(?:gmail|googlemail|google|outlook|hotmail|live|microsoft)\.com"
)
_FAILURE_SUBJECT = re.compile(
    r"undeliver(?:able|ed mail)|returned mail|failure notice"
    r"|delivery (?:status notification|failure|has failed)"
    r"|mail delivery (?:failed|failure)|unzustellbar|non remis|no se puede entregar|onbestelbaar"
)
_DELAY_SUBJECT = re.compile(r"delivery status notification \(delay|(?:delivery )?delayed|warning:")
_DELAY_WORDS = re.compile(
    r"warning (?:message )?only|(?:only|just) a warning|not yet been delivered|has been delayed"
    r"|(?:do not|don't|no) need to re-?send|will (?:retry|keep trying|continue to try)",
    re.IGNORECASE,
)
_SUCCESS_SUBJECT = re.compile(
    r"delivery status notification \((?:success|relay)|delivered:|relayed:|successful mail delivery"
)
_SUCCESS_WORDS = re.compile(
    r"(?<!not )(?:was|been) (?:successfully (?:delivered|relayed)|delivered successfully)", re.IGNORECASE
)
_RETURNED_MAIL_STARTS = re.compile(
    r"^[ \t]*+(?:>|(?:received|return-path|dkim-signature|message-id|mime-version|from|subject):)"
    r"|^[^\w\n]*+(?:the )?(?:original|returned|forwarded|unsent) (?:message|mail)(?! was received)"
    r"|copy of (?:the|your) (?:original )?message|subject of the message|wrote:$",
    re.MULTILINE | re.IGNORECASE,
)
_RETURNED_FIELD = re.compile(
    r"^[> ]{0,4}(?:(?:x-)?original-)?(message-id|references|in-reply-to|subject):(.*+(?:\n[ \t].*+)*+)",
    re.MULTILINE | re.IGNORECASE,
)
_STATUS_CODE = re.compile(r"(?<![\w.])(?:[45]\d\d[ -]#?)?[45]\.\d{1,3}\.\d{1,3}(?!\.?\d)|\b[45][25]\d [A-Z]")
_STYLE = re.compile(r"<(?:style|title)\b[^<]*+", re.IGNORECASE)
_LINE_BREAK = re.compile(r"<(?:br|/?p|/?div|/?tr|/?pre|/h\d)\b[^<>]*+>", re.IGNORECASE)
_TAG = re.compile(r"<[^<>]*+>")
_MOST_WORDS = 8000
_MOST_IDS = 200


@dataclass(frozen=True, slots=True)
class Bounce:
    """What a server says became of a mail. Anybody can write one: check `ids` before believing it."""

    ids: tuple[str, ...]
    """The returned mail's own id, then those that it refers to, then those that the notice answers."""
    addresses: tuple[str, ...]
    """The recipients that it lists, or else any address in its words. A notice of a limit may have none."""
    failed: bool
    """False for a warning of delay or a report of success."""
    about_account: bool
    """It says that the account which sent the mail is limited or blocked."""
    reason: str
    """The status code and the server's words, as one line of at most 200 characters."""
    subject: str
    """Of the returned mail, or empty."""
    delayed: bool = False
    """The mail has not arrived, and the server is still trying."""


def read_bounce(message: Part, sender: str | None, subject: str) -> Bounce | None:
    """Returns what the message says of a delivery, or None if it is not a server's notice."""
    is_report = _is_report(message, subject.lower())
    if not is_report and not _PROVIDER.fullmatch(sender or ""):
        return None
    ids, returned_subject = _returned_mail(message)
    words = _own_words(message)
    if returned_subject:
        words = words.replace(returned_subject, "")
    if recipients := _recipient_reports(message):
        failures = [each for each in recipients if _has_failed(each)]
        delays = [each for each in recipients if _is_delayed(each)]
        recipients, failed = failures or delays or recipients, bool(failures)
        delayed = bool(delays) and not failed
        named = (each.get("original-recipient") + " " + each.get("final-recipient") for each in recipients)
        addresses = find_addresses(" ".join(named))
        status, diagnostic = recipients[0].keyword("status"), recipients[0].get("diagnostic-code")
        diagnostic = re.sub(r"\A[\w-]++ ?; ?", "", diagnostic[:_MOST_WORDS]) or _reason_in(words)
        reason = diagnostic if status in diagnostic else f"{status} {diagnostic}"
        from_afar = bool(recipients[0].get("remote-mta"))
    else:
        delayed = bool(_DELAY_SUBJECT.match(subject.lower()) or _DELAY_WORDS.search(words))
        failed = not (delayed or _SUCCESS_SUBJECT.match(subject.lower()) or _SUCCESS_WORDS.search(words))
        addresses = find_addresses(message.headers.get("x-failed-recipients") or words)
        reason, from_afar = _reason_in(words), False
    about_account = blames_our_account(reason, notice=words, from_afar=from_afar)
    if not is_report and not about_account:
        return None
    return Bounce(
        ids=ids,
        addresses=tuple(dict.fromkeys(addresses)),
        failed=failed,
        about_account=about_account,
        reason=printable_line(reason)[:200].rstrip(),
        subject=returned_subject,
        delayed=delayed,
    )


def has_no_return_path(headers: Headers) -> bool:
    """Whether the message came with an empty envelope sender, as notices and auto-replies do."""
    return headers.get("return-path").replace(" ", "").lower() in ("<>", "<mailer-daemon>")


def _is_report(message: Part, subject: str) -> bool:
    headers = message.headers
    origin = headers.get("from")[:400].lower()
    if (
        message.parameter("report-type").lower() == "delivery-status"
        or any(part.content_type in _STATUS_TYPES for part in message.walk())
        or headers.get("x-failed-recipients")
        or _MAILER_DAEMON.search(origin)
    ):
        return True
    if _FAILURE_SUBJECT.match(subject):
        return "postmaster" in origin or has_no_return_path(headers) or "@" not in origin
    return "postmaster" in origin and has_no_return_path(headers)


def _returned_mail(message: Part) -> tuple[tuple[str, ...], str]:
    """Returns the ids and the subject of the returned mail, whether it is enclosed or quoted."""
    parts = [part for part in message.walk() if part.content_type.startswith(("text/", "message/"))]
    # An enclosed mail is exact. A page that shows its header may have changed it.
    parts.sort(key=lambda part: part.content_type in ("text/plain", "text/html"))
    fields = [found for part in parts for found in _RETURNED_FIELD.findall(_plain_text(part))[:_MOST_IDS]]
    returned = Headers(tuple((name.lower(), value[:_MOST_WORDS]) for name, value in fields[:_MOST_IDS]))
    values = [
        *returned.all("message-id"),
        *returned.all("references", "in-reply-to"),
        *message.headers.all("in-reply-to", "references"),
    ]
    ids = dict.fromkeys(found for value in values for found in message_ids(value))
    return tuple(ids)[:_MOST_IDS], decode_words(returned.get("subject"))[:300].rstrip()


def _own_words(message: Part) -> str:
    """Returns the text of the notice, up to where the returned mail begins."""
    for part in message.walk():
        if part.content_type.startswith("message/") and part.content_type not in _STATUS_TYPES:
            break
        if part.content_type in ("text/plain", "text/html") and (text := _plain_text(part).strip()):
            returned = _RETURNED_MAIL_STARTS.search(text)
            return text[: returned.start() if returned else None][:_MOST_WORDS]
    return ""


def _plain_text(part: Part) -> str:
    if part.content_type != "text/html":
        return part.text
    text = html.unescape(_TAG.sub("", _LINE_BREAK.sub("\n", _STYLE.sub("", part.text))))
    return "\n".join(line for line in text.split("\n") if line.strip())


def _recipient_reports(message: Part) -> list[Headers]:
    """Returns the fields that the status part has for each recipient (RFC 3464)."""
    status = next((part.data for part in message.walk() if part.content_type in _STATUS_TYPES), b"")
    blocks = (split_message(block.strip())[0] for block in re.split(rb"\n\r?\n", status)[:_MOST_IDS])
    return [block for block in blocks if block.get("action") or block.get("status")]


def _has_failed(recipient: Headers) -> bool:
    if action := recipient.keyword("action"):
        return not action.startswith(("delay", "deliver", "relay", "expand"))
    return recipient.get("status").startswith("5")


def _is_delayed(recipient: Headers) -> bool:
    if action := recipient.keyword("action"):
        return action.startswith("delay")
    return recipient.get("status").startswith("4")


def _reason_in(words: str) -> str:
    """Returns the paragraph from the first status code on, or else all the words."""
    code = _STATUS_CODE.search(words)
    return words[code.start() :].partition("\n\n")[0] if code else words
