"""Finds the new text of a letter: its lines without quotes, forwards and signatures."""

import re
from dataclasses import dataclass

from gm.mail.mime.charsets import remove_invisible, repair_garbled
from gm.mail.mime.limits import Limits, PastLimitError, Refusal
from gm.mail.newtext import our_mail
from gm.mail.newtext.attributions import (
    BETWEEN_ARROWS,
    END_OF_FORWARD,
    GREETING,
    QuoteIntro,
    is_greeting,
    is_ruled_title,
    names_reader,
    past_preamble,
    quote_intro_at,
    split_at_intro,
)
from gm.mail.newtext.clues import Correspondents, next_nonblank
from gm.mail.newtext.marks import marks_in
from gm.mail.newtext.our_mail import OUR_FOOTER
from gm.mail.newtext.plain_text import without_pgp
from gm.mail.newtext.signatures import (
    END_OF_BOX,
    SIGNATURE_BOX,
    UNREAD_BOX,
    continues_paragraph,
    end_of_footer,
    is_signature,
    starts_signing_off,
    without_advertisement,
)
from gm.mail.newtext.unmarked import Author, authors_of_indented, authors_of_unmarked, split_above_our_form

_LOOK_AHEAD = 40
_OTHER_MARK = re.compile(r"[|:»›}]|[A-Za-z]{1,12}>")
_SNIP = re.compile(r"[\[<(] ?(?:\.\.\.|…|snip(?:ped)?) ?[\]>)]|<< .* >>", re.IGNORECASE)
_DASHED = re.compile(r"\w ?[-–—→]>? ?\w")
_INDENTS = ("   ", "\t")
_BOX_EDGE = re.compile(f"[{SIGNATURE_BOX}{UNREAD_BOX}{END_OF_BOX}]")
_LINE_BREAK = re.compile("[\x0b\x0c\x85\u2028\u2029]")


@dataclass(frozen=True, slots=True)
class NewText:
    """What the sender typed, and what was left out of it."""

    text: str = ""
    forwarded: bool = False
    passed_over: str = ""
    """Lines that were left out, but may have been typed."""
    unread: tuple[str, ...] = ()
    """The attachments that were not read."""


def new_text(text: str, people: Correspondents, limits: Limits, forwarding: bool = False) -> NewText:
    """Returns the text without its quotes, forwards and signatures.

    `forwarding` is whether the subject says that the quote is a forward. Raises PastLimitError.
    """
    # A very long text is either past the limits, or mostly a quote with the letter above or below it.
    text = repair_garbled(text, reach=2 * limits.text_bytes)
    reader = _NewTextReader(without_pgp(remove_invisible(text)), people, limits, forwarding)
    reader.read()
    # Only now may odd line breaks split a line: the rest of a quoted one would have lost its mark.
    kept, passed_over = (_LINE_BREAK.sub("\n", "\n".join(each)) for each in (reader.kept, reader.passed_over))
    return NewText(_BOX_EDGE.sub("", kept).strip("\n"), reader.forwarded, _BOX_EDGE.sub("", passed_over))


def _indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


