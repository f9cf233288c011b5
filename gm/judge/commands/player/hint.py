"""HINT: a set of orders from the computer, which come in a mail of their own."""

from gm.judge.commands.request import Request
from gm.judge.play.hints import MOST_IN_A_PHASE, ask_for_hint, can_use_hint
from gm.judge.play.talks import awaited_by
from gm.letters.verbs import Command


def ask(request: Request, _: Command) -> None:
    match, seat, power = request.match, request.own_seat(), request.own_power()
    if not match.options.hints:
        raise request.refusal("answers/hint.off")
    if not can_use_hint(match, seat):
        raise request.refusal("answers/hint.no_use")
    later = bool(awaited_by(match, seat.id))
    if not (request.hint_follows or ask_for_hint(match, seat, power, request.message_id, later)):
        raise request.refusal("answers/hint.enough", most=MOST_IN_A_PHASE)
    request.hint_follows = True
