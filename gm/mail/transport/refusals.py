"""Reads a server's refusal or bounce for who is at fault: the message, its recipient, or our account."""

import re

from gm.mail.errors import MailError, Rejected, printable_line

# Closing down, and the login codes of RFC 4954.
_SESSION_CODES = {421, 530, 534, 535, 538}
# Gmail's and Microsoft's limits, blocked senders, and the missing right to send as this address.
# Microsoft also gives 5.7.520 to a recipient who may not forward mail.
_ACCOUNT = re.compile(
    r"(?<![\w.])5\.(4\.5|1\.8|1\.90|2\.25[12]|7\.(57|60|23[23]|50[1-3]|70[58]|520(?!.{0,100}forwarding)))"
    r"(?!\.?\d)|SendAsDenied|Submission[\w.:]{0,20}QuotaExceeded|OutboundSpamException|RefuseQuota"
    r"|limit for sending|(sending|submission|relay) (limit|quota)s? (\w+ ){0,2}(exceeded|reached)"
    r"|(reached|exceeded) (your|the|its) (\w+ ){0,2}(sending|daily) (\w+ )?(limit|quota)"
    r"|your (\S+ )?account (is|was|has been) (\w+ )?(blocked|locked|suspended|restricted|limited)"
    r"|to continue sending (messages|e?-?mail)|mail/answer/(69585|22839)",
    re.IGNORECASE,
)
# Words that point at the account without proving it: keep the message, and hold up no other.
_PERHAPS_ACCOUNT = re.compile(
    r"sender (address|verify|is not|not|rejected|denied)|client host|from address|not owned by"
    r"|relay(ing)? (access |is )?(denied|not)|(unable|not permitted) to relay|authenticat"
    r"|quota|rate.?limit|(sending|daily|hourly) limit|too many (messages|e?-?mails)"
    # Yahoo's and GMX's words for an account that has sent too much.
    r"|\b6\.6\.0\b|request failed; mailbox unavailable|try again later",
    re.IGNORECASE,
)
# RFC 3463: no such recipient, or the recipient's mailbox is closed or full.
_RECIPIENT = re.compile(r"5\.(1\.[1236]|1\.10|2\.[12])\b")
_FULL = re.compile(
    r"\b[45]\.2\.2\b|over ?quota|(mail|in)box (is )?full|out of storage|exceeded storage"
    r"|(mailbox|user|recipient|disk|storage)('s)? (\w+ )?quota",
    re.IGNORECASE,
)
# What else 452 and 552 are used for: another status code, the size of the mail, or the server's own limits.
_NOT_FULL = re.compile(
    r"\b[45]\.(?![02]\.0)\d\.\d|size|too (large|big|many)|system storage|limit", re.IGNORECASE
)
_TOO_LARGE = re.compile(
    r"(?<![\w.])[45]\.(3\.4|2\.3|2\.270)(?!\.?\d)|\b(message|e?-?mail) (\w+ ){0,2}too (big|large)"
    r"|\b(message|e?-?mail) size\b|\bsize of (the|your) message|\bsize limit|\bmaximum (\w+ ){0,2}size",
    re.IGNORECASE,
)
_OF_THE_SENDER = re.compile(r"\b(sender|sending|outgoing|outbound)\b", re.IGNORECASE)


def blames_our_account(answer: str, notice: str = "", from_afar: bool = False) -> bool:
    """Whether a server's answer, or the notice that holds it, says that our account is limited or blocked.

    `from_afar` means that the notice names another server as the one that answered.
    """
    if is_about_size(answer):
        return False
    if _ACCOUNT.search(" ".join(f"{answer} {notice}".split())):
        return True
    # Gmail has one heading for mail that it stopped itself, and for mail that the recipient's server did.
    notice = notice.lower().lstrip("* \n")
    return notice.startswith("message blocked") and not from_afar and "remote server" not in notice


def blames_recipient(words: str) -> bool:
    """Whether a server's words clearly say that the recipient is unknown, closed or full."""
    return bool(_RECIPIENT.search(words) or _FULL.search(words)) and not _OF_THE_SENDER.search(words)


def is_about_size(words: str) -> bool:
    """Whether a server's words say that the message is too large."""
    return bool(_TOO_LARGE.search(words)) and not _FULL.search(words)


def refusal_error(server: str, to: str, code: int, reply: bytes) -> MailError:
    """Returns the error for a reply to RCPT or DATA: Rejected, unless no mail at all can be sent."""
    text = printable_line(reply)
    # Servers repeat the address, and an address can contain any word.
    words = re.sub(re.escape(to), "", text, flags=re.IGNORECASE)
    if code in _SESSION_CODES or not 400 <= code < 600 or blames_our_account(words):
        return MailError(f"{server} takes no mail from us now: {code} {text}")
    is_certain = _RECIPIENT.match(words) or is_about_size(words) or not _PERHAPS_ACCOUNT.search(words)
    permanent = code >= 500 and bool(is_certain)
    says_full = bool(_FULL.search(words)) or (code in (452, 552) and not _NOT_FULL.search(words))
    full = says_full and not _OF_THE_SENDER.search(words)
    return Rejected(f"{server} refused the letter to {to}: {code} {text}", permanent, full)
