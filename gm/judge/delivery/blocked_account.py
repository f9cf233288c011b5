"""Decides whether the provider has blocked our account.

No list of codes is complete, so the sign is that most mail fails. Anyone can watch a game, and can bounce
their own mail. So watchers do not count, nor does one seat's word.
"""

from gm.store.post import Blame, Posted, State
from gm.store.rounds import Blocking, Round
from gm.store.seats import Role

LatestMail = dict[Posted, str]
"""The latest mail to each of some seats, with that seat's role."""


def is_round_blocked(current: Round, latest: LatestMail) -> bool:
    """Whether our account is at fault for the failures of a round's own mail."""
    counted = counted_mail(latest)
    provider_says_so = sum(mail.is_failing and mail.blame == Blame.ACCOUNT for mail in counted) > 1
    return _most_mail_fails(counted, fewest=2) or provider_says_so or _block_goes_on(current, counted)


def blocked_in_mid_phase(latest: LatestMail) -> list[Posted]:
    """Lists the mail that fails by our account's fault, if the mail since the first failure shows a block."""
    counted = counted_mail(latest)
    failing = [mail for mail in counted if mail.is_failing and mail.blame != Blame.RECIPIENT]
    if not failing:
        return []
    since = min(mail.created for mail in failing)
    sent = [mail for mail in counted if mail.state == State.SENT and mail.created > since]
    # In mid-phase the players choose whom we write to, so it takes more of them.
    return failing if _most_mail_fails({mail: counted[mail] for mail in failing + sent}, fewest=3) else []


def counted_mail(latest: LatestMail) -> LatestMail:
    """Returns the mail to players and masters, less any that the GM gave up."""
    return {
        mail: role
        for mail, role in latest.items()
        if role in (Role.PLAYER, Role.MASTER) and mail.state != State.DROPPED
    }


def _most_mail_fails(mails: LatestMail, fewest: int) -> bool:
    """Whether the mail fails for most of its players, and for `fewest` seats. The GM counts as two."""
    roles = list(mails.values())
    failing = [role for mail, role in mails.items() if mail.is_failing]
    seats = len(failing) + (1 if Role.MASTER in failing else 0)
    return failing.count(Role.PLAYER) > roles.count(Role.PLAYER) / 2 and seats >= fewest


def _block_goes_on(current: Round, mails: LatestMail) -> bool:
    """Whether a block that this round has met is not over yet.

    It may lift for a few mails at a time. It is over when each has gone, or has failed after the rest.
    """
    if current.blocking == Blocking.NEVER:
        return False
    failing = [mail for mail in mails if mail.is_failing]
    if sum(mail.blame != Blame.RECIPIENT for mail in failing) > 1:
        return True
    sent = [mail.sent for mail in mails if mail.state == State.SENT and mail.sent]
    failed = [mail.failed for mail in failing if mail.failed]
    return bool(current.blocked and sent and failed and min(failed) < max(sent))
