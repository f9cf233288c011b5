"""The replay's controls, in a real browser. `browse` fails any page that errs or reaches for the network."""

from dataclasses import replace
from functools import cache
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat

from gm.reports.map.png import draw_map
from gm.reports.replay import PublicPress, Replay, render_replay
from gm.reports.templating import Templates
from gm.rules.phase import Phase
from tests import browser
from tests.browser import DESKTOP
from tests.reports.map.games import (
    ANCIENT,
    UNDRAWN,
    all_perspectives,
    generated,
    order,
    perspective_of,
    play,
    position_of,
    scene_of,
)

chromium, browse = browser.chromium, browser.browse

PHONE = {"width": 375, "height": 667}

SPRING = play(
    position_of(France="A par,A mar,F bre", Germany="A bur,A mun", England="F lon"),
    France="A par - bur,A mar S A par - bur,F bre - eng",
    England="F lon - eng",
)
RETREATS = play(SPRING.after, Germany="A bur - pic")
FALL = play(RETREATS.after, France="A mar - spa")
MARKUP = '<img src="map.png" onerror="document.title=1"> & <b>peace</b>'


@cache
def html():
    outcomes = [SPRING, RETREATS, FALL, play(FALL.after)]
    truth = replace(perspective_of(outcomes), void={FALL.before.phase: (order("Germany", "A bur - par"),)})
    seen = (perspective_of(outcomes, "blind", power) for power in ("France", "England"))
    press = (
        PublicPress(Phase.from_code("S1901M"), "France", MARKUP),
        PublicPress(Phase.from_code("S1901R"), None, "W" * 300),
        PublicPress(Phase.from_code("W1901A"), "GM", "Thank you all."),
    )
    former = {"France": ("first@example.org", "second@example.org"), "Italy": ("gone@example.org",)}
    replay = Replay("Trial", (truth, *seen), press, None, {"France": "third@example.org"}, former)
    return render_replay(Templates(), replay)


def phase(page):
    """The phase on show, which the heading and the map must agree on."""
    heading = page.inner_text("#phase")
    assert heading in page.locator("#over text").all_text_contents()
    return heading


def press(page):
    return page.locator("article:visible p").all_inner_texts()


def test_the_buttons_step_through_the_phases_and_stop_at_the_ends(browse):
    page, shown = browse(html()), []
    for button in ("previous", "next", "next", "previous", "last", "next", "first"):
        page.click(f"#{button}", force=True)
        shown.append(phase(page))
    start, spring = "Before Spring 1901", "Spring 1901"
    assert shown == [start, spring, "Spring 1901 retreats", spring, "Fall 1901", "Fall 1901", start]


def test_the_keys_and_the_slider_move_together(browse):
    page = browse(html())
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    assert (phase(page), page.input_value("#slider")) == ("Spring 1901 retreats", "2")
    page.fill("#slider", "1")
    assert phase(page) == "Spring 1901"
    page.press("#slider", "ArrowRight")
    assert phase(page) == "Spring 1901 retreats"
    page.keyboard.press("Home")
    assert phase(page) == "Before Spring 1901"


def test_each_perspective_has_its_own_orders_map_and_chart(browse):
    page = browse(html())
    page.keyboard.press("ArrowRight")
    assert page.locator("#notes u").all_inner_texts()[:2] == ["F Lon - ENG", "F Bre - ENG"]
    assert "bounced by the French fleet" in page.inner_text("#notes")
    assert page.locator(".curve:visible").count() == 7
    page.select_option("#perspective", "England")
    assert page.locator("#notes li").all_inner_texts() == ["F Lon - ENG"]
    assert "fog" in page.locator("#over text").all_text_contents()
    assert page.locator(".curve:visible").count() == 1


def test_the_chart_marks_the_year_on_show(browse):
    page = browse(html())
    start, first_year = page.locator(".centres:visible .year").all()
    assert (start.get_attribute("class"), first_year.get_attribute("class")) == ("year now", "year")
    page.keyboard.press("End")
    assert (start.get_attribute("class"), first_year.get_attribute("class")) == ("year", "year now")


def test_a_power_that_saw_nothing_of_a_phase_stays_in_it_and_says_so(browse):
    page = browse(html())
    page.fill("#slider", "2")
    page.select_option("#perspective", "England")
    assert phase(page) == "Spring 1901 retreats"
    assert "England had no orders in this phase and saw nothing change" in page.inner_text("#notes")
    page.select_option("#perspective", "France")
    assert phase(page) == "Spring 1901 retreats"
    assert "Sighted: German A Pic" in page.inner_text("#notes")
    assert "saw nothing" not in page.inner_text("#notes")


def test_a_reload_keeps_the_phase_and_the_perspective(browse):
    page = browse(html())
    page.fill("#slider", "2")
    page.select_option("#perspective", "France")
    page.reload()
    assert (phase(page), page.input_value("#perspective")) == ("Spring 1901 retreats", "France")


