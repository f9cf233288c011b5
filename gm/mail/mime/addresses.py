"""Reads and checks mail addresses, and adds and reads their plus tags."""

import re

LONGEST_NAME = 60
_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]++"
_LOCAL = re.compile(rf"{_ATOM}(?:\.++{_ATOM})*+")
_DOMAIN = re.compile(r"(?!-)[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++)*+")
_ANY_ADDRESS = re.compile(r"[A-Za-z0-9!#$%&*+/=?^_`{|}~.'-]{1,200}+@[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++)*+")
_QUOTED_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*+"|\((?:[^()\\]|\\.|\([^()]*+\))*+\)')
_NAMED = re.compile(r"([^<>]*+)<([^<>]*+)>")
# "Marie @ Home" is a name, but some servers would take "a @ b.c" for the address.
_ADDRESS_IN_NAME = re.compile(r"\S@\S|@\s*+[\w-]++\s*+\.\w")


def read_address(text: str) -> str:
    """Returns the address in "a@b" or "Name <a@b>", lower-cased. Raises ValueError with the cause."""
    text = text.strip()
    if not text:
        raise ValueError("the mail address is empty")
    if len(text) > 1000:
        raise ValueError(f"{text[:40] + '...'!r} is too long to be a mail address")
    address = _QUOTED_OR_COMMENT.sub(" ", text).strip()
    name = ""
    if named := _NAMED.fullmatch(address):
        name, address = named[1].strip(), named[2].strip()
    if address[:7].lower() == "mailto:":
        address = address[7:]
    if fault := _fault(text, name, address):
        raise ValueError(f"{text!r} is not a mail address: {fault}")
    return address.lower()


def read_name(text: str) -> str | None:
    """Returns the name in "Name <a@b>", if it has one that is fit to show."""
    before, bracket, _ = text.rpartition("<")
    return clean_name(before.replace('\\"', '"').strip().strip("\"'")) if bracket else None


def clean_name(text: str) -> str | None:
    """Returns a person's name on one line, or None if it is empty, too long or holds an address."""
    name = " ".join("".join(each for each in text if each.isprintable() or each.isspace()).split())
    is_fit = any(map(str.isalnum, name)) and len(name) <= LONGEST_NAME and not re.search("[@<>]", name)
    return name if is_fit else None


def _fault(text: str, name: str, address: str) -> str | None:
    local, at, domain = address.rpartition("@")
    if "\n" in text or "\r" in text:
        return "it has a line break"
    if not at:
        return "it has no @"
    if "@" in local or (_ADDRESS_IN_NAME.search(name) and name.strip("'").lower() != address.lower()):
        return "it holds more than one"
    if not local.strip() or not domain:
        return f"it has nothing {'before' if domain else 'after'} the @"
    if not address.isascii():
        return "it has letters outside ASCII"
    if " " in address:
        return "it has a space in it"
    if len(address) > 254:
        return "it is too long"
    if not _LOCAL.fullmatch(local) or "=?" in local:
        return f"{local!r} cannot be the name of a mailbox"
    return None if _DOMAIN.fullmatch(domain) else f"{domain!r} is not a domain"


def find_addresses(value: str) -> list[str]:
    """Returns every address in a header such as To, lower-cased."""
    return [found.strip("'").lower() for found in _ANY_ADDRESS.findall(value[:8000])]


def same_mailbox(a: str, b: str) -> bool:
    """Whether two addresses differ only in case, in a plus tag, or in Gmail's dots and two domains."""
    return _mailbox(a) == _mailbox(b)


def mailbox_of(address: str) -> str:
    """Returns the one spelling that all the addresses of a mailbox share."""
    return "@".join(_mailbox(address))


def _mailbox(address: str) -> tuple[str, str]:
    local, _, domain = address.lower().rpartition("@")
    local = local.partition("+")[0] or local
    if domain in ("gmail.com", "googlemail.com"):
        return local.replace(".", ""), "gmail.com"
    return local, domain


def plain_spelling(address: str) -> str:
    """Writes an address without Gmail's dots and second domain. A plus tag stays."""
    local, domain = _mailbox(address)
    tag = address.lower().rpartition("@")[0].partition("+")[2]
    return f"{local}+{tag}@{domain}" if tag else f"{local}@{domain}"


def with_tag(address: str, tag: str) -> str:
    """Returns the plus form of an address: "a@b" with the tag "x" is "a+x@b"."""
    local, _, domain = address.rpartition("@")
    return f"{local}+{tag}@{domain}"


def tag_of(recipient: str, address: str) -> str | None:
    """Returns the tag, lower-cased, if `recipient` is a plus form of `address`."""
    local, _, domain = address.lower().rpartition("@")
    tagged, _, recipient_domain = recipient.lower().rpartition("@")
    if recipient_domain != domain or not tagged.startswith(local + "+"):
        return None
    return tagged[len(local) + 1 :] or None
