"""A reply to press, which goes to its writer or to all who got it."""

from gm.judge.commands.player.press.addressees import (
    computers_among,
    readers_of,
    vacant_among,
)
from gm.judge.commands.player.press.sending import deliver, make_press
from gm.judge.commands.request import Request
from gm.judge.post.press_threads import (
    answering_as,
    first_of,
    goes_to_unsigned,
    members_of,
    press_of,
    unsigned_member,
)
from gm.judge.post.reply_tags import GATHERED
from gm.letters.everyday.details import is_about_time
from gm.letters.guards import has_own_secrets, is_for_the_judge
from gm.letters.letter import Answering, Letter
from gm.letters.parts import Message, Reply
from gm.letters.verbs import MASTER_VERBS, Command, Verb
from gm.store.games import OBSERVER, Press

_SHOWN = 2000


def answer_press(request: Request, token: str | None, letter: Letter, reply: Reply) -> None:
    """Sends a letter's reply back to the writer of the press that had this token."""
    match, seat, message = request.match, request.own_seat(), reply.message
    as_gm = letter.setting.answering is Answering.QUESTION_FOR_GM
    _check_is_for_a_person(request, message, as_gm)
    if token == GATHERED:
        raise request.refusal("press/words.to_whom", text=message.text[:_SHOWN])
    original = press_of(match, token)
    author = answering_as(match, seat, original) if original else None
    if original is None or author is None:
        raise request.refusal("press/words.not_yours")
    first = first_of(match, original)
    grey = original.to_grey or seat.id == unsigned_member(first)
    members = members_of(first) if reply.to_all else None
    # Unsigned press that left its writer out of the list would name them.
    to = (original.author,) if members is None else tuple(each for each in members if grey or each != author)
    answer = _answer_writer if members is None else _answer_all
    answer(request, make_press(request, author, to, message, grey), original, message)
    request.topics.append(Verb.PRESS)
    if as_gm and not letter.commands and is_about_time(original.text, message.text):
        request.say("master/answers.clock_unchanged")


def _check_is_for_a_person(request: Request, message: Message, as_gm: bool) -> None:
    """Refuses words that may have been meant for the judge."""
    view = request.match.view(request.power)
    if as_gm:
        is_doubtful = not message.is_ended and request.power and has_own_secrets(message, view)
    else:
        is_doubtful = not message.is_ended and is_for_the_judge(message, view)
    if is_doubtful and message.text:
        raise request.refusal("press/words.orders_or_press", text=message.text[:_SHOWN])
    if request.is_master and not as_gm and message.as_letter.first(*MASTER_VERBS):
        raise request.refusal("master/answers.command_in_press")


def refuse_reply_all(request: Request, _: Command) -> None:
    raise request.refusal("press/words.no_press_to_answer")


def _answer_writer(request: Request, press: Press, original: Press, message: Message) -> None:
    match = request.match
    press.to_grey, press.subject = original.grey, "Re: " + original.subject.removeprefix("Re: ")
    # The answer to a question is for whoever asked, even if they have since left their power.
    asked = original.is_question
    writers = [each for each in match.seats if each.id == original.seat_id and (each.takes_part or asked)]
    readers = writers if asked or original.author == OBSERVER else readers_of(match, press.to)
    if deliver(request, press, message, [each for each in readers if each is not request.seat], original):
        request.say(
            "press/words.answered",
            to=None if original.grey else original.author,
            grey=press.grey,
            text=press.text,
            vacant=[] if original.grey or asked else vacant_among(match, press.to),
            computers=[] if original.grey or asked else computers_among(match, press.to),
        )


def _answer_all(request: Request, press: Press, original: Press, message: Message) -> None:
    match, first = request.match, first_of(request.match, original)
    press.thread, press.subject = first.token, "Re: " + first.subject.removeprefix("Re: ")
    unsigned = [each for each in match.players if each.id == unsigned_member(first)]
    readers = [
        each for each in dict.fromkeys(readers_of(match, press.to) + unsigned) if each is not request.seat
    ]
    if deliver(request, press, message, readers, original):
        request.say(
            "press/words.answered_all",
            to=press.to,
            and_unsigned=goes_to_unsigned(press, first),
            grey=press.grey,
            text=press.text,
            vacant=vacant_among(match, press.to),
            computers=computers_among(match, press.to),
        )
