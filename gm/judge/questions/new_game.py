""" "Is this CREATE yours?" A master's letter that answers no game's mail brings no seat's key."""

from collections.abc import Iterable

from gm.errors import UserError
from gm.judge.case import SHOWN, Case, Fate, Release
from gm.judge.commands.master.creating import create_by_mail
from gm.judge.post.opened_letter import OpenedLetter
from gm.judge.post.outbox import Extras
from gm.judge.post.rations import NOT_ASKED, restore_ration
from gm.letters.answers import YES, Strictness
from gm.letters.joining import lines_like_orders
from gm.letters.parts import NewGame
from gm.letters.verbs import Verb
from gm.store.post import State
from gm.store.questions import Asks, Question


def create_or_ask(case: Case) -> Fate | None:
    """Makes the games of such a letter, or first asks whether it is the master's, within the day's ration."""
    letter = case.letter
    is_masters = case.office.is_master(letter.sender) and letter.content.first(Verb.CREATE)
    if case.question or case.who.has_key or not is_masters:
        return None
    if case.who.proved:
        _create_games(case, letter)
        return Fate(State.HANDLED, "a CREATE")
    if not case.may_answer(seated=True):
        return Fate(State.REFUSED, NOT_ASKED)
    token = case.reply_with("master/table.confirm", text=letter.content.shown[:SHOWN]).nonce
    case.session.add(
        Question(token=token, kind=Asks.NEW_GAME, address=letter.sender, letter_id=letter.number)
    )
    return Fate(State.REFUSED, "a CREATE that was not proved, so the master was asked")


def take_answer(case: Case, question: Question) -> Iterable[Release]:
    restore_ration(case.session, case.letter.sender)
    case.session.delete(question)
    if (
        case.office.is_master(question.address)
        and case.letter.content.answer.yes_or_no(Strictness.YES) == YES
    ):
        received, letter = case.letter_of(question)
        received.state, received.note = State.HANDLED, "confirmed by the master"
        _create_games(case, letter)
    else:
        faults = [case.office.templates.say("master/table.not_made", fault=None)]
        case.reply_with("master/table.about_creating", faults=faults, ignored=())
    return ()


def _create_games(case: Case, letter: OpenedLetter) -> None:
    """Makes a letter's games, and says what else in it was not done."""
    commands, faults = letter.content.commands, []
    for command in (each for each in commands if isinstance(each, NewGame)):
        try:
            create_by_mail(case.office, case.session, command, letter.sender, Extras.answering(case.letter))
        except UserError as error:
            faults.append(case.office.templates.say("master/table.not_made", fault=str(error)))
    ignored = [each.line for each in commands if each.verb not in (Verb.CREATE, Verb.SIGNON)]
    ignored += lines_like_orders(letter.content)
    if faults or ignored:
        case.reply_with("master/table.about_creating", faults=faults, ignored=ignored)
