"""The demo's folder: what it may replace there, and its index in a real browser."""

from email import policy
from email.message import EmailMessage
from io import BytesIO

import pytest
from PIL import Image

from gm.demo.archive import Archive
from gm.demo.server import Delivery
from gm.errors import UserError
from gm.reports.templating import Templates
from tests import browser
from tests.browser import DESKTOP
from tests.club import JUDGE

chromium = browser.chromium

PHONE = {"width": 375, "height": 667}
FRANCE, ITALY = "france@example.org", "italy@example.org"
MARKUP = "</template><marquee>peace</marquee>"


def mail(sender, to, subject, pictures=(), replay=False):
    """`pictures` are pairs of a Content-ID and a file name. The first is 1 pixel wide, the next 2."""
    message = EmailMessage(policy.SMTP)
    message["From"], message["To"], message["Subject"] = sender, to, subject
    message["Date"] = "Mon, 03 Mar 2025 12:00:00 +0000"
    message.set_content(f"The text of {subject}")
    if sender == JUDGE:
        message["Auto-Submitted"] = "auto-generated"
        images = "".join(f'<img src="cid:{cid}">' for cid, _ in pictures)
        message.add_alternative(f"<p>The text of {subject}</p>{images}", "html")
        for width, (cid, filename) in enumerate(pictures, 1):
            Image.new("RGB", (width, 1)).save(png := BytesIO(), "png")
            message.get_payload()[1].add_related(
                png.getvalue(), "image", "png", cid=f"<{cid}>", filename=filename
            )
    if replay:
        message.add_attachment("<h1>The replay</h1>", "html", filename="demo-replay.html")
    return Delivery(sender, to, message.as_bytes())


PICTURES = [("map@gm", "map.png"), ("map@gm2", "map.png"), ("front@gm", "close up#.png"), ("bare@gm", None)]
MAILS = [
    mail(JUDGE, FRANCE, "Welcome", PICTURES),
    mail(FRANCE, JUDGE, MARKUP + "W" * 60),
    *(mail(JUDGE, FRANCE, f"Results {n}") for n in range(20)),
    mail(JUDGE, ITALY, "Game over", replay=True),
]


def save(folder, mails=MAILS):
    archive = Archive(folder, Templates())
    for each in mails:
        archive.add(each)
    return archive.finish()


def contents(folder):
    return {str(each.relative_to(folder)): each.is_file() and each.read_bytes() for each in folder.rglob("*")}


@pytest.fixture
def open_index(chromium, tmp_path):
    page, errors = chromium.new_page(offline=True), []
    page.on("pageerror", errors.append)

    def opened(viewport=DESKTOP, mails=MAILS):
        page.set_viewport_size(viewport)
        page.goto(save(tmp_path, mails).as_uri())
        return page

    yield opened
    page.close()
    assert errors == []


def reading(page, subject):
    """Waits until the headers and the text are those of this mail. Returns the subject marked in the list."""
    page.locator("h2", has_text=subject).wait_for()
    page.frame_locator("iframe").get_by_text(f"The text of {subject}").wait_for()
    return page.text_content("[aria-current]").partition(" ")[2]


def test_the_index_marks_the_open_mail_shows_its_headers_and_keeps_it_on_reload(open_index):
    page = open_index()
    assert reading(page, "Welcome") == "Welcome"
    page.click(".mail.sent")
    assert reading(page, MARKUP).startswith(MARKUP)
    assert page.locator("dd").all_inner_texts()[:3] == [FRANCE, JUDGE, "Mon, 03 Mar 2025 12:00:00 +0000"]
    page.click("#later")
    page.reload()
    assert reading(page, "Results 0") == "Results 0"
    marked, other = (
        page.locator(each).first.evaluate("link => getComputedStyle(link).borderLeftColor")
        for each in ("[aria-current]", ".mail:not([aria-current])")
    )
    assert marked != other


def test_a_phone_shows_the_list_or_one_mail_with_a_way_back(open_index):
    page = open_index(PHONE)
    last = page.locator("summary").last.bounding_box()
    assert last["y"] + last["height"] < PHONE["height"] and not page.is_visible("main")
    page.click("summary")
    page.click(".mail.sent")
    reading(page, MARKUP)
    text = page.locator("iframe").bounding_box()
    assert text["width"] == PHONE["width"] and text["height"] > PHONE["height"] / 2
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.go_back()
    page.click("text=Results 19")
    reading(page, "Results 19")
    assert page.is_disabled("#later")
    page.click("#back")
    page.locator("nav").wait_for()
    assert 0 < page.locator("[aria-current]").bounding_box()["y"] < PHONE["height"]


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_first_screen_links_the_replay(open_index, viewport):
    page = open_index(viewport)
    link = page.get_by_role("link", name="Watch the replay")
    assert link.bounding_box()["y"] < viewport["height"] / 2
    link.click()
    page.wait_for_url("**/*-replay.html")
    assert page.inner_text("h1") == "The replay"


@pytest.mark.parametrize("mails", [MAILS[:1], []], ids=["one mail", "none"])
def test_a_demo_that_was_stopped_says_why_it_has_no_replay(open_index, mails):
    assert "stopped before the game ended" in open_index(mails=mails).inner_text("nav")


def test_every_picture_of_a_mail_is_shown_in_its_place(open_index):
    page = open_index()
    reading(page, "Welcome")
    images = page.frame_locator("iframe").locator("img")
    widths = "all => Promise.all(all.map(each => each.decode().then(() => each.naturalWidth)))"
    assert images.evaluate_all(widths) == [1, 2, 3, 4]
    assert page.locator(".files a").all_inner_texts() == ["this mail as .eml"]


@pytest.mark.parametrize("earlier", ["finished", "killed"])
def test_an_earlier_demo_is_replaced_and_other_files_are_kept(tmp_path, earlier):
    used, fresh = tmp_path / "used", tmp_path / "fresh"
    index = save(used)
    if earlier == "killed":
        index.unlink()
    for name in ("letter.eml", "pages/notes.html"):
        (used / name).write_text("mine")
    save(used, MAILS[-1:])
    save(fresh, MAILS[-1:])
    assert contents(used) == contents(fresh) | {"letter.eml": b"mine", "pages/notes.html": b"mine"}


def test_a_letter_between_players_counts_as_the_demos_own(tmp_path):
    save(tmp_path, [mail(FRANCE, ITALY, "Hello")])
    save(tmp_path, [])
    assert sorted(contents(tmp_path)) == ["index.html", "pages"]


@pytest.mark.parametrize(
    "name", ["index.html", "2024-to-do.eml", "pages/2024-to-do.html", "pages/0001-to-france-notes.txt"]
)
def test_a_folder_with_a_strangers_file_in_the_way_is_refused_untouched(tmp_path, name):
    save(tmp_path)
    (tmp_path / name).write_text("<title>Mine</title>")
    before = contents(tmp_path)
    with pytest.raises(UserError, match="the demo did not write") as refusal:
        save(tmp_path)
    assert str(tmp_path / name) in str(refusal.value) and contents(tmp_path) == before


def test_an_index_that_links_to_another_file_is_refused(tmp_path):
    (tmp_path / "index.html").symlink_to(tmp_path / "elsewhere.html")
    with pytest.raises(UserError, match="the demo did not write"):
        save(tmp_path)
