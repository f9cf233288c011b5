"""A message: press, a statement, or what was meant to be one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from gm.letters.blocks import what_if
from gm.letters.commands import first_word, is_end_of_press, starts_like_command
from gm.letters.lines import Line, text_of
from gm.letters.parts import Message, Press, Skipped, Unclear
from gm.letters.scan import Scan
from gm.letters.verbs import PRESS_VERBS, Command, Verb
from gm.notation.reader import OrderText

_END_AFTER_TEXT = re.compile(r"\bEND ?(?:PRESS|BROADCAST)\W{0,3}$")
_ORDERS_HEADING = re.compile(r"\W*(?:my |real )*orders(?: for (?:the )?(?:judge|gm))?\W*", re.IGNORECASE)


@dataclass(slots=True)
class Body:
    """The lines of a message, sorted."""

    words: list[Line] = field(default_factory=list)
    others: list[Line] = field(default_factory=list)
    """Its marks, its passwords, and anything below a SIGNOFF."""
    signons: list[Command] = field(default_factory=list)
    is_ended: bool = False
    end: int = 0
    """Where the letter goes on."""

    @property
    def lines(self) -> tuple[Line, ...]:
        return *self.others, *self.words


def body_below(scan: Scan, start: int) -> Body:
    """Finds the message that runs from the line `start` to its ENDPRESS, or to the end of the letter."""
    body = Body(end=len(scan.lines))
    for at in range(start, len(scan.lines)):
        line = scan.lines[at]
        if is_end_of_press(line.text) or line.text.strip() == "END":
            # That END may close a statement or a note into which the press has run on.
            body.is_ended = "pres" in line.text.lower() or not any(map(_opens_own_block, body.words))
            body.others.append(line)
            return replace(body, end=at + 1)
        if _take_last_words(body, line):
            return replace(body, end=at + 1)
        if line.verb is Verb.SIGNOFF:
            body.others += scan.lines[at:]
            break
        if line.command and line.verb is Verb.SIGNON:
            body.signons.append(replace(line.command, lines=(line,)))
        else:
            (body.others if line.secret else body.words).append(line)
    return body


def body_of_command(scan: Scan) -> Body:
    """Finds the message of this line's command. It may begin on the same line."""
    if not scan.command.body:
        body = body_below(scan, scan.at + 1)
        body.others.insert(0, scan.line)
        return body
    opening, first = scan.line.cut_after(scan.command.line, ":")
    body = Body(end=scan.at + 1)
    if not _take_last_words(body, first):
        body = body_below(scan, scan.at + 1)
        body.words.insert(0, first)
    body.others.insert(0, opening)
    return body


def message_of(scan: Scan, words: Sequence[Line], is_ended: bool, breaks: Sequence[int] = ()) -> Message:
    """Makes a message of some lines. `breaks` are those at which it may have turned into orders."""
    headings = (at + 1 for at, line in enumerate(words) if at and _ORDERS_HEADING.fullmatch(line.text))
    tails = [text_of(words[at:]) for at in (*breaks, next(headings, len(words)))]
    as_letter = scan.inside(words, is_talk=True).letter()
    return Message(
        text_of(words),
        is_ended,
        as_letter,
        OrderText(text_of(words), scan.setting.board) if as_letter.blocks else as_letter.orders,
        what_if.has_block(words),
        tuple(each for each in words if each.verb is Verb.PRESS),
        tuple(OrderText(each, scan.setting.board) for each in tails if each),
    )


def take_press(scan: Scan) -> None:
    command, body = scan.command, body_of_command(scan)
    if scan.is_talk:
        press = replace(command, lines=body.lines)
    else:
        runs_on = bool(command.body) and not _has_end_below(scan)
        message = message_of(scan, body.words, body.is_ended, [1] if runs_on else [])
        press = Press(
            command.verb, command.argument, command.line, grey=command.grey, lines=body.lines, message=message
        )
    scan.blocks += [*body.signons, press]
    scan.at = body.end


def is_misspelt(scan: Scan) -> bool:
    """Whether a line that is no command was meant to begin a message."""
    line = scan.line
    if line.command:
        return False
    if line.meant and line.meant.verb in PRESS_VERBS:
        return True
    begins = first_word(line.text).lower() in ("press", "broadcast", "postal")
    return begins and (starts_like_command(line.text) or _has_end_below(scan))


def withhold_misspelt(scan: Scan) -> None:
    line, body = scan.line, body_below(scan, scan.at + 1)
    scan.blocks += [
        *body.signons,
        Unclear((line, *body.lines), line.shown.strip(), line.meant, withheld=True),
    ]
    scan.at = body.end


def is_lone_end(scan: Scan) -> bool:
    return is_end_of_press(scan.line.text) and not scan.line.command


def withhold_unopened(scan: Scan) -> None:
    """Withholds what stands above a lone ENDPRESS: it was for another power, and may be a lie."""
    (line,) = scan.take()
    is_spare = any(
        (isinstance(each, Command) and each.verb in PRESS_VERBS)
        or (isinstance(each, Unclear) and each.withheld)
        for each in scan.blocks
    )
    if is_spare:
        scan.blocks.append(Skipped((line,)))
    else:
        scan.blocks.append(Unclear((*scan.drop_prose(), line), line.text.strip(), None, withheld=True))


def _take_last_words(body: Body, line: Line) -> bool:
    """Ends a message if the line has an ENDPRESS after its words, and returns whether it has."""
    found = _END_AFTER_TEXT.search(line.text)
    if found is None or line.secret:
        return False
    words, mark = line.cut(found.start())
    body.words.append(words)
    body.others.append(mark)
    body.is_ended = True
    return True


def _has_end_below(scan: Scan) -> bool:
    return scan.find(lambda line: is_end_of_press(line.text)) < len(scan.lines)


def _opens_own_block(line: Line) -> bool:
    """Whether a line opens a block that an END would close."""
    is_bare = line.command is not None and line.verb in (Verb.STATEMENT, Verb.NOTE) and not line.command.body
    return is_bare or what_if.is_plain_opener(line)
