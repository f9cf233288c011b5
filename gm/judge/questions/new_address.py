""" "Is this your new address?" A seat moves when a reply from there agrees. SET ADDRESS asks it."""

from collections.abc import Iterator
from dataclasses import replace

from gm.judge.case import Case, Release
from gm.judge.match import JUDGE
from gm.judge.play.entry import is_barred
from gm.judge.post.game_card import card_of
from gm.judge.post.intended_phase import asks_anything
from gm.judge.post.outbox import Extras, post
from gm.letters.answers import YES, Strictness
from gm.store.questions import Question
from gm.store.seats import AddressMove


def take_answer(case: Case, question: Question) -> Iterator[Release]:
    """Moves the seat if the reply agrees. The old address never hears why not, or it could ask who plays."""
    (match, seat), office, letter = case.table, case.office, case.letter
    address = question.address or ""
    reply, taken = Extras.answering(letter), match.seat_at(address) is not None
    barred = is_barred(match, address)
    case.session.delete(question)
    if taken or barred or letter.content.answer.yes_or_no(Strictness.ANY_WORD) != YES:
        case.reply_with("notices/seats.not_moved", game=card_of(match, None), taken=taken, barred=barred)
        return
    match.record(JUDGE, f"moved {seat.power or seat.role} from {seat.address} to {address}")
    post(match, seat, "notices/seats.moved", address=address)
    match.session.add(AddressMove(game_id=match.game.id, old=seat.address, new=address, at=match.now))
    match.game.set_masters(address if each == seat.address else each for each in match.game.masters)
    seat.move(address, office.derive("key", seat.key))
    post(match, seat, "notices/seats.moved", reply, address=address)
    if asks_anything(match, seat.plays, letter):
        yield Release(replace(letter, tag=None))
