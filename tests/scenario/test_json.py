import json

import pytest

from tests.rules.tables import BOARD
from tests.scenario.running import answer_lines, run

UNITS = {"France": ["A bur", "A par"], "Germany": ["A mun", "A ruh"]}
ATTACK = {"Germany": ["A mun - bur", "A ruh S A mun - bur"]}


def scenario(units=UNITS, centers=None, **steps):
    """Each keyword is a phase, with its orders by power."""
    written = [{"phase": phase, "orders": orders} for phase, orders in steps.items()]
    return {"id": "test", "phase": written[0]["phase"], "units": units, "centers": centers, "steps": written}


def french(*lines):
    return {"France": list(lines)}


def test_a_step_shows_what_was_read_what_was_not_and_the_true_position():
    [step] = run(scenario(S1901M={**ATTACK, **french("Paris to Gascony", "A Bur - Ber")}))

    assert step["read"] == {**french("A par - gas"), **ATTACK}
    assert [each.split(":")[0] for each in step["problems"]["France"]] == ['"A Bur - Ber"']
    assert step["units"] == {"France": ["A gas"], "Germany": ["A bur", "A ruh"]}
    assert step["dislodged"] == french("A bur")
    assert step["centers"]["France"] == ["bre", "mar", "par"]
    assert list(step) == ["phase", "read", "problems", "units", "dislodged", "centers"]


def test_the_commands_of_a_letter_are_not_read_as_orders_and_clear_drops_those_before_it():
    letter = french(
        "A par - gas", "CLEAR", "A bur - bel", "PRESS TO Germany", "A par - pic", "ENDPRESS", "READY"
    )

    [step] = run(scenario(S1901M=letter))

    assert (step["read"], step["problems"]) == (french("A bur - bel"), {})


def test_text_withheld_as_mistyped_press_is_a_problem():
    [step] = run(scenario(S1901M=french("PRES TO Germany", "A par - pic")))

    assert step["read"] == {}
    assert "not read for orders" in step["problems"]["France"][0]


@pytest.mark.parametrize("variant", ["standard", "blind"])
def test_the_phases_between_two_steps_are_played_with_no_orders(variant):
    centers = {"France": ["par"], "Germany": ["mun"]}

    _, step = run(scenario(centers=centers, S1901M=ATTACK, F1902M=french("A par - pic")), variant=variant)

    assert step["units"] == {"France": ["A pic"], "Germany": ["A ruh"]}


def test_a_step_with_nothing_to_do_changes_nothing_and_its_orders_do_not_slip_into_the_next():
    steps = run(scenario(S1901M={}, S1901R=french("A par - gas"), F1901M={}))

    assert [step["units"] for step in steps] == [UNITS] * 3
    assert [bool(step["problems"]) for step in steps] == [False, True, False]


@pytest.mark.parametrize("variant", ["standard", "blind"])
def test_centres_change_hands_with_the_fall_moves_only_if_no_retreat_is_left_to_make(variant):
    [quiet] = run(scenario(F1901M=french("A bur - bel")), variant=variant)
    waiting, settled = run(
        scenario(F1901M={**ATTACK, **french("A par - pic")}, F1901R=french("A bur - bel")), variant=variant
    )

    assert ["bel" in step["centers"]["France"] for step in (quiet, waiting, settled)] == [True, False, True]


@pytest.mark.parametrize("options", [{"variant": "blind"}, {"retreats": "combined"}])
def test_combined_retreats_may_have_a_step_of_their_own_or_come_with_the_next(options):
    move = "IF A bur survives: A gas - spa, otherwise A par - gas"

    _, retreats, own = run(
        scenario(S1901M=ATTACK, S1901R=french("A bur - gas"), F1901M=french(move)), **options
    )
    _, shared = run(scenario(S1901M=ATTACK, F1901M=french("A bur - gas", move)), **options)

    assert (retreats["units"]["France"], retreats["dislodged"]) == (["A gas", "A par"], {})
    assert own["units"]["France"] == shared["units"]["France"] == ["A par", "A spa"]
    assert (retreats["read"], own["read"]) == (french("A bur - gas"), french("A gas - spa"))
    assert shared["read"] == french("A bur - gas", "A gas - spa")


def test_a_postcard_is_final_and_outlasts_a_clear():
    letters = {"S1901R": french("A bur - gas", "POSTCARD"), "F1901M": french("CLEAR", "A bur - pic")}

    _, retreats, fall = run(scenario(S1901M=ATTACK, **letters), reports=True, variant="blind")

    assert "the space was open" in retreats["receipts"]["France"]
    assert "final" in fall["problems"]["France"][0]
    assert fall["units"]["France"] == ["A gas", "A par"]


def test_a_blind_order_names_an_unseen_unit_as_typed():
    [step] = run(scenario(S1901M=french("A bur S F ruh", "A par S Pic")), variant="blind")

    assert (step["read"], step["problems"]) == (french("A bur S F ruh", "A par S pic"), {})


