"""Reads the head of a letter that is laid out as a memo, with lines such as "From:" and "Subject:"."""

import re
from dataclasses import replace

from gm.notation.grammar.syntax import Introduction, Talk
from gm.notation.prose import talk
from gm.notation.prose.lines import ParsedLine
from gm.notation.prose.phase_headings import heading_among
from gm.notation.words.lexicon import Lexicon, Token
from gm.notation.words.tokens import tokenise

_FIELD = re.compile(r"(from|to|cc|date|game|player|subject) ?:(.*)", re.IGNORECASE)
_PASSED_ON = re.compile(r"@|^\W*(?:re|fwd?) ?:", re.IGNORECASE)


def with_memo_heads(lines: list[ParsedLine], lexicon: Lexicon) -> list[ParsedLine]:
    """Lets the orders under a memo's head be its writer's, unless it is the head of a copied mail."""
    lines = list(lines)
    fields: dict[str, list[Token]] = {}
    is_copied = False
    for at, line in enumerate(lines):
        field = _FIELD.fullmatch(line.text)
        if field is None:
            fields, is_copied = {}, False
            continue
        fields[field[1].lower()] = tokenise(field[2], lexicon) if field[2].strip() else []
        is_copied = is_copied or bool(_PASSED_ON.search(field[2]))
        subject = fields.get("subject")
        if not subject or any(each.provinces for each in subject):
            continue
        is_for_rival = talk.speaker(fields.get("to", ())) is not None
        doubtful = is_copied or is_for_rival or talk.introduction_of(subject).doubtful
        heading = heading_among(subject, lexicon) if field[1].lower() == "subject" else None
        introduction = Introduction(doubtful, talk.speaker(fields.get("from", ())), disowns=is_for_rival)
        lines[at] = replace(line, statements=(heading or Talk(courtesy=True), introduction))
    return lines
