""" "May these people come in?" The GM answers for all of a list, or picks from it by number."""

from gm.judge.commands.master.admitting import let_in
from gm.judge.commands.request import Refused, Request
from gm.judge.play.newcomers import newcomers_of
from gm.letters.answers import NO, YES
from gm.letters.joining import numbers_chosen
from gm.letters.letter import Letter
from gm.letters.verbs import Verb
from gm.store.questions import Question


def take_answer(request: Request, question: Question, letter: Letter) -> None:
    """Lets in those who are chosen, and refuses the others. The question stays, since minds change."""
    said, numbers = next(iter(letter.answer.chosen), None), numbers_chosen(letter)
    if not request.is_master or not (said in (YES, NO) or numbers):
        return
    request.topics.append(Verb.ADMIT)
    listed = dict(enumerate(question.choices, 1))
    if not numbers <= listed.keys():
        request.complain("master/entry.no_such_number", count=len(listed))
        return
    chosen = question.choices if said == YES else [listed[each] for each in numbers]
    newcomers = [each for each in newcomers_of(request.match) if each.address in question.choices]
    for each in newcomers:
        each.refused = each.address not in chosen
        if each.refused:
            continue
        try:
            let_in(request, each)
        except Refused as refusal:
            request.refusals.append(f"! {refusal}")
    if refused := [each.address for each in newcomers if each.refused]:
        request.say("master/entry.refused", addresses=refused)
    elif not newcomers:
        request.say("master/entry.nobody_waits")
