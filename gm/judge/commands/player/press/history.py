"""HISTORY PRESS: the press that one seat wrote and got."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import select

from gm.judge.commands.request import Request
from gm.judge.post.press_threads import goes_to_unsigned, has_got
from gm.letters.verbs import Command
from gm.store.games import Press

# Gmail clips a longer mail.
_MOST_TEXT, _HEADING = 50_000, 400


@dataclass(frozen=True, slots=True)
class PastPress:
    """One message, as its reader or its writer knows it."""

    phase: str
    author: str | None
    """None if it is unsigned."""
    own: bool
    grey: bool
    to: tuple[str, ...]
    and_unsigned: bool
    text: str


def show(request: Request, command: Command) -> None:
    known = _known_press(request, command.argument)
    shown, size = list[PastPress](), 0
    for each in reversed(known):
        size += len(each.text) + _HEADING
        if shown and size > _MOST_TEXT:
            break
        shown.insert(0, each)
    request.say("press/words.history", press=shown, cut=len(shown) < len(known))


def show_latest(request: Request, powers: Collection[str]) -> None:
    """Shows the last message from some powers, or from anyone, and the reader's last to them since."""
    known = [
        each
        for each in _known_press(request)
        if not powers or any(name in powers for name in (each.to if each.own else (each.author,)))
    ]
    last_got = max((at for at, each in enumerate(known) if not each.own), default=0)
    request.say("press/words.history", press=known[last_got:][:1] + known[last_got + 1 :][-1:], cut=False)


def _known_press(request: Request, year: str = "") -> list[PastPress]:
    match, seat = request.match, request.own_seat()
    every = select(Press).where(Press.game_id == match.game.id, ~Press.withheld).order_by(Press.id)
    by_token = {each.token: each for each in match.session.scalars(every)}
    return [
        _as_known(each, by_token[each.thread or each.token], own=each.seat_id == seat.id)
        for each in by_token.values()
        if (each.seat_id == seat.id or has_got(match, seat, each)) and year in ("", str(each.phase.year))
    ]


def _as_known(press: Press, first: Press, own: bool) -> PastPress:
    return PastPress(
        phase=str(press.phase),
        author=None if press.grey else press.author,
        own=own,
        grey=press.grey,
        to=() if press.to_grey else press.to,
        and_unsigned=press.to_grey or goes_to_unsigned(press, first),
        text=press.text,
    )
