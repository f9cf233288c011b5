"""A reply is compared with the mail that it answers. What the writer added is theirs, and nothing else is."""

import pytest

from gm.mail.incoming import Quotation, SentMail, read_message
from gm.reports.layout import as_html, as_text
from gm.reports.templating import Templates
from tests.mail.letters import html, orders_of, plain, read_reply

WROTE = "On Mon, 3 Mar 2025 at 12:00, Diplomacy judge <judge@example.net> wrote:"
FIELDS = "From: Diplomacy judge <judge@example.net>\nSent: 3 March 2025 12:00\nTo: France\n\n"
BODY = """Your orders are on file, and none is missing.

# Orders on file
  A Par - Pic
  A Mar - Spa

Press from England:
| It's all at https://example.com/plan for you to read.
| A Mar - Pie
[map]
To change an order, reply to this mail."""
TEXT, PAGE = as_text(Templates(), BODY), as_html(Templates(), "", BODY, "map", "Spring 1901")


def marked(text):
    return "\n".join(f"> {line}" for line in text.splitlines())


def cited(page):
    return f'<p>{WROTE.replace("<", "&lt;")}</p><blockquote type="cite">{page}</blockquote>'


def quoting(old, new):
    """Yields replies in each style, whose quote has `new` in place of `old`."""
    text, page = TEXT.replace(old, new), PAGE.replace(old, new.replace("<", "&lt;"))
    for raw in (plain(f"{WROTE}\n{marked(text)}"), plain(FIELDS + text), plain(text), html(cited(page))):
        yield read_reply(raw, TEXT, PAGE)


def test_words_at_the_end_of_a_quoted_line_are_typed():
    for letter in quoting("A Par - Pic", "A Par - Pic no, A Par - Bur"):
        assert (letter.text, letter.passed_over) == ("no, A Par - Bur", "")


def test_an_order_that_was_changed_within_the_quote_is_passed_over():
    for letter in quoting("A Par - Pic", "A Par - Bur"):
        assert (letter.text, orders_of(letter.passed_over)) == ("", ["A par - bur"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("https://example.com/plan", "https://links.example.org/?u=example.com%2Fplan"),
        ("all at", "all at [example.com]"),
        ("to read.", "to read. [Message clipped]"),
        ("to read.", "to r\u00c3\u00a8ad."),
        ("A Par - Pic", "A PAR \u2013 PIC"),
        ("To change", "Map: Spring 1901. The text of this mail says all that it shows. To change"),
        ("Your orders are", "You do not often get mail from here. Your orders are"),
    ],
)
def test_what_a_client_changes_is_not_typed(old, new):
    for letter in quoting(old, new):
        assert (letter.text, orders_of(letter.passed_over)) == ("", [])


def test_the_description_of_a_map_is_not_typed():
    text = TEXT.replace(
        "To change", "Map: Spring 1901. The text of this mail says\nall that it shows.\nTo change"
    )

    assert read_reply(plain(f"{WROTE}\n{marked(text)}"), TEXT, PAGE).text == ""


def test_a_list_that_was_copied_and_edited_is_the_writers():
    copied = "Orders on file\n~~~~~~~~~~~~~~\n  A Par - Bur\n  A Mar - Spa"

    assert read_reply(plain(copied), TEXT).text == copied
    assert read_reply(plain(f"{copied}\n\n{WROTE}\n{marked(TEXT)}"), TEXT).text == copied


def test_what_was_added_in_an_earlier_letter_is_not_typed_again():
    mine = "On Mon, 3 Mar 2025 at 13:00, France wrote:"
    earlier = f"{WROTE}\n{marked(TEXT)}".replace("A Par - Pic", "A Par - Pic\nA Par - Gas")
    page = cited(PAGE.replace("A Par - Pic", "A Par - Pic<br>A Par - Gas"))
    for raw in (
        plain(f"A Par - Bur\n{mine}\n{marked(earlier)}"),
        html(f'A Par - Bur<p>{mine}</p><blockquote type="cite">{page}</blockquote>'),
    ):
        letter = read_reply(raw, TEXT, PAGE)

        assert (letter.text.strip(), letter.passed_over) == ("A Par - Bur", "")


def test_a_quote_of_a_like_mail_adds_nothing():
    others = [SentMail(TEXT.replace("  A Par - Pic\n", "").replace("Spa", each)) for each in ("Gas", "Bur")]

    assert read_message(html(cited(PAGE)), answered=lambda _: others).text == ""


def test_each_quotation_knows_its_place():
    forward = "---------- Forwarded message ---------\nFrom: Anna <anna@example.org>\nDate: 3 Mar 2025 9:15"
    letter = read_message(plain(f"{WROTE}\n> Peace?\nYes.\n> Belgium?\n> Or not?\nMine.\n{forward}\n\nHello"))

    assert letter.quotations == (
        Quotation(0, "Peace?"),
        Quotation(1, "Belgium?\nOr not?"),
        Quotation(2, "Hello", is_forward=True),
    )


@pytest.mark.parametrize("key_in", ["references", "address"])
@pytest.mark.parametrize("style", ["a page", "a marked quote", "no marks"])
def test_the_judge_files_an_order_typed_inside_its_receipt(clubs, key_in, style):
    game = clubs(judge={"plus_addressing": True})
    game.start()
    receipt = game.write("France", "A Par - Pic\nA Mar - Spa")
    game.write("France", "A Mar - Gas")
    ours = receipt.html if style == "a page" else receipt.text
    above, order, below = ours.rpartition("A Mar - Spa")
    quote = f"{above}{order} F Bre - MAO{below}".replace("\r", "")
    form, body = {
        "a page": (html, cited(quote)),
        "a marked quote": (plain, f"{WROTE}\n{marked(quote)}"),
        "no marks": (plain, FIELDS + quote),
    }[style]
    by_id = {"To": receipt.message["From"], "In_Reply_To": receipt.message["Message-ID"]}
    by_address = {"To": receipt.message["Reply-To"], "In_Reply_To": None}

    game.deliver(
        form(body, Subject=f"Re: {receipt.subject}", **(by_id if key_in == "references" else by_address))
    )
    game.run()

    assert orders_of("\n".join(game.orders("France"))) == ["A mar - gas", "A par - pic", "F bre - mao"]
