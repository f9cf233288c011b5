"""An exchange of press among several: who is in it, and which of our mails each has of it."""

from sqlalchemy import select

from gm.judge.match import Match
from gm.judge.post.game_card import card_of
from gm.judge.post.reply_tags import message_id
from gm.letters.readers import GM, Route
from gm.store.games import OBSERVER, Press
from gm.store.post import Posted
from gm.store.seats import Seat


def press_of(match: Match, token: str | None) -> Press | None:
    return match.session.scalar(select(Press).where(Press.token == token, Press.game_id == match.game.id))


def answering_as(match: Match, seat: Seat, original: Press) -> str | None:
    """Returns the name under which a seat answers some press, or None if it was not for that seat."""
    is_unsigned_member = seat.id == unsigned_member(first_of(match, original))
    if seat.plays and (not original.to or seat.plays in original.to or is_unsigned_member):
        return seat.plays
    if match.is_master(seat.address) and (not original.to or GM in original.to):
        return GM
    return OBSERVER if not original.to or OBSERVER in original.to else None


def has_got(match: Match, seat: Seat, press: Press) -> bool:
    """Whether press is public, or went to this very seat and not to its power's earlier player."""
    if not press.to:
        return not press.unpublished
    if press.readers is not None:
        return seat.id in press.readers
    # Older press has no list of readers. It can be shown only to a power's one and only player.
    return seat.power in press.to and all(each is seat for each in match.seats if each.power == seat.power)


def sender_of(match: Match, press: Press) -> str:
    """Words the name that press comes from, so that a reply is plainly to its writer."""
    author = None if press.grey else press.author
    return match.office.templates.say("press/words.sender", game=card_of(match, None), author=author)


def route_of(press: Press) -> Route | None:
    """Returns the way that some press went, unless it would name the writer of unsigned press."""
    if press.to_grey and press.answers is None:
        return None
    return Route(press.to, press.grey, press.unpublished, press.answers, press.thread is not None)


def first_of(match: Match, press: Press) -> Press:
    """Returns the press with which an exchange began. Any that is no answer to all begins its own."""
    return (
        match.session.scalars(select(Press).where(Press.token == press.thread)).one()
        if press.thread
        else press
    )


def members_of(first: Press) -> tuple[str, ...] | None:
    """Lists those known to be in an exchange. It is empty for everyone, and None if it has only two."""
    if not first.to:
        return ()
    if len(first.to) == 1:
        return None
    return first.to if first.grey else (first.author, *first.to)


def unsigned_member(first: Press) -> int | None:
    """Returns the seat that began an exchange among several unsigned. It stays in it, and stays unnamed."""
    return first.seat_id if first.grey and members_of(first) is not None else None


def goes_to_unsigned(press: Press, first: Press) -> bool:
    """Whether an answer to all goes to an unsigned writer besides those whom it lists."""
    return press.thread is not None and first.grey and bool(press.to) and not press.grey


def copies_of(match: Match, press: Press) -> dict[int | None, str]:
    """Returns the Message-ID of the mail in which each seat got some press."""
    mails = select(Posted).where(Posted.game_id == match.game.id, Posted.tag.endswith(f".p{press.token}"))
    address = match.office.config.judge.address
    return {each.seat_id: message_id(each, address) for each in match.session.scalars(mails)}
