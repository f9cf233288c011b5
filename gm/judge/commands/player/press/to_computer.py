"""Press to a power that the computer plays: it is answered, or its writer is told why not."""

from gm.judge.commands.player.press.addressees import computers_among
from gm.judge.commands.request import Request
from gm.judge.play.talks import MOST_ANSWERS, ask_for_answer, speakers
from gm.judge.post.game_card import card_of
from gm.store.games import Press


def pass_to_computer(request: Request, press: Press) -> str:
    """Has the computer answer a player's signed press to it alone. Otherwise, returns why it will not."""
    match = request.match
    computers = computers_among(match, press.to)
    if not computers:
        return ""
    card = card_of(match, request.seat)
    if len(press.to) > 1 or press.grey or press.author != request.power or not match.under_way:
        return request.words("press/computer.only_private", powers=computers)
    if card.closed or card.waits_for_gm:
        return request.words("press/computer.too_late")
    if press.to[0] not in speakers(match):
        # In the fog a person has taken over, and answers or not as they please.
        return request.words("open/answers.looks_after", power=press.to[0]) if match.public.seats else ""
    if not ask_for_answer(match, press):
        return request.words("press/computer.enough", most=MOST_ANSWERS)
    request.answers_to_follow += 1
    return ""