def test_an_address_that_names_no_phase_or_perspective_opens_the_start(browse):
    page = browse(html())
    page.keyboard.press("End")
    page.evaluate("location.hash = 'phase=S1999M&view=%E0<b>'")
    page.locator("#phase", has_text="Before Spring 1901").wait_for()
    assert page.input_value("#perspective") == "The truth"


def test_underlining_is_explained_wherever_there_is_some(browse):
    page, seen = browse(html()), []
    for _ in range(3):
        seen.append(
            (page.locator("#notes u").count() > 0, "Underlined orders failed" in page.inner_text("#notes"))
        )
        page.keyboard.press("ArrowRight")
    assert seen == [(False, False), (True, True), (False, False)]


def test_void_orders_and_earlier_players_are_shown(browse):
    page = browse(html())
    page.keyboard.press("End")
    assert page.inner_text(".void").split("\n") == [
        "A Bur - Par",
        "void: Germany had no such unit there when the time came",
    ]
    assert [" ".join(each.split()) for each in page.locator("#players p").all_inner_texts()] == [
        "FrFrance third@example.org played earlier by first@example.org and second@example.org",
        "ItItaly no player played earlier by gone@example.org",
    ]


def test_no_line_of_the_chart_hides_another_and_they_fill_its_height(browse):
    page = browse(html(), PHONE)
    page.locator(".chart:visible").evaluate("chart => chart.scrollIntoView({block: 'center'})")
    lines = page.locator(".curve:visible polyline:not(.casing)")
    in_sight = lines.evaluate_all("""lines => lines.map(line => {
        const at = line.getPointAtLength(line.getTotalLength() / 4).matrixTransform(line.getScreenCTM());
        return [document.elementFromPoint(at.x, at.y).parentNode === line.parentNode, at.y];
    })""")
    on_top, heights = zip(*in_sight, strict=True)
    assert on_top == (True,) * 7
    assert max(heights) - min(heights) > 0.75 * page.locator(".chart:visible").bounding_box()["height"]


@pytest.mark.parametrize(
    "viewport", [PHONE, {"width": 667, "height": 375}, DESKTOP], ids=["phone", "sideways", "desktop"]
)
def test_the_controls_stay_in_sight_at_the_foot_of_the_page(browse, viewport):
    page = browse(html(), viewport)
    page.keyboard.press("ArrowRight")
    assert page.evaluate("scrollTo(0, 99999), scrollY") > 0
    for control in ("#previous", "#slider", "#next", "#zoom", "#perspective"):
        box = page.locator(control).bounding_box()
        assert 0 <= box["y"] <= viewport["height"] - box["height"] and box["width"] >= 44
    box = page.locator("#next").bounding_box()
    page.mouse.click(box["x"] + 20, box["y"] + 20)
    assert phase(page) == page.text_content(".phase-name") == "Spring 1901 retreats"


def test_a_phones_buttons_keep_their_place_from_phase_to_phase(browse):
    page, places = browse(html().replace("The truth", "The whole board"), PHONE), []
    for _ in range(4):
        places.append(page.locator("#next").bounding_box())
        page.click("#next", force=True)
    assert places == [places[0]] * 4


@cache
def three_blind_years():
    return render_replay(Templates(), Replay("Trial", all_perspectives(generated(3))))


@pytest.mark.parametrize("view", ["The truth", "Turkey"])
def test_on_a_phone_the_chart_keeps_its_place_from_phase_to_phase(browse, view):
    page, tops = browse(three_blind_years(), PHONE), []
    page.select_option("#perspective", view)
    page.locator(".chart:visible").evaluate("chart => chart.scrollIntoView({block: 'center'})")
    for key in ["ArrowRight"] * 10 + ["Home"]:
        tops.append(page.locator(".chart:visible").bounding_box()["y"])
        page.keyboard.press(key)
    assert max(tops) - min(tops) < 3


def test_on_a_phone_the_map_keeps_its_place_while_the_chart_is_out_of_sight(browse):
    page = browse(three_blind_years(), PHONE)
    page.evaluate("scrollTo(0, 30)")
    page.keyboard.press("ArrowRight")
    assert page.evaluate("scrollY") == 30


def test_on_a_phone_the_magnifier_shows_the_powers_own_land(browse):
    page = browse(three_blind_years(), PHONE)
    page.select_option("#perspective", "Turkey")
    page.click("#zoom")
    for power, name in (("Turkey", "Con"), ("England", "Lon"), ("Russia", "Mos")):
        page.select_option("#perspective", power)
        pane = page.locator("#window").bounding_box()
        label = page.locator(f"#over text:text-is('{name}')").bounding_box()
        assert 0 < label["x"] - pane["x"] < pane["width"] and 0 < label["y"] - pane["y"] < pane["height"]


