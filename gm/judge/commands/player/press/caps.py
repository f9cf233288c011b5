"""Refuses press past what one seat may write. Only the writer's own press counts."""

from datetime import timedelta

from sqlalchemy import ColumnElement, func, select

from gm.judge.commands.request import Request
from gm.letters.readers import GM
from gm.store.games import Press

# In characters.
_LONGEST, _MOST_POSTAL, _MOST_IN_A_DAY = 20_000, 20_000, 150_000
_HEADING = 200
"""What each earlier message counts for beside its words, so that short ones have a bound too."""


def check_length(request: Request, press: Press, text: str) -> None:
    """Raises Refused if a message is too long, or its writer has sent too much."""
    if len(text) > _LONGEST:
        raise request.refusal("press/words.too_long", most=_LONGEST)
    if press.unpublished and _written(request, press, Press.unpublished.is_(True)) + len(text) > _MOST_POSTAL:
        raise request.refusal("press/words.too_much_postal", most=_MOST_POSTAL)
    lately = Press.written > request.arrived - timedelta(days=1)
    # The GM can always write and be written to.
    if (
        press.author != GM
        and press.to != (GM,)
        and _written(request, press, lately) + len(text) > _MOST_IN_A_DAY
    ):
        raise request.refusal("press/words.too_much_today")


def _written(request: Request, press: Press, which: ColumnElement[bool]) -> int:
    size = select(func.sum(func.length(Press.text) + _HEADING))
    own = (Press.game_id == press.game_id, Press.seat_id == press.seat_id)
    return request.match.session.scalar(size.where(*own, which)) or 0
