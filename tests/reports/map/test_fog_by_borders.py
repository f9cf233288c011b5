"""The fog by borders, on the map and in the replay."""

from dataclasses import replace

from gm.reports.map import legend, symbols
from gm.reports.map.drawing import style
from gm.reports.map.drawing.marks import Line, Stamp
from gm.reports.map.geometry import load_geometry
from gm.reports.map.layout import lay_out, tints
from gm.reports.map.pieces import REMEMBERED
from gm.reports.map.scene import Scene
from gm.reports.replay import Replay, render_replay
from gm.rules.position import Position
from gm.views.fog import fog_view
from gm.views.view import LastOwner
from tests.reports.map.games import BOARD, generated, perspective_of, scene_of

GEOMETRY = load_geometry(BOARD)
ITALY = fog_view(Position.opening(BOARD), "Italy")
AUSTRIA = GEOMETRY.power_colors["Austria"]


def center_of(layout, province):
    at = GEOMETRY.anchors[province].center
    return next(mark for mark in layout.marks if isinstance(mark, Stamp) and mark.at == at)


def test_what_is_in_sight_is_clear_and_has_its_owner():
    layout = lay_out(GEOMETRY, Scene("", ITALY))
    fogged = {at for at in BOARD.names if layout.fills[at] in (style.FOG_LAND, style.FOG_SEA)}
    assert fogged == BOARD.names.keys() - ITALY.sight
    assert center_of(layout, "tri").symbol == symbols.owned_center(AUSTRIA)
    assert center_of(layout, "vie").symbol == symbols.UNKNOWN_CENTER
    assert symbols.SIGHTED not in [mark.symbol for mark in layout.marks if isinstance(mark, Stamp)]


def test_a_centre_in_sight_with_no_owner_is_neutral():
    layout = lay_out(GEOMETRY, Scene("", fog_view(Position.opening(BOARD), "Austria")))
    assert center_of(layout, "ser").symbol == symbols.NEUTRAL_CENTER


def test_an_owner_that_is_only_remembered_is_faint():
    layout = lay_out(
        GEOMETRY, Scene("", replace(ITALY, last_owners=(LastOwner("vie", "Austria", ITALY.phase),)))
    )
    assert layout.fills["vie"] == tints(AUSTRIA, True)[2] and center_of(layout, "vie").opacity == REMEMBERED


def test_foreign_orders_in_sight_have_arrows():
    def arrows(scene):
        return sum(isinstance(mark, Line) and mark.halo for mark in lay_out(GEOMETRY, scene).marks)

    scenes = [scene_of(outcome, variant="fog", power="Germany") for outcome in generated(3)[::5]]
    own = [
        replace(each, rulings=[r for r in each.rulings if r.order.unit.power == "Germany"]) for each in scenes
    ]
    assert sum(map(arrows, scenes)) > sum(map(arrows, own))


def test_the_replay_counts_only_the_centres_in_sight_and_says_so():
    page = render_replay(legend.BUILT_IN, Replay("fog", (perspective_of(generated(2), "fog", "Italy"),)))
    assert "Austria <small>1 centre in sight" in page and "Italy <small>3 centres</small>" in page
    assert "What Italy saw" in page and "homeland" not in page and "owner last seen" in page
