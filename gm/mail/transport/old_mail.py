"""Finds the time from which mail counts as new, by the server's own times, since ours may be wrong."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from imapclient import IMAPClient

from gm.mail.transport.listing import fetch_items, open_folder

_BEFORE_ALL_MAIL = datetime(1980, 1, 1, tzinfo=UTC)
_SECOND = timedelta(seconds=1)
_LAST_MESSAGES = 500
# A mail program can store a message under any date. One this far ahead says nothing of the server's clock.
_FAR_AHEAD = timedelta(days=30)


@dataclass(frozen=True)
class FolderEnd:
    """A folder's last UID, and when its last messages arrived, by UID."""

    validity: int
    uid: int
    arrivals: dict[int, datetime]


def read_folder_end(client: IMAPClient, name: str, now: datetime) -> FolderEnd:
    """Selects a folder, and returns its end. Raises imapclient's errors."""
    folder = open_folder(client, name)
    uids = folder.last_uids(_LAST_MESSAGES)
    arrivals = {
        uid: got[b"INTERNALDATE"].astimezone(UTC)
        for uid, got in fetch_items(client, uids, "INTERNALDATE", "FLAGS").items()
        if rb"\Draft" not in got[b"FLAGS"] and got[b"INTERNALDATE"] < now + _FAR_AHEAD
    }
    return FolderEnd(folder.validity, max(uids, default=0), arrivals)


def line_after(old: Iterable[datetime], now: datetime) -> datetime:
    """Returns the time from which mail is new, given when the old mail arrived."""
    newest = max(old, default=_BEFORE_ALL_MAIL)
    # The server's times have whole seconds, and more mail may yet come in the present one.
    return newest if newest == now.replace(microsecond=0) else newest + _SECOND


def has_reached(ends: Iterable[FolderEnd], line: datetime) -> bool:
    """Whether some message shows that the server's clock has come as far as `line`."""
    return any(arrived + _SECOND >= line for end in ends for arrived in end.arrivals.values())
