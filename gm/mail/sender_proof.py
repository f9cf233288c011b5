"""Checks whether our own mail server vouches for the From address (Authentication-Results, RFC 8601)."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from fnmatch import fnmatchcase
from itertools import chain

from gm.mail.mime.charsets import one_line
from gm.mail.mime.headers import Headers, split_message

MICROSOFT = "microsoft"
"""Stands for Microsoft's servers, some of which write no id."""
_MICROSOFT_ID = "mx.microsoft.com"

_FIELD = "authentication-results"
# The order in which results count where the sender's own headers may follow them. DMARC is checked last.
_TOP_DOWN = {"dmarc": 0, "dkim": 1, "spf": 2}
_COMMENT = re.compile(r"\([^()]*+\)")
_BY_LMTP = re.compile(r"\s*+(?:from\s++\S++\s++)?by\s++\S++\s++with\s++lmtp", re.IGNORECASE)
_TOKEN = re.compile(r'\\.|[()";]|[^\\()";]+', re.DOTALL)
_PAIR = re.compile(r"(?<!\S)([\w.-]++)(?:\s*+/\s*+\d++)?\s*+=\s*+(\S*+)")


class Verdict(StrEnum):
    """What a trusted server found of the From address. NONE means no evidence either way."""

    PASS = auto()
    FAIL = auto()
    NONE = auto()


@dataclass(frozen=True, slots=True)
class _Result:
    method: str
    outcome: str
    properties: Mapping[str, str]

    @property
    def failed(self) -> bool:
        return self.outcome in ("fail", "softfail", "hardfail")

    def vouches_for(self, domain: str) -> bool:
        if self.outcome != "pass":
            return False
        match self.method:
            case "dmarc":
                checked = self.properties.get("header.from", domain)
            case "dkim":
                checked = self.properties.get("header.d") or self.properties.get("header.i", "")
            case _:
                checked = self.properties.get("smtp.mailfrom") or self.properties.get("smtp.mail", "")
        return _aligned(checked.rpartition("@")[2].strip("<>."), domain)


def topmost_id(raw: bytes) -> str:
    """Returns the id of the last server that wrote results on a message, or "" if none did."""
    return one_line(_read_field(split_message(raw)[0].get(_FIELD))[0])[:200]


def is_trusted(server: str, trusted: Sequence[str]) -> bool:
    """Whether a server's id matches one of the `trusted` patterns, which may have wildcards."""
    return any(fnmatchcase(server, each.lower().replace(_MICROSOFT_ID, MICROSOFT)) for each in trusted)


def verdict_of(headers: Headers, sender: str | None, trusted: Sequence[str]) -> Verdict:
    """Returns what the `trusted` servers' DMARC, DKIM and SPF results say of the sender's domain."""
    if sender is None or not trusted:
        return Verdict.NONE
    results = list(_trusted_results(headers, trusted))
    if any(result.failed and result.method == "dmarc" for result in results):
        return Verdict.FAIL
    if any(result.vouches_for(sender.rpartition("@")[2]) for result in results):
        return Verdict.PASS
    return Verdict.FAIL if any(result.failed for result in results) else Verdict.NONE


def _trusted_results(headers: Headers, trusted: Sequence[str]) -> Iterator[_Result]:
    """Yields the results that the sender cannot have forged, and any failure beside them.

    Those above the server's own Received are all its own, in whatever order. Below it the sender's headers
    follow the server's directly, so a lower one may only add an earlier check.
    """
    if _are_above_first_hop(headers, trusted):
        yield from chain.from_iterable(_topmost_run(headers, trusted))
        return
    reached = -1
    for results in _topmost_run(headers, trusted):
        yield from (result for result in results if result.failed or _TOP_DOWN[result.method] > reached)
        if any(result.failed for result in results):
            reached = len(_TOP_DOWN)
        reached = max([reached, *(_TOP_DOWN[result.method] for result in results)])


def _are_above_first_hop(headers: Headers, trusted: Sequence[str]) -> bool:
    """Whether the first trusted results lie above the Received of the server that took the letter in.

    OpenDKIM and OpenDMARC put theirs there. Only the delivery to the mailbox, by LMTP, may come later.
    """
    seen = False
    for name, value in headers.fields:
        if name == _FIELD:
            seen = seen or is_trusted(_read_field(value)[0], trusted)
        elif name == "received" and (seen or not _BY_LMTP.match(_COMMENT.sub(" ", value))):
            return seen
        elif name == "from":
            break
    return False


def _topmost_run(headers: Headers, trusted: Sequence[str]) -> Iterator[list[_Result]]:
    """Yields the results in the first trusted header, and in those that the same hop wrote with it."""
    begun, topmost = False, True
    for name, value in headers.fields:
        if begun and name in ("received", "from"):
            return
        if name != _FIELD:
            continue
        server, results = _read_field(value)
        # No server can strip a forged header that has no id, so only the very first one counts.
        if (topmost or server != MICROSOFT) and is_trusted(server, trusted):
            yield results
            if server == MICROSOFT or value.lower().replace(" ", "").endswith(";none"):
                return
            begun = True
        topmost = False


def _read_field(value: str) -> tuple[str, list[_Result]]:
    clauses, well_formed = _clauses(value.lower())
    server = next(iter(clauses[0].split()), "")
    if "=" in clauses[0] or server == _MICROSOFT_ID:
        server = MICROSOFT
    results = []
    for clause in clauses:
        pairs = _PAIR.findall(clause)
        if pairs and pairs[0][0] in _TOP_DOWN:
            result = _Result(pairs[0][0], pairs[0][1], dict(reversed(pairs[1:])))
            results.append(result if well_formed or result.failed else _Result(result.method, "none", {}))
    return server, results


def _clauses(value: str) -> tuple[list[str], bool]:
    """Returns the pieces between semicolons, without comments, and whether the quoting was well formed.

    Servers copy the sender's words into comments and quoted strings, where they may imitate a result.
    """
    clauses: list[list[str]] = [[]]
    depth, quoted, well_formed = 0, False, True
    for token in _TOKEN.findall(value):
        if token == '"':
            quoted = not quoted
        elif depth and token in "()":
            # A bracket inside a copied address may be there to close the comment early.
            if quoted:
                well_formed = False
            depth += 1 if token == "(" else -1
            quoted = quoted and depth > 0
        elif depth:
            continue
        elif quoted:
            clauses[-1].append(re.sub(r"[\s=]", "_", token))
        elif token == ";":
            clauses.append([])
        elif token == "(":
            depth = 1
            clauses[-1].append(" ")
        elif token == ")":
            well_formed = False
            clauses[-1].append(" ")
        else:
            clauses[-1].append(token)
    return ["".join(clause) for clause in clauses], well_formed and not depth and not quoted


def _aligned(checked: str, domain: str) -> bool:
    """Whether the domains are the same, or one is within the other.

    Matching siblings would need the list of public suffixes.
    """
    parent, child = sorted((checked, domain), key=len)
    return parent == child or ("." in parent and child.endswith("." + parent))
