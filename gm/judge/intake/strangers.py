"""Letters from someone who has no seat in the game, or whose game is not known."""

from dataclasses import replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from gm.game.assignment import read_preferences
from gm.judge.case import SHOWN, Case, Fate
from gm.judge.intake.obey import obey
from gm.judge.match import Match
from gm.judge.office import Office
from gm.judge.play.entry import (
    INVITATION,
    MOST_LISTED,
    forming_games,
    game_invited_to,
    is_barred,
    is_invited,
    is_open,
    may_enter,
    open_games,
)
from gm.judge.play.newcomers import add_newcomer
from gm.judge.post.game_card import card_of
from gm.judge.post.intended_phase import reading_of
from gm.judge.post.opened_letter import OpenedLetter
from gm.judge.post.reply_tags import nonces_in
from gm.judge.questions import held_letter, which_game
from gm.letters.answers import YES, Strictness
from gm.letters.joining import (
    asks_for_a_person,
    asks_to_join,
    codes_in,
    game_named,
    joins_as,
    names_in,
    powers_wished,
)
from gm.letters.verbs import Command, Trait, Verb
from gm.mail.sender_proof import Verdict
from gm.store.games import Game, Status
from gm.store.post import Posted, Rank, State
from gm.store.seats import TAKING_PART, Role, Seat


def answer_stranger(case: Case) -> Fate | None:
    """Lets a newcomer in, or explains why the letter did nothing."""
    letter, who = case.letter, case.who
    wants_in = who.match if letter.content.asks_to_enter else None
    if wants_in and may_enter(wants_in, letter.sender, _only_watches(letter), _whole_text(letter)):
        return _let_in(case, wants_in)
    if wants_in and letter.message.verdict is not Verdict.FAIL:
        _put_to_the_gm(case, wants_in)
    known = bool(who.games)
    # An answer to a forged address would only trouble its owner.
    may_be_real = known or letter.message.verdict is not Verdict.FAIL
    if not ((known and who.proved) or (may_be_real and case.may_answer(known))):
        return Fate(State.REFUSED, "no seat, and not answered")
    is_passed_on = not (known or case.received.junk) and asks_for_a_person(
        letter.content, letter.message.subject
    )
    _explain(case, is_passed_on)
    if is_passed_on:
        case.tell_masters("master/notices.stranger_asks", address=letter.sender, number=letter.number)
    note = "not invited" if wants_in else "no telling which game" if known else "no seat"
    return Fate(State.REFUSED, note)


def _only_watches(letter: OpenedLetter) -> bool:
    return all(each.verb is Verb.OBSERVE for each in letter.content.commands if _enters(each))


def _enters(command: Command) -> bool:
    is_signing_up = command.verb is Verb.SIGNON and command.argument.startswith("?")
    return is_signing_up or command.verb in (Verb.JOIN, Verb.OBSERVE)


def _whole_text(letter: OpenedLetter) -> str:
    """Returns the subject and the new text, in either of which an invitation's code may stand."""
    return f"{letter.message.subject}\n{letter.content.shown}"


def _put_to_the_gm(case: Case, match: Match) -> None:
    letter = case.letter
    prefer, join = letter.content.first(Verb.PREFER), letter.content.first(Verb.JOIN)
    wish = prefer.argument if prefer else powers_wished(join) if join else ""
    name, preferences = letter.message.sender_name, read_preferences(wish, match.board) or ()
    add_newcomer(match, letter.sender, name, _only_watches(letter), case.who.proved, preferences)


def _let_in(case: Case, match: Match) -> Fate | None:
    """Obeys a request to enter. It gives a forger nothing, since the key goes only to the address named."""
    letter, content, proved = case.letter, case.letter.content, case.who.proved
    if not proved and (
        letter.message.verdict is Verdict.FAIL or case.office.config.judge.sender_check == "strict"
    ):
        return held_letter.ask(case)
    # The places bound these, so strangers who have used up the day's answers cannot keep a friend out.
    takes_a_place = not (match.started or _only_watches(letter)) and is_invited(match, _whole_text(letter))
    if not (proved or takes_a_place or case.may_answer(seated=False)):
        if not is_open(match):
            _put_to_the_gm(case, match)
        return Fate(State.REFUSED, "asked to enter, past the day's limit for unproved senders")
    entering = content.only(Trait.ON_ENTERING)
    cut = entering.commands != content.commands or reading_of(match, None, letter).has_attempt
    seat = match.ensure_seat(letter.sender, Role.APPLICANT)
    seat.name = seat.name or letter.message.sender_name
    obey(match, seat, replace(letter, tag=None, content=entering), cut=cut)
    return Fate(State.HANDLED, "asked to enter")


