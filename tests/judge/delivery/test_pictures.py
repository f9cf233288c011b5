"""Maps in the mail, and the mail in a browser."""

import base64
import re
from io import BytesIO

import pytest
from PIL import Image

from gm.judge.delivery import compose
from gm.reports.buttons import write_button
from gm.reports.layout import as_html, as_text
from gm.reports.map.drawing.style import PHONE_WIDTH
from gm.reports.templating import Templates
from tests import browser
from tests.club import GM, POWERS, position, to

chromium, browse = browser.chromium, browser.browse


@pytest.fixture
def game(clubs):
    club = clubs(judge={"maps": True})
    club.start()
    return club


def shown(mail):
    """The names of the pictures that the page shows, in order."""
    parts = [each for each in mail.message.walk() if each.get_content_type() == "image/png"]
    names = {part["Content-ID"].strip("<>"): part.get_filename() for part in parts}
    return [names[cid] for cid in re.findall('src="cid:([^"]+)" alt="Map', mail.html)]


def width(mail, name):
    return Image.open(BytesIO(mail.files[name])).width


def with_pictures(mail):
    """The page, with its pictures in it."""
    page = mail.html
    for part in mail.message.walk():
        if cid := part["Content-ID"]:
            picture = base64.b64encode(part.get_content()).decode()
            page = page.replace(f"cid:{cid.strip('<>')}", f"data:image/png;base64,{picture}")
    return page


def override(club, name, text):
    (club.folder / "mine" / name).parent.mkdir(parents=True, exist_ok=True)
    (club.folder / "mine" / name).write_text(text, encoding="utf-8")
    club.configure(judge={"templates": str(club.folder / "mine")})


def test_the_welcome_map_results_and_a_rollback_show_the_close_up_and_then_the_whole_map(game):
    mails = [game.last("France"), game.write("France", "MAP"), game.play()["France"]]
    for mail in (*mails, to(game.send(GM, "ROLLBACK CONFIRM"), "France")):
        assert shown(mail) == ["close-up.png", "map.png"]
        assert width(mail, "close-up.png") < 1000 <= width(mail, "map.png")
        assert max(map(len, mail.files.values())) < 150_000 and len(mail.html) < 80_000


def test_a_receipt_has_the_close_up_alone(game):
    receipt, changed = game.write("France", "A Par - Bur"), game.write("France", "A Par - Pic")
    assert receipt.files["close-up.png"] != changed.files["close-up.png"]
    entered = to(game.send(GM, "BECOME France\nA Par - Gas"), "France")
    for mail in (receipt, game.write("France", "CLEAR"), entered):
        assert shown(mail) == [*mail.files] == ["close-up.png"] and width(mail, "close-up.png") < 1000


def test_a_power_that_is_spread_wide_gets_more_close_ups(game):
    assert shown(game.last("Russia")) == ["close-up.png", "close-up-2.png", "map.png"]
    assert shown(game.write("Russia", "F Sev - Arm")) == ["close-up.png", "close-up-2.png"]


def test_a_masters_layout_that_knows_one_close_up_shows_the_first(game):
    override(
        game, "layout.html", '<img src="cid:{{ close_up_cid }}" alt="Map"><img src="cid:{{ cid }}" alt="Map">'
    )
    assert shown(game.write("Russia", "MAP")) == ["close-up.png", "map.png"]


def test_the_deadline_is_a_file_that_no_program_shows_as_an_invitation(game):
    parts = {each.get_content_type(): each for each in game.play()["France"].message.walk()}
    entry = parts["application/ics"]
    assert "text/calendar" not in parts
    assert (entry.get_content_disposition(), entry.get_filename()) == ("attachment", "deadline.ics")


def test_a_receipt_draws_each_branch_of_a_conditional_order(clubs):
    club = clubs(judge={"maps": True})
    club.start(variant="blind", at=position({"France": "A bur, A par", "Germany": "A mun, A ruh"}))
    club.play(Germany="A Mun - Bur\nA Ruh S A Mun - Bur")
    letter = "CLEAR\nA Bur - Gas\nIF A Bur survives\nA Par - Bre\nELSE\nA Par - {}\nENDIF"
    one, other = (club.write("France", letter.format(place)) for place in ("Pic", "Bur"))
    assert one.files["close-up.png"] != other.files["close-up.png"]


