"""A player's say in when a phase runs, and in how the game ends."""

from gm.judge.commands.request import Request
from gm.judge.play.endings import wronged_computers
from gm.judge.post.outbox import Extras, post
from gm.judge.post.recipients import gather_audience
from gm.letters.verbs import Command, Verb
from gm.notation.names import read_powers
from gm.store.questions import Asks, Question
from gm.store.seats import Readiness, Seat

_MOST_PROPOSALS = 2


def set_readiness(request: Request, command: Command) -> None:
    seat = _deciding(request)
    seat.set_readiness(Readiness(command.verb.value), request.arrived)
    if seat.ready:
        request.say(
            "answers/votes.ready", is_fixed=not request.match.public.may_run_early(request.match.phase)
        )
    else:
        request.say("answers/votes.wait")


def vote(request: Request, command: Command) -> None:
    seat, power = _deciding(request), request.own_power()
    match = request.match
    everyone = command.argument.lower() in ("", "all", "dias")
    powers = () if everyone else read_powers(command.argument, match.board)
    if powers is None or (command.verb is Verb.CONCEDE and len(powers) != 1):
        raise request.refusal("answers/refusals.no_such_power", powers=match.board.powers)
    if match.view(power).out:
        raise request.refusal("answers/votes.eliminated")
    if match.public.seats and (unplayed := [each for each in powers if each in match.unplayed]):
        raise request.refusal("open/answers.unplayed_in_vote", powers=unplayed)
    if match.public.seats and powers:
        survivors = match.contenders
        named = [each for each in survivors if each in powers]
        if not named or (match.options.dias and 1 < len(named) < len(survivors)):
            raise request.refusal("open/answers.impossible_vote", survivors=survivors, dias=bool(named))
        if left_out := wronged_computers(match, match.course.position, named):
            raise request.refusal("open/answers.computers_left_out", powers=left_out)
    seat.set_vote(powers, request.arrived)
    listed = [each for each in match.board.powers if each in powers]
    request.say("answers/votes.cast", powers=listed, dias=match.options.dias)
    if not match.public.seats and (began_empty := [each for each in listed if each in match.game.unplayed]):
        request.say("answers/votes.may_be_unplayed", powers=began_empty)


def propose(request: Request, command: Command) -> None:
    """Votes, and tells the table that a vote is open. Everyone, the proposer too, gets the same notice."""
    vote(request, command)
    match, power = request.match, request.own_power()
    powers = tuple(each for each in match.board.powers if each in (request.own_seat().vote or ()))
    earlier = match.round.proposals
    is_known = any(named == powers for _, named in earlier)
    is_told = not is_known and sum(by == power for by, _ in earlier) < _MOST_PROPOSALS
    if is_told:
        match.round.note_proposal(power, powers)
        for seat in gather_audience(match):
            token = match.office.derive("proposal", seat.key, match.round.id, powers) if seat.plays else None
            if token:
                match.session.add(Question(token=token, kind=Asks.PROPOSAL, seat_id=seat.id, powers=powers))
            post(match, seat, "notices/votes.proposed", Extras(confirms=token), powers=powers)
    request.say("answers/votes.proposed", told=is_told, known=is_known)


def withdraw_vote(request: Request, _: Command) -> None:
    request.own_seat().set_vote(None, request.arrived)
    request.say("answers/votes.withdrawn")


def _deciding(request: Request) -> Seat:
    """Returns the seat, unless the letter is for another phase or would undo a later change of mind."""
    seat = request.own_seat()
    request.need_open_phase()
    if seat.decided and request.arrived < seat.decided:
        raise request.refusal("answers/votes.superseded")
    return seat
