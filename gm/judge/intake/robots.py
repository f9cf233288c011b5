"""Stops answering an auto-responder that does not say it is one, before it has spent everyone's mail."""

import hashlib
from datetime import timedelta
from itertools import takewhile

from sqlalchemy import select

from gm.judge.case import Case, Fate
from gm.judge.play.sight import sight_of
from gm.judge.post.intended_phase import has_order
from gm.judge.post.opened_letter import OpenedLetter
from gm.judge.post.outbox import Extras, notify, post
from gm.judge.post.recipients import neutral_masters
from gm.judge.post.tickets import is_tapped
from gm.letters.answers import Strictness
from gm.store.post import Rank, Reason, Received, State

# The letter that is stopped. People do answer press with "OK" again and again, and talk for hours.
_SAME_TEXT, _SAME_FEW_WORDS, _IDLE_IN_A_DAY, _PRESS_IN_A_DAY = 3, 15, 11, 41
_FEW_WORDS = 25
_WORDS_BESIDE_A_QUESTION = 6
_DAY, _WEEK, _MONTH = (timedelta(days=days) for days in (1, 7, 30))
_PRESS = "press "


def has_business(case: Case) -> bool:
    """Whether a seat's letter has a command, a YES or NO that we asked for, or a real order."""
    match, seat, letter = case.who.match, case.who.seat, case.letter
    if match is None or seat is None:
        return False
    content = letter.content
    if is_tapped(letter.message) or letter.pick or content.is_blank_form:
        return True
    # An auto-responder's many words may have a line such as "Help" among them.
    only_asks = content.only_asks and content.prose_length > _WORDS_BESIDE_A_QUESTION
    if content.commands and not only_asks:
        return True
    if (
        letter.tag
        and letter.tag.confirms
        and (content.answer.chosen or content.answer.yes_or_no(Strictness.YES))
    ):
        return True
    return has_order(match, seat.power, letter)


def idle_text(letter: OpenedLetter) -> str:
    """Hashes the words of a letter that has nothing to act on. Robots vary only dates and numbers."""
    message = letter.message
    words = letter.content.gist + str((message.unread, message.forwarded, message.refusal, letter.oversize))
    digest = hashlib.sha256(words.encode(errors="replace")).hexdigest()[:16]
    return _PRESS + digest if letter.content.is_conversation else digest


def stop_if_robot(case: Case) -> Fate | None:
    """Ignores an idle letter that is one too many. The first such is answered, and the GM is told once."""
    session, letter, who = case.session, case.letter, case.who
    if not (who.proved and (who.seat or who.games)) or has_business(case):
        return None
    now, sender, case.received.idle_text = case.office.clock(), letter.message.sender, idle_text(letter)
    mine = select(Received).where(Received.sender == sender, Received.id != letter.number)
    lately = mine.where(Received.game_id == (who.match and who.match.game.id), Received.handled > now - _WEEK)
    latest = session.scalars(lately.order_by(Received.id.desc()).limit(100))
    # A letter that was obeyed ends the run. One that may be forged has no part in it.
    unbroken = takewhile(lambda each: each.idle_text or each.state != State.HANDLED, latest)
    run = [each for each in unbroken if each.idle_text and each.state != State.HELD]
    today = [each for each in run if each.handled and each.handled > now - _DAY]
    if not _is_too_many(letter, run, today):
        return None
    is_first = all(each.reason != Reason.ROBOT for each in today)
    if is_first and who.seat:
        extras, is_press = Extras.answering(letter, Rank.ANSWER), letter.content.reply is not None
        match, seat = case.table
        post(match, seat, "notices/letters.unanswered", extras, press=is_press)
    elif is_first:
        case.reply_with("notices/letters.unanswered_stranger", Rank.ANSWER)
    reported = mine.where(Received.reason == Reason.ROBOT, Received.handled > now - _MONTH)
    if session.scalar(reported.limit(1)) is None:
        _report(case)
    case.received.seat_id = who.seat.id if who.seat else None
    return Fate(State.IGNORED, "not answered, since its sender seems to be a robot", Reason.ROBOT)


def _report(case: Case) -> None:
    """Tells the judge's masters. If a GM plays, only those who do not hear that a rival seems to be away."""
    match, address, number = case.who.match, case.letter.message.sender, case.letter.number
    if match and case.who.seat and not sight_of(match).is_whole:
        notify(match, neutral_masters(match), "master/notices.rival_robot", address=address, number=number)
    else:
        case.tell_masters("master/notices.robot", address=address, number=number)


def _is_too_many(letter: OpenedLetter, earlier: list[Received], todays: list[Received]) -> bool:
    """Whether a letter is past a limit, by the hashes of the idle ones before it, and of today's."""
    run, today = ([each.idle_text or "" for each in letters] for letters in (earlier, todays))
    words = idle_text(letter).removeprefix(_PRESS)
    press = sum(each.startswith(_PRESS) for each in today)
    idle = len(today) - press
    if letter.content.reply is None:
        same = sum(each.removeprefix(_PRESS) == words for each in run)
        too_many = (
            press + 1 >= _PRESS_IN_A_DAY if letter.content.is_conversation else idle + 1 >= _IDLE_IN_A_DAY
        )
        return same + 1 >= _SAME_TEXT or too_many
    same = sum(each.removeprefix(_PRESS) == words for each in today)
    may_be_person = len(letter.content.shown.strip()) < _FEW_WORDS and words not in today
    limit = _SAME_FEW_WORDS if may_be_person else _SAME_TEXT
    return same + 1 >= limit or press + 1 >= _PRESS_IN_A_DAY or idle >= _IDLE_IN_A_DAY
