"""Orders typed in unusual places, beside unusual quotes and forwards."""

import re
import time
from functools import partial

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from gm.mail.incoming import read_message
from gm.reports.layout import as_html, as_text
from gm.reports.templating import Templates
from tests.mail.letters import cases, html, orders_of, plain, read_reply

READ, TOLD = cases("places.toml").values()
BOTH = ["A par - bur", "F bre - mao"]
RECEIPT = "# Orders on file for Spring 1901\n  A Par - Pic\n  A Mar - Pie\n\nThe deadline is at 12:00 UTC."
OURS = as_text(Templates(), RECEIPT)
PAGE = re.search(r"<body.*?>(.*)</body>", as_html(Templates(), "", RECEIPT, None), re.DOTALL)[1]
PIECES = {
    "new": "A Par - Bur\nF Bre - MAO",
    "old": "A Mar - Pie\nF Bre - Gas",
    "ours": OURS,
    "quoted": "\n".join(f"> {line}" for line in OURS.splitlines()),
    "wrote": "On Mon, 3 Mar 2025 at 12:00, Diplomacy judge <judge@example.net> wrote:",
}


def letter_of(text, is_known=True):
    mail = f"{OURS}\n{PIECES['old']}" if "{old}</blockquote>" in text else OURS
    read = partial(read_reply, text=mail, page=PAGE) if is_known else read_message
    if not text.startswith("<div"):
        return read(plain(text.format(**PIECES)))
    pieces = {name: piece.replace("<", "&lt;").replace("\n", "<br>") for name, piece in PIECES.items()}
    return read(html(text.format(page=PAGE, **pieces)))


@pytest.mark.parametrize("form", READ)
def test_the_typed_orders_are_read_and_no_others(form):
    letter = letter_of(READ[form])

    assert (orders_of(letter.text), orders_of(letter.passed_over)) == (BOTH, [])


@pytest.mark.parametrize("form", TOLD)
def test_an_order_where_we_do_not_read_is_passed_over(form):
    letter = letter_of(TOLD[form])
    told = [order for line in letter.passed_over.splitlines() for order in orders_of(line)]

    assert sorted(orders_of(letter.text) + told) == BOTH


@pytest.mark.parametrize("form", READ | TOLD)
def test_nothing_quoted_is_read_and_nothing_typed_is_lost_if_our_mail_is_unknown(form):
    letter = letter_of((READ | TOLD)[form], is_known=False)
    read = orders_of(letter.text)
    told = [order for line in letter.passed_over.splitlines() for order in orders_of(line)]

    assert set(read) <= set(BOTH) <= {*read, *told}


@pytest.mark.parametrize("indent", ["", "  "])
def test_a_player_may_underline_a_heading_as_we_do(indent):
    typed = f"Spring 1901\n~~~~~~~~~~~\n{indent}A Par - Bur"

    assert letter_of(typed + "\n\n{wrote}\n{quoted}").text == typed


def test_one_unit_may_have_an_arrowhead_in_each_branch():
    typed = "IF A Bur survives\nPar> Pic\nELSE\nPar> Gas"

    assert letter_of(typed).text == typed


def test_a_signature_in_a_box_does_not_travel_with_press():
    letter = letter_of("<div>PRESS TO Italy<br>Peace?</div><div id='Signature'>Kind regards,<br>France</div>")

    assert (letter.text, letter.passed_over) == ("PRESS TO Italy\nPeace?", "Kind regards,\nFrance")


def test_the_addressees_are_those_in_to_and_cc():
    letter = read_message(plain("Hello", Cc="Anna <England@example.org>", Delivered_To="box@example.net"))

    assert letter.addressees == ("judge@example.net", "england@example.org")


@pytest.mark.parametrize(
    "piece",
    [
        "{wrote}\nx\n> y\n",
        "{wrote}\n\tx\n",
        "{wrote}\n    x\n    y\n\nz\n",
        "{wrote}\nx\n",
        "Anna <a@example.org> wrote:\nx\n{wrote}\n> y\n",
        ">\n\n",
        "Units\n~~~~~\n  x\n\ny\n\n",
        "| x\n",
        "Name> x\n",
        "Label: x\n",
        "This is a line of prose that is long enough to have been wrapped by a client\n",
        "x\n-- \n",
        "~",
        "--- x ",
    ],
)
@pytest.mark.parametrize("end", ["", "\nSent by pbem-gm."])
def test_a_long_letter_of_one_form_is_read_or_refused_quickly(piece, end):
    text = piece.format(**PIECES)
    raw = plain(text * (400_000 // len(text)) + end)

    started = time.process_time()
    read_message(raw)
    read_reply(raw, text * (100_000 // len(text)))

    assert time.process_time() - started < 5


SCRAPS = [
    *(
        "",
        "x",
        "  x",
        "\tx",
        "> x",
        "| x",
        "|",
        "Judge> x",
        "-- ",
        "Units\n~~~~~",
        "~~~~",
        "! Your x is due.",
    ),
    *("{wrote}", "| {wrote}", "\t{wrote}", "Sent by pbem-gm.", "\tSent by pbem-gm.", "> Sent by pbem-gm"),
    *(
        "From: Diplomacy judge\nTo: France",
        "Von Diplomacy judge",
        "--- Some words ---",
        "Reply to this mail.",
    ),
]


@given(st.lists(st.sampled_from(SCRAPS), max_size=10))
@example(["| {wrote}", "> x"])
def test_an_order_at_the_top_survives_whatever_is_under_it(scraps):
    letter = letter_of("\n".join(["A Par - Bur", "", *scraps]))

    assert letter.text.startswith("A Par - Bur")
