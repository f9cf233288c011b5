"""The close-up of a player's own front."""

from dataclasses import replace
from functools import cache
from io import BytesIO
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from gm.reports.map import symbols
from gm.reports.map.close_up import HEAD, ZOOM, lay_out_close_ups
from gm.reports.map.drawing import style
from gm.reports.map.drawing.marks import Line, Shape, Stamp, Text, enlarged
from gm.reports.map.drawing.raster import Canvas
from gm.reports.map.front import fronts_of, has_front
from gm.reports.map.geometry import load_geometry
from gm.reports.map.png import draw_close_ups
from gm.reports.map.region_lookup import paint_regions, region_lookup_of
from gm.reports.map.scene import Scene
from gm.reports.templating import Templates
from gm.rules.position import Position
from gm.views.blind import blind_view
from gm.views.open import open_view
from tests.reports.map.games import (
    ANCIENT,
    BOARD,
    OPENING,
    bustle,
    on_each_map,
    order,
    play,
    played_on,
    position_of,
    recorded,
    scene_of,
)
from tests.reports.map.test_png import orders, provinces, rulings, several, views

TEMPLATES = Templates()


def by_name(board):
    return {name: province for province, name in board.short_names.items()}


def all_laid_out(scene):
    return lay_out_close_ups(load_geometry(scene.view.board), scene, TEMPLATES)


def laid_out(scene):
    return all_laid_out(scene)[0]


def in_view(scene, number=0):
    geometry = load_geometry(scene.view.board)
    window = fronts_of(geometry, scene)[number]
    return {place for place, each in geometry.anchors.items() if window.holds(each.unit, 20)}


def words(scene):
    return [mark.text for mark in laid_out(scene).frame if isinstance(mark, Text)]


def receipt(view, plain="", conditional=""):
    given = (
        tuple(order(view.power, each) for each in text.split(",") if each) for text in (plain, conditional)
    )
    return Scene("Orders", view, (), (), *given, on_file=True)


@cache
def many_scenes(board=BOARD):
    """Every power at the opening, on the most crowded boards, and when one of them is at its largest."""
    played = played_on(board)
    largest = max(played, key=lambda outcome: max(outcome.before.counts.values()))
    assert max(largest.before.counts.values()) >= (15 if board is BOARD else 11)
    outcomes = [
        played[0],
        largest,
        *sorted(played, key=bustle)[-2:],
        *played[100 :: 300 if board is BOARD else 15],
    ]
    scenes = [
        scene_of(outcome, variant="blind" if n % 3 == 2 else "standard", power=power)
        for n, outcome in enumerate(outcomes)
        for power in board.powers
    ]
    return [*filter(has_front, scenes)]


def ink(marks, size):
    image = Image.new("RGBA", size)
    Canvas(image, 2).paint(marks)
    return image.getchannel("A").point(lambda alpha: 255 * (alpha > 127))


@on_each_map
def test_every_name_is_9_px_high_on_a_phone_and_nothing_covers_it(board):
    ids = by_name(board)
    assert len(many_scenes(board)) > 40
    drawn = (
        (scene, *each)
        for scene in many_scenes(board)
        for each in zip(count(), all_laid_out(scene), draw_close_ups(scene))
    )
    for scene, number, close_up, file in drawn:
        picture = Image.open(BytesIO(file)).convert("L")
        assert len(file) < 150_000
        size = (picture.width, round(close_up.window.height * ZOOM))
        dark = picture.crop((0, HEAD * ZOOM, size[0], HEAD * ZOOM + size[1])).point(lambda v: 255 * (v < 165))
        names = [mark for mark in close_up.marks if isinstance(mark, Text) and mark.text in ids]
        assert in_view(scene, number) & board.names.keys() <= {ids[name.text] for name in names}
        letters = ink(names, size)
        others = ink([mark for mark in close_up.marks if isinstance(mark, Stamp)], size)
        assert ImageChops.multiply(letters, others).getbbox() is None
        # The file's own dark pixels are measured, down to the baseline, so a letter's tail does not count.
        letters = ImageChops.multiply(letters, dark)
        for name in names:
            x, y, tall = round(name.at.real), round(name.at.imag), round(0.75 * name.font.size)
            _, top, _, bottom = letters.crop((x - tall - 6, y - tall, x + tall, y)).getbbox()
            assert (bottom - top) * style.PHONE_WIDTH / picture.width >= 9, name


