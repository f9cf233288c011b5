""" "Shall I send this to the GM, who also plays?" It is asked in `commands/player/to_gm`."""

from sqlalchemy import select

from gm.judge.commands.player.to_gm import other_masters
from gm.judge.commands.request import Request
from gm.judge.post.to_the_gm import post_questions
from gm.letters.answers import YES, Strictness
from gm.letters.letter import Letter
from gm.store.games import Press
from gm.store.questions import Question


def take_answer(request: Request, question: Question, letter: Letter) -> None:
    """Sends or drops what one letter had for the GM, unless another answer has dealt with it."""
    match, said = request.match, letter.answer.yes_or_no(Strictness.PLAIN_YES)
    if said is None:
        return
    match.session.delete(question)
    withheld = select(Press).where(Press.token.in_(question.press), Press.withheld).order_by(Press.id)
    messages = match.session.scalars(withheld).all()
    for press in messages:
        press.withheld = False
        if said == YES:
            post_questions(match, other_masters(request), [press])
        else:
            match.session.delete(press)
    if messages:
        request.say("answers/everyday.chosen", sent=said == YES)
        request.topic = request.words(
            "answers/everyday.topic", kind="passed_on" if said == YES else "answered"
        )
