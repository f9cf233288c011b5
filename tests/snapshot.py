"""A game that has just begun, made once and copied into each club that wants it."""

import sqlite3
from contextlib import closing

from gm.judge.delivery.send import OutboxSender


class Snapshot:
    """A new club's database once its game is made and welcomed, and before its mailbox is first read."""

    def __init__(self, club):
        club.create()
        with closing(OutboxSender(club.office)) as sender:
            sender.send_all()
        self._file, self._welcomes = club.office.database.file, club.server.sent
        self._random = club.office.random.getstate()

    def copy_into(self, club):
        """Leaves a new club as `club.start()` would."""
        file = club.office.database.file
        with closing(sqlite3.connect(self._file)) as source, closing(sqlite3.connect(file)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        club.server.sent += self._welcomes
        club.office.random.setstate(self._random)
        assert club.run() == []
