"""What is put on the map for each thing that a Scene holds."""

from dataclasses import replace
from itertools import pairwise

import pytest
from PIL import Image, ImageChops

from gm.reports.map import legend, symbols
from gm.reports.map.drawing import style
from gm.reports.map.drawing.curves import length, spaced_points
from gm.reports.map.drawing.fonts import width_of
from gm.reports.map.drawing.marks import Disc, Line, Shape, Stamp, Text
from gm.reports.map.drawing.raster import Canvas
from gm.reports.map.geometry import load_geometry
from gm.reports.map.layout import lay_out
from gm.reports.map.region_lookup import region_lookup_of
from gm.reports.map.scene import Scene
from gm.reports.replay import Replay, render_replay
from gm.reports.templating import Templates
from gm.rules.orders import Misorder, Move, Retreat, Support
from gm.rules.phase import Phase
from gm.rules.units import Kind, Unit
from gm.views.blind import blind_view
from gm.views.open import open_view
from gm.views.view import LastSeen
from tests.reports.map.games import (
    BOARD,
    OPENING,
    bustle,
    on_each_map,
    order,
    perspective_of,
    play,
    played_on,
    position_of,
    scene_of,
)

GEOMETRY = load_geometry(BOARD)
region_at = region_lookup_of(GEOMETRY).region_at

FRONT = position_of(France="A par,A mar", Germany="A bur", Italy="A ven", Austria="A vie")
ROUT = play(FRONT, France="A par - bur,A mar S A par - bur", Italy="A ven - tyr", Austria="A vie - tyr")


def marks(scene, kind):
    return [mark for mark in lay_out(GEOMETRY, scene).marks if isinstance(mark, kind)]


def stamped(scene, symbol):
    """The provinces in which a symbol stands."""
    return sorted(region_at(stamp.at) for stamp in marks(scene, Stamp) if stamp.symbol == symbol)


def figure(power, kind="A"):
    return symbols.unit(Kind(kind), GEOMETRY.power_colors[power])


def strokes(scene, color):
    return [line for line in marks(scene, Line) if line.color == color and line.halo]


def ends(line):
    return region_at(line.points[0]), region_at(line.points[-1])


def planned(position, power, text):
    return Scene(
        "", open_view(position, power), planned=tuple(order(power, each) for each in text.split(","))
    )


def test_the_opening_shows_every_unit_and_whose_each_centre_is():
    scene = Scene("", open_view(OPENING))
    assert stamped(scene, figure("Russia", "A")) == ["mos", "war"]
    assert stamped(scene, figure("Russia", "F")) == ["sev", "stp"]
    assert stamped(scene, symbols.owned_center(GEOMETRY.power_colors["Italy"])) == ["nap", "rom", "ven"]
    assert stamped(scene, symbols.NEUTRAL_CENTER) == sorted(BOARD.centers - OPENING.centers.keys())


def test_a_captured_centre_takes_its_new_owners_colour():
    fills = lay_out(
        GEOMETRY, scene_of(play(position_of("F1901M", France="A pic"), France="A pic - bel"))
    ).fills
    assert fills["bel"] == fills["par"] != fills["hol"]


def test_units_differ_without_their_colours():
    def colourless(symbol):
        return tuple(part.text if isinstance(part, Text) else part.points for part in symbol)

    figures = {colourless(figure(power, kind)) for power in BOARD.powers for kind in Kind}
    assert len(figures) == 2 * len(BOARD.powers)
    assert len({symbols.owned_center(each)[-1].text for each in GEOMETRY.power_colors.values()}) == len(
        BOARD.powers
    )


def test_a_move_is_an_arrow_with_its_powers_colour_at_the_tail():
    scene = scene_of(play(OPENING, Russia="A mos - ukr"))
    (arrow,) = strokes(scene, style.INK)
    (tail,) = marks(scene, Disc)
    assert ends(arrow) == ("mos", "ukr")
    assert (tail.at, tail.fill) == (arrow.points[0], GEOMETRY.power_colors["Russia"].unit)


