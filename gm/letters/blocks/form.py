"""The order form that a button opens. Each entry is "Army Paris [what may be typed]: what was typed"."""

import re
from dataclasses import replace

from gm.letters.lines import Line
from gm.letters.parts import FormLeft
from gm.letters.scan import Scan
from gm.notation.grammar.syntax import Draft, StatedOrder
from gm.notation.names import read_place
from gm.notation.prose.lines import draft_in

_OPENS = re.compile(r"\s*(?:\[Type |(?:Army|Fleet|Build in|Remove) [^\[\]:]{2,70}\[)")
_ENTRY = re.compile(r"\s*(?P<head>[^\[]*?)\s*\[(?P<hint>[^\]]*)\]\s*:?\s*(?P<answer>.*?)\s*")
_OWN_ORDER = re.compile(r"(?i)\s*(?:[af]|army|fleet|build|remove) ")
_BEFORE_COAST = re.compile(r"(?i),? (?:on )?(?:the )?(?=\(?(?:north|south|east|west|[nsew]c)\b)")
_AFTER_RETREAT = " after its retreat"
_AGREES = re.compile(r"(?i)(?:y|yes|yep|yeah|ok|x|this one|remove|disband)(?: please)?\W*")
_DECLINES = re.compile(r"(?i)(?:n|no|nope|none|nothing|skip|keep(?: it)?|same|n/a|-)\W*")
# A mail program may wrap an entry's list of places.
_MOST_LINES = 5


def opens_entry(scan: Scan) -> bool:
    return "[" in scan.line.text and not scan.is_talk and _end_of_hint(scan) is not None


def take_entry(scan: Scan) -> None:
    """Takes one entry. What was typed into it becomes an ordinary order, and a blank one says nothing."""
    lines = scan.take(_end_of_hint(scan))
    found = _ENTRY.fullmatch(" ".join(each.text.strip() for each in lines))
    assert found is not None
    head, hint, answer = found.groups()
    if head and scan.at < len(scan.lines) and _goes_on(lines[-1], answer, scan):
        lines += scan.take()
        answer = f"{answer} {lines[-1].text.strip()}".strip()
    # Our own list always offers two things or more, so one alone is what its writer left of it.
    if head and not answer and not re.search(r",| or ", hint):
        answer = hint.strip()
    if not answer or _DECLINES.fullmatch(answer):
        scan.blocks.append(FormLeft(lines))
    else:
        scan.prose.append(_as_order(lines[0], _with_new_place(head, scan), answer))


def _end_of_hint(scan: Scan) -> int | None:
    if not _OPENS.match(scan.line.text):
        return None
    below = range(scan.at, min(scan.at + _MOST_LINES, len(scan.lines)))
    end = next((at for at in below if "]" in scan.lines[at].text), None)
    is_entry = end is not None and ("]:" in scan.lines[end].text or scan.line.text.lstrip()[0] == "[")
    return end + 1 if end is not None and is_entry else None


def _goes_on(last: Line, answer: str, scan: Scan) -> bool:
    """Whether the line right under an entry is its answer, or the wrapped end of that."""
    below = scan.line
    if below.is_blank or below.command or _OWN_ORDER.match(below.text) or _OPENS.match(below.text):
        return False
    is_courtesy = (
        below.glance.is_bare and below.glance.is_talk and not read_place(below.text.strip(), below.board)
    )
    return not is_courtesy and (last.is_wrapped or not answer)


def _as_order(line: Line, head: str, answer: str) -> Line:
    if head.startswith("Remove") and _AGREES.fullmatch(answer):
        return replace(line, text=head)
    if head.startswith("Build in"):
        kind, *coast = _BEFORE_COAST.split(answer, maxsplit=1)
        return replace(line, text=" ".join(["Build", kind, head.removeprefix("Build "), *coast]))
    if _OWN_ORDER.match(answer) and (whole := replace(line, text=answer)).glance.has_order:
        return whole
    plain, dashed = (replace(line, text=f"{head}{joint}{answer}".strip()) for joint in (" ", " - "))
    draft = None if plain.glance.has_order and not read_place(answer, line.board) else _draft_of(dashed)
    return dashed if draft and any(each.provinces for each in draft.objects) else plain


def _with_new_place(head: str, scan: Scan) -> str:
    """Names a unit by the place to which the entry above has it retreat."""
    above = next((each for each in reversed(scan.prose) if not each.is_blank), None)
    if above is None or not head.endswith(_AFTER_RETREAT):
        return head
    retreat = _draft_of(above)
    places = retreat.objects[-1].provinces if retreat and retreat.objects else ()
    is_next = all(line.number < above.number for each in scan.blocks[-1:] for line in each.lines)
    return f"{head.split()[0]} {above.board.names[places[0]]}" if len(places) == 1 and is_next else head


def _draft_of(line: Line) -> Draft | None:
    return next((draft_in(each) for each in line.glance.statements if isinstance(each, StatedOrder)), None)