def test_no_orders_are_taken_once_the_game_is_over():
    centers = {"France": sorted(BOARD.centers)[:18]}

    fall, winter = run(scenario(centers=centers, F1901M={}, W1901A=french("build A bre")), reports=True)

    assert fall["reports"]["Italy"].endswith("France has won.")
    assert winter["units"] == fall["units"]
    assert winter["problems"] == french("The game is over, so no orders were taken.")


def test_every_power_gets_a_report_and_every_letter_a_receipt():
    [step] = run(scenario(S1901M=ATTACK), reports=True)

    assert list(step["receipts"]) == ["Germany"]
    assert list(step["reports"]) == list(BOARD.powers)
    assert "dislodged by the German army from Munich, 2 against 1" in step["reports"]["Turkey"]


def test_a_report_includes_the_mail_of_a_deadline_that_fell_between_two_steps():
    _, spring = run(
        scenario(centers={"France": ["par"]}, F1901M={}, S1902M={}), reports=True, variant="blind"
    )

    assert "Remove A Bur" in spring["reports"]["France"]


def test_what_a_blind_power_is_told_does_not_depend_on_a_war_that_it_cannot_see():
    def told(units, attack, retreat):
        steps = {"F1901M": {**french("A bur S A ruh - bel"), **attack}, "F1901R": retreat, "W1901A": {}}
        centers = {"France": ["par"], "Turkey": ["ank"], "Russia": ["sev", "mos"]}
        results = run(scenario({**french("A bur"), **units}, centers, **steps), reports=True, variant="blind")
        return [
            step[key].get("France") for step in results for key in ("read", "problems", "receipts", "reports")
        ]

    war = told(
        {"Turkey": ["A ank"], "Russia": ["A arm", "F bla"]},
        {"Russia": ["A arm - ank", "F bla S A arm - ank"]},
        {"Turkey": ["A ank - arm", "POSTCARD"]},
    )

    assert war == told({"Germany": ["A ruh"]}, {"Germany": ["A ruh - bel"]}, {})


GOOD = scenario(S1901M={})


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"phase": None}, "phase is missing"),
        ({"phase": "X1901M"}, "'X1901M' is not a phase"),
        ({"options": {"varient": "blind"}}, "options: varient: there is no such option"),
        ({"options": []}, "options must be an object"),
        ({"units": None}, "units is missing"),
        ({"units": {"Spain": ["A spa"]}}, "units: 'Spain' is not a power"),
        ({"units": french("A xyz")}, "units: 'xyz' is not the name of one place"),
        ({"units": french("par")}, "units: 'par' is not a unit"),
        ({"units": french("A eng")}, "no army can stand in English Channel"),
        ({"units": french("F spa")}, "needs a coast: spa/nc or spa/sc"),
        ({"units": french("A spa", "F spa/nc")}, "Spain holds a unit already"),
        ({"centers": french("bur")}, "centers: Burgundy is not a supply centre"),
        ({"centers": {"France": ["bel"], "Italy": ["bel"]}}, "Belgium belongs to France already"),
        ({"steps": {}}, "steps must be a list"),
        ({"steps": [3]}, "step 1: it must be an object"),
        ({"steps": [{"phase": "S1901M", "orders": french(3)}]}, "step 1: orders: France must have a list of"),
        ({"steps": [{"phase": "F1900M"}]}, "step 1: Fall 1900 cannot come after Spring 1901"),
        ({"steps": [{"phase": "F1901M"}] * 2}, "step 2: Fall 1901 comes twice"),
        ({"steps": [{"phase": "F9901M"}]}, "more than 100 years"),
    ],
)
def test_a_bad_scenario_gets_an_error_that_names_the_fault(change, error):
    [answer] = answer_lines(json.dumps(GOOD | change))

    assert list(answer) == ["id", "error"]
    assert answer["id"] == "test"
    assert error in answer["error"]


@pytest.mark.parametrize("line", ["{", "[]", "[" * 100_000], ids=["cut short", "a list", "too deep"])
def test_a_line_that_is_no_json_object_does_not_stop_the_rest(line):
    bad, good = answer_lines(f"\n{line}\n{json.dumps(GOOD)}\n")

    assert (bad["id"], bad["error"][:13]) == (None, "line 2 is not")
    assert good["steps"][0]["units"] == UNITS


@pytest.mark.parametrize(
    "options", [{"retreats": "separate"}, {"retreats": "combined"}, {"variant": "blind"}]
)
def test_retreats_and_removals_sent_with_the_moves_are_played_in_their_own_steps(options):
    letter = french("A Bur H", "A Par - Pic", "Retreats: A Bur - Gas", "Removals: A Par")
    centers = {"France": ["par"], "Germany": ["mun", "kie"]}

    fall, retreats, winter = run(
        scenario(centers=centers, F1901M={**ATTACK, **letter}, F1901R={}, W1901A={}), **options
    )

    assert (fall["read"]["France"], fall["problems"]) == (["A bur H", "A par - pic"], {})
    assert retreats["units"]["France"] == ["A gas", "A pic"]
    assert winter["units"]["France"] == ["A gas"]
