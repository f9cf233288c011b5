"""A button's letter for a rival. Whatever is typed into it is for them, and is never read for orders."""

from dataclasses import replace

from gm.letters.choices import Choice
from gm.letters.lines import Line, is_list_of_orders, lines_of
from gm.letters.parts import Press
from gm.letters.scan import Scan
from gm.letters.signs import Doubt, Sign
from gm.letters.verbs import PRESS_VERBS, Verb
from gm.rules.board import Board


def with_heading_first(text: str, subject: str, board: Board) -> tuple[str, bool]:
    """Puts the line that names the reader at the top. If it was deleted, the subject still names them.

    Also returns whether a list of orders stood above it and words below, so that those may be meant for us.
    """
    named, lines = Line(subject.rpartition("] ")[2], board), lines_of(text, board)
    is_for_rival = named.verb in (Verb.PRESS, Verb.BROADCAST)
    verbs = (*PRESS_VERBS, Verb.REPLY_ALL) if is_for_rival else (Verb.REPLY_ALL,)
    heading = next((each for each in lines if each.verb in verbs), None)
    if heading is None:
        return f"{named.text}\n{text}" if is_for_rival and text.strip() else text, False
    above, below = lines[: heading.number], lines[heading.number + 1 :]
    has_orders = any(is_list_of_orders([each]) for each in above)
    moved = "\n".join(each.text for each in (heading, *above, *below))
    return moved, has_orders and not all(each.is_blank for each in below)


def doubt_first_press(scan: Scan) -> None:
    """Has the judge ask whether the first message is the writer's orders."""
    for at, each in enumerate(scan.blocks):
        if isinstance(each, Press):
            scan.blocks[at] = replace(each, sign=Sign(Doubt.ORDERS, (Choice.JUDGE,)))
            return
