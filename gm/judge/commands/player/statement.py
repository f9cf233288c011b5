"""A player's end-of-game statement, which is secret until the final report."""

from gm.judge.commands.request import Request
from gm.judge.post.outbox import Extras, notify
from gm.judge.post.recipients import gather_audience
from gm.judge.post.reply_tags import without_keys
from gm.letters.guards import has_private_words, runs_on
from gm.letters.parts import Press
from gm.letters.verbs import Command
from gm.store.post import Rank

# Seven of these must leave the final report short enough for Gmail to show.
_LONGEST = 10_000


def keep(request: Request, command: Press) -> None:
    """Keeps a statement in place of any earlier one. After the end, the first is mailed to the table."""
    match, seat, power = request.match, request.own_seat(), request.own_power()
    text = without_keys(command.message.text)
    if len(text) > _LONGEST:
        raise request.refusal("press/words.statement_too_long", most=_LONGEST)
    if has_private_words(command.message) or (
        match.under_way and runs_on(command.message, match.view(power)) is not None
    ):
        raise request.refusal("press/words.statement_runs_on")
    is_mailed = bool(text) and match.finished and seat.statement is None
    if is_mailed:
        others = [each for each in gather_audience(match) if each is not seat]
        notify(match, others, "ending/words.late_statement", Extras(rank=Rank.ANSWER), power=power, text=text)
    seat.statement = text or seat.statement
    request.doubtful_press = True
    request.say("press/words.statement", text=seat.statement, mailed=is_mailed)


def drop(request: Request, _: Command) -> None:
    seat = request.own_seat()
    # After the end it stays marked as written, so that the next is not mailed again.
    seat.statement = "" if request.match.finished and seat.statement is not None else None
    request.say("press/words.statement", text=None, mailed=False)