def test_a_bounce_is_two_red_arrows_with_hollow_heads_and_a_star():
    scene = scene_of(play(OPENING, Russia="A war - gal", Austria="A bud - gal"))
    assert sorted(map(ends, strokes(scene, style.FAILED))) == [("bud", "gal"), ("war", "gal")]
    assert [head.fill for head in marks(scene, Shape) if head.edge == style.FAILED] == [style.WHITE] * 2
    assert stamped(scene, symbols.STANDOFF) == ["gal"]


def test_a_support_is_a_dashed_line_to_the_arrow_of_the_move():
    (support,), (move,) = strokes(scene_of(ROUT), style.SUPPORT), strokes(scene_of(ROUT), style.INK)
    assert support.dash
    assert region_at(support.points[0]) == "mar"
    assert min(abs(point - support.points[-1]) for point in spaced_points(move.points, 1)) < 1.5


def test_a_cut_support_ends_in_a_cross():
    position = position_of(Russia="A mos,A war", Turkey="A sev")
    scene = scene_of(play(position, Russia="A mos S A war", Turkey="A sev - mos"))
    assert stamped(scene, symbols.CUT) == ["war"]


def test_a_convoyed_army_passes_each_of_its_fleets():
    position = position_of(England="A lon,F eng,F mao")
    scene = scene_of(play(position, England="A lon - por,F eng C A lon - por,F mao C A lon - por"))
    (arrow,) = strokes(scene, style.INK)
    assert {"eng", "mao"} <= set(map(region_at, spaced_points(arrow.points, 2)))
    waves = strokes(scene, style.CONVOY)
    assert [ends(wave)[0] for wave in waves] == ["eng", "mao"]
    assert all(15 < length(wave.points) < 110 for wave in waves)


@pytest.mark.parametrize(
    ("text", "avoided"), [("A nwy - stp", "bot"), ("F eng - nth", "lon"), ("F mao - por", "spa")]
)
def test_an_arrow_goes_round_what_lies_between_two_neighbours(text, avoided):
    (arrow,) = strokes(scene_of(play(position_of(Russia=text), Russia=text)), style.INK)
    assert avoided not in map(region_at, spaced_points(arrow.points, 2))


def test_a_dislodged_unit_stands_in_a_ring_beside_the_victor():
    scene = scene_of(ROUT)
    assert stamped(scene, symbols.DISLODGED) == stamped(scene, figure("Germany")) == ["bur"]
    one, other = (
        each.at for each in marks(scene, Stamp) if region_at(each.at) == "bur" and len(each.symbol) > 1
    )
    assert abs(one - other) > 28


def test_a_retreat_and_the_move_after_it_are_both_drawn():
    retreat = play(ROUT.after, Germany="A bur - mun")
    scene = scene_of(retreat, play(retreat.after, Germany="A mun - sil"))
    assert [ends(line) for line in strokes(scene, style.RETREAT)] == [("bur", "mun")]
    assert [ends(line) for line in strokes(scene, style.INK)] == [("mun", "sil")]
    assert stamped(scene, figure("Germany")) == ["sil"]


@pytest.mark.parametrize("text", ["A bur disband", "A bur - par"])
def test_a_unit_lost_in_the_retreats_is_crossed_out(text):
    assert stamped(scene_of(play(ROUT.after, Germany=text)), symbols.LOST) == ["bur"]


def test_a_unit_lost_to_an_unclear_retreat_is_crossed_out():
    outcome = play(ROUT.after)
    ruling = replace(outcome.rulings[0], order=Misorder(Unit("Germany", Kind.ARMY, "bur")), failed=True)
    assert stamped(replace(scene_of(outcome), rulings=(ruling,)), symbols.LOST) == ["bur"]


def test_a_loss_is_shown_though_its_power_takes_the_province_back():
    position = position_of(France="A par,A mar", Germany="A bur,A mun")
    retreat = play(play(position, France="A par - bur,A mar S A par - bur").after, Germany="A bur disband")
    scene = scene_of(retreat, play(retreat.after, France="A bur - gas", Germany="A mun - bur"))
    assert stamped(scene, figure("Germany")) == ["bur", "bur"]
    assert stamped(scene, symbols.LOST) == ["bur"]


