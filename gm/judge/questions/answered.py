"""Finds the open question that a letter answers, and holds what its handler gets and gives."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from gm.judge.match import Match
from gm.judge.office import Office
from gm.judge.post.opened_letter import OpenedLetter, open_letter
from gm.judge.post.reply_tags import nonces_in
from gm.mail.mime.addresses import same_mailbox
from gm.store.post import Received
from gm.store.questions import Question
from gm.store.seats import Seat

SHOWN = 4000
"""How much of a letter a question quotes."""


@dataclass(frozen=True, slots=True)
class Answered:
    """A question, with the letter that answers it."""

    office: Office
    session: Session
    question: Question
    reply: OpenedLetter
    match: Match | None = None
    seat: Seat | None = None

    @property
    def table(self) -> tuple[Match, Seat]:
        """The game and the seat, of a kind of question that has them."""
        assert self.match is not None and self.seat is not None
        return self.match, self.seat

    def close(self, question: Question | None = None) -> None:
        self.session.delete(question or self.question)

    def letter_of(self, question: Question) -> tuple[Received, OpenedLetter]:
        """Opens the letter that a question is about."""
        received = self.session.get_one(Received, question.letter_id)
        letter = open_letter(self.office, received, self.session)
        return received, letter.written_by(self.match, self.seat) if self.match else letter


@dataclass(frozen=True, slots=True)
class Release:
    """A letter that an answer lets through, to be obeyed as the seat's."""

    letter: OpenedLetter
    confirmed: bool = False
    kept_address: str | None = None


def questions_answered(session: Session, reply: OpenedLetter) -> list[Question]:
    """Lists the open questions that a reply answers from the address that was asked, oldest first."""
    tag = reply.tag
    if tag is None:
        tokens = nonces_in(reply.message)
    else:
        # The mail that asks a new address has a token in place of a key, and no phase.
        tokens = [tag.confirms] if tag.confirms else [] if tag.phase else [tag.key]
    if not tokens:
        return []
    found = session.scalars(select(Question).where(Question.token.in_(tokens)).order_by(Question.letter_id))
    return [each for each in found.all() if _was_asked(session, each, reply)]


def _was_asked(session: Session, question: Question, reply: OpenedLetter) -> bool:
    if question.address:
        return same_mailbox(reply.message.sender or "", question.address)
    seat = session.get(Seat, question.seat_id) if question.seat_id else None
    return (
        seat is not None
        and reply.tag is not None
        and (seat.address, seat.key) == (reply.sender, reply.tag.key)
    )
