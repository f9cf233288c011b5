"""Keeps a hint that was held up in the outbox from leaving after its phase."""

from gm.judge.match import Match
from gm.judge.office import Office
from gm.judge.play.hints import post_no_hint
from gm.judge.post.reply_tags import read_tag
from gm.store.post import Posted, State
from gm.store.seats import Seat


def withdraw_old_hint(office: Office, mail: Posted) -> bool:
    """Puts a short notice in the place of a hint whose phase has passed, and returns whether it did."""
    tag = read_tag(mail.tag or "") if mail.kind == "hint.txt" else None
    if tag is None or tag.phase is None:
        return False
    with office.database.writing() as session:
        seat = session.get_one(Seat, mail.seat_id)
        match = Match.numbered(office, session, seat.game_id)
        if match.under_way and match.phase == tag.phase:
            return False
        row = session.get_one(Posted, mail.id)
        row.state, row.attempts, row.note = State.DROPPED, 0, "outdated"
        post_no_hint(match, seat, tag.phase, mail.in_reply_to)
    return True
