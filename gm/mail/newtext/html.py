"""Turns an HTML part into lines of text."""

import re
from collections.abc import Sized
from typing import Any, TypeAlias

from inscriptis import Inscriptis
from inscriptis.css_profiles import CSS_PROFILES
from inscriptis.model.config import ParserConfig
from lxml import etree

from gm.mail.mime.limits import Limits, PastLimitError, Refusal
from gm.mail.newtext.attributions import GREETING, may_introduce_quote
from gm.mail.newtext.clues import HeaderClues
from gm.mail.newtext.marks import OUR_FOOTER, PAGE_MARK, RED
from gm.mail.newtext.quoted_fields import is_from_label
from gm.mail.newtext.signatures import END_OF_BOX, INDENTED_BOX, SIGNATURE_BOX, UNREAD_BOX

Element: TypeAlias = Any

_LAYOUT = ParserConfig(css=CSS_PROFILES["strict"])
_MOST_ELEMENTS = 50_000
_MOST_ELEMENTS_WITH_QUOTES = 200_000
_MOST_ATTRIBUTES = 200
_DEEPEST = 400
_QUOTE = re.compile(r"yahoo_quoted|zmail_extra_quote|quoted[-_]?(?:text|content|message)|(?<!\S)name=quote$")
# Clients put a prefix on the classes of mail that they quote: x_pbem-gm, m_123pbem-gm.
_OUR_CLASS = re.compile(r"pbem-gm(?!\S)")
_RED = re.compile(r"(?<!-)color:(?:red|#f00\b|#[c-f].[0-3].[0-3].|rgb\(2\d\d,\d\d?,\d\d?\))")
_SIGNATURE = re.compile(
    r"(?:^| )(?:gmail_signature|moz-signature|protonmail_signature_block|signature)(?!\S)"
)
_LEFT_BORDER = re.compile(r"border-left(?:-style|-width)?:(?!none|0)")
_UNSEEN = ("head", "style", "script", "title", "template", "xml", "s", "strike", "del")
_UNSEEN_STYLES = ("display:none", "line-through", "mso-list:ignore")
_PLAIN_BLOCKS = re.compile(
    r"p|table|t(?:body|head|foot|[rdh])|ul|blockquote|center|d[ltd]|section|article|h\d"
)
_BREAKS = frozenset(("br", "div", "p", "pre", "li", "tr", "blockquote", "hr", "h1", "h2", "h3", "h4"))
# Outlook turns "-->" and "==>" into letters of a font of symbols.
_WINGDINGS = str.maketrans("àè\uf0e0\uf0e8ßçJL", "→→→→←←☺☹")
# The space of "-- " would be lost in the layout; this word joiner stands in for it.
_SIGNATURE_RULE = "--\u2060"
_PAGE_END_TAGS = re.compile(r"</(?:body|html)\s*+>", re.IGNORECASE)
# lxml parses these characters, and then refuses to have them written back.
_NOT_XML = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
    r"|&#0*+(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d);?"
    r"|&#x0*+(?:[1-8bcef]|1[\da-f]|fff[ef])(?![\da-f]);?",
    re.IGNORECASE,
)


def html_text(html: str, limits: Limits, clues: HeaderClues) -> str:
    """Returns the page as text, with ">" before each quoted line.

    A picture sent with the message is shown as "[cid:ID]". Raises PastLimitError.
    """
    # Clients and gateways go on writing after the end of the page.
    page = _NOT_XML.sub(" ", _PAGE_END_TAGS.sub("", html)).encode(errors="replace") or b" "
    etree.fromstring(page, etree.HTMLParser(encoding="utf-8", huge_tree=True, target=_SizeCheck()))
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(page, parser)
    if any("depth" in error.message for error in parser.error_log):
        raise PastLimitError(Refusal.DEPTH)
    if root is None:
        return ""
    pruner = _Pruner(root, limits, clues)
    pruner.prune()
    text = str(Inscriptis(root, _LAYOUT).get_text()).replace(_SIGNATURE_RULE, "-- ")
    quotes = iter(pruner.quotes)
    return re.sub(PAGE_MARK, lambda _: next(quotes, ""), text)


class _SizeCheck:
    """A parser target that refuses a page with too many elements or attributes.

    It runs before the tree is built, which takes time by the square of a tag's attributes.
    """

    def __init__(self) -> None:
        self.elements = 0

    def start(self, _tag: str, attributes: Sized) -> None:
        self.elements += 1
        if self.elements > _MOST_ELEMENTS_WITH_QUOTES or len(attributes) > _MOST_ATTRIBUTES:
            raise PastLimitError(Refusal.TEXT_BYTES)

    def close(self) -> None:
        pass