def test_winter_marks_builds_and_removals():
    position = position_of("W1901A", Italy="A ven,A tyr,A boh,A sil")
    scene = scene_of(play(position, Russia="build A mos", Italy="remove A sil"))
    assert (stamped(scene, symbols.BUILT), stamped(scene, symbols.LOST)) == (["mos"], ["sil"])


def test_a_receipt_leaves_the_units_where_they_are_and_shows_their_orders():
    scene = planned(OPENING, "Russia", "A mos - ukr,A war H")
    assert stamped(scene, figure("Russia")) == ["mos", "war"]
    assert [ends(line) for line in strokes(scene, style.INK)] == [("mos", "ukr")]
    assert stamped(scene, symbols.HOLDING) == ["war"]


def test_a_receipt_shows_where_an_impossible_order_would_lead():
    unit = OPENING.units["mos"]
    scene = Scene("", open_view(OPENING, "Russia"), planned=(Misorder(unit, Move(unit, "gal")),))
    assert [ends(line) for line in strokes(scene, style.FAILED)] == [("mos", "gal")]
    assert stamped(scene, symbols.MISORDER) == ["mos"]


def test_a_receipt_shows_a_unit_faintly_where_it_is_to_retreat_and_move_on():
    unit = Unit("Germany", Kind.ARMY, "bur")
    orders = Retreat(unit, "mun"), Move(unit.at("mun"), "sil")
    scene = Scene("", open_view(ROUT.after, "Germany", True), planned=orders)
    assert [region_at(stamp.at) for stamp in marks(scene, Stamp) if stamp.opacity < 1] == ["mun"]


def test_support_for_an_unseen_unit_draws_the_move_it_counts_on_and_no_unit():
    support = Support(OPENING.units["war"], None, "gal", "ukr")
    view = blind_view(OPENING, "Russia")
    scene = Scene("", view, planned=(support,))
    assert [ends(line) for line in strokes(scene, style.FRONTIER)] == [("gal", "ukr")]
    assert marks(scene, Stamp) == marks(Scene("", view), Stamp)


def test_fog_covers_all_but_the_homeland_and_the_players_own_positions():
    scene = scene_of(play(OPENING, France="F bre - mao,A mar - spa"), variant="blind", power="France")
    fills = lay_out(GEOMETRY, scene).fills
    clear = {region for region, fill in fills.items() if fill not in (style.FOG_LAND, style.FOG_SEA)}
    assert clear == BOARD.homelands["France"] | {"mao", "spa"}


def test_the_publics_blind_map_is_all_fog():
    scene = Scene("", blind_view(OPENING))
    assert set(lay_out(GEOMETRY, scene).fills.values()) == {style.FOG_LAND, style.FOG_SEA}
    assert {stamp.symbol for stamp in marks(scene, Stamp)} == {symbols.UNKNOWN_CENTER}


def test_a_blind_map_marks_sightings_and_retreat_warnings():
    assert stamped(scene_of(play(FRONT), variant="blind", power="France"), symbols.SIGHTED) == ["bur"]
    assert stamped(scene_of(ROUT, variant="blind", power="France"), symbols.WARNING) == ["gas", "pic"]


def test_a_long_title_is_cut_short_of_the_land():
    *_, title = legend.title(GEOMETRY, "The longest game that ever was played " * 9)
    assert title.text.endswith("…")
    assert width_of(title.text, title.font) < GEOMETRY.width / 2


@on_each_map
def test_a_long_title_covers_no_unit_or_centre(board):
    geometry = load_geometry(board)
    corner = max(legend.title(geometry, "A long title " * 9)[0].points, key=abs) + complex(*style.UNIT_REACH)
    spots = [at for each in geometry.anchors.values() for at in (each.unit, each.aside, each.center) if at]
    assert [at for at in spots if at.real < corner.real and at.imag < corner.imag] == []


