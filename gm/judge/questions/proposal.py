"""Takes a yes or a no to the notice that a draw or a concession is proposed."""

from gm.judge.commands.carry_out import run_commands
from gm.judge.commands.request import Request
from gm.letters.answers import NO, YES
from gm.letters.letter import Letter
from gm.letters.verbs import Command, Verb
from gm.store.questions import Question


def take_answer(request: Request, question: Question, letter: Letter) -> None:
    """Casts the vote, or takes back one for the same result. The question stays, since minds change."""
    said = next(iter(letter.answer.chosen), None)
    vote, listed = request.own_seat().vote, ", ".join(question.powers)
    if said == YES:
        verb = Verb.CONCEDE if len(question.powers) == 1 else Verb.DRAW
        run_commands(request, [Command(verb, listed, "YES")])
    elif said == NO and vote is not None and set(vote) == set(question.powers):
        run_commands(request, [Command(Verb.NO_DRAW, line="NO")])
    elif said == NO:
        request.say("answers/votes.refused")
        request.topics.append(Verb.NO_DRAW)
    elif not (letter.commands or letter.orders.glance.has_order):
        request.say("answers/votes.no_vote_cast")
