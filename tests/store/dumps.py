"""Opens a stored database of some format in a judge of today."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import select

from gm.judge.post.reply_tags import message_id
from gm.store.post import Posted
from tests.club import JUDGE, Club, address

FOLDER = Path(__file__).parent


class OldClub(Club):
    def answer(self, who, words, text):
        """Reply to the newest mail of the old database whose subject has these words."""
        mine = select(Posted).where(Posted.to == address(who), Posted.subject.contains(words))
        with self.office.database.reading() as session:
            mail = session.scalar(mine.where(Posted.id <= self.last_old_mail).order_by(Posted.id.desc()))
        answered = f"<{mail.tag}@{JUDGE.partition('@')[2]}>" if mail.tag else message_id(mail, JUDGE)
        headers = [f"References: {answered}"]
        return self.send(who, text, to=False, headers=headers, subject=f"Re: {mail.subject}")


@contextmanager
def opened(name, folder, then="", **how):
    """`then` is SQL that is run on the old database first."""
    with closing(sqlite3.connect(folder / "gm.db")) as database:
        database.executescript((FOLDER / name).read_text(encoding="utf-8") + then)
        (last,) = database.execute("SELECT max(id) FROM outbox").fetchone()
    with closing(OldClub(folder, seed=1000, **how)) as club:
        club.last_old_mail = last
        yield club
