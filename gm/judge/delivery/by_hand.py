"""Offers again, or gives up, mail that has not arrived, when the GM says to."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from gm.judge.delivery.failures import review_round
from gm.judge.office import Office
from gm.store.post import AT_ONCE, Posted, State


def failing_mail(session: Session) -> list[Posted]:
    """Lists all mail that failed, bounced or is backing off."""
    return list(session.scalars(select(Posted).where(Posted.is_failing).order_by(Posted.id)))


def offer_now(mails: list[Posted]) -> None:
    for mail in mails:
        mail.state, mail.not_before = State.WAITING, AT_ONCE


def drop(office: Office, session: Session, mails: list[Posted]) -> None:
    """Gives mail up. A clock that waited only for it starts."""
    for mail in mails:
        mail.state = State.DROPPED
    for round_id in {mail.round_id for mail in mails if mail.round_id}:
        review_round(office, session, round_id)
