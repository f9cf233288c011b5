"""Letters from someone who has no seat in the game, or whose game is not known."""

import re
from dataclasses import replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from gm.game.assignment import read_preferences
from gm.judge.intake.obey import obey
from gm.judge.intake.unproved import hold
from gm.judge.intake.which_game import NO_TELLING, await_game, game_chosen, games_named
from gm.judge.match import Match
from gm.judge.office import Office
from gm.judge.play.create import MOST_LISTED, NAME, forming_games
from gm.judge.post.game_card import card_of
from gm.judge.post.opened_letter import OpenedLetter
from gm.judge.post.outbox import Extras, post_to, tell_masters_of_judge
from gm.judge.post.rations import take_ration
from gm.judge.post.reply_tags import nonces_in
from gm.judge.senders.identify import Identity
from gm.letters import what_if
from gm.letters.everyday.meanings import Want, meaning_of
from gm.letters.everyday.sentences import bare_sentences
from gm.letters.letter import Letter
from gm.letters.verbs import Command, Trait, Verb
from gm.mail.sender_proof import Verdict
from gm.notation.reader import has_orders
from gm.store.games import Game, Status
from gm.store.post import Posted, Rank, Received, State
from gm.store.seats import TAKING_PART, Role, Seat

_READ, _SHOWN = 600, 4000
_JOIN_AS = re.compile(
    r"join (?P<game>[\w-]+),? (?P<as>as )?(?P<powers>.{2,100}?)(?:,? please)?[.!]?", re.IGNORECASE
)
# After "JOIN game as", a name is taken for a power unless it is some other part in a game.
_LIKE_A_POWER = re.compile(
    r"(?!.*\b(?:an?|my|soon|well|usual|gm|\w*master|judge|standby|guest)\b)[\w'-]+(?: [\w'-]+){0,2}",
    re.IGNORECASE,
)
_NOT_NOW = re.compile(
    r"\b(?:how (?:do|can|would) (?:i|one|you) (?:join|sign)|later|next (?:year|time|month)"
    r"|maybe|perhaps|not yet|observ\w+|watch\w*|spectat\w+|before i)\b",
    re.IGNORECASE,
)


def answer_stranger(
    office: Office, session: Session, received: Received, letter: OpenedLetter, who: Identity
) -> tuple[State, str]:
    """Lets a newcomer in, or explains why the letter did nothing. Returns its state and a note."""
    if who.match and letter.content.asks_to_enter:
        return _let_in(who.match, received, letter, who.proved)
    known, asks_for_person = bool(who.games), _asks_for_a_person(letter) and not received.junk
    # An answer to a forged address would only trouble its owner.
    may_be_real = known or letter.message.verdict is not Verdict.FAIL
    if (known and who.proved) or (may_be_real and take_ration(office, session, letter.sender, known)):
        is_passed_on = asks_for_person and not known
        mail = _explain(office, session, letter, who, is_passed_on)
        if known:
            await_game(session, received, letter, mail)
        if is_passed_on:
            tell_masters_of_judge(
                office, session, "master/notices.stranger_asks", address=letter.sender, number=letter.number
            )
        return State.REFUSED, NO_TELLING if known else "no seat"
    return State.REFUSED, "no seat, and not answered"


def _let_in(match: Match, received: Received, letter: OpenedLetter, proved: bool) -> tuple[State, str]:
    """Obeys a request to enter. It gives a forger nothing, since the key goes only to the address named."""
    office, content = match.office, letter.content
    if not proved and (
        letter.message.verdict is Verdict.FAIL or office.config.judge.sender_check == "strict"
    ):
        return State.HELD, hold(match, None, received, letter)
    if not proved and not take_ration(office, match.session, letter.sender, seated=False):
        return State.REFUSED, "asked to enter, past the day's limit for unproved senders"
    entering = Letter(commands=content.having(Trait.ON_ENTERING))
    cut = entering.commands != content.commands or has_orders(content.orders, match.view(None))
    seat = match.ensure_seat(letter.sender, Role.APPLICANT)
    seat.name = seat.name or letter.message.sender_name
    obey(match, seat, replace(letter, tag=None, content=entering), cut=cut)
    return State.HANDLED, "asked to enter"


