""" "Which game do you mean?" A letter that could be for any of its sender's games waits for the answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gm.judge.case import Case, Release
from gm.judge.post.intended_phase import asks_anything
from gm.judge.post.rations import restore_ration
from gm.judge.questions import negotiation
from gm.store.post import Posted, State
from gm.store.questions import Asks, Question


def ask(case: Case, mail: Posted, games: Sequence[str]) -> None:
    """Ties a letter to the mail that lists its sender's games. Only they get it, so a reply proves them."""
    letter = case.letter
    if earlier := _awaiting(case):
        # The letter was an answer that named no game, so the next answer must lead back to the first letter.
        mail.in_reply_to = next(each for each in letter.message.references if earlier[0].token in each)
    about = {"address": letter.sender, "letter_id": letter.number}
    case.session.add(Question(token=mail.nonce, kind=Asks.WHICH_GAME, choices=tuple(games), **about))


def take_answer(case: Case, _: Question) -> Iterator[Release]:
    """Lets through the letters that waited, each from its own arrival, and then anything new in the reply."""
    (match, seat), reply = case.table, case.letter
    restore_ration(match.session, reply.sender)
    for number, question in enumerate(_awaiting(case)):
        case.session.delete(question)
        received, letter = case.letter_of(question)
        received.game_id, received.seat_id = match.game.id, seat.id
        if held := negotiation.ask(match, seat, received, letter):
            received.state, received.note = held.state, held.note
        elif number == 0 or asks_anything(match, seat.plays, letter):
            received.state, received.note, received.handled = State.HANDLED, "its game was named", match.now
            yield Release(replace(letter, tag=None), confirmed=True)
    if asks_anything(match, seat.plays, reply):
        yield Release(reply, confirmed=True)


def _awaiting(case: Case) -> list[Question]:
    """Lists the questions of this kind in a reply's thread. There are none if it disowns their letters."""
    found = [each for each in case.questions_answered() if each.kind == Asks.WHICH_GAME]
    return [] if found and case.letter.content.answer.disowns else found
