"""A player's words for the GM. They never reach a GM who plays, unless their writer says so."""

from datetime import UTC, datetime, time, timedelta

from sqlalchemy import func, select

from gm.judge.commands.request import Request
from gm.judge.post.game_card import zone_of
from gm.judge.post.recipients import neutral_masters, seat_masters
from gm.judge.post.reply_tags import without_keys
from gm.judge.post.to_the_gm import post_questions
from gm.letters.readers import GM
from gm.store.games import OBSERVER, Press
from gm.store.questions import Asks
from gm.store.seats import Seat

_AT_ONCE_IN_A_DAY = 5


def pass_on(request: Request, text: str) -> str:
    """Passes a question or a request on to the GM, and tells its writer. Returns the kind of answer."""
    match, seat = request.match, request.own_seat()
    author = seat.power or OBSERVER
    question = _for_gm(
        request, author, without_keys(text), request.words("press/words.question", author=author)
    )
    question.is_question = True
    masters = neutral_masters(match)
    if not masters:
        return "withheld" if withhold(request, question) else "answered"
    midnight = datetime.combine(match.now.astimezone(zone_of(match, None)), time(), zone_of(match, None))
    today = select(func.count()).where(Press.seat_id == seat.id, Press.is_question, Press.written >= midnight)
    waits = (match.session.scalar(today) or 0) >= _AT_ONCE_IN_A_DAY
    match.session.add(question)
    if waits:
        question.send_at = (midnight + timedelta(days=1)).astimezone(UTC)
    else:
        post_questions(match, masters, [question])
    request.say("answers/everyday.passed_on", text=question.text, waits=waits)
    return "passed_on"


def withhold_press(request: Request, press: Press) -> None:
    """Keeps a copy of press for a GM who plays, until its writer says YES."""
    withhold(request, _for_gm(request, press.author, press.text, press.subject, press.grey))


def withhold(request: Request, press: Press) -> bool:
    """Keeps words for a GM who plays, and asks their writer. Returns False if the writer is the only GM."""
    request.doubtful_press = True
    if not other_masters(request):
        request.say("master/answers.only_gm")
        return False
    press.withheld = True
    request.match.session.add(press)
    words = request.words("answers/everyday.gm_plays", text=press.text)
    for at, (question, earlier) in enumerate(request.questions):
        if question.kind == Asks.TO_THE_GM:
            question.press += (press.token,)
            request.questions[at] = question, f"{earlier}\n\n{words}"
            break
    else:
        request.put(request.ask(Asks.TO_THE_GM, press.token, press=(press.token,)), words)
    return True


def other_masters(request: Request) -> list[Seat]:
    return [each for each in seat_masters(request.match) if each is not request.seat]


def _for_gm(request: Request, author: str, text: str, subject: str, grey: bool = False) -> Press:
    press = request.new_press(author, (GM,), grey)
    press.token, press.subject, press.text = request.token(), subject, text
    return press
