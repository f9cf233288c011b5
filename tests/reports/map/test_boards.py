"""The pictures on boards other than the standard one."""

import json
from dataclasses import replace
from io import BytesIO
from itertools import combinations, pairwise
from math import dist

import pytest
from PIL import Image

from gm.reports.map import legend
from gm.reports.map.drawing import style
from gm.reports.map.drawing.fonts import width_of
from gm.reports.map.drawing.marks import Shape, Text
from gm.reports.map.drawing.power_colors import SPARE, choose_colors
from gm.reports.map.geometry import load_geometry
from gm.reports.map.layout import lay_out
from gm.reports.map.png import draw_close_ups, draw_map
from gm.reports.map.scene import Scene
from gm.rules.board import add_board, load_board
from gm.rules.boards.files import BadBoard, built_in_files
from gm.rules.phase import Phase, Step
from gm.rules.position import Position
from gm.rules.units import Kind, Unit
from gm.views.blind import blind_view
from gm.views.open import open_view
from gm.views.view import LastSeen
from tests.reports.map.games import ANCIENT, BOARD, bustle, generated, on_each_map, scene_of

NEWCOMERS = {
    "Spain": "spa",
    "Sweden and Finland": "swe",
    "Serbia": "ser",
    "The Most Serene Republic of Tunis": "tun",
    "Rumania": "rum",
    "Éire": "por",
    "Греция": "gre",
}
CROWDED = add_board(
    "crowded",
    {
        "board.toml": 'extends = "standard"\n'
        + "".join(
            f'[powers."{power}"]\nadjective = "{power}n"\nhomeland = "{at}"\nunits = ["A {at}"]\n'
            for power, at in NEWCOMERS.items()
        )
    },
)
OTHERS = [*map(load_board, ("ancient-med", "france-austria", "1898")), load_board("1898", True), CROWDED]
# How red, green and blue are mixed with full sight, and with no red, green or blue cones.
SIGHTS = (
    ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
)


def opening(board):
    return Scene("", open_view(Position.opening(board)))


def fills_of(scene):
    return lay_out(load_geometry(scene.view.board), scene).fills


def words_of(marks):
    return [mark for mark in marks if isinstance(mark, Text)]


def least_difference(colors):
    """Between any two of them, in any kind of sight."""

    def seen(color, sight):
        light = [(each / 255) ** 2.2 for each in style.channels(color)]
        mixed = (sum(share * each for share, each in zip(row, light, strict=True)) for row in sight)
        return [255 * min(max(each, 0), 1) ** (1 / 2.2) for each in mixed]

    return min(
        dist(seen(one, sight), seen(two, sight)) for one, two in combinations(colors, 2) for sight in SIGHTS
    )


@pytest.mark.parametrize("board", OTHERS, ids=lambda board: board.key)
def test_a_busy_turn_is_drawn_under_150_kb_for_every_power_open_or_blind(board):
    outcome = max(generated(8, board=board), key=bustle)
    assert len(draw_map(scene_of(outcome))) < 150_000
    for n, power in enumerate(each for each in board.powers if outcome.after.counts[each]):
        scene = scene_of(outcome, variant=("blind", "standard")[n % 2], power=power)
        assert max(map(len, draw_close_ups(scene))) < 150_000


def test_the_colours_of_units_stay_apart_for_a_colour_blind_reader():
    standard = least_difference(each.unit for each in load_geometry(BOARD).power_colors.values())
    assert (
        least_difference(each.unit for each in load_geometry(ANCIENT).power_colors.values()) >= standard > 50
    )
    assert least_difference(unit for unit, _ in SPARE) > 50


def test_new_powers_get_letters_of_their_own_and_the_colours_that_are_free():
    colors = load_geometry(CROWDED).power_colors
    assert [colors[power].letters for power in NEWCOMERS] == ["Sp", "SF", "Se", "TT", "Rm", "Ei", "P1"]
    assert {power: colors[power] for power in BOARD.powers} == load_geometry(BOARD).power_colors
    first = list(colors.values())[: len(SPARE)]
    assert len({each.unit for each in first}) == len({each.land for each in first}) == len(SPARE)


def test_powers_that_begin_alike_have_different_letters():
    colors = choose_colors(["Papal States", "Padua", "Parma", "Pisa", "Pskov", "P"], {})
    assert [each.letters for each in colors.values()] == ["PS", "Pa", "Pr", "Pi", "Pk", "Pb"]


def test_a_legend_of_many_long_names_stays_on_the_sheet_with_each_clear_of_the_next():
    geometry = load_geometry(CROWDED)
    words = words_of(legend.legend(geometry, False))
    assert "Spain" in [word.text for word in words]
    assert all(word.at.real + width_of(word.text, word.font) / 2 < geometry.width for word in words)
    for one, other in pairwise(words):
        halves = (width_of(one.text, one.font) + width_of(other.text, other.font)) / 2
        assert one.at.imag != other.at.imag or other.at.real - one.at.real - halves > 32


def test_absent_powers_have_neutral_land_and_no_place_in_the_legend():
    board = load_board("france-austria")
    colored = {
        at for at, fill in fills_of(opening(board)).items() if fill not in (style.LAND, style.SEA, style.ROCK)
    }
    assert colored == board.homelands["France"] | board.homelands["Austria"]
    named = {word.text for word in words_of(legend.legend(load_geometry(board), False))}
    assert named & {*BOARD.powers} == {"France", "Austria"}


