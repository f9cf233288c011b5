"""Each kind of mail that the judge sends, quoted in each way. What is typed survives, and nothing of ours."""

import re
import shutil
import textwrap
from contextlib import closing
from datetime import timedelta

import pytest

from gm.mail.incoming import read_message
from gm.rules.board import load_board
from tests.club import GM, Club, to
from tests.mail.letters import html, orders_of, plain, read_reply
from tests.needs import ROOT
from tests.own_boards import ITALY

TYPED = ["A Par - Bur", "F Bre - MAO"]
PRESS = ["PRESS TO England", "Shall we share Belgium?", "I will keep out of the Channel."]
ATTRIBUTION = "On Mon, 3 Mar 2025 at 12:00, Diplomacy judge <judge@example.net> wrote:"
KINDS = ("welcome", "receipt", "problem", "press", "help", "reminder", "results", "notice")
KINDS += ("welcome with borders", "receipt of year 1", "results of year 1")


@pytest.fixture(scope="module")
def mails(tmp_path_factory):
    club = Club(tmp_path_factory.mktemp("quoted") / "club")
    try:
        made = {"welcome": to(club.start(), "France")}
        made["receipt"] = club.write("France", "A Par - Pic\nA Mar - Gas")
        made["problem"] = club.write("France", "F Bre - Mun")
        advice = "If you ask me, and nobody ever does, the best that you can do this year is: A Mar - Pie"
        made["press"] = to(
            club.send("England", f"PRESS TO France\n{advice}\n\nA Mar - Spa\nENDPRESS"), "France"
        )
        made["help"] = club.write("France", "HELP")
        club.now = club.deadline - timedelta(hours=3)
        made["reminder"] = to(club.run(), "Italy")
        made["results"] = club.play(England="F Lon - NTH")["France"]
        made["notice"] = to(club.send(GM, "PAUSE"), "France")
        shutil.copytree(ROOT / "tests" / "boards", club.folder / "boards")
        club.configure(judge={"boards": "boards"})
        made["welcome with borders"] = to(
            club.start("own", ITALY.powers[::2], board="italy", computers=ITALY.powers[1:2]), "Milan"
        )
        club.start("old", load_board("ancient-med").powers, board="ancient-med")
        made["receipt of year 1"] = club.write("Egypt", "A The - Bay\nA Mem - Cyr\nF Ale H")
        made["results of year 1"] = club.play()["Egypt"]
        return made
    finally:
        club.close()


def reply_to(mail, raw):
    return read_reply(raw, mail.text, mail.html)


def marked(mark):
    return lambda text: "\n".join(mark + line for line in text.splitlines())


def wrapped(text, width=72):
    return "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in text.splitlines())


def refilled(text):
    return "\n\n".join(textwrap.fill(" ".join(each.split()), 62) for each in text.split("\n\n"))


MARKED = {
    "a name": marked("Judge> "),
    "initials": marked(" DJ> "),
    "a name, refilled": lambda text: marked("    Diplomacy> ")(refilled(text)),
    "a hash": marked("# "),
    "a colon": marked(": "),
    "a bar": marked("| "),
    "a tab": marked("\t"),
    "four spaces": marked("    "),
    "two spaces": marked("  "),
    "a tab, refilled": lambda text: marked("\t")(refilled(text)),
    "a tab, then wrapped": lambda text: wrapped(marked("\t")(text)),
}
UNMARKED = {"nothing": str, "wrapped": wrapped, "refilled": refilled}
OPENERS = {
    "an attribution": ATTRIBUTION,
    "Swahili": "Jumatatu, 3 Machi 2025 saa 12:00 Diplomacy judge aliandika",
    "fields with no colons": "Saatja Diplomacy judge\nSaaja France\nTeema [test] France, Spring 1901",
    "a banner": "===== Upprunaleg skilaboð =====",
    "none": "",
}


def without_footer(text):
    return text.rpartition("Sent by pbem-gm")[0].rstrip()


def lines_of(text):
    return [line.strip() for line in text.splitlines() if line.strip()]


def quotes_of(mail, kind, how, opener):
    """Whole and cut short. A notice with no footer, mark or attribution is plain prose, as a letter is."""
    texts = [mail.text.rstrip(), without_footer(mail.text)]
    hopeless = (
        kind == "notice" and opener in ("a banner", "none") and ">" not in (MARKED | UNMARKED)[how]("x")
    )
    return [f"{OPENERS[opener]}\n\n{(MARKED | UNMARKED)[how](text)}" for text in texts[: 2 - hopeless]]