@pytest.mark.parametrize("blind", [False, True])
@pytest.mark.parametrize("on_file", [False, True])
@on_each_map
def test_the_legend_names_every_power_and_leaves_room_for_each_sample(board, blind, on_file):
    geometry = load_geometry(board)
    words = [
        mark
        for mark in legend.legend(geometry, blind, on_file, sightings_only=blind)
        if isinstance(mark, Text)
    ]
    assert set(board.powers) <= {word.text for word in words}
    for one, other in pairwise(words):
        halves = (width_of(one.text, one.font) + width_of(other.text, other.font)) / 2
        assert one.at.imag != other.at.imag or other.at.real - one.at.real - halves > 38


def painted(geometry, some):
    image = Image.new("RGBA", (geometry.width, geometry.height))
    Canvas(image).paint(some)
    return image.getchannel("A").point(lambda alpha: 255 * (alpha > 100))


@on_each_map
def test_on_the_most_crowded_boards_every_name_is_in_its_province_and_nothing_covers_it(board):
    geometry = load_geometry(board)
    provinces = {name: province for province, name in board.short_names.items()}
    for outcome in sorted(played_on(board), key=bustle)[-12:]:
        everything = lay_out(geometry, replace(scene_of(outcome), title="")).marks
        texts = [mark for mark in everything if isinstance(mark, Text)]
        names = {provinces[text.text]: text for text in texts if text.text in provinces}
        assert {
            region_lookup_of(geometry).region_at(text.at - 0.31j * text.font.size): text
            for text in names.values()
        } == names
        assert names.keys() == board.names.keys()
        others = painted(geometry, [mark for mark in everything if not isinstance(mark, Text)])
        assert ImageChops.multiply(painted(geometry, texts), others).getbbox() is None


def remembering(*sightings, position=FRONT):
    seen = tuple(LastSeen(order(power, unit).unit, Phase.from_code(code)) for power, unit, code in sightings)
    return Scene("", replace(blind_view(position, "France"), last_seen=seen))


def test_a_unit_that_was_last_seen_is_faint_and_dated():
    scene = remembering(("England", "F pic", "F1902M"))
    (faint,) = (stamp for stamp in marks(scene, Stamp) if stamp.symbol == figure("England", "F"))
    (date,) = (text for text in marks(scene, Text) if text.text == "Fall ’02")
    assert region_at(faint.at) == "pic" and faint.opacity < 0.6 and abs(date.at - faint.at) < 40
    assert stamped(scene, symbols.SIGHTED) == ["bur"]


def test_a_province_shows_only_its_newest_sighting_and_none_under_a_unit():
    scene = remembering(
        ("England", "A gas", "S1901M"), ("Italy", "A gas", "S1902M"), ("England", "A par", "F1901M")
    )
    assert (stamped(scene, figure("England")), stamped(scene, figure("Italy"))) == ([], ["gas"])
    assert [text.text for text in marks(scene, Text) if "’" in text.text] == ["Spr ’02"]


def test_a_unit_that_is_only_supposed_to_be_in_the_fog_is_not_marked_as_sighted():
    scene = Scene("", replace(blind_view(FRONT, "France"), units=FRONT.units))
    assert stamped(scene, figure("Italy")) == ["ven"] and stamped(scene, symbols.SIGHTED) == ["bur"]


def test_a_centre_has_the_letters_of_its_owners_units_and_never_a_lone_a_or_f():
    for colors in GEOMETRY.power_colors.values():
        (letters,) = (mark.text for mark in symbols.owned_center(colors) if isinstance(mark, Text))
        assert letters == colors.letters and len(letters) > 1


def test_a_masters_longer_words_fit_the_legend_and_reach_the_replay(tmp_path):
    (tmp_path / "map").mkdir()
    (tmp_path / "map/words.txt").write_text(
        "{% macro move() %}un mouvement d'une province vers une autre{% endmacro %}", encoding="utf-8"
    )
    templates = Templates(tmp_path)
    words = [mark for mark in legend.legend(GEOMETRY, True, False, templates, True) if isinstance(mark, Text)]
    assert all(word.at.real + width_of(word.text, word.font) / 2 < GEOMETRY.width for word in words)
    assert "une province vers" in render_replay(templates, Replay("A game", (perspective_of([ROUT]),)))
