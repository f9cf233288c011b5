"""The outside corpus of orders as people write them."""

import pytest

from gm.notation.reader import read_orders
from gm.reports.problems import explain
from gm.reports.templating import Templates
from tests.needs import shared, shared_cases
from tests.notation.boards import standing, view_of

TEMPLATES = Templates()


@pytest.mark.parametrize("case", shared_cases("corpus/orders.jsonl"))
def test_the_reader_takes_what_a_fair_gm_would(case):
    shared("corpus/orders.jsonl")
    view = view_of(case["power"], case["phase"], case["units"], case.get("centers"))

    reading = read_orders(case["text"], view)

    assert sorted(map(str, standing(reading.entries.get(view.phase, ()), view.phase))) == sorted(
        case["expect"]
    )
    assert set(reading.entries) <= {view.phase}
    assert bool(reading.problems) == case.get("problem", False)
    assert all(explain(TEMPLATES, item, view) for item in (*reading.problems, *reading.notes))


@pytest.mark.parametrize("case", shared_cases("corpus/orders-2.jsonl"))
def test_talk_costs_no_order_and_rarer_forms_are_read(case):
    shared("corpus/orders-2.jsonl")
    view = view_of(case["power"], case["phase"], case["units"], case.get("centers"))

    reading = read_orders(case["text"], view)

    # Every entry counts here, so that a misorder or a replaced order shows.
    entries = [str(entry) for entries in reading.entries.values() for entry in entries]
    assert sorted(entries) == sorted(case["expect"])
    assert set(reading.entries) <= {view.phase}
    assert bool(reading.problems) == case["problem"]
    assert all(explain(TEMPLATES, item, view) for item in (*reading.problems, *reading.notes))


@pytest.mark.parametrize("case", shared_cases("corpus/orders-3.jsonl"))
def test_the_moves_stand_beside_what_is_for_later_or_only_proposed(case):
    shared("corpus/orders-3.jsonl")
    view = view_of(case["power"], case["phase"], case["units"], case.get("centers"))

    reading = read_orders(case["text"], view)

    assert sorted(map(str, reading.entries.get(view.phase, ()))) == sorted(case["expect"])
    has_later = case["kind"].endswith(("-with-moves", "-voids-order"))
    assert bool(set(reading.entries) - {view.phase}) == has_later
    assert bool(reading.problems) == case["problem"]
    assert not (case.get("quiet") and reading.notes)
    assert all(explain(TEMPLATES, item, view) for item in reading.notes)
