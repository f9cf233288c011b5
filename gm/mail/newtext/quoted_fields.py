"""Recognises the "From: / Sent: / To: / Subject:" block that a client writes above a quote."""

import re
from collections.abc import Sequence

from gm.mail.newtext.clues import ADDRESS, DATE, LONGEST, Correspondents, is_reader, is_timed, names_another

LABELLED = re.compile(r"\*?([^\W\d][^:：<>@*\d]{0,24}+)\*?[:：]\*?(.*)")
_FROM_LABELS = (
    "from|von|de|da|van|från|fra|frá|od|lähettäjä|feladó|de la|kimden|от|от кого|від|από|מאת|من|จาก|dari|từ"
    "|差出人|送信者|发件人|寄件者|寄件人|보낸 사람|보낸사람|expéditeur|absender|nadawca"
)
_OTHER_LABELS = (
    "sent|date|to|cc|subject|reply-to|gesendet|datum|an|betreff|envoyé|à|pour|objet|sujet|enviado|enviado el"
    "|enviada em|enviados|fecha|para|asunto|assunto|inviato|data|a|oggetto|verzonden|aan|onderwerp|skickat"
    "|till|ämne|sendt|dato|til|emne|lähetetty|vastaanottaja|aihe|wysłano|do|temat|odesláno|komu|předmět"
    "|отправлено|дата|кому|тема|送信日時|日時|宛先|件名|发送时间|收件人|主题|日期"
    "|主旨|보낸 날짜|받는 사람|제목"
)
FROM = frozenset(_FROM_LABELS.split("|"))
LABELS = FROM.union(_OTHER_LABELS.split("|"))


def is_from_label(text: str) -> bool:
    """Whether the text is "From:", in any language that we know."""
    return text.strip().endswith((":", "：")) and text.lower().strip(":： \xa0\n") in FROM


def is_known_field(line: str) -> bool:
    label = line.split(maxsplit=1)[0].lower()
    return len(label) > 1 and label in LABELS


def end_of_fields(lines: Sequence[str], at: int, people: Correspondents, announced: bool) -> int | None:
    """Returns the end of a "From: / Sent: / To: / Subject:" block that starts here."""
    first = LABELLED.match(lines[at][:LONGEST]) if at < len(lines) else None
    if not first:
        return None
    from_reader = is_reader(first[2], people)
    fields = _fields(lines, at)
    if not (label_of(first) in LABELS or ADDRESS.search(first[2]) or from_reader):
        return fields[-1][2] if _are_unknown_fields(fields, people) else None
    labels = [label for label, _, _ in fields]
    values = " ".join(value for _, value, _ in fields).lower()
    known = len(LABELS.intersection(labels))
    timed = is_timed(values)
    if labels[0] not in LABELS:
        # In a language that we lack: the sender first, and a time in a later field.
        found = (
            timed
            and len(fields) >= 3
            and FROM.isdisjoint(labels)
            and (announced or from_reader or "<" in first[2] or "[" in first[2])
        )
    elif FROM.isdisjoint(labels):
        found = _are_unknown_fields(fields, people)
    else:
        # Players head their own letters and press with "From:" and "To:", but give no time or stranger.
        origin = next(value for label, value, _ in fields if label in FROM).lower()
        stranger = bool(ADDRESS.search(origin)) and not (people.writer and people.writer in origin)
        dated = bool(DATE.search(values) or ADDRESS.search(values))
        found = (timed or (known >= 2 and (stranger or (announced and dated)))) and len(fields) >= 2
        # No player writes as the judge.
        found |= (stranger or known >= 2) and is_reader(origin, people)
    return fields[-1][2] if found else None


def _are_unknown_fields(fields: Sequence[tuple[str, str, int]], people: Correspondents) -> bool:
    """Whether these are header fields in a language that we lack, with the subject or the date first."""
    values = [value for _, value, _ in fields]
    timed = any(map(is_timed, values[:3]))
    named = any(names_another(value, people) for value in values[:3])
    return 4 <= len(fields) <= 5 and timed and named and FROM.isdisjoint(label for label, _, _ in fields)


def _fields(lines: Sequence[str], at: int) -> list[tuple[str, str, int]]:
    """Returns the label, value and end of each field in a block.

    One line between two fields is a wrapped value, or blank.
    """
    fields: list[tuple[str, str, int]] = []
    gap = ""
    for index in range(at, min(at + 16, len(lines))):
        line = lines[index][:LONGEST]
        field = LABELLED.match(line)
        if field and (not fields or fields[-1][2] == index or label_of(field) in LABELS):
            if gap:
                fields[-1] = (fields[-1][0], f"{fields[-1][1]} {gap}", index)
            fields.append((label_of(field), field[2], index + 1))
            gap = ""
        elif line.startswith(">") or index > fields[-1][2] + 1 or (gap and line):
            break
        else:
            gap = gap or line
    return fields


def label_of(field: re.Match[str]) -> str:
    return field[1].strip().lower()