def test_the_master_has_no_front_and_gets_the_whole_map(game):
    mail = game.write(GM, "MAP")
    assert shown(mail) == ["map.png"] and width(mail, "map.png") >= 1000


def test_a_picture_that_players_share_is_drawn_once(game, monkeypatch):
    drawn, draw = [], compose.draw_map
    monkeypatch.setattr(compose, "draw_map", lambda *given: drawn.append(given) or draw(*given))
    results = game.play()
    assert (len(drawn), len({mail.files["map.png"] for mail in results.values()}), len(results)) == (1, 1, 8)
    assert len({results[power].files["close-up.png"] for power in POWERS}) == 7


def test_if_drawing_fails_the_mail_goes_with_what_could_be_drawn(game, monkeypatch):
    monkeypatch.setattr(compose, "draw_close_ups", lambda *_: 1 / 0)
    assert shown(game.write("France", "A Par - Gas")) == ["map.png"]
    monkeypatch.setattr(compose, "draw_map", lambda *_: 1 / 0)
    receipt = game.write("France", "A Par - Bur")
    assert "A Par - Bur" in receipt and receipt.files == {} and "<img" not in receipt.html


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("One\n[close-up]\nTwo\n\n[map]\nThree", "One near Two whole Three"),
        ("One\n[map]\nTwo", "One near whole Two"),
        ("One\n[close-up]\nTwo", "One near Two whole"),
        ("One\n[map]\nTwo\n[close-up]\nThree", "One near whole Two Three"),
        ("One\n| [close-up]\nTwo", "One Two"),
    ],
)
def test_a_template_says_where_the_pictures_go(body, expected):
    page = as_html(Templates(), "", body, "whole", "", ["near"])
    assert re.findall(r"(?:>|cid:)(One|Two|Three|near|whole)", page) == expected.split()
    assert not re.search(r"^\[", as_text(Templates(), body), re.MULTILINE)


def test_a_masters_own_words_reach_both_pictures(game):
    before = game.write("France", "MAP").files
    override(game, "map/words.txt", "{% macro army() %}armée{% endmacro %}")
    after = game.write("France", "MAP").files
    assert [before[name] != after[name] for name in ("close-up.png", "map.png")] == [True, True]


def test_on_a_phone_the_close_up_is_as_wide_as_its_names_are_sized_for(game, browse):
    for mail in (game.write("France", "A Par - Bur"), game.play()["Russia"]):
        picture = browse(with_pictures(mail), browser.PHONE).locator("img").first
        assert picture.bounding_box()["width"] == PHONE_WIDTH


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_mail_fits_a_phone_and_takes_the_readers_colours(game, browse, scheme):
    press = to(game.send("France", f"PRESS TO Italy\n{'w' * 300}"), "Italy")
    for mail in (press, game.write("France", "A Par - Ber\nHELP"), game.play()["France"]):
        page = browse(with_pictures(mail), browser.PHONE, scheme)
        assert page.evaluate("document.documentElement.scrollWidth") <= browser.PHONE["width"]
        color = page.evaluate("getComputedStyle(document.querySelector('p')).color")
        assert color == {"light": "rgb(0, 0, 0)", "dark": "rgb(255, 255, 255)"}[scheme]


def test_a_blind_games_observer_gets_no_map(clubs):
    club = clubs(judge={"maps": True})
    club.start(variant="blind")
    club.write("fan@example.com", "OBSERVE test", to=False)
    results = club.play()
    assert "map.png" in results["France"].files and "map.png" not in results["Fan"].files


def test_on_a_phone_each_button_suits_a_thumb_and_a_pair_shares_a_row(browse):
    body = [
        write_button("Write my orders", "", standing=True),
        write_button("Suggest orders", "HINT", standing=True),
        write_button(
            "Ready", "READY", standing=True, note="My orders are final, so play as soon as you can."
        ),
        "",
        write_button("Army Paris supports the army in Marseilles to Burgundy", "A Par S A Mar - Bur"),
        write_button("Italy", "PRESS TO Italy", numbered=False),
    ]
    page = browse(as_html(Templates(), "", "\n".join(body), None), browser.PHONE)
    boxes = [each.bounding_box() for each in page.locator("a").all()]
    assert all(box["height"] >= 44 and box["x"] + box["width"] <= browser.PHONE["width"] for box in boxes)
    assert boxes[0]["y"] == boxes[1]["y"] < boxes[2]["y"] < boxes[3]["y"]
