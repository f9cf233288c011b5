"""Mails to the GM what players asked and the judge could not answer: at once, or in a daily mail."""

from collections.abc import Sequence
from itertools import groupby

from sqlalchemy import bindparam, select

from gm.judge.match import Match
from gm.judge.office import Office
from gm.judge.post.outbox import Extras, post
from gm.judge.post.press_threads import sender_of
from gm.judge.post.recipients import neutral_masters
from gm.store.games import Press
from gm.store.seats import Seat

_DUE = select(Press).where(Press.send_at <= bindparam("now")).order_by(Press.seat_id, Press.id)


def post_questions(match: Match, masters: Sequence[Seat], questions: Sequence[Press]) -> None:
    """Queues one mail with one seat's questions for each master. A reply to it goes to that seat."""
    last = questions[-1]
    writer = match.session.get_one(Seat, last.seat_id)
    for each in questions:
        each.readers = tuple(master.id for master in masters)
    for master in masters:
        post(
            match,
            master,
            "press/question.txt",
            Extras(press=last.token, sender_name=sender_of(match, last)),
            author=None if last.grey else last.author,
            address=writer.address if match.disclosure(master).players and not last.grey else None,
            texts=[each.text for each in questions],
        )


def post_daily_questions(office: Office) -> None:
    """Queues the daily mails that are due."""
    now = {"now": office.clock()}
    with office.database.reading() as session:
        if session.scalar(_DUE.limit(1), now) is None:
            return
    with office.database.writing() as session:
        for _, group in groupby(session.scalars(_DUE, now).all(), key=lambda each: each.seat_id):
            questions = list(group)
            match = Match.numbered(office, session, questions[0].game_id)
            post_questions(match, neutral_masters(match), questions)
            for each in questions:
                each.send_at = None
