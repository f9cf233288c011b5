"""Finds the lines with which mail clients introduce a quote: attributions, banners and header fields.

Each is known by its shape (an address, a time, labels) as far as that goes, and by its words after that.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import takewhile

from gm.mail.newtext.clues import (
    ADDRESS,
    DATE,
    LONGEST,
    TIME_OF_DAY,
    Correspondents,
    is_reader,
    is_timed,
    names_another,
    next_nonblank,
    words_of,
)
from gm.mail.newtext.quoted_fields import (
    FROM,
    LABELLED,
    LABELS,
    end_of_fields,
    is_from_label,
    is_known_field,
    label_of,
)

_BRACKETED_ADDRESS = re.compile(r"[<(\[] ?[^\s<>@]{1,100}+@[^\s<>]++ ?[>)\]]?")
_WROTE = re.compile(
    r"\b(?:wrote|writes|quoting|schrieb|zitat von|a écrit|escribió|escreveu|ha scritto|schreef"
    r"|geschreven|skrev|kirjoitti|napisał|pisze|napsal|napísal|írta|a scris|yazdı|va escriure|napisao|rašė"
    r"|kirjutas|menulis|đã viết|написал|написав|пишет|έγραψε|כתב|كتب|نوشت)"
    r"|เขียนว่า|写道|寫道|書きました|のメール|작성",
    re.IGNORECASE,
)
_I_OR_YOU_WROTE = re.compile(r"\b(?:I|[Yy]ou|[Ww]e) (?:\w+ )?wrote")
_PLAYER_WORDS = re.compile(r"\b(?:I|[Mm]y|[Oo]rders?|[Dd]eadline)\b")
_STARTS_WITH_DATE = re.compile(r"(?:On|Le|Am|El|Op|Em|Den|Il giorno) (?:[^\W\d]{2,10}\.?,? ){0,2}\d")
_OLD_GMAIL = re.compile(r"2\d{3}[/-]\d\d?[/-]\d\d?,? [^<]*+<[^@]++@[^>]++>")
# GroupWise's attribution looks like a quoted line, and the quote under it does not.
BETWEEN_ARROWS = re.compile(r">>> [^>].{0,200} \d\d?[:.]\d\d[^>]{0,12}>>>")
GREETING = re.compile(r"\w++(?: \w++){0,3} ?[,:]")
_NAME_AND_ADDRESS = re.compile(r"[^<>:]{0,80}+<[^\s<>@]++@[^\s<>]++> ?")
_TIME_ALONE = re.compile(r"[\d/.-]{8,10} \d\d?:\d\d(?: [AP]M)?")

_FORWARDED = (
    r"(?:begin |start of )?forwarded (?:message|e-?mail|by)|weitergeleitete nachricht"
    r"|anfang der weitergeleiteten (?:nachricht|e-mail)|(?:début du )?message (?:transféré|réexpédié)"
    r"|(?:inicio del )?mensaje reenviado|(?:inizio )?messaggio inoltrato|(?:begin )?doorgestuurd bericht"
    r"|(?:início da )?mensagem (?:re)?encaminhada|vidarebefordrat m\w+|videresendt (?:melding|meddelelse)"
    r"|välitetty viesti|wiadomość przekazana|přeposlaná zpráva|пересылаемое сообщение|пересланное сообщение"
    r"|message transmis|転送されたメッセージ|转发的?邮件"
)
_ORIGINAL = (
    r"original[- ]?(?:message|e-?mail|nachricht|meddelande)|(?:reply|replied|previous|quoted) message"
    r"|ursprüngliche nachricht|message d['’]origine|(?:message|e-mail|mensaje|mensagem) original"
    r"|messaggio originale|(?:oorspronkelijk|origineel) bericht|ursprungligt meddelande|alkuperäinen viesti"
    r"|op+rin[dn]elig (?:meddelelse|melding)|oryginalna wiadomość|wiadomość oryginalna|eredeti üzenet"
    r"|původní (?:zpráva|e-mail)|исходное сообщение|orijinal mesaj"
    r"|原始邮件|原始郵件|元のメッセージ|원본 메시지"
)
_BANNER = re.compile(
    rf"[-_=*—–]++ ?(?:({_FORWARDED})|{_ORIGINAL}).*[-_=*—–]|(?:({_FORWARDED})|{_ORIGINAL}) ?[:：]"
    r"|[-_=*#]++ ?(?:please )?(?:type your |write your )?reply above this line ?[-_=*#]++",
    re.IGNORECASE,
)
_BARE_BANNER = re.compile(rf"({_FORWARDED})|{_ORIGINAL}", re.IGNORECASE)
_RULED_LINE = re.compile(r"[-_=—]{5,}+|[-_=]{2,}+[^-_=].{0,60}[-_=]{2}")
_BANNER_AND_FIELD = re.compile(
    r"(?<![-_=])[-_=]{3,}+(?:[^-_=]|-(?=\w)){3,60}+[-_=]{3,}+\s*+[^\W\d][^:：]{0,24}+[:：]"
)
_MAILBOX = re.compile(r"(?<![\w.+=-])([\w.-]++)(?:\+[\w.=-]*+)?@[\w-]++\.\w")
_DEAR = re.compile(r"(?:dear|hi|h[ae]llo|hey|hej|hola|ciao|salut|bonjour|to|for)\b", re.IGNORECASE)
_SPACED_DASH = re.compile(r"\s[-–—→]|[–—→]|->")
_SUBJECT_TAG = re.compile(r"\[[\w.-]{1,40}+\] \w")
END_OF_FORWARD = re.compile(r"-++ ?end (?:of )?forwarded message ?-++", re.IGNORECASE)

_INLINE_INTRO = re.compile(
    rf"(?<!-)(-{{4,20}}+ ?(?:{_FORWARDED}|{_ORIGINAL}) ?-{{4,20}}+)|(> wrote:)(?= *+[^\s>])", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class QuoteIntro:
    """The lines that introduce a quote or a forward, such as "On Monday, Ann wrote:"."""

    end: int
    """The index of the line after it."""
    forward: bool = False
    sure: bool = True
    """False if a person might have typed it."""
    typed: str = ""
    """New text that runs into it on its first line."""
    attribution: bool = False
    """It is a sentence such as "Ann wrote:", which most clients follow with a marked quote."""


def split_at_intro(line: str) -> list[str]:
    """Splits a line that holds new text, a quote's intro and the quote, as Samsung and Yahoo send."""
    if ("----" not in line and "> wrote:" not in line) or line.lstrip().startswith(">"):
        return [line]
    if (found := _BANNER_AND_FIELD.search(line)) and not _INLINE_INTRO.search(line):
        fields = line[found.start() :]
        runs_on = line[: found.start()].strip() and ADDRESS.search(fields[:LONGEST])
        return [line[: found.start()], fields] if runs_on and not line.lstrip().startswith("|") else [line]
    broken = _INLINE_INTRO.sub(lambda found: f"\n{found[1]}\n" if found[1] else f"{found[2]}\n", line)
    return broken.split("\n")