class _NewTextReader:
    """Collects the typed lines in `kept`, in one pass.

    Each step deals with what starts on a line, and returns the index at which to go on.
    """

    def __init__(self, text: str, people: Correspondents, limits: Limits, forwarding: bool) -> None:
        self.raw = [piece for line in text.split("\n") for piece in split_at_intro(line)]
        self.lines = [line.strip() for line in self.raw]
        self.people, self.limits, self.forwarding = people, limits, forwarding
        self.kept: list[str] = []
        self.passed_over: list[str] = []
        self.forwarded = False
        self.mark = ">"
        self.other_marks = marks_in(self.lines, people)
        self.authors: dict[int, Author] = {}
        """Who wrote each line of the quotes that have no marks, which reach as far as `sorted_to`."""
        self.sorted_to = 0
        self.box = END_OF_BOX
        self.in_signature = False
        self.signature_start = 0
        """How many lines were passed over above the signature."""
        self.surely_typed: int | None = None
        """How many kept lines stand above the first quote intro or signature."""
        # Press inside our mail may imitate the footer, so only the last one ends a quote.
        footers = (
            at
            for at, line in enumerate(self.lines)
            if our_mail.is_footer(line) and not line.startswith(self.other_marks)
        )
        self.last_footer = max(footers, default=-1)
        self.steps_left = 10 * limits.lines + 1000
        """For lines that are examined, which is slow beside passing over a marked quote."""

    def read(self) -> None:
        at = 0
        while at < len(self.lines):
            at = self._step(at)

    def _step(self, at: int) -> int:
        line = self.lines[at]
        if not line:
            if (lines := self.passed_over if self.in_signature else self.kept) and lines[-1]:
                lines.append("")
            return at + 1
        if line in (SIGNATURE_BOX, UNREAD_BOX, END_OF_BOX):
            self.box = line
            return at + 1
        if (author := self.authors.get(at, Author.PLAYER)) is not Author.PLAYER:
            self.in_signature = False
            if author is Author.UNKNOWN:
                self.passed_over.append(line)
            return at + 1
        if BETWEEN_ARROWS.fullmatch(line):
            return self._skip_quote(at, QuoteIntro(at + 1))
        if self._is_marked(at):
            self._pass_over_banner()
            self.in_signature = False
            self.forwarded |= self.forwarding
            if line.startswith(">>>>> "):  # Gnus's attribution
                self._learn_mark(next_nonblank(self.lines, at + 1))
            while self._is_plainly_quoted(at + 1):
                at += 1
            return at + (2 if self._lost_its_mark(at + 1) else 1)
        self._count_step()
        if self._starts_our_mail(at):
            return self._skip_our_mail(at)
        if intro := quote_intro_at(self.lines, at, self.people):
            return self._skip_quote(at, intro)
        if line == "--" and self._opens_signature(at):
            self._note_end_of_typing()
            self.in_signature, self.signature_start = True, len(self.passed_over)
        elif end := end_of_footer(self.lines, at):
            self._note_end_of_typing()
            if end > at + 1 and not self.lines[end - 1][0].islower() and len(self.lines[end - 1]) < 55:
                # It may have been typed straight under a legal footer.
                self.passed_over.append(self.lines[end - 1])
            return end
        self._keep(without_advertisement(self.raw[at].rstrip()))
        return at + 1

    def _pass_over_banner(self) -> None:
        """Takes back a banner in a language that we lack, on meeting the marked quote under it."""
        at = len(self.kept) - (1 if self.kept and self.kept[-1] else 2)
        if self.surely_typed is None and at >= 0 and is_ruled_title(self.kept[at].strip()):
            self.passed_over.append(self.kept.pop(at))
            self._note_end_of_typing()

    def _opens_signature(self, at: int) -> bool:
        """Whether this line of two dashes starts a signature.

        "-- " always does. People type a bare "--" as a divider too, so that depends on what is around it.
        """
        if self.raw[at].endswith("-- "):
            return True
        only_greeted = len(self.kept) <= 2 and all(GREETING.fullmatch(line) for line in self.kept if line)
        return not (self.kept and only_greeted) and is_signature(self.lines, at + 1, self.people)

    def _keep(self, line: str) -> None:
        if self.box == SIGNATURE_BOX and starts_signing_off(line.strip(), self.people):
            self.box = UNREAD_BOX
        if line and not self.in_signature and self.box != UNREAD_BOX:
            self.kept.append(line)
        elif line.strip("- "):
            self.passed_over.append(line)

    def _count_step(self) -> None:
        self.steps_left -= 1
        if self.steps_left < 0:
            raise PastLimitError(Refusal.LINES)

    def _note_end_of_typing(self) -> None:
        if self.surely_typed is None:
            self.surely_typed = len(self.kept)

    def _is_marked(self, at: int) -> bool:
        line = self.lines[at] if at < len(self.lines) else ""
        return line.startswith((">", "＞", self.mark, *self.other_marks)) or bool(_SNIP.fullmatch(line))

    def _is_plainly_quoted(self, at: int) -> bool:
        """Whether the line has the usual mark, and cannot be an attribution."""
        line = self.lines[at] if at < len(self.lines) else ""
        return line[:1] == ">" and line[:3] != ">>>" and at not in self.authors

    def _lost_its_mark(self, at: int) -> bool:
        """Whether this is the end of a long quoted line that was wrapped after it was marked."""
        if not self._is_marked(at + 1) or not self.lines[at]:
            return False
        above, line = self.raw[at - 1], self.lines[at]
        full = len(above) <= 80 and len(above) + len(line.split()[0]) >= 72
        return full and (above.endswith(" ") or (above[-1] not in ".:!?" and not self._stands_alone(line)))

    @staticmethod
    def _stands_alone(line: str) -> bool:
        return (not line[0].islower() and " " in line) or bool(_DASHED.search(line))

    def _skip_quote(self, at: int, intro: QuoteIntro) -> int:
        self._keep(intro.typed)
        self._note_end_of_typing()
        start = next_nonblank(self.lines, intro.end)
        self._learn_mark(start)
        if not intro.forward and self._is_marked(later := past_preamble(self.lines, start)):
            start = later
        marked = self._is_marked(start) and not self._may_be_press(start)
        if not marked and not intro.sure:
            self._keep(self.raw[at].rstrip())
            return at + 1
        self.in_signature = False
        forward = intro.forward or self.forwarding
        self.forwarded |= forward
        # Under a forward's own header fields, a marked line is a quote within the forward.
        if marked and not (forward and intro.end > at + 1):
            return start
        if forward:
            return self._end_of_forward(start)
        if start == len(self.lines):
            return start
        # An alias may hide our name, but an indented footer still shows what marks the quote.
        indented = self.last_footer >= start and self.raw[self.last_footer].startswith(_INDENTS)
        if ours := indented or names_reader(self.lines[at : intro.end], self.people):
            indent = self._indent_of_quote(start)
            if indent and self.raw[start].startswith(indent):
                return self._sort_indented(start, indent)
            may_be_typed = intro.attribution or self._nothing_is_typed()
            if may_be_typed and (resume := self._under_intro(start, intro)) is not None:
                return resume
        return self._end_of_indented_quote(at, start) or self._skip_unmarked_quote(start, ours)

    def _under_intro(self, start: int, intro: QuoteIntro) -> int | None:
        """Deals with unmarked lines under an intro that names us. Returns None if they look like our mail."""
        if self._may_be_press(start):
            return None
        end = start
        while end < len(self.lines) and not self._is_marked(end):
            self._count_step()
            if our_mail.has_our_form(self.lines, end):
                return self._above_indented_quote(start, end)
            if self.lines[end] and quote_intro_at(self.lines, end, self.people):
                break
            end += 1
        first, quote_follows = self.lines[start], self._is_marked(end)
        titled, alone = our_mail.is_dated_title(first), self._nothing_is_typed()
        voiced = any(map(our_mail.in_judges_voice, self.lines[start : end if titled else start + 1]))
        if not quote_follows and (voiced or (titled and not alone)):
            return None
        plain = not (titled or voiced or our_mail.is_prose(first) or self.raw[start][0].isspace())
        if plain and intro.attribution and (alone or (quote_follows and self.last_footer >= end)):
            return start
        self.passed_over += self.lines[start:end]
        return end if quote_follows else len(self.lines)

    def _nothing_is_typed(self) -> bool:
        """Whether no more than a greeting has been kept so far."""
        return len(self.kept) <= 4 and all(not line or is_greeting(line) for line in self.kept)

    def _above_indented_quote(self, start: int, form: int) -> int | None:
        """Sorts the lines under an attribution if the quote further down is indented, or returns None."""
        indent = self._indent_of_quote(form)
        return self._sort_indented(start, indent) if indent else None

    def _may_be_press(self, at: int) -> bool:
        """Whether the line lies within a quote of our own mail that has no quote marks.

        Above our unmarked footer, a line that seems to mark or end a quote may be a rival's words.
        """
        return at < self.last_footer and self.lines[self.last_footer][0].isalnum()

    def _learn_mark(self, start: int) -> None:
        """Notes the mark of a quote that uses "|" or the writer's initials in place of ">"."""
        first, second = [*self.lines[start : start + 2], "", ""][:2]
        if (mark := _OTHER_MARK.match(first)) and second.startswith(mark[0]):
            self.mark = mark[0]

    def _end_of_forward(self, start: int) -> int:
        ends = (at for at in range(start, len(self.lines)) if END_OF_FORWARD.fullmatch(self.lines[at]))
        return max((at + 1 for at in ends if not self._may_be_press(at)), default=len(self.lines))

    def _end_of_indented_quote(self, at: int, start: int) -> int | None:
        """Returns the end of a quote that is shown by indentation, or None if this is not one.

        It ends with a blank line, which a wrapped line of it would lack.
        """
        end = start
        while end < len(self.lines) and (not self.lines[end] or self.raw[end].startswith(_INDENTS)):
            end += 1
        whole = end > self.last_footer and not self.lines[end - 1] and not self.raw[at].startswith(_INDENTS)
        return end if whole and sum(map(bool, self.lines[start:end])) > 1 else None

    def _indent_of_quote(self, start: int) -> str:
        """Returns the white space before each line of the quote of our mail that starts here, if any."""
        # The footer is asked first, since press may imitate any other form.
        ahead = range(start, min(start + _LOOK_AHEAD, len(self.lines)))
        forms = (at for at in ahead if our_mail.has_our_form(self.lines, at))
        at = self.last_footer if self.last_footer >= start else next(forms, None)
        if at is not None and not self._is_marked(at):
            return _indent_of(self.raw[at])
        # A scrap of our mail has no form. It is a quote if something else is the letter.
        indent = _indent_of(self.raw[start])
        answered = any(not _indent_of(self.raw[at]) and len(self.lines[at].split()) > 2 for at in ahead)
        if at is not None or not indent.startswith(_INDENTS) or (self._nothing_is_typed() and not answered):
            return ""
        return "\t" if indent[0] == "\t" else _INDENTS[0]

    def _sort_indented(self, start: int, indent: str) -> int:
        """Notes which lines belong to an indented quote, and returns the index at which to go on."""
        if start < self.sorted_to:
            return start
        end = self._after_our_footer() if self.last_footer >= start else len(self.lines)
        return self._note_authors(start, authors_of_indented(self.raw[start:end], indent))

    def _skip_unmarked_quote(self, start: int, ours: bool) -> int:
        """Notes what may be typed within a quote that has no marks, and returns the index at which to go on.

        Only our footer or our form shows where such a quote ends, and only if ours is the one message in it.
        `ours` is whether anything but a footer says that it is our mail.
        """
        whole = start <= self.last_footer
        end = self.last_footer if whole else len(self.lines)
        if start < self.sorted_to or end >= start + self.steps_left or not (whole or ours):
            return len(self.lines)
        for at in range(start, end):
            if self.lines[at] and (inner := quote_intro_at(self.lines, at, self.people)) and inner.sure:
                return self._sort_above_intro(start, at, inner) if ours else len(self.lines)
        if (
            whole
            and self.lines[end] == our_mail.OUR_PAGE
            and not any(our_mail.has_our_form(self.lines, at) for at in range(start, end))
        ):
            self.passed_over += [self.lines[at] for at in range(start, end) if not self._is_marked(at)]
            return end
        if not ours:
            return self._after_our_footer()
        authors = authors_of_unmarked(self.raw[start:end], whole)
        if whole:
            authors += [Author.JUDGE] * (self._after_our_footer() - end)
        return self._note_authors(start, authors)

    def _sort_above_intro(self, start: int, at: int, inner: QuoteIntro) -> int:
        """Sorts the lines of our mail above another quote, which is skipped with them unless it is marked."""
        authors = authors_of_unmarked(self.raw[start:at], whole=True)
        if at == start or self._may_be_press(at) or not self._is_marked(next_nonblank(self.lines, inner.end)):
            authors += [Author.JUDGE] * (len(self.lines) - at)
        return self._note_authors(start, authors)

    def _note_authors(self, start: int, authors: list[Author]) -> int:
        self.authors.update(enumerate(authors, start))
        self.sorted_to = start + len(authors)
        return start

    def _starts_our_mail(self, at: int) -> bool:
        """Whether the line shows a quote of our mail that nothing announced."""
        if at < self.sorted_to or not our_mail.has_our_form(self.lines, at):
            return False
        line = self.lines[at]
        if self._may_be_press(at):
            return True
        if our_mail.is_warning(line):
            return any(map(our_mail.in_judges_voice, [*self.kept[-6:], line]))
        if self.lines[at + 1 : at + 2] != ["~" * len(line)]:
            return True
        # A player may underline a heading too, but does not go on as we do.
        below = next_nonblank(self.lines, at + 2)
        if self.last_footer > at and self._is_marked(self.last_footer) and not our_mail.is_title(line):
            return False
        following = self.raw[below] if below < len(self.lines) else " "
        return following[0].isspace() or following[0] in "|!" or our_mail.in_judges_voice(following)

    def _skip_our_mail(self, at: int) -> int:
        """Takes back the lines that began a quote with no intro, and returns the index at which to go on."""
        lines = self.passed_over if self.in_signature else self.kept
        floor = self.signature_start if self.in_signature else self.surely_typed or 0
        typed, unsure = split_above_our_form(lines[floor:], self.lines[at])
        doubtful = lines[floor + typed : floor + unsure]
        del lines[floor + typed :]
        self.passed_over += doubtful
        self.in_signature, self.surely_typed = False, len(self.kept)
        self.forwarded |= self.forwarding
        if indent := self._indent_of_quote(at):
            return self._sort_indented(at, indent)
        return self._skip_unmarked_quote(at, ours=True)

    def _after_our_footer(self) -> int:
        at = self.last_footer + 1
        # Seznam encloses a quote in quotation marks.
        while at < len(self.lines) and (self._is_rest_of_footer(at) or self.lines[at] == '"'):
            at += 1
        return at

    def _is_rest_of_footer(self, at: int) -> bool:
        above, line = self.lines[at - 1], self.lines[at]
        unfinished = above[-1:].isalnum() and not above.endswith(OUR_FOOTER) and line.endswith(".")
        return continues_paragraph(above, line) or (unfinished and at == self.last_footer + 1)
