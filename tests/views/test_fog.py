"""The rules of the fog by borders, each on the View and the Report that a power gets."""

from dataclasses import replace
from random import Random

import pytest

from gm.rules.adjudicator import adjudicate
from gm.rules.orders import Move, power_of
from gm.rules.rulings import Cause
from gm.store.codec import decode, encode
from gm.views.blind import blind_view
from gm.views.fog import fog_report, fog_view
from gm.views.memory import with_last_seen
from tests.rules.melees import melee
from tests.rules.tables import BOARD, orders, play, position, ruling, standing, then

PARIS = {"France": "par", "Germany": "mun ber", "England": "lon", "Italy": "ven"}


def slip(outcome, power="France"):
    return fog_report(outcome, power)


def told(outcome, province):
    """Whether the order is underlined, its cause, and where the unit stood that the reason names."""
    found = ruling(slip(outcome), province)
    reason = found.reason
    return found.failed, reason and reason.cause, reason and reason.other and reason.other.province


def foreign_orders(outcome):
    return [str(each.order) for each in slip(outcome).rulings if power_of(each.order) != "France"]


# 1. Sight


def test_a_power_sees_its_units_and_centres_and_all_that_borders_them_by_land_or_sea():
    view = fog_view(position(centers=PARIS, France="A por"), "France")
    assert view.sight == {"par", "bre", "pic", "bur", "gas", "por", "spa", "mao"}


def test_a_dislodged_unit_still_sees():
    beaten = play(centers=PARIS, France="A ruh", Germany="A mun - ruh; A kie S A mun - ruh")
    assert "kie" in slip(beaten).after.sight
    assert "kie" not in slip(then(beaten)).after.sight


def test_a_centre_that_is_lost_gives_sight_until_the_retreats_are_over():
    lost = play("F1901M", {**PARIS, "France": "par tun"}, France="A par", Italy="F ion - tun")
    assert slip(lost).after.centers["tun"] == "Italy"
    assert "tun" not in slip(then(lost)).after.sight


def test_the_public_and_the_eliminated_see_nothing():
    winter = position("W1901A", {"Germany": "par"}, France="A bur", Germany="A par")
    assert (fog_view(winter).sight, fog_view(winter).units, fog_view(winter).centers) == (set(), {}, {})
    assert standing(fog_view(winter, "France")) == ["A bur"]
    assert fog_view(winter, "France").centers == {}


def test_sight_is_stored_and_an_older_view_has_the_homeland():
    view = fog_view(position(France="A por"), "France")
    assert decode(encode(view)) == view
    stored = encode(blind_view(position(France="A por"), "France"))
    older = stored.replace(',"surroundings":null,"last_owners":[]', "")
    assert older != stored
    assert decode(older).sight == BOARD.homelands["France"]


# 2. Units and owners


def test_units_and_owners_are_known_in_sight_alone():
    view = fog_view(position(centers=PARIS, France="A bur", Germany="A ruh; A kie"), "France")
    assert standing(view) == ["A bur", "A ruh"]
    assert view.centers == {"mun": "Germany", "par": "France"}
    assert view.known_centers == {"bel", "bre", "mar", "mun", "par"}
    assert view.counts == {"France": 1}


def remembered(*outcomes):
    reports = [slip(each) for each in outcomes]
    view = with_last_seen(reports[-1].after, reports)
    return [str(each.unit) for each in view.last_seen], {each.center: each.power for each in view.last_owners}


def test_what_goes_out_of_sight_is_remembered_until_the_place_is_seen_again():
    spring = play(centers=PARIS, France="A bur", Germany="A mun")
    fall = then(then(spring), France="A bur - par")
    assert remembered(spring, fall) == (["A mun"], {"mun": "Germany"})
    back = then(then(then(fall)), France="A par - bur", Germany="A mun - ber")
    assert remembered(spring, fall, back) == ([], {})


def test_a_unit_is_remembered_where_a_reported_move_took_it():
    spring = play(centers=PARIS, France="A bur", Germany="A mun")
    fall = then(then(spring), France="A bur - par", Germany="A mun - ruh")
    assert remembered(spring, fall)[0] == ["A ruh"]