def test_a_powers_view_has_its_last_sightings_from_the_phase_in_which_they_vanish(browse):
    spring = play(position_of(France="F bre", Germany="A mun"), Germany="A mun - bur")
    retreats = play(spring.after)
    seen = perspective_of([spring, retreats, play(retreats.after, Germany="A bur - bel")], "blind", "France")
    page = browse(render_replay(Templates(), Replay("Trial", (seen,))), PHONE)
    page.keyboard.press("ArrowRight")
    assert "Last seen" not in page.inner_text("#notes")
    page.keyboard.press("End")
    assert "Last seen: German A Bur" in page.inner_text("#notes")
    assert "Spr \u201901" in page.locator("#over text").all_text_contents()


def corner(page):
    """How far the enlarged map has been moved."""
    return complex(*page.locator("#window").evaluate("pane => [pane.scrollLeft, pane.scrollTop]"))


def test_the_arrow_keys_move_an_enlarged_map_and_with_shift_change_the_phase(browse):
    page, steps = browse(html()), []
    page.click("#zoom")
    assert "arrow keys" in page.locator(".pan-hint:visible").inner_text()
    for key in ("ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"):
        before = corner(page)
        page.keyboard.press(key)
        steps.append((corner(page) - before) / abs(corner(page) - before))
    assert (steps, phase(page)) == ([1, 1j, -1, -1j], "Before Spring 1901")
    before = corner(page)
    page.keyboard.press("Shift+ArrowRight")
    assert (phase(page), corner(page)) == ("Spring 1901", before)
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowLeft")
    assert (phase(page), corner(page)) == ("Before Spring 1901", 0)


def test_the_mouse_drags_an_enlarged_map(browse):
    page = browse(html())
    page.click("#zoom")
    before = corner(page)
    page.mouse.move(400, 400)
    page.mouse.down()
    page.mouse.move(300, 450)
    page.mouse.up()
    page.mouse.move(200, 200)
    assert corner(page) - before == 100 - 50j


def test_press_is_shown_as_typed_with_its_phase_or_the_next_that_has_a_map(browse):
    page = browse(html())
    assert press(page) == []
    page.select_option("#perspective", "England")
    page.keyboard.press("ArrowRight")
    assert press(page) == [MARKUP]
    page.keyboard.press("ArrowRight")
    assert press(page) == ["W" * 300]
    page.keyboard.press("ArrowRight")
    assert press(page) == ["Thank you all."]


@pytest.mark.parametrize(
    ("viewport", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")], ids=["phone", "desktop"]
)
def test_the_whole_map_fits_the_screen_and_can_be_enlarged(browse, viewport, scheme):
    page = browse(html(), viewport, color_scheme=scheme)
    page.fill("#slider", "2")
    whole = page.locator("#map").bounding_box()
    assert whole["y"] + whole["height"] <= viewport["height"]
    page.click("#zoom")
    assert page.locator("#map").bounding_box()["width"] > 1.5 * whole["width"]
    assert page.evaluate("document.documentElement.scrollWidth") == viewport["width"]


def test_without_scripts_the_page_shows_the_last_map_and_all_the_press(browse):
    page = browse(html(), scripts=False)
    assert phase(page) == "Fall 1901"
    assert len(press(page)) == 3
    assert not page.is_visible("#next")


def test_the_replays_map_looks_like_the_mailed_one(browse):
    mailed = Image.open(BytesIO(draw_map(scene_of(SPRING)))).convert("RGB")
    page = browse(html(), {"width": 1700, "height": 1400})
    page.add_style_tag(
        content=f"main {{ display: block }} #window {{ width: {mailed.width}px; border-radius: 0 }}"
    )
    page.keyboard.press("ArrowRight")
    assert (
        page.evaluate("document.fonts.ready.then(all => [...all].map(each => each.status))") == ["loaded"] * 2
    )
    shown = Image.open(BytesIO(page.locator("#map").screenshot())).convert("RGB").crop((0, 0, *mailed.size))
    difference = ImageChops.difference(shown.reduce(16), mailed.reduce(16))
    assert max(ImageStat.Stat(difference).mean) < 3
    assert max(high for _, high in difference.getextrema()) < 40


@pytest.mark.parametrize(("board", "year"), [(ANCIENT, 1), (UNDRAWN, 1454)], ids=["drawn", "undrawn"])
def test_another_board_can_be_stepped_through(browse, board, year):
    page = browse(render_replay(Templates(), Replay("Trial", (perspective_of(generated(2, board=board)),))))
    page.click("#next")
    page.keyboard.press("ArrowRight")
    page.reload()
    assert page.inner_text("#phase") == f"Fall {year}"
    assert page.locator("#map").count() != bool(page.locator("#notes .position").count())