@on_each_map
def test_a_name_stands_in_its_own_province_or_in_a_bubble_that_points_into_it(board):
    geometry = load_geometry(board)
    ids = by_name(board)
    regions, ground = region_lookup_of(geometry).regions, paint_regions(geometry, ZOOM)
    iberian = [
        Scene("", open_view(position_of(France="A bur,A spa,F por", **more), "France"))
        for more in ({}, {"Germany": "A ruh,A mun,F hol", "Italy": "A tyr"})
    ]
    crowded_at_the_maps_edge = scene_of(recorded()[417], power="Italy")
    plain = bubbles = 0
    scenes = (*([*iberian, crowded_at_the_maps_edge] if board is BOARD else ()), *many_scenes(board))
    for scene, close_up in ((one, each) for one in scenes for each in all_laid_out(one)):
        marks, corner, named = close_up.marks, close_up.window.corner * ZOOM, set()
        for n, name in enumerate(marks):
            if not (isinstance(name, Text) and name.text in ids):
                continue
            named.add(ids[name.text])
            number = regions.index(ids[name.text])
            if n and isinstance(tail := marks[n - 1], Shape) and tail.fill == style.WHITE:
                bubbles += 1
                tip = corner + tail.points[1]
                around = ground.crop((tip.real - 2, tip.imag - 2, tip.real + 2, tip.imag + 2))
                assert around.getextrema() == (number, number), name
            else:
                plain += 1
                letters = ink([enlarged(name, 1, name.at - (60 + 40j))], (120, 60))
                x, y = round((corner + name.at).real) - 60, round((corner + name.at).imag) - 40
                under = ground.crop((x, y, x + 120, y + 60))
                counts = under.histogram(letters)
                assert counts[number] > 0.5 * sum(counts), name
                middle = under.crop((59, 39 - 0.31 * name.font.size, 62, 42 - 0.31 * name.font.size))
                assert middle.histogram()[number], name
        own = {unit.province for unit in scene.view.own_units}
        at_hand = own.union(*(board.neighbours[each] for each in own))
        assert {each for each in at_hand if close_up.window.holds(geometry.anchors[each].unit)} <= named
    assert 0 < bubbles < plain / 8


@pytest.mark.parametrize(
    ("board", "power"), [(board, power) for board in (BOARD, ANCIENT) for power in board.powers]
)
def test_at_the_opening_it_holds_all_of_a_powers_units(board, power):
    scene = Scene("", open_view(Position.opening(board), power))
    assert {unit.place for unit in scene.view.own_units} <= in_view(scene)
    assert len(all_laid_out(scene)) == (2 if power == "Russia" else 1)


def test_it_holds_where_the_orders_lead_and_what_threatens():
    view = open_view(OPENING, "France")
    assert {"mao", "mun", "pie"} <= in_view(receipt(view, "F bre - mao,A mar - pie,A par S A mun - bur"))
    quiet, raided = (
        Scene("", open_view(position_of(England="A lon", **more), "England"))
        for more in ({}, {"Russia": "F nwg"})
    )
    assert "nwg" in in_view(raided) - in_view(quiet)


@pytest.mark.parametrize(
    ("letters", "there", "not_there"),
    [
        ({"Russia": "A nwy - nth", "England": "F nth H"}, {"nwy", "nth"}, "arm"),
        ({"Russia": "A arm - ank", "Turkey": "A ank H"}, {"arm", "ank"}, "nwy"),
    ],
)
def test_a_power_that_is_spread_wide_gets_its_busiest_front_first(letters, there, not_there):
    wide = position_of(Russia="A nwy,A arm", England="F nth", Turkey="A ank")
    scene = scene_of(play(wide, **letters), power="Russia")
    assert there <= in_view(scene) and not_there not in in_view(scene)
    assert not_there in in_view(scene, 1) and words(scene)[0] == "1 of 3: Spring 1901"


def test_a_dislodged_unit_comes_before_a_quiet_homeland():
    far = position_of(England="F lon,F edi,A lvp,A syr", Turkey="A smy,A arm")
    scene = scene_of(play(far, Turkey="A smy - syr,A arm S A smy - syr"), power="England")
    assert "syr" in in_view(scene)


def test_only_a_power_with_something_on_the_board_has_a_front():
    view = open_view(OPENING, "France")
    others = (open_view(OPENING), replace(view, out=True), replace(view, units={}, centers={}))
    assert has_front(Scene("", view)) and not any(has_front(Scene("", each)) for each in others)


def test_conditional_orders_differ_in_colour_and_in_shape_and_the_legend_says_so():
    view = open_view(OPENING, "France")
    plain, conditional = receipt(view, "A par - bur"), receipt(view, "A par - bur", "A mar - spa,F bre H")
    marks = laid_out(conditional).marks
    colors = [mark.color for mark in marks if isinstance(mark, Line) and mark.halo]
    assert sorted(colors) == sorted([style.INK, style.CONDITIONAL])
    assert sum(isinstance(mark, Stamp) and mark.symbol == symbols.DEPENDS for mark in marks) == 2
    assert set(words(conditional)) - set(words(plain)) == {"depends on an IF", "hold"}


def test_the_legend_has_only_the_signs_that_are_drawn():
    assert words(receipt(blind_view(OPENING, "France"), "A par - bur,A mar S A par - bur")) == [
        *("Orders", "army", "fleet", "supply centre", "move", "support", "fog")
    ]


def test_the_legend_explains_a_river_and_a_crossing_where_they_show():
    egypt, rome = (
        words(Scene("", blind_view(Position.opening(ANCIENT), power))) for power in ("Egypt", "Rome")
    )
    assert {"river for fleets", "neighbours"} <= set(egypt) and "river for fleets" not in rome


def test_the_order_of_a_scenes_parts_leaves_no_trace():
    scene = many_scenes()[15]
    view = replace(scene.view, units=dict(reversed(scene.view.units.items())))
    assert draw_close_ups(replace(scene, view=view, rulings=scene.rulings[::-1])) == draw_close_ups(scene)


@settings(max_examples=20)
@given(st.builds(Scene, st.text(), views, rulings, several(provinces), several(orders), several(orders, 6)))
def test_any_orders_at_all_can_be_drawn(scene):
    scene = replace(scene, view=replace(scene.view, power="France", centers={"por": "France"}))
    assert draw_close_ups(scene)[0].startswith(b"\x89PNG")
