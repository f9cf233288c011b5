"""UNDO: takes back what a seat's last letter did to its orders."""

from sqlalchemy import select

from gm.game.filing import file_orders
from gm.game.take_orders import final_retreats
from gm.judge.commands.request import Request
from gm.judge.match import fold
from gm.rules.units import Power
from gm.store.post import Received, State
from gm.store.rounds import Filing


def undo(request: Request, power: Power) -> None:
    """Files again what stood before the seat's last letter. A retreat that a postcard made final stays."""
    request.need_open_phase()
    match, filings = request.match, request.match.filings(power)
    letters = select(Received.id).where(
        Received.state == State.HANDLED,
        Received.seat_id == request.own_seat().id,
        Received.arrived >= match.round.letters_from,
        Received.id != request.letter_id,
    )
    last = match.session.scalar(letters.order_by(Received.handled.desc(), Received.id.desc()).limit(1))
    others = [each for each in filings if each.by_master or (each.confirmed_by or each.letter_id) != last]
    earlier, view = fold(others), match.view(power)
    final = final_retreats(view)
    if last is None or file_orders(earlier, final) == match.filed(power):
        raise request.refusal(
            "answers/orders.nothing_to_undo", final=len(others) < len(filings) and bool(final)
        )
    request.refile(Filing(power=power, clears=True, entries=earlier))
    request.say("answers/orders.undone", final=any(each.postcard for each in view.retreating))
