""" "Is this CREATE yours?" A master's letter that answers no game's mail brings no seat's key."""

from collections.abc import Iterable

from sqlalchemy.orm import Session

from gm.errors import UserError
from gm.judge.commands.master.creating import create_by_mail
from gm.judge.office import Office
from gm.judge.post.opened_letter import OpenedLetter
from gm.judge.post.outbox import Extras, answer_sender
from gm.judge.post.rations import NOT_ASKED, restore_ration, take_ration
from gm.judge.questions.answered import SHOWN, Answered, Release
from gm.letters.answers import YES, Strictness
from gm.letters.joining import lines_like_orders
from gm.letters.parts import NewGame
from gm.letters.verbs import Verb
from gm.store.post import State
from gm.store.questions import Asks, Question


def ask(office: Office, session: Session, letter: OpenedLetter) -> str:
    """Asks a master whether a letter is theirs, within the day's ration. Returns a note for the inbox."""
    if not take_ration(office, session, letter.sender, seated=True):
        return NOT_ASKED
    token = answer_sender(
        office, session, letter, "master/table.confirm", text=letter.content.shown[:SHOWN]
    ).nonce
    session.add(Question(token=token, kind=Asks.NEW_GAME, address=letter.sender, letter_id=letter.number))
    return "a CREATE that was not proved, so the master was asked"


def take_answer(answered: Answered) -> Iterable[Release]:
    office, session, reply = answered.office, answered.session, answered.reply
    restore_ration(session, reply.sender)
    answered.close()
    if office.is_master(answered.question.address) and reply.content.answer.yes_or_no(Strictness.YES) == YES:
        received, letter = answered.letter_of(answered.question)
        received.state, received.note = State.HANDLED, "confirmed by the master"
        create_games(office, session, letter, reply)
    else:
        faults = [office.templates.say("master/table.not_made", fault=None)]
        answer_sender(office, session, reply, "master/table.about_creating", faults=faults, ignored=())
    return ()


def create_games(office: Office, session: Session, letter: OpenedLetter, answered: OpenedLetter) -> None:
    """Makes a letter's games, and says in reply to `answered` what else in it was not done."""
    commands, faults = letter.content.commands, []
    for command in (each for each in commands if isinstance(each, NewGame)):
        try:
            create_by_mail(office, session, command, letter.sender, Extras.answering(answered))
        except UserError as error:
            faults.append(office.templates.say("master/table.not_made", fault=str(error)))
    ignored = [each.line for each in commands if each.verb not in (Verb.CREATE, Verb.SIGNON)]
    ignored += lines_like_orders(letter.content)
    if faults or ignored:
        answer_sender(
            office, session, answered, "master/table.about_creating", faults=faults, ignored=ignored
        )