def test_what_an_edit_showed_is_remembered():
    spring = play(centers=PARIS, France="A bur", Germany="A mun")
    edited = position("F1901M", {**PARIS, "Italy": "mun"}, France="A bur", Germany="A ruh")
    fall = then(edited, France="A bur - par")
    assert remembered(spring, fall) == (["A ruh"], {"mun": "Italy"})


# 3. Foreign orders


@pytest.mark.parametrize(
    ("given", "is_reported"),
    [
        ("A mun - ruh", True),
        ("A mun H", True),
        ("A mun S A bel - ruh", True),
        ("A mun - kie", False),
        ("A kie - ruh", False),
        ("A mun S A kie - ruh", False),
        ("A mun S A ruh - kie", False),
        ("A mun - kie ???", False),
    ],
)
def test_a_foreign_order_is_reported_only_if_all_that_it_names_was_in_sight(given, is_reported):
    assert bool(foreign_orders(play(centers=PARIS, France="A bur", Germany=given))) == is_reported


def test_it_is_the_sight_at_the_start_of_the_phase_that_counts():
    assert foreign_orders(play(centers=PARIS, France="A par - bur", Germany="A mun - ruh")) == []
    assert foreign_orders(play(centers=PARIS, France="A bur - par", Germany="A mun - ruh")) == ["A mun - ruh"]


def test_a_standoff_in_sight_is_reported_without_its_cause():
    outcome = play(centers=PARIS, France="A bur - bel", Germany="A hol - bel; A ber - sil; A pru - sil")
    assert slip(outcome).standoffs == ("bel",)
    assert told(outcome, "bur") == (True, None, None)


def test_a_foreign_unit_with_no_order_looks_like_one_that_held():
    assert slip(play(France="A bur", Germany="A mun")) == slip(play(France="A bur", Germany="A mun H"))


def test_a_foreign_support_that_was_cut_from_out_of_sight_looks_like_a_good_one():
    def seen(attack):
        return slip(play(centers=PARIS, France="A bur", Germany="A mun S A ruh; A ruh", Italy=attack))

    assert seen("A tyr - mun") == seen("A tyr H")


def test_a_foreign_support_does_not_show_what_its_writer_could_see():
    start = position(centers=PARIS, France="A bur", Germany="A mun", England="A bel")
    [typed] = orders(Germany="A mun S A bel - ruh")
    assert slip(adjudicate(start, [typed])) == slip(adjudicate(start, [replace(typed, kind=None)]))


def test_winter_shows_no_build_that_failed_or_was_waived():
    winter = position("W1901A", PARIS, France="A bur", Germany="A ber")
    assert foreign_orders(then(winter, Germany="build A mun")) == ["build A mun"]
    assert foreign_orders(then(winter, Germany="waive; build A mun")) == []


# 4. Reasons


def test_a_reason_names_the_reported_rival_and_no_strength_though_an_unseen_one_was_stronger():
    def seen(more):
        return play(centers=PARIS, France="A bur - bel", Germany="A ruh - bel", England=more)

    strong = seen("A hol - bel; F nth S A hol - bel; F eng")
    assert told(strong, "bur") == (True, Cause.BOUNCED, "ruh")
    assert ruling(slip(strong), "bur").reason.strengths is None
    assert slip(seen("A hol - bel")) == slip(seen("A hol H"))


def test_a_cut_support_has_a_reason_only_if_the_attack_was_reported():
    own = "A bre S A par; A par"
    assert told(play(centers=PARIS, France=own, England="A pic - bre"), "bre") == (True, Cause.CUT, "pic")
    by_sea = play(centers=PARIS, France=own, England="A lon - bre; F eng C A lon - bre")
    assert told(by_sea, "bre") == (True, None, None)


@pytest.mark.parametrize("unseen", ["A kie - ruh; A hol - ruh", "A kie H", "A ber H"])
def test_a_support_for_a_unit_out_of_sight_looks_like_a_good_one(unseen):
    assert told(play(centers=PARIS, France="A bur S A kie - ruh", Germany=unseen), "bur") == (
        False,
        None,
        None,
    )


def test_a_support_for_a_unit_in_sight_that_did_something_else_is_underlined():
    outcome = play(centers=PARIS, France="A bur S A mun - ruh", Germany="A mun - kie")
    assert told(outcome, "bur") == (True, Cause.NOT_SO_ORDERED, None)