def with_wish_to_join(office: Office, session: Session, letter: OpenedLetter) -> OpenedLetter:
    """Adds a JOIN to a new letter that asks to play in its own words, or names the game for a bare JOIN.

    The game is the forming one that the letter names, or else the only one.
    """
    content, join = letter.content, letter.content.first(Verb.JOIN)
    if letter.tag or letter.message.automatic or letter.looks_automatic or (join and join.argument):
        return letter
    if not join and (choosing := _joining_as_power(office, session, letter)):
        return choosing
    if not join and (
        content.commands or not (_asks_to_join(letter) or _names_a_game_to_join(session, letter))
    ):
        return letter
    text, forming = f"{letter.message.subject} {content.text}", forming_games(session)
    choices = games_named(text, forming) or forming
    if len(choices) != 1 or _names_another_game(session, text, choices[0]):
        return (
            letter
            if join
            else replace(letter, content=replace(content, commands=[Command(Verb.JOIN, line="JOIN")]))
        )
    named = Command(Verb.JOIN, choices[0], f"JOIN {choices[0]}")
    rest = [each for each in content.commands if each is not join]
    return replace(letter, content=replace(content, commands=[named, *rest]))


def _joining_as_power(office: Office, session: Session, letter: OpenedLetter) -> OpenedLetter | None:
    """Reads "JOIN first as France" as a JOIN and a PREFER, if that game is forming.

    After "as" the power may be misspelt, or not on this board: the answer to PREFER then lists the powers.
    """
    content = letter.content
    for line in (letter.message.subject, *content.lines, *(each.line for each in content.mistyped)):
        found = _JOIN_AS.fullmatch(line.strip())
        match = Match.named(office, session, found["game"]) if found else None
        if not found or not match or match.started:
            continue
        powers = found["powers"]
        may_be_power = found["as"] and _LIKE_A_POWER.fullmatch(powers) and not _NOT_NOW.search(powers)
        if may_be_power or read_preferences(powers, match.board):
            wishes = [Command(Verb.JOIN, found["game"], line), Command(Verb.PREFER, powers, line)]
            mistyped = [each for each in content.mistyped if each.line != line]
            commands = [*wishes, *content.commands]
            return replace(letter, content=replace(content, commands=commands, mistyped=mistyped))
    return None


def _asks_to_join(letter: OpenedLetter) -> bool:
    """Whether a letter asks to play now. One with orders is for a game that its writer is in already."""
    text = letter.content.text[:_READ]
    return Want.JOIN in _wants(letter) and not _NOT_NOW.search(text) and not what_if.may_have_order(text)


def _names_a_game_to_join(session: Session, letter: OpenedLetter) -> bool:
    """Whether a letter answers "Which game would you like to join?"."""
    text = letter.content.text
    if not nonces_in(letter.message):
        return False
    seated = select(Game.name).join(Seat).where(Seat.address == letter.sender, Seat.role.in_(TAKING_PART))
    named = game_chosen(text, forming_games(session))
    return named is not None and named not in session.scalars(seated).all()


def _names_another_game(session: Session, text: str, name: str) -> bool:
    words = {word.lower() for word in NAME.findall(text[:_READ])}
    others = select(Game.id).where(Game.handle.in_(words), Game.status != Status.FINISHED)
    return name.lower() not in words and session.scalar(others.limit(1)) is not None


def _wants(letter: OpenedLetter) -> set[Want]:
    """Returns what a letter's subject and first sentences ask for, before its game is known."""
    text = f"{letter.message.subject}\n{letter.content.text[:_READ]}"
    return {meaning_of(each, None).want for each in bare_sentences(text)}


def _asks_for_a_person(letter: OpenedLetter) -> bool:
    wants = _wants(letter)
    return Want.PERSON in wants and Want.ROBOT not in wants


def _explain(
    office: Office, session: Session, opened: OpenedLetter, identity: Identity, is_passed_on: bool
) -> Posted:
    """Tells a stranger how to play, or asks a player which game they mean.

    None of a stranger's words are repeated, or we could be made to carry them.
    """
    letter = opened.content
    asks = letter.first(Verb.STATUS, Verb.JOIN, Verb.OBSERVE, Verb.HELP, Verb.RULES)
    listing, shown = letter.first(Verb.STATUS), opened.safe_text if identity.games else ""
    written = office.templates.render(
        "stranger.txt",
        game=card_of(identity.match, None) if identity.match and listing else None,
        games=identity.games[:MOST_LISTED],
        forming=[] if identity.games and not asks else forming_games(session),
        help=letter.first(Verb.HELP, Verb.RULES) is not None,
        unknown_game=identity.match is None
        and asks is not None
        and bool(asks.argument)
        and asks.verb is not Verb.RULES,
        too_large=opened.oversize or opened.message.refusal is not None,
        text=shown[:_SHOWN],
        cut=len(shown) > _SHOWN,
        passed_on=is_passed_on,
        wants_to_join=letter.first(Verb.JOIN) is not None,
    )
    extras = Extras.answering(opened, Rank.ANSWER if identity.games else Rank.TALK)
    return post_to(office, session, opened.sender, written, extras)