def quote_intro_at(lines: Sequence[str], at: int, people: Correspondents) -> QuoteIntro | None:
    """Returns the quote intro that starts on this line, or None. The lines must be stripped."""
    if at + 1 < len(lines) and lines[at].startswith("_____") and _BANNER.fullmatch(lines[at + 1][:LONGEST]):
        at += 1
    line = lines[at]
    if len(line) <= LONGEST:
        banner = _BANNER.fullmatch(line)
        bare = _BARE_BANNER.fullmatch(line)
        if banner or bare or _RULED_LINE.fullmatch(line):
            end = end_of_fields(lines, next_nonblank(lines, at + 1), people, announced=True)
            if banner or end:
                named = banner or bare
                forward = bool(named and any(named.groups()))
                return QuoteIntro(end or _end_of_banner(lines, at, people), forward)
    if _is_unknown_banner(lines, at, people):
        return QuoteIntro(at + 1)
    if end := end_of_fields(lines, at, people, announced=False) or _end_of_bare_fields(lines, at, people):
        return QuoteIntro(end)
    # Lotus Notes puts the sender and the time on lines of their own.
    if at + 1 < len(lines) and _TIME_ALONE.fullmatch(lines[at + 1]) and _NAME_AND_ADDRESS.fullmatch(line):
        return QuoteIntro(at + 2)
    if attribution := _attribution(lines, at, people):
        return attribution
    return QuoteIntro(at + 1, attribution=True) if _is_bare_attribution(line, people) else None