def test_a_support_to_hold_does_not_show_whether_an_unseen_order_was_a_move():
    def seen(given):
        return slip(play(centers=PARIS, France="A bur S A mun", Germany=given, Italy="A tyr"))

    assert seen("A mun - tyr") == seen("A mun S A tyr")


@pytest.mark.parametrize("far", ["F nth H", "F nwg H", "F nth C A bre - nwy; A nwy"])
def test_a_convoy_that_fails_out_of_sight_gets_no_reason(far):
    outcome = play(centers=PARIS, France="A bre - nwy; F mao", England=f"F eng C A bre - nwy; {far}")
    assert told(outcome, "bre") == (True, None, None)


def test_a_dislodged_unit_learns_which_power_did_it():
    outcome = play(
        centers=PARIS, France="A bre", England="A lon - bre; F eng C A lon - bre; F mao S A lon - bre"
    )
    assert told(outcome, "bre") == (True, None, None)
    assert slip(outcome).after.dislodged[0].by == "England"


def test_no_order_that_worked_is_underlined_and_no_reason_names_an_unseen_unit():
    for seed in range(300):
        start, given = melee(Random(seed), 12)
        outcome = adjudicate(start, given)
        for power in {unit.power for unit in start.units.values()}:
            report = slip(outcome, power)
            reported = [each.order.unit for each in report.rulings]
            for each in report.rulings:
                truth = ruling(outcome, each.order.unit.province)
                assert each.failed <= truth.failed, (seed, power, each)
                assert each.failed == truth.failed or not isinstance(each.order, Move)
                assert each.reason is None or (each.failed and each.reason.other in (None, *reported))


# 5. Retreats


def test_a_power_is_told_its_own_open_places():
    view = slip(play(France="A bur", Germany="A mun - bur; A ruh S A mun - bur")).after
    assert view.dislodged[0].options == ("bel", "gas", "mar", "par", "pic")
    assert set(view.dislodged[0].options) <= view.sight


def test_a_foreign_unit_with_nowhere_to_go_looks_like_one_that_disbands():
    france = "A gas - spa; F mao S A gas - spa"
    trapped = play(centers=PARIS, France=france, Italy="A spa; A por; A mar")
    assert trapped.after.dislodged[0].options == ()
    assert slip(trapped).after.dislodged[0].options is None
    with_way_out = replace(trapped.after, dislodged=(replace(trapped.after.dislodged[0], options=("por",)),))
    assert slip(then(trapped)) == slip(then(with_way_out, Italy="A spa disband"))


def test_a_retreat_that_meets_an_unseen_one_does_not_learn_whose():
    moves = play(
        centers=PARIS,
        France="A bur",
        Germany="A mun - bur; A ruh S A mun - bur; F hel - hol; A kie S F hel - hol",
        England="A hol",
    )
    assert told(then(moves, France="A bur - bel", England="A hol - bel"), "bur") == (
        True,
        Cause.COLLIDED,
        None,
    )


def test_sight_that_a_retreat_could_take_away_does_not_last():
    centers = {**PARIS, "France": "par tun"}
    moves = {"France": "A ruh", "Germany": "A mun - ruh; A kie S A mun - ruh", "Turkey": "F ion"}
    spring, fall = (
        slip(play(phase, centers, Italy="F nap - ion; F apu S F nap - ion", **moves)).after
        for phase in ("S1901M", "F1901M")
    )
    assert "kie" in spring.sight - spring.lasting_sight
    assert "naf" in spring.lasting_sight
    assert "naf" in fall.sight - fall.lasting_sight
    assert "bur" in fall.lasting_sight


@pytest.mark.parametrize(
    ("given", "when"),
    [("A mun H", "S1902M"), ("A mun S A bel - ruh", "S1902M"), ("A mun - kie", "W1901A")],
)
def test_a_reported_order_dates_the_sighting(given, when):
    winter = then(position("W1901A", {**PARIS, "Germany": "mun bel"}, France="A bur", Germany="A mun; A bel"))
    reports = [slip(winter), slip(then(winter, France="A bur - par", Germany=given))]
    seen = with_last_seen(reports[-1].after, reports).last_seen
    assert [each.phase.code for each in seen if each.unit.province == "mun"] == [when]
