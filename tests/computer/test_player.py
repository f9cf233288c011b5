"""What a person would notice of the computer player."""

from itertools import product
from random import Random
from statistics import mean

import pytest

from gm.computer.belief import believe
from gm.computer.mixing import best_mix
from gm.computer.player import LOW_EFFORT, choose_orders
from gm.computer.rivals.habits import study
from gm.computer.ways import Ways
from gm.game.course import Course, run_deadline
from gm.game.options import read_options
from gm.rules.adjudicator import adjudicate
from gm.rules.orders import Hold, Move, Support
from gm.rules.phase import Phase
from gm.rules.rulings import IMPOSSIBLE, Cause
from gm.rules.units import Kind, Unit, province_of
from gm.scenario.jsonl import read_scenario
from gm.scenario.suggest import suggestion
from tests.rules.melees import BOARD, melee

SEEDS = range(4)
FIRST, ROME = Phase.from_code("S1901M"), Unit("Italy", Kind.ARMY, "rom")


def orders(phase, units, centers, seed, steps=(), effort=2):
    """The orders of the first power that is listed."""
    scenario = {
        "phase": phase,
        "units": {power: each.split(", ") for power, each in units.items()},
        "centers": {power: each.split() for power, each in centers.items()},
        "steps": list(steps),
        "power": next(iter(units)),
    }
    return suggestion(scenario, seed, effort)["orders"]


@pytest.mark.parametrize("seed", SEEDS)
def test_it_takes_a_free_centre_in_fall(seed):
    units = {"France": "A gas, A pic", "Turkey": "A con"}
    assert orders("F1901M", units, {"France": "par bre mar"}, seed) == ["A gas - spa", "A pic - bel"]


@pytest.mark.parametrize("seed", SEEDS)
def test_it_guards_a_threatened_centre(seed):
    centers = {"Austria": "vie bud tri ser rum", "Germany": "mun ber"}
    assert orders("F1902M", {"Austria": "A bud", "Germany": "A boh"}, centers, seed) == ["A bud - vie"]


@pytest.mark.parametrize("seed", SEEDS)
def test_it_retakes_a_home_centre_when_nothing_can_stop_it(seed):
    units = {"Germany": "A ruh, A ber, F kie", "France": "A mun, A par, A mar"}
    chosen = orders("F1902M", units, {"Germany": "mun ber kie bel hol", "France": "par bre mar"}, seed)

    assert sum(order.endswith("- mun") for order in chosen) == 2 and any(" S " in each for each in chosen)


@pytest.mark.parametrize("seed", SEEDS)
def test_it_cuts_the_support_that_would_save_a_centre(seed):
    units = {"Russia": "A arm, F bla, A syr", "Turkey": "A ank, A smy"}
    chosen = orders("F1903M", units, {"Russia": "sev rum bul", "Turkey": "ank smy con"}, seed)

    assert chosen[2] == "A syr - smy" and all(order.endswith("- ank") for order in chosen[:2])


@pytest.mark.parametrize("seed", SEEDS)
def test_it_convoys_out_of_england(seed):
    units = {"England": "A yor, F nth", "Turkey": "A con"}
    army, fleet = sorted(orders("S1902M", units, {"England": "lon edi lvp"}, seed))

    assert fleet == f"F nth C {army}" and army[-3:] in ("bel", "hol", "den", "nwy")


def every_reply(units):
    """Each way to order two units: holds, moves, and supports for each other."""
    alone = [[Hold(unit), *(Move(unit, to) for to in BOARD.steps(unit))] for unit in units]
    yield from product(*alone)
    for helper, helped in zip(units, reversed(alone), strict=True):
        for each in helped:
            yield each, Support(helper, each.unit.kind, each.unit.place, getattr(each, "to", None))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("ours", "centers", "theirs"),
    [
        ("A arm, F bla, A syr", "tun rum bul sev", {"Turkey": ["A ank", "A smy"]}),
        ("F ven, A ser, A tri", "kie ser tri ven", {"Germany": ["A bud"], "Italy": ["A gal"]}),
    ],
)
def test_it_finds_a_forced_eighteenth_centre(ours, centers, theirs, seed):
    own = f"par bre mar spa por bel hol den lon edi lvp nwy swe {centers}".split()
    scenario = {
        "phase": "F1908M",
        "units": {"France": ours.split(", "), **theirs},
        "centers": {"France": own},
    }
    start = read_scenario({**scenario, "steps": []}).position
    [chosen] = choose_orders(Course(start).view(read_options({}), "France"), seed).values()

    for reply in every_reply([unit for unit in start.units.values() if unit.power != "France"]):
        after = adjudicate(start, [*chosen, *reply]).after
        retreats = {province_of(place) for each in after.dislodged for place in each.options}
        owners = after.centers_as_they_stand()
        assert sum(owners[center] == "France" for center in owners.keys() - retreats) >= 18, reply


@pytest.mark.parametrize("seed", SEEDS)
def test_it_stops_a_rivals_eighteenth_centre_though_it_could_gain_one(seed):
    own = "par bre mar spa por bel hol den lon edi lvp nwy swe kie ber mun rom"
    units, centers = {"Turkey": "F ion", "France": "F wes"}, {"Turkey": "con smy ank", "France": own}
    assert orders("F1908M", units, centers, seed) == ["F ion - tun"]


