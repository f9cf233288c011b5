"""Checks press, stores it, and queues it for its readers."""

from gm.judge.commands.player.press.addressees import (
    computers_among,
    read_addressees,
    readers_of,
    vacant_among,
)
from gm.judge.commands.player.to_gm import withhold_press
from gm.judge.commands.request import Refused, Request
from gm.judge.match import Match
from gm.judge.post.outbox import Extras, post
from gm.judge.post.press_threads import copies_of, first_of, goes_to_unsigned, members_of, unsigned_member
from gm.judge.post.recipients import seat_masters
from gm.judge.post.reply_tags import without_keys
from gm.letters import parts
from gm.letters.guards import runs_on
from gm.letters.lines import Line
from gm.letters.verbs import Verb
from gm.notation.names import initials_of
from gm.store.games import GM, OBSERVER, Press
from gm.store.post import Rank
from gm.store.seats import Seat


def send(request: Request, command: parts.Press) -> None:
    """Obeys PRESS TO, BROADCAST and POSTAL PRESS."""
    author = request.power or (GM if request.is_master else OBSERVER)
    if request.power and runs_on(command.message, request.match.view(request.power)):
        raise request.refusal("press/words.runs_on", orders=True)
    # Grey press that left its writer out of a list of readers would name them.
    to = (
        read_addressees(request, command.argument, None if command.grey else author)
        if command.verb is Verb.PRESS
        else ()
    )
    press = make_press(request, author, to, command.message, command.grey)
    press.unpublished = command.verb is Verb.POSTAL
    if press.unpublished:
        request.need_game_under_way()
    press.subject = subject_of(request, press)
    readers = [] if press.unpublished else readers_of(request.match, to)
    if deliver(request, press, command.message, readers):
        request.say(
            "press/words.sent",
            to=press.to,
            grey=press.grey,
            postal=press.unpublished,
            text=press.text,
            vacant=vacant_among(request.match, to),
            computers=computers_among(request.match, to),
        )


def make_press(
    request: Request, author: str, to: tuple[str, ...], message: parts.Message, grey: bool
) -> Press:
    """Makes press, if the game allows it. The GM can always write and be written to."""
    match = request.match
    allowed, text = match.options.press, message.text
    if not text:
        raise request.refusal("press/words.empty")
    if any(_opens_private_press(request, line) for line in message.openings):
        raise request.refusal("press/words.runs_on", orders=False)
    if author != GM and to != (GM,):
        if author == OBSERVER or not match.started:
            raise request.refusal("press/words.only_to_gm")
        if not match.finished and (allowed == "none" or (allowed == "broadcast" and to)):
            raise request.refusal("press/words.not_allowed")
    if grey and (allowed != "grey" or author == GM):
        raise request.refusal("press/words.no_grey")
    request.doubtful_press |= without_keys(text) != text
    return request.new_press(author, to, without_keys(text), grey)


def _opens_private_press(request: Request, line: Line) -> bool:
    """Whether a line that reads PRESS TO is meant so. In a message, that shows a forgotten ENDPRESS."""
    readers = line.command.argument if line.command else ""
    try:
        return bool(read_addressees(request, readers, None))
    except Refused:
        # It is no more meant for these readers because its own cannot be made out.
        return line.in_capitals or readers.lower() in initials_of(request.match.board)


def subject_of(request: Request, press: Press) -> str:
    return request.words("press/words.subject", author=None if press.grey else press.author, to=press.to)


def deliver(
    request: Request, press: Press, message: parts.Message, readers: list[Seat], original: Press | None = None
) -> bool:
    """Stores press, and queues it for its readers.

    Returns False if it was only for a GM who plays, and so has gone to nobody.
    """
    match = request.match
    if GM in press.to and set(seat_masters(match)).isdisjoint(readers):
        withhold_press(request, press)
        press.to = tuple(each for each in press.to if each != GM)
        if not press.to:
            return False
        press.subject = press.subject if press.thread else subject_of(request, press)
    match.session.add(press)
    # Someone who thought that these were their orders must see that they are not on file.
    if request.power and match.under_way:
        reading = message.as_orders.settle(match.view(request.power))
        if reading.has_attempt:
            request.list_orders()
        request.doubtful_press |= bool(reading.entries)
    request.doubtful_press |= not press.to_grey and bool(
        vacant_among(match, press.to) or computers_among(match, press.to)
    )
    if press.author == GM:
        match.record(request.who, f"sent press to {', '.join(press.to) or 'all'}")
    readers = [
        seat
        for seat in readers
        if (seat.gets_mail or (original and original.is_question))
        and not (seat is request.seat and (press.grey or not press.to))
    ]
    press.readers = tuple(seat.id for seat in readers)
    _post_copies(match, press, readers, original)
    return True


def _post_copies(match: Match, press: Press, readers: list[Seat], original: Press | None) -> None:
    first = first_of(match, press)
    answered: dict[int | None, str | None] = {}
    if original:
        # The id of a player's letter names their mail provider, so it goes back to that player alone.
        answered = {
            **(copies_of(match, original) if press.thread else {}),
            original.seat_id: original.message_id,
        }
    rank = Rank.NEEDED if press.author == GM else Rank.TALK
    for seat in readers:
        post(
            match,
            seat,
            "press/letter.txt",
            Extras(press=press.token, in_reply_to=answered.get(seat.id), rank=rank),
            subject=press.subject,
            author=None if press.grey else press.author,
            to=press.to,
            text=press.text,
            to_grey=press.to_grey,
            several=members_of(first) is not None and (bool(seat.plays) or match.is_master(seat.address)),
            and_unsigned=goes_to_unsigned(press, first),
            stays_unsigned=seat.id == unsigned_member(first),
        )