class _Pruner:
    """Reduces a tree to plain blocks and spans. Tables become lines, since columns would mix them."""

    def __init__(self, root: Element, limits: Limits, clues: HeaderClues) -> None:
        self.root = root
        self.characters_left = 10 * limits.text_bytes
        self.quotes: list[str] = []
        """The text of each quote. Only a mark is laid out in its place, which is far quicker."""
        self.has_text = False
        """Whether more than a greeting has been met."""
        # Above a quote that the client marked as one, a bare blockquote is the writer's indentation.
        self.first_quote = next(filter(_starts_marked_quote, root.iter("blockquote", "div", "b")), None)
        self.around_first_quote = set() if self.first_quote is None else set(self.first_quote.iterancestors())
        self.replying, self.people = clues.replying, clues.people
        self.cites = (
            self.first_quote is not None and self.first_quote.tag == "blockquote" and not clues.forwarding
        )
        self.quotes_us = OUR_FOOTER in _text_of(root)
        self.bare_is_quote = clues.forwarding and self.first_quote is None
        self.indentations: set[Element] = set()
        """Blockquotes that were found to hold nothing of ours."""

    def prune(self) -> None:
        pending, count = [(self.root, 0)], 0
        while pending:
            element, depth = pending.pop()
            count += 1
            if depth > _DEEPEST:
                raise PastLimitError(Refusal.DEPTH)
            self._simplify(element)
            self.characters_left -= len(element.text or "") + len(element.tail or "")
            if count + len(pending) + len(element) > _MOST_ELEMENTS or self.characters_left < 0:
                raise PastLimitError(Refusal.TEXT_BYTES)
            pending.extend((child, depth + 1) for child in reversed(element))

    def _simplify(self, element: Element) -> None:
        names, style, tag = _names(element), _style(element), element.tag
        self.bare_is_quote |= element is self.first_quote
        if _is_unseen(element, style):
            _replace(element, "", "span")
        elif _is_forward(element, names):
            self._set_aside(element, "Forwarded message:\n")
        elif "divrplyfwdmsg" in names:
            _replace(element, "Original message:")
        elif _QUOTE.search(names) or _OUR_CLASS.search(names) or self._is_quote(element, names, style):
            self._set_aside(element)
        elif self.has_text and _SIGNATURE.search(names):
            # With no more than a greeting above it, the letter was typed inside the signature's box.
            self._restyle(element, names, style)
            _enclose(element, SIGNATURE_BOX)
        elif tag == "img":
            _replace(element, _picture(element), "span")
        elif tag == "hr":
            _replace(element, "_" * 32)
        else:
            self._restyle(element, names, style)
        element.tail = _with_signature_rule(element.tail)
        if self.replying and not self.bare_is_quote and self.first_quote is None:
            self.bare_is_quote = any(
                may_introduce_quote(text, self.people) for text in (element.text, element.tail) if text
            )

    def _set_aside(self, element: Element, banner: str = "") -> None:
        self.quotes.append(banner + _quoted_text(element))
        _replace(element, PAGE_MARK)

    def _is_quote(self, element: Element, names: str, style: str) -> bool:
        if element.tag == "div":
            # A box with a background or more borders is for show, like those within our own mail.
            barred = _LEFT_BORDER.search(style) and "background" not in style and "border-right" not in style
            flat = _gmail_heading(element, names) and element.find(".//blockquote") is None
            return element.get("type") == "cite" or bool(self.replying and self.has_text and (barred or flat))
        if element.tag != "blockquote":
            return False
        bare_is_quote = self.bare_is_quote or (self.replying and element in self.around_first_quote)
        if self._is_under_cited_quote(element) and "border:none" not in style:
            # It is the writer's indentation, or the rest of a quote that they split.
            if not (quoted := self._holds_a_quote(element)):
                _enclose(element, UNREAD_BOX)
            return quoted
        if _starts_marked_quote(element) or (bare_is_quote and "border:none" not in style):
            return True
        return self.replying and "border:none" not in style and self._holds_a_quote(element)

    def _is_under_cited_quote(self, element: Element) -> bool:
        """Whether this is a bare blockquote, below one that the client marked as a quote."""
        return self.cites and self.bare_is_quote and not _starts_marked_quote(element)

    def _holds_a_quote(self, element: Element) -> bool:
        """Whether a blockquote that nothing announces holds quoted mail, and not indented typing."""
        if element in self.indentations:
            return False
        text = _text_of(element)
        first = next(filter(str.strip, element.itertext()), "")
        if may_introduce_quote(first, self.people) or OUR_FOOTER in text:
            return True
        self.indentations.update(element.iter("blockquote"))
        if self.first_quote is None and not self.quotes_us:
            _enclose(element, INDENTED_BOX)
        return False

    def _restyle(self, element: Element, names: str, style: str) -> None:
        if "wingdings" in style or "wingdings" in element.get("face", "").lower():
            element.text = (element.text or "").translate(_WINGDINGS)
            for child in element:
                child.set("face", "wingdings")
        element.text = _with_ink(element, style)
        if element.tag == "tr":
            _join_cells(element)
        if "gmail_attr" in names or "moz-cite-prefix" in names:
            # These clients mark every quote, so what follows unmarked was typed, even if the quote is gone.
            etree.SubElement(element, "div").text = ">"
        if _PLAIN_BLOCKS.fullmatch(element.tag) or (element.tag == "li" and element.getparent().tag != "ol"):
            element.tag = "div"
        element.attrib.clear()
        if "white-space:pre" in style:
            element.set("style", "white-space:pre")
        element.text = _with_signature_rule(element.text)
        typed = f"{element.text or ''}{'' if len(element) else element.tail or ''}".strip()
        self.has_text |= bool(typed) and not GREETING.fullmatch(typed)


