"""Recognises what is added under the typed text: signatures, advertisements and legal footers."""

import re
from collections.abc import Sequence

from gm.mail.newtext.clues import Correspondents, next_nonblank, words_of

# Lines that stand for the edges of a box in HTML. They are noncharacters, which no text holds.
BOXES = SIGNATURE_BOX, UNREAD_BOX, INDENTED_BOX, END_OF_BOX = "\ufdd0", "\ufdd1", "\ufdd5", "\ufdd2"

_SENT = (
    r"sent (?:from|with|via|using)|get(?= \[?(?:outlook|bluemail|typeapp))|von meinem"
    r"|gesendet (?:von|mit)"
    r"|diese nachricht wurde von|envoyé (?:de|depuis|avec|à partir)|enviado (?:desde|do|de|con)|inviato da"
    r"|verstuurd vanaf|verzonden (?:vanaf|met|vanuit)|skickat från|sendt fra|lähetetty|wysłane z|odesláno z"
    r"|отправлено (?:с|из)|obtenir|télécharge[rz]|obtener|obter|ottieni|scarica|hämta"
    r"|(?=outlook (?:für|voor))"
)
_DEVICE = (
    r"iphone|ipad|android|galaxy|samsung|blackberry|huawei|xperia|pixel|phone|mobile?|tablet|outlook|ios\b"
    r"|windows|yahoo|proton|gmail|\baol\b|bluemail|typeapp|k-9|\bgmx|web\.de|tuta|superhuman|spark|\bmail\b"
)
_ADVERTISEMENT = re.compile(
    r"sent (?:from my|via the) [\w ,&-]{0,60} (?:smartphone|device|tablet)\.?"
    rf"|(?:{_SENT})[^,;:]{{0,40}}?(?:{_DEVICE})(?P<rest>.*)|iphoneから送信|发自我的 ?iphone"
    r"|virus-free\.\s*www\..*|this e-?mail has been checked for viruses.*|yahoo mail: search, .*",
    re.IGNORECASE,
)
_LINK = re.compile(r"<https?:[^>]*+>|\(https?:[^)]*+\)")
_APOLOGY = re.compile(
    r"\W*+(?:so )?(?:please )?(?:excuse|pardon|forgive|sorry for)(?: \w+){1,4}\W*", re.IGNORECASE
)
_TRAILING_ADVERTISEMENT = re.compile(r"(?<=\S) ?Sent from my (?:iPhone|iPad|Galaxy)$")
_CONTACT = re.compile(r"https?://|www\.|\w@\w|\d{3}[ .-]\d{3}")
_FAREWELL = re.compile(
    r"[-_=]++|(?:\w++ )?\w++,|(?:\w+ ){0,2}(?:regards|wishes|cheers|best)\W*", re.IGNORECASE
)
_FULL_NAME = re.compile(r"(?!.*(?:Orders|Moves|Spring|Fall))(?:[^\W\d_a-z][^\W\d_]*+[ .'-]*+){2,4}")
# Orders, commands and postscripts begin with a word in capitals.
_MORE_TYPING = re.compile(r"[A-Z]++\b|[Pp]\.? ?s\b")
_LEGAL_START = re.compile(
    r"\W*+(?:(?:this|the) (?:e-?mail|message|communication|information|contents?|transmission)\b"
    r"|confidential|disclaimer|important|(?:legal )?notice|caution|if you (?:are not|have received)"
    r"|diese (?:e-mail|nachricht)|ce (?:message|courriel)|este (?:mensaje|correo|e-?mail)|questo messaggio)",
    re.IGNORECASE,
)
_LEGAL_TERMS = re.compile(
    r"confiden|privileg|intended|addressee|recipient|in error|by mistake|the sender|prohibited|liabil"
    r"|registered|unauthori|attachments|disclos"
    r"|vertraulich|adressat|empfänger|irrtümlich|absender|destinata|par erreur"
    r"|expéditeur|por error|remitente|riservat|per errore|mittente"
)


def is_signature(lines: Sequence[str], at: int, people: Correspondents) -> bool:
    """Whether the writer's name, or a way to reach them, comes next."""
    start = next_nonblank(lines, at)
    below = [line[:200] for line in lines[start : start + 3]]
    if not below or below[0].startswith(">") or _is_advertisement(below[0]):
        return False
    words = words_of(below[0])
    named = (
        bool(words & people.writer_names)
        and len(below[0].split()) <= 3
        and not re.search(r"[:\d]|orders", below[0])
    )
    return named or any(_CONTACT.search(line) for line in below[:2] if not line.endswith(":"))


def start_of_card(lines: Sequence[str], people: Correspondents) -> int | None:
    """Returns the start of a last paragraph that is the writer's full name with a few lines under it."""
    filled = [at for at, line in enumerate(lines) if line]
    starts = [at for at in filled[1:][-6:-1] if not lines[at - 1]]
    if not starts or not all(lines[starts[-1] : filled[-1]]):
        return None
    name, *rest = (line[:200] for line in lines[starts[-1] : filled[-1] + 1])
    is_name = _FULL_NAME.fullmatch(name) and words_of(name) & people.writer_names
    return starts[-1] if is_name and not any(map(_MORE_TYPING.match, rest)) else None


def starts_signing_off(line: str, people: Correspondents) -> bool:
    """Whether a line in a signature's box is where the signature itself begins."""
    line = line[:200]
    return bool(words_of(line) & people.writer_names or _CONTACT.search(line) or _FAREWELL.fullmatch(line))


def end_of_footer(lines: Sequence[str], at: int) -> int | None:
    """Returns the end of the advertisement or legal footer that starts on this line, or None."""
    if _is_advertisement(lines[at]):
        return at + 1
    if not _LEGAL_START.match(lines[at]):
        return None
    end = at + 1
    while end < min(len(lines), at + 20) and continues_paragraph(lines[end - 1], lines[end]):
        end += 1
    prose = " ".join(line[:2000] for line in lines[at:end]).lower()
    return end if len(prose) >= 100 and len(set(_LEGAL_TERMS.findall(prose))) >= 3 else None


def continues_paragraph(line: str, following: str) -> bool:
    """Whether `following` is the rest of a wrapped paragraph, and not something typed under it."""
    return len(line) >= 55 and bool(following) and (len(following) >= 55 or not line.endswith((".", "!")))


def without_advertisement(line: str) -> str:
    """Returns the line without a "Sent from my iPhone" or the like that runs on from its text."""
    return _TRAILING_ADVERTISEMENT.sub("", line) if "Sent from my" in line else line


def _is_advertisement(line: str) -> bool:
    found = _ADVERTISEMENT.fullmatch(line) if len(line) < 400 else None
    if not found:
        return False
    # "Sent from my phone, so just one change: ..." is the writer's own sentence.
    rest = _LINK.sub("", found["rest"] or "")
    name, *remark = re.split(r"[,;:.!] | [-–—] ", rest, maxsplit=1)
    return len(name) <= 45 and (not remark or not remark[0].strip() or bool(_APOLOGY.fullmatch(remark[0])))
