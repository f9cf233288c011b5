""" "Was this for me?" A letter that went to a rival as well as to the judge is often a lie."""

from gm.judge.match import Match
from gm.judge.post.intended_phase import reading_of
from gm.judge.post.opened_letter import OpenedLetter
from gm.judge.post.outbox import Extras, post
from gm.judge.questions.answered import SHOWN
from gm.judge.questions.held_letter import hold
from gm.mail.mime.addresses import same_mailbox
from gm.store.post import Rank, Received
from gm.store.questions import Asks
from gm.store.seats import Seat


def is_possible(match: Match, seat: Seat, letter: OpenedLetter) -> bool:
    """Whether a player's letter would change something, and has a rival among its recipients."""
    if not (seat.plays and match.under_way and _rivals(match, seat, letter)):
        return False
    return not letter.content.only_asks or reading_of(match, seat.plays, letter).has_attempt


def ask(match: Match, seat: Seat, received: Received, letter: OpenedLetter) -> str:
    """Asks a seat whether such a letter was for the judge, and returns a note for the inbox."""
    text = letter.content.shown
    post(
        match,
        seat,
        "notices/letters.negotiation",
        Extras(is_reply=True, confirms=hold(match, seat, received, Asks.WAS_IT_FOR_ME), rank=Rank.NEEDED),
        others=_rivals(match, seat, letter)[:10],
        text=text[:SHOWN],
        cut=len(text) > SHOWN,
    )
    return "it went to another player too, so its seat was asked"


def _rivals(match: Match, seat: Seat, letter: OpenedLetter) -> list[str]:
    """Lists the recipients that play. Where the players are secret it lists them all, or it would tell."""
    judge = match.office.config.judge
    players = [each.address for each in match.players if each is not seat]
    is_known = match.disclosure(seat).players

    def is_rival(address: str) -> bool:
        if is_known and address in players:
            return True
        if any(
            same_mailbox(address, own) for own in (judge.address, seat.address, letter.message.sender or "")
        ):
            return False
        return (
            any(same_mailbox(address, each) for each in players) if is_known else not match.is_master(address)
        )

    return list(filter(is_rival, letter.message.addressees))
