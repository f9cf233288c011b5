from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from gm.notation.conditions import every_order
from gm.notation.names import read_phase, read_place, read_powers
from gm.notation.reader import OrderText, read_orders
from gm.notation.result import Reading
from gm.notation.writing import write_entries, write_order
from gm.reports.problems import explain
from gm.reports.templating import Templates
from gm.rules.orders import Build, Disband, Hold, Misorder, Move, Remove, Retreat, Support, Waive, power_of
from tests.notation.boards import BOARD
from tests.notation.casebook import scene
from tests.notation.strategies import CASES, conditionals, crowded_view, fogged, jumble, legal_orders, mutated

TEMPLATES = Templates()
COMBINED = scene("retreats", "France", "combined")
# One seed drives many draws, which is far quicker than a Hypothesis draw for each.
randoms = st.integers(0, 2**32).map(Random)
views = st.sampled_from([case.view for case in CASES])


def read_back(order, view, in_full=False):
    return read_orders(write_order(order, BOARD, in_full=in_full), view).entries.get(view.phase)


def assert_answerable(text, view):
    reading = read_orders(text, view)
    for entries in reading.entries.values():
        assert {power_of(order) for order in every_order(entries)} == {view.power}, text
        assert write_entries(entries, view), text
    for item in (*reading.problems, *reading.notes):
        assert explain(TEMPLATES, item, view).endswith((".", "?", '"')), text
    assert OrderText(text, view.board).is_only_orders(view) <= bool(reading.entries or reading.problems), text


@settings(max_examples=15)
@given(randoms)
def test_every_legal_order_reads_back_as_itself_in_the_open_and_in_the_fog(random):
    view = crowded_view(random)
    orders = [order for unit in view.own_units for order in legal_orders(unit, view)]

    for each in (view, fogged(view)):
        assert [order for order in orders if read_back(order, each) != (order,)] == []
    assert [order for order in orders if read_back(order, view, in_full=True) != (order,)] == []


@settings(max_examples=40)
@given(randoms)
def test_a_list_of_legal_orders_is_taken_whole_and_with_nothing_to_note(random):
    view = crowded_view(random)
    orders = tuple(random.choice(legal_orders(unit, view)) for unit in view.own_units)
    text = "\n".join(random.choice([str(each), write_order(each, BOARD)]) for each in orders)
    on_file = {view.phase: tuple(Hold(unit) for unit in view.own_units)}

    for each in (view, fogged(view)):
        assert read_orders(text, each, on_file) == Reading({view.phase: orders}), text


@settings(max_examples=15)
@given(randoms)
def test_an_impossible_move_never_reads_back_as_a_possible_one(random):
    view = crowded_view(random)
    unit = random.choice(view.own_units)
    reach = {order.to.partition("/")[0] for order in legal_orders(unit, view) if isinstance(order, Move)}
    misorders = [Misorder(unit), *(Misorder(unit, Move(unit, to)) for to in BOARD.names if to not in reach)]

    assert [order for order in misorders if read_back(order, view) != (order,)] == []


def test_retreats_and_adjustments_read_back_as_themselves():
    retreating, building, removing = (
        scene("retreats", "France"),
        scene("winter", "Russia"),
        scene("winter", "Italy"),
    )
    orders = [
        *((Retreat(each.unit, to), retreating) for each in retreating.dislodged for to in each.options),
        *((Disband(each.unit), retreating) for each in retreating.dislodged),
        *(
            (Build(new), building)
            for at in building.build_sites
            for new in BOARD.possible_units("Russia", at)
        ),
        *((Remove(each), removing) for each in removing.own_units),
        (Waive("Russia"), building),
    ]

    assert [order for order, view in orders if read_back(order, view) != (order,)] == []


@settings(max_examples=60)
@given(conditionals(COMBINED))
def test_a_conditional_reads_back_as_itself(conditional):
    reading = read_orders("\n".join(write_entries([conditional], COMBINED)), COMBINED)

    assert reading.entries == {COMBINED.phase.next: (conditional,)}
    assert not reading.problems


@settings(max_examples=15)
@given(randoms)
def test_in_the_fog_a_support_for_an_unseen_unit_is_taken_with_nothing_filled_in(random):
    view = fogged(crowded_view(random))
    supports = [
        Support(unit, None, at)
        for unit in view.own_units
        for at in BOARD.moves[unit.kind][unit.place]
        if at not in view.units
    ]

    assert [order for order in supports if read_back(order, view) != (order,)] == []


@settings(max_examples=150)
@given(st.text(), views)
def test_arbitrary_text_gets_an_answer(text, view):
    assert_answerable(text, view)


@settings(max_examples=40)
@given(randoms)
def test_mutated_letters_and_jumbled_words_get_an_answer(random):
    for case in random.sample(CASES, 20):
        assert_answerable(mutated(random, case.text), case.view)
        assert_answerable(case.text, random.choice(CASES).view)
        assert_answerable(jumble(random), case.view)


@given(st.text() | randoms.map(jumble))
def test_a_single_name_is_read_as_something_on_the_board_or_not_at_all(text):
    place, powers, phase = read_place(text, BOARD), read_powers(text, BOARD), read_phase(text)

    assert place is None or place.partition("/")[0] in BOARD.names
    assert set(powers or ()) <= set(BOARD.powers)
    assert phase is None or read_phase(str(phase)) == phase