def is_stamp(line: str) -> bool:
    """Whether a client may have written the line above a quote: it is ruled, or has an address or a time."""
    line = line[:LONGEST]
    return bool(_RULED_LINE.fullmatch(line) or is_timed(line) or _BRACKETED_ADDRESS.search(line))


def start_of_stamp(lines: Sequence[str]) -> int:
    """Returns where a client's own lines begin, at the end of those that stand above a quote."""
    start = len(lines)
    filled = [at for at, line in enumerate(lines) if line]
    for at in range(filled[-1], max(filled[-1] - 8, -1), -1) if filled else ():
        line = lines[at]
        if not line or line.endswith((".", "?", "!")) or _PLAYER_WORDS.search(line):
            break
        if is_stamp(line):
            start = at
        elif _SPACED_DASH.search(line) or (start == len(lines) and ":" not in line):
            break
    return start


def is_greeting(line: str) -> bool:
    """Whether the line only greets the reader, or announces what follows."""
    return line.endswith((":", ",")) or (len(line.split()) <= 3 and bool(_DEAR.match(line)))


def is_ruled_title(line: str) -> bool:
    """Whether the line is a few words between two rules, as a banner is."""
    return len(line) <= LONGEST and bool(_RULED_LINE.fullmatch(line) and words_of(line))


def may_introduce_quote(text: str, people: Correspondents) -> bool:
    """Whether the text could be a part of an attribution, a banner or a From field."""
    text = text.strip()[:LONGEST]
    if text.endswith((":", "：", "-", "wrote")) and (_WROTE.search(text) or names_reader([text], people)):
        return not _DEAR.match(text)
    if _PLAYER_WORDS.search(text) and not LABELLED.match(text):
        return False
    return bool(ADDRESS.search(text) or _BARE_BANNER.search(text)) or is_stamp(text) or is_from_label(text)


def names_reader(lines: Sequence[str], people: Correspondents) -> bool:
    """Whether the lines of an intro give the one written to as the writer, so that the quote is ours."""
    lines = [line[-LONGEST:] for line in lines]
    origins = [field[2] for line in lines if (field := LABELLED.match(line)) and label_of(field) in FROM]
    text = origins[0] if origins and origins[0].strip() else " ".join(lines)
    if address := _MAILBOX.search(text):
        return bool(people.reader_names) and words_of(address[1]) <= people.reader_names
    shared = words_of(text) & people.reader_names
    return len(shared) >= (2 if len(people.reader_names) > 1 else 1) or text.endswith(", you wrote:")


def _is_unknown_banner(lines: Sequence[str], at: int, people: Correspondents) -> bool:
    """Whether the line is a banner in a language that we lack, with header fields on it or under it."""
    line = lines[at][:LONGEST]
    if _BANNER_AND_FIELD.match(line):
        return bool(ADDRESS.search(line)) or is_timed(line)
    if not is_ruled_title(line):
        return False
    start = next_nonblank(lines, at + 1)
    below = [each[:LONGEST] for each in lines[start : start + 10]]
    # Some clients leave a blank line after each field.
    fields = list(takewhile(bool, below[:6] if any(below[1:2]) else takewhile(LABELLED.match, below[::2])))
    labelled = sum(bool(LABELLED.match(each)) for each in fields) > 2
    if any(names_another(each, people) for each in fields[:4]):
        return labelled or any(DATE.search(each) for each in fields)
    return labelled and any(map(is_timed, fields))


def _end_of_bare_fields(lines: Sequence[str], at: int, people: Correspondents) -> int | None:
    """Returns the end of header fields that have no colons, if the first says that the mail is ours."""
    label, _, value = lines[at][:LONGEST].replace("\t", " ").partition(" ")
    if value.endswith((",", ":", "!", ".")) or not is_reader(value, people):
        return None
    block = [line[:LONGEST] for line in takewhile(bool, lines[at + 1 : at + 6])]
    ends = [
        end
        for end, line in enumerate(block, at + 2)
        if _SUBJECT_TAG.search(line) or ADDRESS.search(line) or is_stamp(line) or is_known_field(line)
    ]
    sure = label.lower() in FROM or any(map(_SUBJECT_TAG.search, block))
    return ends[-1] if len(ends) >= (1 if sure else 2) and block[0][0] != ">" else None