def test_it_learns_that_a_power_gives_no_orders_but_not_from_one_missed_turn():
    options = read_options({})
    spring = run_deadline(options, Course.opening(options), {})
    fall = run_deadline(
        options, spring.course, {"Italy": {spring.course.position.phase: (Move(ROME, "apu"),)}}
    )
    reports = [*spring.reports("standard", "Austria"), *fall.reports("standard", "Austria")]
    belief = believe(reports[0].after, ())

    def moves_guessed(power, past):
        guesses = study(past, FIRST, Random(1)).guesses(Ways(belief, power), "Austria", 50, Random(1))
        return sum(any(each.moves for each in guess.values()) for guess in guesses)

    assert moves_guessed("Germany", reports) < 15 and moves_guessed("Italy", reports) > 45
    assert moves_guessed("Germany", reports[:1]) > 45


def test_a_power_pushed_back_to_where_it_began_does_not_play_as_freely_as_in_the_opening():
    units = {"Italy": "A ven, A rom, F nap", "Austria": "A tri, A tyr, F ion"}
    centers = {"Italy": "ven rom nap", "Austria": "tri vie bud tun gre"}
    for seed in range(8):
        assert any("rom" in each and "ven" in each for each in orders("S1908M", units, centers, seed))


@pytest.mark.parametrize("seed", SEEDS)
def test_in_the_fog_it_keeps_no_army_at_home_for_fear_of_a_far_sea(seed):
    scenario = {
        "options": {"variant": "blind"},
        "phase": "F1905M",
        "power": "England",
        "units": {"England": ["A lvp", "F nth", "F nwy", "F eng", "F den"]},
        "centers": {"England": ["lon", "lvp", "edi", "nwy", "den", "bel", "hol", "swe"]},
    }
    assert any(each.startswith("A lvp - ") for each in suggestion(scenario, seed, 2)["orders"])


def test_it_builds_what_can_reach_the_centres_and_removes_what_is_least_use():
    england = {"England": "lon edi lvp nwy"}, 0
    assert orders("W1902A", {"England": "A nwy, A yor, A wal"}, *england)[0].startswith("build F")
    assert orders("W1902A", {"Italy": "A tyr, F bar"}, {"Italy": "ven", "Russia": "stp nwy"}, 0) == [
        "remove F bar"
    ]


def test_it_retreats_into_a_centre():
    units = {"France": "A bur", "Germany": "A mun, A ruh"}
    attack = {"phase": "F1902M", "orders": {"Germany": ["A mun - bur", "A ruh S A mun - bur"]}}
    assert orders("F1902M", units, {"France": "par mar", "Germany": "mun"}, 0, [attack]) == ["A bur - bel"]


def test_it_mixes_where_any_one_choice_can_be_met():
    assert best_mix([[1, -1], [-2, 2], [-3, -3]]) == pytest.approx([2 / 3, 1 / 3, 0], abs=0.03)


@pytest.mark.parametrize("variant", ["standard", "blind"])
@pytest.mark.parametrize("retreats", ["separate", "combined"])
def test_it_orders_every_unit_and_never_illegally(variant, retreats):
    options = read_options({"variant": variant, "retreats": retreats})
    allowed = {Cause.CLOSED, Cause.NO_SUCH_UNIT} if options.blind or retreats == "combined" else set()
    for seed in range(3):
        course = Course(melee(Random(seed), 30, "F1903M")[0])
        while course.position.phase.code not in ("F1904M", "S1904R"):
            views = [course.view(options, power) for power in BOARD.powers]
            turn = run_deadline(options, course, {v.power: choose_orders(v, seed, LOW_EFFORT) for v in views})
            course = turn.course
            for ruling in (each for outcome in turn.outcomes for each in outcome.rulings):
                assert ruling.ordered or not isinstance(ruling.order, Hold)
                assert not ruling.reason or ruling.reason.cause not in IMPOSSIBLE - allowed, ruling


def test_it_keeps_the_guard_of_a_threatened_centre_and_removes_a_stray():
    units = {"Russia": "A mos, A stp, F bla", "England": "F nwy", "Germany": "A lvn", "Turkey": "A sev"}
    centers = {"Russia": "mos stp", "England": "nwy", "Germany": "ber", "Turkey": "sev con ank smy bul rum"}
    assert orders("W1905A", units, centers, 0) == ["remove F bla"]


@pytest.mark.parametrize("power", ["England", "Germany", "Russia"])
def test_it_does_not_always_open_alike(power):
    options = read_options({})
    view = Course.opening(options).view(options, power)
    assert len({choose_orders(view, seed, 2)[FIRST] for seed in range(6)}) > 2


def test_it_expects_more_of_rivals_who_have_played_well():
    options = read_options({})
    course = Course.opening(options)

    def skill_seen(orders_of):
        filed = {power: orders_of(course.view(options, power)) for power in BOARD.powers}
        turn = run_deadline(options, course, filed)
        return study(turn.reports("standard", "France"), turn.course.position.phase, Random(0)).skill

    def aimless(view):
        return {FIRST: tuple(Move(unit, max(BOARD.steps(unit))) for unit in view.own_units)}

    assert skill_seen(lambda view: choose_orders(view, 0, 2)) > 0.1 and skill_seen(aimless) == 0


@pytest.mark.parametrize(
    ("order_of", "stays"), [(Hold, True), (lambda u: Move(u, max(BOARD.steps(u))), False)]
)
def test_it_learns_whether_rivals_like_to_stand_still(order_of, stays):
    options = read_options({})
    course = Course.opening(options)
    filed = {p: {FIRST: tuple(map(order_of, course.view(options, p).own_units))} for p in BOARD.powers}
    habits = study(run_deadline(options, course, filed).reports("standard", "France"), FIRST, Random(0))

    belief = believe(course.view(options, "France"), ())
    guesses = habits.guesses(Ways(belief, "Russia"), "France", 50, Random(0))
    assert (mean(not order.moves for guess in guesses for order in guess.values()) > 0.5) == stays
