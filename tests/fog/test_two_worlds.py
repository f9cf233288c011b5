"""Two games that differ only in what a player may not know give that player the same mail."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from gm.game import course
from gm.notation import reader
from gm.notation.writing import write_order, write_unit
from gm.reports.plain import results_text
from gm.rules.board import name_in
from gm.rules.boards.files import built_in_names
from gm.rules.orders import Retreat
from gm.rules.phase import Stage
from gm.views import blind, variants
from tests.club import BOARD
from tests.fog.comparing import TEMPLATES, by_post, on_paper
from tests.fog.knowledge import standing, underlined
from tests.fog.worlds import make_pair
from tests.own_boards import ITALY

SEEDS = range(42)


@cache
def pair_of(seed):
    return make_pair(seed, deadlines=10)


@pytest.mark.parametrize("seed", SEEDS)
def test_receipts_results_and_maps_are_the_same_in_both_worlds(seed):
    pair = pair_of(seed)
    assert pair.steps and pair.starts[0].units != pair.starts[1].units
    assert on_paper(pair, 0) == on_paper(pair, 1)


@pytest.mark.parametrize("seed", [2, 3, 4])
def test_the_whole_mail_is_the_same_byte_for_byte_through_the_daemon(clubs, seed):
    pair = pair_of(seed)
    one, other = (
        by_post(clubs(judge={"maps": True, "plus_addressing": True}), pair, world) for world in (0, 1)
    )
    assert len(one) == 1 + 3 * len(pair.steps)
    assert all("image/png" in mail for mail in one)
    assert one == other


@pytest.mark.parametrize(
    "settings",
    [
        *({"board": name} for name in built_in_names() if name != "standard"),
        {"board": ITALY.key},
        {"builds": "anywhere"},
    ],
    ids=lambda settings: name_in(*settings.values()),
)
def test_both_worlds_are_the_same_on_other_boards(settings):
    pairs = [make_pair(seed, deadlines=5, **settings) for seed in range(5)]
    turns = [each for pair in pairs for each in pair.turns]

    assert any(one.course.position.units != other.course.position.units for one, other in turns)
    assert {each.before.phase.stage for one, _ in turns for each in one.outcomes} == set(Stage)
    for pair in pairs:
        assert on_paper(pair, 0) == on_paper(pair, 1)


def test_the_whole_mail_is_the_same_on_another_map_with_builds_anywhere(clubs):
    pairs = (make_pair(seed, deadlines=4, board="ancient-med", builds="anywhere") for seed in SEEDS)
    pair = next(each for each in pairs if len(each.steps) == 4)
    one, other = (by_post(clubs(judge={"maps": True}), pair, world) for world in (0, 1))

    assert len(one) == 1 + 3 * 4 and all("image/png" in mail for mail in one)
    assert one == other


@cache
def pair_sending_ahead(seed):
    return make_pair(seed, deadlines=6, ahead=True)


def test_retreats_and_adjustments_sent_with_the_moves_tell_nothing():
    mail = ""
    for pair in map(pair_sending_ahead, range(15)):
        one, other = on_paper(pair, 0), on_paper(pair, 1)
        assert one == other
        mail += " ".join(" ".join(one).split())

    for words in (
        "A retreat stands unless",
        "A new list replaces",
        "that place is not open",
        "(annihilated)",
    ):
        assert mail.count(words) >= 5, words


@pytest.mark.parametrize("seed", [0, 9])
def test_orders_sent_ahead_give_the_same_mail_through_the_daemon(clubs, seed):
    one, other = (by_post(clubs(), pair_sending_ahead(seed), world) for world in (0, 1))

    assert any("with your moves" in mail for mail in one)
    assert one == other


def test_the_pairs_reach_every_ruling_and_last_for_years():
    met = Counter()
    for pair in map(pair_of, SEEDS):
        met["three years"] += len(pair.steps) >= 9
        met["postcards"] += any("POSTCARD" in step.own[-1] for step in pair.steps)
        for first, second in pair.turns:
            met["worlds that differ"] += first.course.position.units != second.course.position.units
            for outcome in first.outcomes:
                met.update(name for name, facts in standing(outcome.after, pair.power).items() if facts)
                marks = underlined(outcome, pair.power).items()
                met.update(
                    f"{type(order).__name__} {'failed' if failed else 'stood'}" for order, failed in marks
                )
                met[outcome.before.phase.stage] += 1
    wanted = ["three years", "postcards", "worlds that differ", "sightings", "dislodged", "warnings", *Stage]
    wanted += [f"{kind} {fate}" for kind in ("Move", "Support", "Retreat") for fate in ("failed", "stood")]
    assert {name: met[name] for name in [*wanted, "Convoy stood"] if met[name] < 5} == {}


@pytest.mark.parametrize("seed", SEEDS)
def test_each_fact_that_the_rulings_grant_reaches_the_player(seed):
    pair = pair_of(seed)
    for turn, _ in pair.turns:
        text = results_text(TEMPLATES, turn.reports("blind", pair.power))
        before, after = (
            standing(turn.outcomes[0].before, pair.power),
            standing(turn.course.position, pair.power),
        )
        for outcome in turn.outcomes:
            known = standing(outcome.after, pair.power)
            # A unit that merely stood through the retreats was in the last slip.
            told = before["sightings"] if outcome is not turn.outcomes[-1] else set()
            for unit in known["sightings"] - told:
                kind = "army" if unit.kind == "A" else "fleet"
                assert f"{BOARD.adjectives[unit.power]} {kind} in {BOARD.names[unit.province]}" in text
            for unit, by in known["dislodged"]:
                assert re.search(rf"{re.escape(write_unit(unit, BOARD))}.*dislodged by {by}", text)
            for order, failed in underlined(outcome, pair.power).items():
                line = write_order(order, BOARD)
                assert re.search(
                    rf"^  {re.escape(f'_{line}_' if failed else line)}(  |$)", text, re.MULTILINE
                )
                assert not (failed and isinstance(order, Retreat)) or f"_{line}_  (annihilated)" in text
        for center in before["centers"] - after["centers"]:
            assert re.search(rf"You lost .*{BOARD.names[center]}", text)
        warned = re.findall("an enemy unit might retreat to (.*)\\.", text)
        assert sorted(warned) == sorted(BOARD.names[at] for at in after["warnings"])
        assert ("is eliminated" in text) == (after["out"] and not before["out"])
        assert after["out"] or all(write_unit(unit, BOARD) in text for unit in after["units"])


def mark_void_supports(monkeypatch):
    monkeypatch.setattr(blind, "is_underlined", lambda ruling, outcome: ruling.failed)


def list_retreats(monkeypatch):
    honest = blind.blind_view

    def view(position, power=None, combined=False):
        seen, options = (
            honest(position, power, combined),
            {each.unit: each.options for each in position.dislodged},
        )
        return replace(
            seen, dislodged=tuple(replace(each, options=options[each.unit]) for each in seen.dislodged)
        )

    monkeypatch.setattr(blind, "blind_view", view)


def skip_empty_phases(monkeypatch):
    """Winter too, when no power but the watched one has a choice in it."""
    honest = course._can_pass
    monkeypatch.setattr(
        course, "_can_pass", lambda options, *rest: honest(replace(options, variant="standard"), *rest)
    )


def settle_names_by_occupancy(monkeypatch):
    honest, read, truth = variants.VARIANTS["blind"], reader.read_orders, []

    def view(position, power, combined):
        truth[:] = [position]
        return honest.view(position, power, combined)

    def settled(lines, *more, **named):
        meant = "Tyrolia" if "tys" in truth[0].units else "Tyrrhenian Sea"
        return read("\n".join(line.text for line in lines).replace("Tyr", meant), *more, **named)

    monkeypatch.setitem(variants.VARIANTS, "blind", replace(honest, view=view))
    monkeypatch.setattr(reader, "read_orders", settled)


@pytest.mark.parametrize(
    "plant", [mark_void_supports, list_retreats, skip_empty_phases, settle_names_by_occupancy]
)
def test_a_planted_leak_is_caught(monkeypatch, plant):
    honest = (pair for seed in SEEDS if (pair := pair_of(seed)))
    for pair in honest:
        with monkeypatch.context() as planted:
            plant(planted)
            if on_paper(pair, 0) != on_paper(pair, 1):
                return
    pytest.fail("no pair shows the leak")