def _names(element: Element) -> str:
    return f"{element.get('class', '')} {element.get('id', '')} name={element.get('name', '')}".lower()


def _style(element: Element) -> str:
    return "".join(element.get("style", "").lower().split())


def _text_of(element: Element) -> str:
    return str(etree.tostring(element, method="text", encoding="unicode", with_tail=False))


def _is_unseen(element: Element, style: str) -> bool:
    return (
        element.tag in _UNSEEN or "hidden" in element.attrib or any(each in style for each in _UNSEEN_STYLES)
    )


def _with_ink(element: Element, style: str) -> str:
    """Returns an element's own text, marked if it is red."""
    text = element.text or ""
    is_red = any(map(str.isalpha, text[:100])) and _RED.search(
        f"{style};color:{element.get('color', '').lower()}"
    )
    return RED + text if is_red else text


def _quoted_text(quote: Element) -> str:
    """Returns the lines of a quote, with a ">" for each quote that they are in."""
    pieces, depth = [f">{PAGE_MARK}"], 1
    walk = etree.iterwalk(quote, events=("start", "end"))
    for event, element in walk:
        if element.tag == "blockquote" and element is not quote and _starts_marked_quote(element):
            depth += 1 if event == "start" else -1
        if element.tag in _BREAKS and (event, element.tag) != ("end", "br"):
            pieces.append(f"\n{'>' * min(depth, 2)}{PAGE_MARK}")
        if event == "end":
            text = element.tail if element is not quote else ""
        elif _is_unseen(element, style := _style(element)):
            walk.skip_subtree()
            continue
        else:
            text = _with_ink(element, style)
        pieces.append(re.sub(r"\s+", " ", text) if text else "")
    lines = "".join(pieces).split("\n")
    return "\n".join(line for line in lines if line.strip(f"> {PAGE_MARK}")) or ">"


def _starts_marked_quote(element: Element) -> bool:
    if element.tag == "b":
        return is_from_label(element.text or "".join(each.text or "" for each in element))
    names = _names(element)
    if element.tag != "blockquote":
        return "divrplyfwdmsg" in names or bool(_QUOTE.search(names))
    cited = element.get("type", "").lower() == "cite" or element.get("cite")
    return bool(cited or "quot" in names or _LEFT_BORDER.search(_style(element)))


def _is_forward(element: Element, names: str) -> bool:
    """Whether the element holds a forward. Gmail heads one with a ruled banner."""
    return "moz-forward-container" in names or _gmail_heading(element, names).startswith("-----")


def _gmail_heading(element: Element, names: str) -> str:
    if "gmail_quote" in names and element.tag == "div" and not (element.text or "").strip():
        first = next(iter(element), None)
        if first is not None and "gmail_attr" in _names(first):
            return first.text or ""
    return ""


def _replace(element: Element, text: str, tag: str = "div") -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = tag, text


def _enclose(element: Element, edge: str) -> None:
    """Puts a line with `edge` above the element's content and one that ends the box below it."""
    top = etree.Element("div")
    top.text, top.tail = edge, element.text
    element.text = None
    element.insert(0, top)
    etree.SubElement(element, "div").text = END_OF_BOX


def _picture(element: Element) -> str:
    source, alt = element.get("src", ""), element.get("alt", "")
    if len(alt) <= 2 and not alt.isascii():
        return str(alt)  # An emoji, which may be an arrow.
    return f"[{source[:200]}]" if source.startswith("cid:") else ""


def _with_signature_rule(text: str | None) -> str | None:
    return _SIGNATURE_RULE if text and text.lstrip().rstrip("\n") in ("-- ", "--\xa0") else text


def _join_cells(row: Element) -> None:
    """Joins a row of one-line cells into one line. Any other row is for layout, and is left alone."""
    if next(row.iterdescendants("table", "tr", "blockquote", "li", "pre"), None) is not None:
        return
    for cell in row:
        breaks = (each for each in cell.iter("br") if (each.tail or "").strip() or each.getnext() is not None)
        blocks = list(cell.iter("p", "div"))
        if next(breaks, None) is not None or len(blocks) > 1 or (blocks and (cell.text or "").strip()):
            return
    for element in row.iterdescendants("td", "th", "p", "div", "br"):
        element.tag, element.tail = "span", f" {element.tail or ''}"
