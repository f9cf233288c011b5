"""The GM's commands that take more than their own line, and the same words when a player writes them."""

from collections.abc import Sequence
from dataclasses import replace

from gm.letters.blocks import what_if
from gm.letters.blocks.asides import withhold_asides
from gm.letters.blocks.everyday import AN_EDIT
from gm.letters.commands import first_word
from gm.letters.everyday.plain_words import plain_words
from gm.letters.lines import Line
from gm.letters.parts import Become, Skipped
from gm.letters.scan import Scan
from gm.letters.verbs import MASTER_VERBS, PRESS_VERBS, Command, Trait, Verb
from gm.notation.names import read_power
from gm.spelling import nearest_word

_EDIT_WORDS = ("add", "remove", "move", "center", "centre", "delete", "disband", "build", "give", "put")
_AFTER_BECOME = frozenset({*MASTER_VERBS, *PRESS_VERBS, Verb.SIGNOFF})
_MOST_WINNERS = 20


def take_become(scan: Scan) -> None:
    """Takes a BECOME with the orders below it, down to the GM's next command."""
    command = scan.command
    lines = scan.take(scan.find(lambda line: line.verb in _AFTER_BECOME or what_if.is_opener(line)))
    scan.blocks.append(replace(read_become(scan, command, lines[1:]), lines=lines))


def read_become(scan: Scan, command: Command, orders: Sequence[Line]) -> Become:
    inner = scan.inside(orders)
    withhold_asides(inner, read_power(command.argument, scan.setting.board))
    return Become(command.verb, command.argument, command.line, letter=inner.letter())


def is_players_correction(scan: Scan) -> bool:
    """Whether an EDIT is a player's "EDIT: A Par - Pic"."""
    return scan.line.verb is Verb.EDIT and not scan.setting.is_master and not is_plain_edit(scan.command)


def is_plain_edit(command: Command) -> bool:
    """Whether an EDIT is written as no player would write a correction: in capitals, with no colon."""
    return command.line.split()[0] == "EDIT"


def take_players_correction(scan: Scan) -> None:
    word, orders = scan.take()[0].cut_after("EDIT", ":")
    scan.blocks.append(Skipped((word,)))
    scan.prose.append(orders)


def take_edits(scan: Scan) -> None:
    """Takes an EDIT down to the last edit below it.

    A line that is nearly an edit, or stands between two, is taken too, so that it makes all of them fail.
    For the same reason it joins an earlier EDIT, unless a phase is run or undone between them.
    """
    command, end = scan.command, scan.at + 1
    for at in range(end, len(scan.lines)):
        line = scan.lines[at]
        if _is_like_an_edit(line):
            end = at + 1
        elif _is_end(line) or line.command or line.secret or (line.is_blank and command.argument):
            break
    body = "\n".join(each.text for each in scan.lines[scan.at + 1 : end])
    if any(map(_is_end, scan.lines[end : end + 1])):
        end += 1
    for at, earlier in reversed(list(enumerate(scan.blocks))):
        if not isinstance(earlier, Command):
            continue
        if earlier.verb in (Verb.PROCESS, Verb.ROLLBACK):
            break
        if earlier.verb is Verb.EDIT:
            body = f"{earlier.body}\n{command.argument}\n{body}"
            scan.blocks[at] = replace(earlier, body=body, lines=earlier.lines + scan.take(end))
            return
    scan.take_command(end, body)


def _is_like_an_edit(line: Line) -> bool:
    text = line.text.strip()
    if AN_EDIT.match(text):
        return True
    return (
        " " in text and not line.command and bool(nearest_word(first_word(text).lower(), _EDIT_WORDS, 0.75))
    )


def _is_end(line: Line) -> bool:
    return line.text.strip() == "END"


def take_winners(scan: Scan) -> None:
    """Takes a DECLARE. Its body lists the powers that stand on the lines below it."""
    powers: list[str] = []
    end = scan.at + 1
    for line in scan.lines[end : end + _MOST_WINNERS]:
        words = plain_words(line.text, line.board)
        if line.is_blank or not set(words.text.split()) <= {"POWER", "BOTH", "and"}:
            break
        powers += words.powers
        end += 1
    scan.take_command(end, "\n".join(powers))


def has_reason(scan: Scan) -> bool:
    return bool(scan.command.body) and Trait.MOVES_CLOCK in scan.command.verb.definition.traits


def take_reason(scan: Scan) -> None:
    """Takes a command with its reason, which a mail program may have wrapped.

    A player's EXTEND is a request to the GM, and the reason is the player's own words.
    """
    command, end = scan.command, scan.end_of_sentence()
    shown = command.line.removesuffix(" because")
    lines = scan.take(end)
    if command.verb is Verb.EXTEND and not scan.setting.is_master:
        opening, reason = lines[0].cut_after(command.line, ":")
        scan.blocks.append(replace(command, line=shown, body="", lines=(opening,)))
        # It is a paragraph of its own, and casts no doubt on any orders below.
        scan.prose += [reason, *lines[1:], replace(opening, text="")]
        return
    body = " ".join([command.body, *(each.text.strip() for each in lines[1:])])
    scan.blocks.append(replace(command, line=shown, body=body, lines=lines))