def test_a_home_centre_that_is_not_taken_yet_is_neutral():
    fills = fills_of(opening(load_board("1898")))
    assert fills["par"] == fills["spa"] != fills["bre"]


def test_a_ports_islands_and_its_water_take_its_owners_colour():
    neutral = opening(ANCIENT)
    owned = replace(neutral, view=replace(neutral.view, centers={"bal": "Rome"}))
    assert len({fills_of(neutral)["bal"], fills_of(owned)["bal"], style.SEA}) == 3
    geometry = load_geometry(ANCIENT)
    at = geometry.anchors["bal"].unit
    pixel = Image.open(BytesIO(draw_map(owned))).convert("RGB").getpixel((at.real, at.imag))
    assert pixel == pytest.approx(style.channels(geometry.power_colors["Rome"].land), abs=4)


def test_a_port_in_the_fog_is_all_fog():
    layout = lay_out(load_geometry(ANCIENT), Scene("", blind_view(Position.opening(ANCIENT), "Rome")))
    assert layout.fills["bal"] == style.FOG_SEA
    assert {mark.fill for mark in layout.marks if isinstance(mark, Shape)} == {style.FOG_LAND}


def test_a_sighting_in_an_early_year_is_dated_in_full():
    seen = LastSeen(Unit("Greece", Kind.ARMY, "ven"), Phase(2, Step.SPRING_MOVES))
    view = replace(blind_view(Position.opening(ANCIENT), "Rome"), last_seen=(seen,))
    assert "Spr 2" in [word.text for word in words_of(lay_out(load_geometry(ANCIENT), Scene("", view)).marks)]


def own_map(change):
    """Ancient Mediterranean as a GM's own board, with a change to its geometry.json."""
    drawing = json.loads(ANCIENT.drawing)
    text = change(drawing)
    text = text if isinstance(text, str) else json.dumps(drawing)
    return add_board("own", {**built_in_files("ancient-med"), "geometry.json": text})


def turned_round(drawing):
    for border in drawing["borders"]:
        border[:2] = border[1::-1] if border[1] else border[:2]


@on_each_map
def test_our_own_maps_pass_the_check(board):
    assert add_board("copy", built_in_files(board.name)).drawing == board.drawing


def test_a_masters_map_needs_only_its_size_anchors_and_borders():
    def strip(drawing):
        return json.dumps({key: drawing[key] for key in ("size", "anchors", "borders")})

    assert draw_map(opening(own_map(strip))).startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda _: "", "this is not JSON"),
        (lambda _: "[" * 100_000, "this is not JSON"),
        (lambda _: "[]", "this must be an object"),
        (lambda _: "{}", "size: this is missing"),
        (lambda d: d.update(anchor={}), "anchor: there is no such key; did you mean anchors?"),
        (lambda d: d.update(borders={}), "borders: this must be a list"),
        (lambda d: d.update(size=[90_000, 1000]), "size: this must be a width and a height"),
        (
            lambda d: d["powers"].update(Rome=["Ro", "red", "#ffffff"]),
            "powers.Rome: this must be two letters",
        ),
        (
            lambda d: d["powers"].update(Rome=["Ca", "#ff0000", "#ffffff"]),
            "powers.Rome: Carthage has the letters",
        ),
        (lambda d: d["anchors"].pop("rom"), "anchors.rom: this is missing"),
        (lambda d: d["anchors"].update(roma={}), "anchors.roma: board.toml does not have it"),
        (lambda d: d["anchors"].update(rom=[1, 2]), "anchors.rom: this must be an object"),
        (lambda d: d["anchors"]["rom"].pop("center"), "anchors.rom.center: this must be a point"),
        (
            lambda d: d["anchors"]["apu"].update(center=[5, 5]),
            "anchors.apu.center: apu is not a supply centre",
        ),
        (lambda d: d["anchors"]["apu"].update(unit=[5000, 5]), "anchors.apu.unit: this must be a point"),
        (lambda d: d["borders"].pop(), "has a gap at"),
        (lambda d: d["borders"].clear(), "borders: adr is not drawn"),
        (turned_round, "borders: the outline of adr must run clockwise"),
        (lambda d: d["borders"].insert(0, ["rom", "nea"]), "borders.0: this must be the regions"),
        (
            lambda d: d["borders"].insert(0, ["rom", "xyz", [1, 1, 1, 1]]),
            "borders.0: there is no province xyz",
        ),
        (lambda d: d["borders"].insert(0, ["rom", "nea", [1, 1, 1]]), "borders.0: a line is a first point"),
        (
            lambda d: d["crossings"].update({"cor sad": [1, 1, -9, 1]}),
            "crossings.cor sad: this line leaves the map",
        ),
        (lambda d: d["rivers"].append("ale"), "rivers.ale: this must be the ids of two provinces"),
        (lambda d: d["islands"].update(xyz=[]), "islands.xyz: there is no province xyz"),
    ],
)
def test_a_broken_map_is_refused_as_its_board_loads(change, fault):
    with pytest.raises(BadBoard, match=r"^own/geometry\.json: ") as refusal:
        own_map(change)
    assert any(fault in each for each in refusal.value.faults)
