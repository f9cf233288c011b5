"""From the mailbox to the inbox table. Mail is stored whole before anything reads it."""

import hashlib
import logging
from datetime import datetime

from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from gm.judge.office import Office
from gm.mail.transport.mailbox import Batch, FolderPosition, Mailbox
from gm.store.games import Game
from gm.store.post import Bookmark, Progress, Received, State

log = logging.getLogger(__name__)


def open_mailbox(office: Office) -> Mailbox:
    return Mailbox(office.config.imap, office.config.limits.message_bytes)


def fetch_mail(office: Office, mailbox: Mailbox) -> tuple[str, ...]:
    """Reads the mailbox to its end, and returns what could not be read beside the inbox. Raises MailError."""
    imap = office.config.imap
    account = f"{imap.user} at {imap.host}".lower()
    with office.database.reading() as session:
        progress = session.get(Progress, 1)
        marks = session.scalars(select(Bookmark).where(Bookmark.account == account))
        cursors = tuple(FolderPosition(each.folder, each.validity, each.uid, each.since) for each in marks)
    if progress is None:
        log.info("First run: mail that is in the mailbox already is left unread")
        with office.database.writing() as session:
            session.merge(Progress(id=1, first_ran=office.clock()))
    # After an invitation, a first reading that failed or a change of mailbox, letters may have come since.
    since = None if cursors or progress is None else progress.read_to or progress.first_ran
    while True:
        began = office.clock()
        with office.database.reading() as session:
            any_due = session.scalar(select(Game.id).where(Game.read_by <= began).limit(1)) is not None
        batch = mailbox.fetch(cursors, began, since, afresh=any_due)
        with office.database.writing() as session:
            _store(session, batch, began)
            for each in set(batch.cursors) - set(cursors):
                session.merge(Bookmark(account=account, **vars(each)))
            if batch.complete:
                session.get_one(Progress, 1).read_to = began
                return batch.faults
        cursors = batch.cursors


def expect_mail(session: Session, now: datetime) -> None:
    """Makes mail count from now on, if the daemon has never run. An invitation may be answered first."""
    if session.get(Progress, 1) is None:
        session.add(Progress(id=1, first_ran=now))


def read_to(session: Session) -> datetime | None:
    """Returns the time before which every letter that arrived is in the inbox."""
    return session.scalar(select(Progress.read_to))


def _store(session: Session, batch: Batch, began: datetime) -> None:
    """Stores the new letters of a batch.

    None is handled until a reading is complete, since an earlier one may lie in another folder.
    """
    arrivals = {
        hashlib.sha256(b"%d %b" % (each.arrived.timestamp(), each.raw)).hexdigest(): each
        for each in batch.arrivals
    }
    known = (
        set(session.scalars(select(Received.digest).where(Received.digest.in_(arrivals)))) if arrivals else ()
    )
    rows = [
        {
            "digest": digest,
            "arrived": each.arrived,
            "raw": each.raw,
            "oversize": each.oversize,
            "junk": each.junk,
        }
        for digest, each in arrivals.items()
        if digest not in known
    ]
    if rows:
        session.execute(insert(Received).values(state=State.WAITING, not_before=began), rows)
