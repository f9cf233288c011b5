"""The two-worlds test for the fog by borders, and its converse: all that may be known is told."""

from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from gm.game import course
from gm.game.course import Course, run_deadline
from gm.game.options import read_options
from gm.rules.board import name_in
from gm.rules.boards.files import built_in_names
from gm.rules.orders import power_of
from gm.rules.phase import Stage
from gm.views import variants
from tests.club import position
from tests.fog.border_knowledge import (
    as_given,
    learned,
    may_ask_about,
    named,
    reported,
    sight,
    standing,
    standoffs,
)
from tests.fog.comparing import by_post, on_paper
from tests.fog.worlds import Pair, Step, make_pair
from tests.letters.reading import take_letter
from tests.own_boards import ITALY

SEEDS = range(21)
OTHER_GAMES = [
    *({"board": name} for name in built_in_names() if name != "standard"),
    {"board": ITALY.key},
    {"builds": "anywhere"},
]


@cache
def pair_of(seed):
    return make_pair(seed, deadlines=6, variant="fog", ahead=seed % 3 == 2)


@cache
def pair_at_the_edge(retreat):
    """France sees Germany lose Munich. Out of its sight, a Russian army may block a retreat."""
    near = {"France": "A bur", "Germany": "A mun", "Austria": "A boh, A tyr"}
    attack = {"Austria": "A Boh - Mun\nA Tyr S A Boh - Mun"}
    return pair_by_hand(near, near | {"Russia": "A sil"}, attack, {"Germany": f"A Mun {retreat}"})


def pair_by_hand(units, other_units, *deadlines):
    """The same letters are sent in both worlds, by power, for each deadline."""
    options = read_options({"variant": "fog"})
    pair = Pair("France", {"variant": "fog"}, (position(units), position(other_units)))

    def turn(now, letters):
        filed = {each: take_letter(options, now, each, {}, letters[each]).receipt.filed for each in letters}
        return run_deadline(options, now, filed)

    courses = map(Course, pair.starts)
    for letters in deadlines:
        one, other = (turn(each, letters) for each in courses)
        assert learned(one.outcomes, "France") == learned(other.outcomes, "France")
        pair.steps.append(Step([], (letters, letters)))
        pair.turns.append((one, other))
        courses = one.course, other.course
    return pair


def reports_in(pair, world):
    return [report for turns in pair.turns for report in turns[world].reports("fog", pair.power)]


def check(pair):
    assert on_paper(pair, 0) == on_paper(pair, 1)
    # The computer and a GM's templates are given these whole.
    assert reports_in(pair, 0) == reports_in(pair, 1)
    for turn, _ in pair.turns:
        for outcome, report in zip(turn.outcomes, turn.reports("fog", pair.power), strict=True):
            assert facts_of(report.after) == standing(outcome.after, pair.power)
            marks, known = marks_of(report), reported(outcome, pair.power)
            assert marks.keys() == known.keys()
            assert all(known[order] <= marks[order] <= marks_of(outcome)[order] for order in marks)
            assert set(report.standoffs) == standoffs(outcome, pair.power)
            if outcome.after.phase.stage is Stage.RETREAT:
                assert report.after.lasting_sight == may_ask_about(outcome.after, pair.power)
            if outcome.before.phase.stage is Stage.RETREAT and not report.after.out:
                assert report.before.lasting_sight <= report.after.sight


def marks_of(phase):
    return {as_given(each.order): each.failed for each in phase.rulings}


def facts_of(view):
    """A View in the terms of the account."""
    own = [each for each in view.dislodged if each.unit.power == view.power]
    return {
        "sight": view.sight,
        "units": set(view.own_units),
        "sightings": set(view.foreign_units),
        "centers": view.centers,
        "dislodged": {(each.unit, each.by) for each in own},
        "open places": {each.unit: set(each.options) for each in view.dislodged if each.options is not None},
        "others dislodged": {each.unit for each in view.dislodged if each not in own},
        "out": view.out,
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_a_player_is_told_all_that_the_rules_grant_and_no_more(seed):
    check(pair_of(seed))


@pytest.mark.parametrize("retreat", ["retreats to Ruh", "retreats to Ber", "retreats to Sil", "disbands"])
def test_the_same_holds_of_a_retreat_at_the_edge_of_sight(retreat):
    check(pair_at_the_edge(retreat))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 240))
def test_the_same_holds_in_many_longer_games(seed):
    check(make_pair(seed, deadlines=10, variant="fog", ahead=seed % 3 == 2))


@pytest.mark.parametrize("settings", OTHER_GAMES, ids=lambda settings: name_in(*settings.values()))
def test_the_same_holds_on_other_boards(settings):
    pairs = [make_pair(seed, deadlines=4, variant="fog", **settings) for seed in range(3)]
    turns = [each for pair in pairs for each in pair.turns]

    assert any(one.course.position.units != other.course.position.units for one, other in turns)
    for pair in pairs:
        check(pair)


def check_by_post(clubs, pair):
    one, other = (by_post(clubs(judge={"maps": True}), pair, world) for world in (0, 1))
    assert len(one) == 1 + 3 * len(pair.steps)
    assert one == other
    return one


def test_the_whole_mail_is_the_same_byte_for_byte_through_the_daemon(clubs):
    assert all("image/png" in mail for mail in check_by_post(clubs, pair_of(3)))


