"""Which quoted lines may travel in press. A rival's words may, and the judge's own mail never does."""

import re
from functools import cached_property
from itertools import groupby

from sqlalchemy import select

from gm.judge.match import Match
from gm.judge.post.press_threads import has_got
from gm.letters.parts import FROM_A_MAIL
from gm.store.games import Press
from gm.store.post import Posted
from gm.store.seats import Seat

_MOST_PRESS, _MOST_MAILS, _MOST_LINES = 300, 40, 300
_TELLING_WORDS = 3
# A receipt may say back a pasted mail of press, whose frame is no secret.
_PRESS_FRAME = re.compile(r"(?ms)^\| [> ]*Press from .*?^(?!\|)")


class Quoting:
    """Sifts the quotations in what one seat writes."""

    def __init__(self, match: Match, seat: Seat | None) -> None:
        self.match, self.seat = match, seat
        self.left_out = False
        """Some quotation could not go."""

    def sift(self, text: str) -> str:
        """Returns a message with only those of its lines behind a ">" that may travel."""
        kept: list[str] = []
        budget = _MOST_LINES
        for is_quote, group in groupby(text.split("\n"), lambda line: line.lstrip().startswith(">")):
            lines = list(group)
            if is_quote:
                self.left_out |= len(lines) > budget
                lines, budget = self._sift_quote(lines[:budget]), max(budget - len(lines), 0)
            kept += lines
        return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip()

    def _sift_quote(self, lines: list[str]) -> list[str]:
        """Keeps the words of press in a quotation, and any that the writer typed and we never wrote."""
        words = [_words(each) for each in lines]
        unknown = [each for each in words if each not in self._press]
        if any(len(each.split()) >= _TELLING_WORDS and each in self._own_mail for each in unknown):
            self.left_out = True
            return []
        kept = [
            f"> {line.lstrip(' >|')}".rstrip()
            for line, each in zip(lines, words, strict=True)
            if each not in unknown or not line.startswith(FROM_A_MAIL)
        ]
        filled = [at for at, each in enumerate(kept) if each != ">"]
        return kept[filled[0] : filled[-1] + 1] if filled else []

    @cached_property
    def _press(self) -> str:
        """The words of the press that the seat wrote or got."""
        latest = (
            select(Press)
            .where(Press.game_id == self.match.game.id, ~Press.withheld)
            .order_by(Press.id.desc())
        )
        seat, found = self.seat, self.match.session.scalars(latest.limit(_MOST_PRESS))
        known = (
            each for each in found if seat and (each.seat_id == seat.id or has_got(self.match, seat, each))
        )
        return "\n".join(["  ", *(_words(each.text) for each in known)])

    @cached_property
    def _own_mail(self) -> str:
        """The words of our other mail to the seat: its receipts, slips and the rest."""
        mine = select(Posted.body).where(
            Posted.seat_id == (self.seat and self.seat.id), ~Posted.kind.startswith("press/")
        )
        bodies = self.match.session.scalars(mine.order_by(Posted.id.desc()).limit(_MOST_MAILS))
        return "\n".join(_words(_PRESS_FRAME.sub("", each)) for each in bodies)


def _words(text: str) -> str:
    """Returns a text's words alone, which stay the same however a mail program wraps and marks them."""
    words = re.findall(r"[^\W_]+", text.lower())
    return f" {' '.join(words)} "
