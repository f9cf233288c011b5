"""A rival's press may be quoted and forwarded. The judge's own mail never travels."""

from email import message_from_bytes, policy

import pytest

from tests.club import recipients, to

PLOT = "I am lying to Germany about Holland.\nYou play A Par - Bur\nDeal?"


@pytest.fixture
def press(game):
    return to(game.send("England", f"PRESS TO France\n{PLOT}\nENDPRESS"), "France")


def words(mail):
    return [line[2:] for line in mail.text.splitlines() if line.startswith("| ")]


def forward(mail):
    fields = "".join(f"{name}: {mail.message[name]}\n" for name in ("From", "Date", "Subject", "To"))
    return f"---------- Forwarded message ---------\n{fields}\n{mail.text}"


def quote(text):
    return "\n".join(f"> {line}" for line in text.splitlines())


def test_a_quoted_line_goes_as_the_writers_own_words(game, press):
    text = "PRESS TO Germany\nEngland wrote:\n> I am lying to Germany about Holland.\nSo there.\nENDPRESS"
    shown = to(game.send("France", text), "Germany")
    assert "> I am lying to Germany about Holland." in words(shown) and "Press from France" in shown


def test_an_invented_quotation_looks_like_a_true_one(game):
    text = "PRESS TO Germany\nSee what he says.\n> I am lying to Germany about Holland.\nSo there.\nENDPRESS"
    assert "> I am lying to Germany about Holland." in words(to(game.send("France", text), "Germany"))


def test_of_forwarded_press_only_its_words_go(game, press):
    text, headers = (
        f"PRESS TO Germany\nLook at this.\n\n{forward(press)}",
        [f"References: {press.message['References']}"],
    )
    mails = game.send("France", text, to=False, headers=headers, subject=f"Fwd: {press.subject}")
    assert words(to(mails, "Germany")) == ["Look at this.", *quote(PLOT).splitlines()]
    assert "only the words of the press went" in to(mails, "France")


def test_inline_answers_keep_the_lines_that_they_answer(game, press):
    headers = [f"In-Reply-To: {press.message['Message-ID']}"]
    text = quote(press.text).replace("Holland.\n", "Holland.\n\nGood.\n\n").replace("Bur\n", "Bur\n\nNo.\n\n")
    answer = to(
        game.send("France", text, to=False, headers=headers, subject=f"Re: {press.subject}"), "England"
    )
    assert words(answer) == [
        "> I am lying to Germany about Holland.",
        "Good.",
        "> You play A Par - Bur",
        "No.",
    ]


@pytest.mark.parametrize("form", [forward, lambda mail: f"{quote(mail.text)}\nThere you are."])
def test_a_receipt_never_travels_and_the_writer_is_told(game, form):
    receipt = game.write("France", "A Par - Pic\nF Bre - ENG")
    mails = game.send("France", f"PRESS TO Germany\nHere is my proof.\n\n{form(receipt)}")
    assert recipients(mails) == ["france", "germany"] and "I left out a quotation" in to(mails, "France")
    assert "Pic" not in to(mails, "Germany") and "ENG" not in to(mails, "Germany")


def test_the_writer_is_told_of_words_in_the_quote_that_could_not_be_taken(game, press):
    headers = [f"In-Reply-To: {press.message['Message-ID']}"]
    text = "Fine.\n\n" + quote(press.text.replace("You play A Par - Bur", "Never in this life, my friend"))
    mails = game.send("France", text, to=False, headers=headers, subject=f"Re: {press.subject}")
    assert words(to(mails, "England")) == ["Fine."]
    assert "Never in this life" in to(mails, "France") and "I did not read this" in to(mails, "France")


@pytest.mark.parametrize("ending", ["ENDPRESS", "What do you think?", ""])
def test_the_writers_own_line_above_a_quotation_stays(game, press, ending):
    text = f"PRESS TO Germany\nWatch out. England wrote:\n> I am lying to Germany about Holland.\n{ending}"
    shown = words(to(game.send("France", text), "Germany"))
    assert shown[:2] == ["Watch out. England wrote:", "> I am lying to Germany about Holland."]


def test_press_may_be_forwarded_as_a_file(game, press):
    letter = message_from_bytes(
        game.letter("France", "PRESS TO Germany\nLook what I got."), policy=policy.default
    )
    letter.set_content("PRESS TO Germany\nLook what I got.")
    letter.add_attachment(press.message)
    game.deliver(letter.as_bytes())
    assert words(to(game.run(), "Germany")) == ["Look what I got.", *quote(PLOT).splitlines()]
