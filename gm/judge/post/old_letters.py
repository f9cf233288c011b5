"""Drops the attachments and pictures of letters that have been dealt with."""

import logging
from datetime import timedelta

from sqlalchemy import bindparam, exists, select, update

from gm.judge.office import Office
from gm.mail.text_only import text_only
from gm.store.post import Received, State
from gm.store.questions import Question

log = logging.getLogger(__name__)

_BATCH = 100
_ANSWERS_COME = timedelta(days=7)
_IS_ASKED_ABOUT = (
    Received.state.in_((State.HELD, State.REFUSED))
    & (Received.arrived > bindparam("since"))
    & exists().where(Question.letter_id == Received.id)
)
_HAS_HAD_ITS_TURN = Received.state.in_(
    (State.HANDLED, State.IGNORED, State.REFUSED, State.HELD, State.DROPPED)
)
_NEXT = (
    select(Received.id, Received.raw)
    .where(Received.stripped.is_(False), _HAS_HAD_ITS_TURN, ~_IS_ASKED_ABOUT)
    .limit(_BATCH)
    .execution_options(yield_per=1)
)


def strip_letters(office: Office) -> None:
    """Cuts some letters down to their headers and text. One that is asked about stays whole for a week."""
    with office.database.reading() as session:
        letters = session.execute(_NEXT, {"since": office.clock() - _ANSWERS_COME})
        kept = {number: _shorter(number, raw) for number, raw in letters}
    if not kept:
        return
    with office.database.writing() as session:
        session.execute(update(Received).where(Received.id.in_(kept)).values(stripped=True))
        for number, raw in kept.items():
            if raw is not None:
                session.execute(update(Received).where(Received.id == number).values(raw=raw))


def _shorter(number: int, raw: bytes) -> bytes | None:
    """Returns what to keep of a letter, or None for all of it."""
    try:
        kept = text_only(raw)
    # It may be one that was set aside because we fail on it.
    except Exception:
        log.exception("Letter %d is kept whole", number)
        return None
    return kept if len(kept) < len(raw) else None