def _end_of_banner(lines: Sequence[str], at: int, people: Correspondents) -> int:
    """Returns the index after a banner, and after the attribution that Proton writes under it."""
    below = next_nonblank(lines, at + 1)
    attribution = _attribution(lines, below, people) if below < len(lines) else None
    return attribution.end if attribution else at + 1


def _attribution(lines: Sequence[str], at: int, people: Correspondents) -> QuoteIntro | None:
    """Reads "On DATE, NAME wrote:" in any language, on up to three lines."""
    line, typed = lines[at], ""
    tail = line[-LONGEST:]
    dated = bool(DATE.search(tail))
    if start := _STARTS_WITH_DATE.search(tail) if dated else None:
        typed, line = line[: len(line) - len(tail) + start.start()], tail[start.start() :]
    if len(line) > LONGEST:
        return None
    for end in range(at + 1, min(at + 3, len(lines)) + 1):
        if end > at + 1:
            # A line with a date of its own starts afresh, so the one above it was typed.
            more = lines[end - 1]
            wrapped = len(line) >= 30 and (
                _BRACKETED_ADDRESS.search(line) or (dated and (start or TIME_OF_DAY.search(line)))
            )
            # Gmail may wrap just before the bracket that closes the address.
            marked = more.startswith(">") and line.count("<") <= line.count(">")
            if not wrapped or not more or marked or len(more) > 200 or (dated and DATE.search(more)):
                return None
            if not dated and ADDRESS.search(more):
                return None
            line = f"{line} {more}"
        if (answer := _is_attribution(line, people)) is not _Answer.NO:
            return QuoteIntro(end, sure=answer is _Answer.YES, typed=typed.rstrip(" -_"), attribution=True)
    return None


def _is_bare_attribution(line: str, people: Correspondents) -> bool:
    """Whether the line is only a date, a time and the reader's name, with no verb or colon."""
    line = line[:LONGEST]
    stamped = is_timed(line) and not _PLAYER_WORDS.search(line)
    words = words_of(line)
    named = people.reader_names and people.reader_names <= words
    return bool(stamped and named and len(words - people.reader_names) <= 7 and not line.endswith((".", "?")))


class _Answer(Enum):
    YES = auto()
    MAYBE = auto()
    NO = auto()


def _is_attribution(line: str, people: Correspondents) -> _Answer:
    """Says whether the line introduces a quote, as "On Monday, Ann wrote:" does."""
    if _OLD_GMAIL.fullmatch(line):
        return _Answer.YES
    colon = line.endswith((":", "："))
    if not (colon or line.endswith(("--", "wrote", "wrote..."))):
        return _Answer.NO
    timed = bool(DATE.search(line) or TIME_OF_DAY.search(line))
    if _I_OR_YOU_WROTE.search(line):
        return _Answer.YES if is_timed(line) and line.endswith(", you wrote:") else _Answer.NO
    if not _WROTE.search(line):
        stamped = is_timed(line) or (timed and _STARTS_WITH_DATE.match(line))
        if colon and stamped and words_of(line) & people.reader_names and not _PLAYER_WORDS.search(line):
            return _Answer.YES
        addresses = _BRACKETED_ADDRESS.findall(line)
        mine = bool(people.writer) and people.writer in line.lower() and not line.endswith(">:")
        return _Answer.YES if colon and timed and addresses and not mine else _Answer.NO
    if ADDRESS.search(line) or DATE.search(line) or (timed and _STARTS_WITH_DATE.match(line)):
        return _Answer.YES
    if len(line.strip("- ").split()) > 4:
        return _Answer.NO
    return _Answer.YES if words_of(line) & people.reader_names else _Answer.MAYBE


def past_preamble(lines: Sequence[str], at: int) -> int:
    """Returns the index after any header fields or greeting between an intro and a marked quote."""
    for _ in range(8):
        at = next_nonblank(lines, at)
        line = lines[at] if at < len(lines) else ""
        if re.split(r"[\s:]", line[:20], maxsplit=1)[0].lower() not in LABELS - {"a", "à", "do"}:
            return next_nonblank(lines, at + 1) if GREETING.fullmatch(line) and line.endswith(",") else at
        at += 1
    return at