@pytest.mark.slow
@pytest.mark.parametrize("settings", OTHER_GAMES, ids=lambda settings: name_in(*settings.values()))
def test_the_whole_mail_is_the_same_on_other_boards(clubs, settings):
    pairs = (make_pair(seed, deadlines=4, variant="fog", **settings) for seed in SEEDS)
    check_by_post(clubs, next(each for each in pairs if len(each.steps) == 4))


def test_the_pairs_reach_every_rule_and_differ_at_the_edge_of_sight():
    met = Counter()
    for pair in map(pair_of, SEEDS):
        met["two years"] += len(pair.steps) == 6
        for first, second in pair.turns:
            met["worlds that differ"] += first.course.position.units != second.course.position.units
            for outcome in first.outcomes:
                seen, told = sight(outcome.before, pair.power), reported(outcome, pair.power)
                met.update(name for name, facts in standing(outcome.after, pair.power).items() if facts)
                met.update(type(order).__name__ for order in told if power_of(order) != pair.power)
                met["standoffs"] += len(standoffs(outcome, pair.power))
                met["over the edge"] += sum(
                    as_given(each.order) not in told and bool(named(each.order) & seen)
                    for each in outcome.rulings
                )
    wanted = [
        "two years",
        "worlds that differ",
        "dislodged",
        "others dislodged",
        "standoffs",
        "over the edge",
    ]
    wanted += ["Hold", "Move", "Support", "Build", "Remove"]
    assert {name: met[name] for name in wanted if met[name] < 3} == {}


# Each of these spoils an honest Report with something from the true outcome.


def with_truth(report, outcome, *fields):
    truth = {as_given(each.order): each for each in outcome.rulings}
    rulings = (
        replace(each, **{name: getattr(truth[as_given(each.order)], name) for name in fields})
        for each in report.rulings
    )
    return replace(report, rulings=tuple(rulings))


def give_the_true_reasons(report, outcome):
    return with_truth(report, outcome, "reason")


def underline_what_failed_unseen(report, outcome):
    return with_truth(report, outcome, "failed")


def tell_who_gave_no_order(report, outcome):
    return with_truth(report, outcome, "ordered")


def report_orders_that_leave_sight(report, outcome):
    told = marks_of(report)
    more = (
        each
        for each in outcome.rulings
        if as_given(each.order) not in told and named(each.order) & report.before.sight
    )
    return replace(report, rulings=(*report.rulings, *(replace(each, reason=None) for each in more)))


def report_every_standoff(report, outcome):
    return replace(report, standoffs=outcome.standoffs)


def list_foreign_retreats(report, outcome):
    options = {each.unit: each.options for each in outcome.after.dislodged}
    dislodged = tuple(replace(each, options=options[each.unit]) for each in report.after.dislodged)
    return replace(report, after=replace(report.after, dislodged=dislodged))


def show_every_owner(report, outcome):
    return replace(
        report, after=replace(report.after, centers={**outcome.after.centers, **report.after.centers})
    )


@pytest.mark.parametrize(
    "spoil",
    [
        give_the_true_reasons,
        underline_what_failed_unseen,
        tell_who_gave_no_order,
        report_orders_that_leave_sight,
        report_every_standoff,
        list_foreign_retreats,
        show_every_owner,
    ],
)
def test_a_leak_planted_in_the_report_is_caught(monkeypatch, spoil):
    pairs, honest = [*map(pair_of, SEEDS), pair_at_the_edge("disbands")], variants.VARIANTS["fog"]

    def report(outcome, *more):
        return spoil(honest.report(outcome, *more), outcome)

    monkeypatch.setitem(variants.VARIANTS, "fog", replace(honest, report=report))
    assert any(reports_in(pair, 0) != reports_in(pair, 1) for pair in pairs)


def let_the_reader_see_everything(monkeypatch):
    honest = variants.VARIANTS["fog"]

    def view(position, power, combined):
        return replace(honest.view(position, power, combined), units=position.units)

    monkeypatch.setitem(variants.VARIANTS, "fog", replace(honest, view=view))


def skip_empty_phases(monkeypatch):
    honest = course._can_pass
    monkeypatch.setattr(
        course, "_can_pass", lambda options, *rest: honest(replace(options, variant="standard"), *rest)
    )


@pytest.mark.parametrize("plant", [let_the_reader_see_everything, skip_empty_phases])
def test_a_leak_planted_elsewhere_shows_in_the_mail(monkeypatch, plant):
    pairs = list(map(pair_of, SEEDS))
    plant(monkeypatch)
    assert any(on_paper(pair, 0) != on_paper(pair, 1) for pair in pairs)


@pytest.mark.parametrize(("order", "lookout"), [("A Sil S Ukr - Gal", "A mos"), ("A Kie - Yor", "F ska")])
def test_a_foreign_order_does_not_tell_what_its_writer_sees(order, lookout):
    """Germany's receipt fills in a unit, or finds a convoy impossible, only if it has the lookout."""
    near = {"France": "A ruh, A lvp, A gal", "Germany": "A kie, A sil", "Russia": "F hel, A ukr"}
    pair = pair_by_hand(near, near | {"Germany": f"{near['Germany']}, {lookout}"}, {"Germany": order})

    assert order.split()[-1] in on_paper(pair, 0)[0]
    check(pair)
