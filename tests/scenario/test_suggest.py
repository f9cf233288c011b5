"""`gm suggest`, as a program meets it."""

import json
import os
import subprocess
import sys

import pytest

from gm.rules.board import load_board
from gm.scenario.suggest import suggestion
from tests.needs import ROOT

BOARD = load_board()
OPENING = {power: [str(unit) for unit in BOARD.opening if unit.power == power] for power in BOARD.powers}
ATTACK = {
    "phase": "S1902M",
    "units": {"France": ["A bur", "F bre"], "Germany": ["A mun", "A ruh"]},
    "steps": [{"phase": "S1902M", "orders": {"Germany": ["A mun - bur", "A ruh S A mun - bur"]}}],
    "power": "France",
}


def suggest(lines, *arguments, **environment):
    done = subprocess.run(
        [sys.executable, "-m", "gm", "suggest", "--json", "--effort", "2", *arguments],
        input="\n".join(map(json.dumps, lines)),
        cwd=ROOT,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert done.stderr == ""
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def test_a_seed_repeats_in_any_process_and_a_bad_line_stops_no_other():
    good = [
        {
            "id": variant,
            "options": {"variant": variant},
            "phase": "S1901M",
            "units": OPENING,
            "power": "russia",
        }
        for variant in ("standard", "blind", "fog")
    ]
    status, answers = suggest([{**good[0], "power": "Spain"}, *good], "--seed", "7", PYTHONHASHSEED="1")

    assert status == 1 and "'Spain' is not a power" in answers[0]["error"]
    for answer in answers[1:]:
        assert list(answer) == ["id", "phase", "orders"] and answer["phase"] == "S1901M"
        assert sorted(" ".join(order.split()[:2]) for order in answer["orders"]) == OPENING["Russia"]
    assert suggest(good, "--seed", "7", PYTHONHASHSEED="2") == (0, answers[1:])


def test_it_answers_for_the_phase_that_is_due_after_the_steps():
    answer = suggestion(ATTACK, 1, 1)

    assert answer["phase"] == "S1902R" and [order[:8] for order in answer["orders"]] == ["A bur - "]


def test_combined_retreats_come_before_the_next_moves_unless_a_step_has_played_them():
    blind = {**ATTACK, "options": {"variant": "blind"}}
    retreat, *moves = suggestion(blind, 1, 1)["orders"]
    assert sorted(order[:5] for order in moves) == [f"A {retreat[-3:]}", "F bre"]

    steps = [*ATTACK["steps"], {"phase": "S1902R", "orders": {"France": ["A bur - gas"]}}]
    answer = suggestion({**blind, "steps": steps}, 1, 1)
    assert answer["phase"] == "F1902M" and sorted(order[:5] for order in answer["orders"]) == [
        "A gas",
        "F bre",
    ]


def test_a_last_step_that_is_not_to_be_played_stays_open_though_it_shares_a_deadline_with_retreats():
    retreats = {"phase": "S1902R", "orders": {"France": ["A bur - gas"]}}
    steps = [*ATTACK["steps"], retreats, {"phase": "F1902M", "played": False}]
    answer = suggestion({**ATTACK, "options": {"variant": "blind"}, "steps": steps}, 1, 1)

    assert answer["phase"] == "F1902M"
    assert sorted(order[:5] for order in answer["orders"]) == ["A gas", "F bre"]


def test_in_blind_unseen_units_change_nothing():
    one = {"options": {"variant": "blind"}, "phase": "F1903M", "power": "France"}
    worlds = [{"France": ["A bur", "A pic"], **others} for others in ({}, {"Germany": ["A bel", "A ruh"]})]

    first, second = (suggestion({**one, "units": units}, 3, 1) for units in worlds)
    assert first == second and len(first["orders"]) == 2


def test_a_game_that_is_over_has_no_phase():
    over = {**ATTACK, "options": {"end_year": 1902}, "steps": [{"phase": "F1902M"}]}
    assert suggestion(over, 1, 1) == {"phase": None, "orders": []}


def test_the_power_is_needed():
    with pytest.raises(ValueError, match="power is missing"):
        suggestion({**ATTACK, "power": None}, 1, 1)