def with_wish_to_join(office: Office, session: Session, letter: OpenedLetter) -> OpenedLetter:
    """Adds a JOIN to a new letter that asks to play in its own words, or names the game for a bare JOIN.

    The game is the one whose code the letter has, or the forming one that it names, or else the only one.
    """
    content, subject, join = letter.content, letter.message.subject, letter.content.first(Verb.JOIN)
    if letter.tag or letter.message.automatic or letter.looks_automatic:
        return letter
    named, codes = game_named(join) if join else "", codes_in(_whole_text(letter))
    code = min(codes, default="")
    for each in (
        () if join and (powers_wished(join) or content.first(Verb.PREFER)) else joins_as(content, subject)
    ):
        match = Match.named(office, session, each.game) if named in ("", each.game.lower()) else None
        # If the power is misspelt, or not on this board, the answer to PREFER lists the powers.
        if (
            match
            and not match.started
            and (each.is_like_a_power or read_preferences(each.powers, match.board))
        ):
            return letter.joins(*each.commands(code))
    if named or (content.commands and not join):
        return letter
    name = _invitation_accepted(session, letter)
    if not (join or name or asks_to_join(content, subject) or _names_a_game_to_join(session, letter)):
        return letter
    name = (
        name or game_invited_to(office, session, codes) or _game_to_join(session, names_in(content, subject))
    )
    if name:
        return letter.joins(Command(Verb.JOIN, name, f"JOIN {name}", code))
    return letter if join else letter.joins(Command(Verb.JOIN, line="JOIN"))


def _invitation_accepted(session: Session, letter: OpenedLetter) -> str | None:
    """Returns the game whose mailed invitation a letter answers with a yes."""
    if letter.content.answer.yes_or_no(Strictness.PLAIN_YES) != YES:
        return None
    answered = Posted.nonce.in_(nonces_in(letter.message)[:1]), Posted.kind == INVITATION
    return session.scalar(select(Game.name).join(Posted).where(*answered))


def _names_a_game_to_join(session: Session, letter: OpenedLetter) -> bool:
    """Whether a letter answers "Which game would you like to join?"."""
    if not nonces_in(letter.message):
        return False
    seated = select(Game.name).join(Seat).where(Seat.address == letter.sender, Seat.role.in_(TAKING_PART))
    named = letter.content.answer.choice((), forming_games(session))
    return named is not None and named not in session.scalars(seated).all()


def _game_to_join(session: Session, words: set[str]) -> str | None:
    """Returns the one forming game among some words; or the only one, unless they name another game."""
    forming = forming_games(session)
    if named := [each for each in forming if each.lower() in words]:
        return named[0] if len(named) == 1 else None
    others = select(Game.id).where(Game.handle.in_(words), Game.status != Status.FINISHED)
    return forming[0] if len(forming) == 1 and session.scalar(others.limit(1)) is None else None


def _explain(case: Case, is_passed_on: bool) -> None:
    """Tells a stranger how to play, or asks a player which game they mean.

    None of a stranger's words are repeated, or we could be made to carry them.
    """
    opened, letter, identity = case.letter, case.letter.content, case.who
    asks = letter.first(Verb.STATUS, Verb.JOIN, Verb.OBSERVE, Verb.HELP, Verb.RULES)
    listing, shown = letter.first(Verb.STATUS), letter.shown if identity.games else ""
    games = identity.games[:MOST_LISTED]
    # To a stranger, a private game is as if there were none.
    match = identity.match if identity.match and is_open(identity.match) else None
    unknown_game = match is None and asks is not None and bool(asks.argument) and asks.verb is not Verb.RULES
    mail = case.reply_with(
        "stranger.txt",
        Rank.ANSWER if games else Rank.TALK,
        game=card_of(match, None) if match and listing else None,
        games=games,
        forming=[] if identity.games and not asks else open_games(case.session),
        help=letter.first(Verb.HELP, Verb.RULES) is not None,
        unknown_game=unknown_game,
        too_large=opened.oversize or opened.message.refusal is not None,
        text=shown[:SHOWN],
        cut=len(shown) > SHOWN,
        passed_on=is_passed_on,
        wants_to_join=letter.first(Verb.JOIN) is not None,
        asks_to_enter=letter.asks_to_enter,
        barred=identity.match is not None and is_barred(identity.match, opened.sender),
    )
    if games:
        which_game.ask(case, mail, () if unknown_game else games)
