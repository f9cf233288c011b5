"""The top of a reply to press, which is words for a person unless it is plainly for the judge."""

from collections.abc import Sequence
from dataclasses import replace

from gm.letters.blocks import what_if
from gm.letters.blocks.press import Body, body_below, body_of_command, message_of
from gm.letters.commands import first_word
from gm.letters.letter import Answering
from gm.letters.lines import Line
from gm.letters.parts import Reply, Skipped
from gm.letters.scan import Scan
from gm.letters.verbs import MASTER_VERBS, PRESS_VERBS, Verb

# These are easily undone. Any other command could be the wrapped end of a sentence, so it needs capitals.
_IN_ANY_CASE = (Verb.EXTEND, Verb.DEADLINE, Verb.PAUSE, Verb.RESUME)


def take_reply(scan: Scan) -> None:
    """Takes the words down to an ENDPRESS. What follows that is an ordinary letter.

    It takes nothing if the letter opens with press or a WHAT IF of its own, or only asks the judge.
    """
    scan.blocks.append(Skipped(scan.take(scan.find(lambda line: not line.is_blank, start=0))))
    if scan.at == len(scan.lines):
        return
    to_all = scan.line.verb is Verb.REPLY_ALL
    if not to_all and (scan.line.verb in (*PRESS_VERBS, Verb.SIGNON) or what_if.is_for_the_judge(scan)):
        return
    body = body_of_command(scan) if to_all else body_below(scan, scan.at)
    has_what_if = what_if.has_block(scan.lines[scan.at : body.end]) or what_if.has_block(body.words)
    if has_what_if:
        # That may be the writer's secret plan, so nothing in the letter is sent or obeyed.
        body.others += scan.lines[body.end :]
        body.end, body.is_ended = len(scan.lines), False
    message = message_of(scan, body.words, body.is_ended)
    as_letter = message.as_letter
    if message.text and not (to_all or has_what_if or as_letter.orders.text) and as_letter.only_asks:
        return
    if scan.setting.answering is Answering.QUESTION_FOR_GM:
        _take_masters_commands(scan, body)
        message = message_of(scan, body.words, body.is_ended)
    if message.text or to_all:
        scan.blocks.append(Reply(body.lines, replace(message, has_what_if=has_what_if), to_all))
    else:
        scan.blocks.append(Skipped(body.lines))
    scan.blocks += body.signons
    scan.at = body.end


def _take_masters_commands(scan: Scan, body: Body) -> None:
    """Takes a GM's commands out of the answer to a player. A player's command is advice, and stays in it."""
    words: list[Line] = []
    commands: list[Line] = []
    for at, line in enumerate(body.words):
        begins_sentence = _ends_sentence(words)
        command = line.command or (line.meant if line.in_capitals else None)
        verb = command and command.verb
        is_become = verb is Verb.BECOME or first_word(line.text).lower() == "become"
        if is_become and (command or line.in_capitals or begins_sentence):
            # All that follows a BECOME, even a mistyped one, holds a power's orders.
            commands += body.words[at:]
            break
        is_meant = line.in_capitals or (begins_sentence and verb in _IN_ANY_CASE)
        (commands if verb in MASTER_VERBS and is_meant else words).append(line)
    inner = scan.inside(commands)
    scan.blocks += [*inner.blocks, Skipped(tuple(inner.prose))]
    body.words = words


def _ends_sentence(lines: Sequence[Line]) -> bool:
    return not lines or lines[-1].is_blank or lines[-1].text.rstrip()[-1] in ".!?:"
