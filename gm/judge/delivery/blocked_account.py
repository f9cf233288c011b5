"""Decides whether the provider has blocked our account.

No list of codes is complete, so the sign is that most mail fails. Anyone can watch a game, and can bounce
their own mail. So watchers do not count, nor does the word of one or two seats.
"""

from gm.mail.transport.refusals import is_about_size
from gm.store.post import Blame, Posted, State
from gm.store.rounds import Blocking, Round
from gm.store.seats import Role

LatestMail = dict[Posted, str]
"""The latest mail to each of some seats, with that seat's role."""

_FEWEST_SEATS = 3


def is_round_blocked(current: Round, latest: LatestMail) -> bool:
    """Whether our account is at fault for the failures of a round's own mail."""
    counted = counted_mail(latest)
    failing = [mail for mail in counted if mail.is_failing]
    # Two seats that are the whole table, GM and all, hold up nobody else.
    all_fails = len(failing) == len(counted) > 1
    provider_says_so = _are_enough([counted[mail] for mail in failing if mail.blame == Blame.ACCOUNT])
    return all_fails or _most_mail_fails(counted) or provider_says_so or _block_goes_on(current, counted)


def blocked_in_mid_phase(latest: LatestMail) -> list[Posted]:
    """Lists the mail that fails by our account's fault, if the mail since the first failure shows a block."""
    counted = counted_mail(latest)
    failing = [mail for mail in counted if mail.is_failing and mail.blame != Blame.RECIPIENT]
    if not failing:
        return []
    since = min(mail.created for mail in failing)
    sent = [mail for mail in counted if mail.state == State.SENT and mail.created > since]
    return failing if _most_mail_fails({mail: counted[mail] for mail in failing + sent}) else []


def counted_mail(latest: LatestMail) -> LatestMail:
    """Returns the mail to players and masters, less any that the GM gave up or that was too large."""
    return {
        mail: role
        for mail, role in latest.items()
        if role in (Role.PLAYER, Role.MASTER) and mail.state != State.DROPPED and not is_too_large(mail)
    }


def is_too_large(mail: Posted) -> bool:
    """Whether a mail failed for its size, which says nothing of our account and will not pass."""
    return mail.is_failing and is_about_size(mail.note)


def _are_enough(roles: list[str]) -> bool:
    """Whether these seats are too many to be a pair of players with a plan. The GM counts as two."""
    return len(roles) + (1 if Role.MASTER in roles else 0) >= _FEWEST_SEATS


def _most_mail_fails(mails: LatestMail) -> bool:
    """Whether the mail fails for most of its players, and for enough seats."""
    roles = list(mails.values())
    failing = [role for mail, role in mails.items() if mail.is_failing]
    return failing.count(Role.PLAYER) > roles.count(Role.PLAYER) / 2 and _are_enough(failing)


def _block_goes_on(current: Round, mails: LatestMail) -> bool:
    """Whether a block that this round has met is not over yet.

    It may lift for a few mails at a time. It is over when each has gone, or has failed after the rest.
    """
    if current.blocking == Blocking.NEVER:
        return False
    failing = [mail for mail in mails if mail.is_failing]
    if _are_enough([mails[mail] for mail in failing if mail.blame != Blame.RECIPIENT]):
        return True
    sent = [mail.sent for mail in mails if mail.state == State.SENT and mail.sent]
    failed = [mail.failed for mail in failing if mail.failed]
    return bool(current.blocked and sent and failed and min(failed) < max(sent))
