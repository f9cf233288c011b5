"""The close-ups together hold all that a player needs to give orders."""

from itertools import combinations
from random import Random
from threading import Event

import pytest

from gm.demo.play import run_demo
from gm.judge.delivery import compose
from gm.reports.map import symbols
from gm.reports.map.cover import Cover
from gm.reports.map.drawing.marks import Stamp
from gm.reports.map.front import LARGEST, fronts_of, has_front
from gm.reports.map.geometry import load_geometry
from gm.reports.map.layout import lay_out
from gm.reports.map.png import draw_close_ups
from gm.reports.map.scene import Scene
from gm.rules.board import load_board
from gm.views.open import open_view
from tests.needs import ROOT
from tests.reports.map.games import BOARD, generated, order, play, position_of, scene_of

KEYS = sorted(each.parent.name for each in (ROOT / "gm/rules/boards").glob("*/board.toml"))
on_each_board = pytest.mark.parametrize("key", [key for key in KEYS if load_board(key).drawing])
open_and_blind = pytest.mark.parametrize("variant", ["standard", "blind"])
BEATEN = play(
    position_of(France="A bur,A par", Germany="A mun,A ruh"), Germany="A mun - bur,A ruh S A mun - bur"
)


def left_out(scene):
    """Each own unit, place that it can go and unit next to it that is not well inside some close-up."""
    view, board, geometry = scene.view, scene.view.board, load_geometry(scene.view.board)
    at = {place: each.unit for place, each in geometry.anchors.items()}
    units = [(unit, at[unit.place]) for unit in view.units.values()]
    units += [(each.unit, geometry.anchors[each.unit.place].aside) for each in view.dislodged]
    options = {each.unit: each.options for each in view.dislodged}
    wanted = []
    for own in scene.own_units:
        wanted += [
            each for each in units if each[0].province in {own.province, *board.neighbours[own.province]}
        ]
        wanted += [(to, at[to]) for to in (board.steps(own) if options.get(own) is None else options[own])]
    windows = fronts_of(geometry, scene)
    assert all(each.width <= LARGEST.real and each.height <= LARGEST.imag for each in windows)

    def is_shown(point):
        x, y = point.real, point.imag
        room = min(25, x, y, geometry.width - x, geometry.height - y)
        return any(each.holds(point, room) for each in windows)

    return [what for what, point in wanted if not is_shown(point)]


@on_each_board
@open_and_blind
def test_nothing_is_left_out_in_eight_years_between_robots(key, variant):
    board = load_board(key)
    for outcome in generated(8, board=board):
        scenes = (scene_of(outcome, variant=variant, power=power) for power in board.powers)
        assert [each for scene in filter(has_front, scenes) for each in left_out(scene)] == []


@pytest.mark.slow
@on_each_board
@open_and_blind
def test_nothing_is_left_out_in_any_mail_of_a_demo(key, variant, tmp_path, monkeypatch):
    scenes = []
    monkeypatch.setattr(compose, "draw_close_ups", lambda scene, _: scenes.append(scene) or ())
    monkeypatch.setattr(compose, "draw_map", lambda *_: b"")
    run_demo(variant, tmp_path / "mail", None, 3, (0, 0), Event(), key, None)
    writers = load_board(key).powers[::2]  # The computer plays the others, and gets no mail.
    assert len(scenes) >= 10 * len(writers)
    assert [(scene.title, each) for scene in scenes for each in left_out(scene)] == []


def test_seventeen_units_all_over_the_board_take_few_close_ups_and_bytes():
    units = (
        "A mos,A syr,A naf,A por,A fin,A bur,A gal,A apu,A mun,A ser,A lvp,"
        "F nao,F bar,F eas,F bla,F nth,F wes"
    )
    scene = Scene("", open_view(position_of(France=units), "France"))
    pictures = draw_close_ups(scene)
    assert left_out(scene) == [] and len(pictures) <= 6 and sum(map(len, pictures)) < 450_000


@pytest.mark.parametrize("seed", range(20))
def test_no_fewer_rectangles_would_do(seed):
    chance, cover = Random(seed), Cover(5 + 6j)
    points = frozenset(complex(chance.randrange(13), chance.randrange(11)) for _ in range(7))
    corners = {complex(one.real, other.imag) for one in points for other in points}
    groups = {
        frozenset(at for at in points if 0 <= (at - corner).real <= 5 and 0 <= (at - corner).imag <= 6)
        for corner in corners
    }
    fewest = next(
        n for n in range(1, 8) if any(frozenset().union(*some) == points for some in combinations(groups, n))
    )
    assert cover.fewest(points) == fewest


def marked(scene):
    geometry = load_geometry(BOARD)
    stamps = (mark for mark in lay_out(geometry, scene).marks if isinstance(mark, Stamp))
    spots = {mark.at for mark in stamps if mark.symbol == symbols.MAY_RETREAT}
    return {place for place, each in geometry.anchors.items() if {each.unit, each.aside} & spots}


def test_an_open_game_marks_where_a_unit_may_retreat_until_that_is_ordered():
    scene = scene_of(BEATEN, power="France")
    assert marked(scene) == marked(scene_of(BEATEN)) == {"bel", "pic", "gas", "mar"}
    retreat = order("France", "A bur - gas", retreating=True)
    assert marked(Scene("", scene.view, planned=(retreat,))) == set()


def test_a_blind_game_marks_no_retreats():
    assert marked(scene_of(BEATEN, variant="blind", power="France")) == set()