@pytest.mark.parametrize("opener", OPENERS)
@pytest.mark.parametrize("how", MARKED | UNMARKED)
def test_only_what_is_typed_above_our_mail_is_read(mails, how, opener):
    for kind in KINDS:
        for quote in quotes_of(mails[kind], kind, how, opener):
            for typed in (TYPED, PRESS):
                letter = reply_to(mails[kind], plain("\n".join([*typed, "", quote])))

                assert lines_of(letter.text) == typed, quote
                assert not orders_of(letter.passed_over), quote


@pytest.mark.parametrize("opener", ["an attribution", "none"])
@pytest.mark.parametrize("how", MARKED | UNMARKED)
def test_orders_typed_below_our_mail_survive(mails, how, opener):
    for kind in KINDS:
        for quote in quotes_of(mails[kind], kind, how, opener):
            letter = reply_to(mails[kind], plain("\n".join([quote, "", *TYPED])))
            told = [line for line in lines_of(letter.passed_over) if orders_of(line)]

            assert lines_of(letter.text) + told == TYPED, quote


@pytest.mark.parametrize("opener", ["an attribution", "none"])
@pytest.mark.parametrize("how", [*MARKED, "nothing", "wrapped"])
def test_orders_typed_between_our_paragraphs_survive(mails, how, opener):
    for kind in ("receipt", "problem", "results", "welcome"):
        *top, last, footer = map((MARKED | UNMARKED)[how], mails[kind].text.split("\n\n"))
        letter = reply_to(
            mails[kind], plain("\n\n".join([OPENERS[opener], *top, TYPED[0], last, footer, TYPED[1]]))
        )
        told = [line for line in lines_of(letter.passed_over) if orders_of(line)]

        assert told + lines_of(letter.text) == TYPED, kind


def without_class(page):
    return re.sub(r' class="[^"]*"', "", page)


PAGES = {
    "as sent": str,
    "no class": without_class,
    "no class or footer": lambda page: re.sub(r"<p[^>]*>Sent by pbem-gm.*", "", without_class(page)),
    "no box": lambda page: page.partition("<div")[2].partition(">")[2].rpartition("</div>")[0],
    "no styles": lambda page: re.sub(r' style="[^"]*"', "", without_class(page)),
}


@pytest.mark.parametrize(
    "around", ["{}", "<blockquote>{}</blockquote>", "<div>3.3.2025 12:00 Diplomacy judge</div>{}"]
)
@pytest.mark.parametrize("how", PAGES)
def test_only_what_is_typed_around_our_page_is_read(mails, how, around):
    for kind in KINDS:
        page = PAGES[how](re.search(r"<body.*?>(.*)</body>", mails[kind].html, re.DOTALL)[1])
        letter = reply_to(
            mails[kind], html(f"<div>{TYPED[0]}</div>{around.format(page)}<div>{TYPED[1]}</div>")
        )

        assert lines_of(letter.text) == TYPED, kind
        assert not orders_of(letter.passed_over), kind


@pytest.mark.parametrize(("place", "is_read"), [("<h2", True), ("<p", True), ("</div>\n<!--", False)])
def test_an_order_typed_inside_our_page_is_read_or_else_passed_over(mails, place, is_read):
    above, found, below = mails["problem"].html.replace("\r", "").rpartition(place)
    letter = reply_to(mails["problem"], html(f"{above}<div>{TYPED[0]}</div>{found}{below}"))

    assert (letter.text, letter.passed_over) == ((TYPED[0], "") if is_read else ("", TYPED[0]))


@pytest.mark.parametrize("how", ["a name", "a tab", "nothing", "refilled"])
def test_press_with_no_end_is_sent_without_the_mail_that_it_quotes(tmp_path, how):
    with closing(Club(tmp_path / "club")) as club:
        club.start()
        receipt = club.write("France", "A Par - Pic")
        quote = (MARKED | UNMARKED)[how](without_footer(receipt.text))
        key = [f"In-Reply-To: {receipt.message['Message-ID']}"]

        sent = club.send(
            "France", "\n".join([*PRESS, "", quote]), to=False, headers=key, subject=receipt.subject
        )

        assert PRESS[-1] in to(sent, "England")
        assert "A Par" not in to(sent, "England")


@pytest.mark.parametrize("year", [1901, 1])
def test_our_list_copied_from_the_screen_is_known_by_its_year(year):
    copied = f"Orders on file for Spring {year}\nA Par - Pic\n\nSent by pbem-gm."
    letter = read_message(plain(f"{copied}\n\n{TYPED[0]}"))

    assert "A Par - Pic" not in letter.text
