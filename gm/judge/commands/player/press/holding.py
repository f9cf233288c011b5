"""Holds words whose reader is in doubt, and asks their writer. `questions/whose_words` takes the answer."""

from dataclasses import replace

from gm.judge.commands.player.press.sending import addressed, may_send, may_write_to_a_power
from gm.judge.commands.request import Request
from gm.judge.post.press_threads import press_of
from gm.judge.post.quoting import Quoting
from gm.judge.post.reply_tags import without_keys
from gm.letters.choices import Choice
from gm.letters.parts import Message
from gm.letters.readers import GM, HeldWords, Route
from gm.letters.signs import Doubt, Sign, points_to_quote
from gm.store.questions import Asks, Question

_SHOWN = 4000


def hold_words(
    request: Request, message: Message, route: Route | None, sign: Sign, grey: bool = False
) -> None:
    """Keeps a message, and asks whom it is for. `route` is where it would have gone."""
    quoting = Quoting(request.match, request.seat)
    head, tail = (
        without_keys(quoting.sift(each)) for each in (message.text[: sign.turn], message.text[sign.turn :])
    )
    quoted = _quoted(request, message, route, quoting)
    turns = bool(head and tail and route and sign.readers)
    # A turn in the middle of a line leaves that line as it was typed.
    joint = message.text[: sign.turn][len(message.text[: sign.turn].rstrip()) :] if head else ""
    held = HeldWords(
        head + joint + tail, request.match.phase, route, len(head) * turns, quoted=quoted, grey=grey
    )
    held = replace(held, turns_to=str(sign.readers[0])) if turns else held
    question = request.ask(
        Asks.WHOSE_WORDS, held=held, choices=tuple(map(str, _choices(request, held, sign)))
    )
    put_question(request, question, sign, left_out=quoting.left_out)


def put_question(
    request: Request, question: Question, sign: Sign | None = None, left_out: bool = False
) -> None:
    """Adds the question to the reply. With no sign, it is asked again after an answer that chose nothing."""
    held = question.held
    assert held is not None
    press = addressed(request, held.route) if held.route else None
    request.put(
        question,
        request.words(
            "press/asking.whose",
            doubt=sign and str(sign.doubt),
            named=sign.readers if sign else (),
            first=held.text[: held.turn][:_SHOWN],
            text=held.text[held.turn :].strip()[:_SHOWN],
            cut=max(held.turn, len(held.text) - held.turn) > _SHOWN,
            quoted=held.quoted[:_SHOWN],
            left_out=left_out,
            to=None if press is None or press.to_grey else press.to,
            grey=press.grey if press else held.grey,
            postal=press is not None and press.unpublished,
            turns_to=held.turns_to,
            choices=question.choices,
        ),
    )


def _quoted(request: Request, message: Message, route: Route | None, quoting: Quoting) -> str:
    """Returns the press that a message forwards or points to."""
    if not (message.is_forward or points_to_quote(message.text)):
        return ""
    original = press_of(request.match, route.answers) if route and route.answers else None
    if original:
        return "\n".join(f"> {line}".rstrip() for line in original.text.splitlines())
    return quoting.sift(message.below)


def _choices(request: Request, held: HeldWords, sign: Sign) -> tuple[str, ...]:
    """Lists what may become of held words, the likeliest first."""
    if sign.doubt is Doubt.UNSENT_PRESS:
        return Choice.AS_WRITTEN, Choice.NOBODY
    if sign.doubt is Doubt.POINTS_TO_QUOTE:
        return *[Choice.WITH_QUOTE] * bool(held.quoted), Choice.AS_WRITTEN, Choice.NOBODY
    press = addressed(request, held.route) if held.route else None
    press = press if press and may_send(request, press) else None
    known = press.to if press and not press.to_grey and len(press.to) == 1 else ()
    # With no hint of the reader, or none that they have named, any power may be meant.
    likely = sign.readers or (
        request.match.board.powers if press is None or sign.doubt in (Doubt.FORWARD, Doubt.NO_READER) else ()
    )
    staff = (GM, Choice.JUDGE)
    named = [
        each for each in likely if each in staff or (may_write_to_a_power(request) and each != request.power)
    ]
    written = [Choice.WITH_QUOTE] * bool(press and held.quoted and not press.answers) + [
        Choice.AS_WRITTEN
    ] * bool(press)
    readers = [*written, *named] if sign.doubt in (Doubt.POSTSCRIPT, Doubt.NO_READER) else [*named, *written]
    listed = [*[Choice.BOTH] * bool(held.turn and press), *readers, *staff, Choice.NOBODY]
    return tuple(each for each in dict.fromkeys(listed) if each not in known)
