""" "May these people come in?" The GM answers for all of a list, or picks from it by number."""

from gm.judge.commands.master.admitting import let_in
from gm.judge.commands.request import Refused, Request
from gm.judge.play.newcomers import newcomers_of
from gm.letters.answers import NO, YES, Strictness
from gm.letters.joining import numbers_chosen
from gm.letters.letter import Letter
from gm.letters.verbs import Verb
from gm.store.questions import Question


def take_answer(request: Request, question: Question, letter: Letter) -> None:
    """Lets in those who are chosen, and refuses the others. The question stays, since minds change."""
    listed = dict(enumerate(question.choices, 1))
    if not request.is_master:
        return
    numbers = _numbers_let_in(letter, set(listed))
    if numbers is None or not numbers <= listed.keys():
        if not letter.commands and not request.orders_in(letter).reading.has_attempt:
            request.put(question, request.words("master/entry.ask_again", addresses=question.choices))
        return
    request.topics.append(Verb.ADMIT)
    chosen = [listed[each] for each in numbers]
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


def _numbers_let_in(letter: Letter, everyone: set[int]) -> set[int] | None:
    """Reads the answer. A yes with more words, such as "Yes, the first", counts only for a list of one."""
    said = next(iter(letter.answer.chosen), None)
    if said is None and len(everyone) == 1:
        said = letter.answer.yes_or_no(Strictness.PLAIN_YES)
    if said == NO:
        return set()
    return numbers_chosen(letter) or (everyone if said == YES else None)
