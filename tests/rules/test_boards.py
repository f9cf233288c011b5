"""The boards that come with the judge, ports, and building anywhere."""

from random import Random

import pytest

from gm.computer.player import LOW_EFFORT, choose_orders
from gm.game.course import Course, run_deadline
from gm.game.options import read_options
from gm.positions.listing import list_position
from gm.rules.board import load_board
from gm.rules.boards.files import built_in_names
from gm.rules.position import Position
from gm.rules.rulings import IMPOSSIBLE, Cause
from gm.scenario.suggest import suggestion
from tests.scenario.running import run


def opening(name):
    return list_position(Position.opening(load_board(name)))


def after(phase, units, orders, centers=None, **options):
    """The result of one step. Units and orders are by power, with commas between."""
    units, orders = ({power: each.split(", ") for power, each in given.items()} for given in (units, orders))
    steps = [{"phase": phase, "orders": orders}]
    return run({"phase": phase, "units": units, "centers": centers, "steps": steps}, **options)[0]


def at_sea(units, orders):
    return after("S1M", units, orders, board="ancient-med")


@pytest.mark.parametrize("name", ["france-austria", "germany-italy", "france-germany-austria"])
def test_a_small_table_has_its_own_powers_and_the_other_centres_are_neutral(name):
    standard, powers = opening("standard"), name.title().split("-")
    for part in ("units", "centers"):
        assert opening(name)[part] == {power: standard[part][power] for power in powers}
    assert load_board(name).centers == load_board().centers and not load_board(name).unplayed


def test_england_and_italy_get_a_fourth_home_centre_against_russia():
    board, start = load_board("england-italy-russia"), opening("england-italy-russia")
    assert {power: len(own) for power, own in start["centers"].items()} == dict.fromkeys(board.powers, 4)
    assert "A hol" in start["units"]["England"] and "F tri" in start["units"]["Italy"]
    assert "hol" in board.homes["England"] and "tri" in board.homes["Italy"] and board.victory == 18


def test_fleet_rome_differs_in_one_unit():
    assert opening("fleet-rome")["units"] == opening("standard")["units"] | {
        "Italy": ["A ven", "F nap", "F rom"]
    }


def test_1898_starts_with_one_centre_each_and_builds_in_a_home_centre_once_it_is_taken():
    start = opening("1898")
    assert sorted(unit for (unit,) in start["units"].values()) == [
        *("A bre", "A kie", "A nap", "A smy", "A stp", "A tri", "F edi")
    ]
    assert start["centers"] == {power: [unit[2:]] for power, (unit,) in start["units"].items()}
    assert Course.opening(read_options({"board": 1898})).position.phase.code == "S1899M"

    orders = [("S1899M", ["A bre - par"]), ("F1899M", ["A par H"]), ("F1900M", ["A par - bur"])]
    orders.append(("W1900A", ["build A mar", "build A par"]))
    steps = [{"phase": phase, "orders": {"France": each}} for phase, each in orders]
    last = run({"phase": "S1899M", "units": start["units"], "steps": steps}, board="1898")[-1]
    assert last["units"]["France"] == ["A bur", "A par"]


def test_a_gm_may_choose_another_first_year():
    assert read_options({"board": "ancient-med"}).start_year == 1
    assert read_options({"board": "ancient-med", "start_year": 200}).start_year == 200


def test_an_army_is_convoyed_to_and_from_a_port_but_cannot_walk_there():
    units = {"Rome": "A sad, F lig, A sag"}
    moved = at_sea(units, {"Rome": "A sad - bal, F lig C A sad - bal"})
    assert moved["units"]["Rome"] == ["A bal", "A sag", "F lig"]
    back = at_sea({"Rome": "A bal, F lig"}, {"Rome": "A bal - mas, F lig C A bal - mas"})
    assert back["units"]["Rome"] == ["A mas", "F lig"]
    assert at_sea({"Rome": "A sag"}, {"Rome": "A sag - bal"})["units"]["Rome"] == ["A sag"]


def test_a_fleet_in_a_port_convoys_but_an_army_there_does_not():
    orders = {"Rome": "A tar - mau, F bal C A tar - mau, F ber C A tar - mau"}
    assert "A mau" in at_sea({"Rome": "A tar, F bal, F ber"}, orders)["units"]["Rome"]
    assert "A tar" in at_sea({"Rome": "A tar, A bal, F ber"}, orders)["units"]["Rome"]


def test_a_fleet_in_a_port_is_no_part_of_a_route_to_that_port():
    units = {"Rome": "A tar, F ber, F sag", "Egypt": "F bal"}
    orders = {"Rome": "A tar - bal, F ber C A tar - bal, F sag S A tar - bal", "Egypt": "F bal C A tar - bal"}
    assert not at_sea(units, orders)["dislodged"]


@pytest.mark.parametrize("variant", ["standard", "blind"])
@pytest.mark.parametrize(("builds", "built"), [("home", []), ("anywhere", ["A bel", "F spa/nc"])])
def test_with_builds_anywhere_any_empty_centre_of_ones_own_will_do(variant, builds, built):
    orders = {"France": "build A hol, build A bur, build A bel, build F spa/nc"}
    centers = {"France": ["par", "bel", "spa"], "Germany": ["hol"]}
    result = after("W1902A", {"France": "A par"}, orders, centers, builds=builds, variant=variant)
    assert result["units"]["France"] == sorted(["A par", *built])


def test_the_computer_builds_abroad_where_it_may_and_convoys_to_a_port():
    abroad = {"phase": "W1902A", "units": {"France": ["A par"]}, "centers": {"France": ["par", "bel"]}}
    [build] = suggestion(abroad | {"power": "France", "options": {"builds": "anywhere"}}, 0, 1)["orders"]
    assert build.endswith(" bel")

    owned = ["sad", "mas", "sag", "rom"]
    port = {"phase": "F2M", "units": {"Rome": ["A cor", "F lig"]}, "centers": {"Rome": owned}}
    orders = suggestion(port | {"power": "Rome", "options": {"board": "ancient-med"}}, 0, 1)["orders"]
    assert any(order.endswith("- bal") for order in orders)


@pytest.mark.parametrize("variant", ["standard", "blind"])
@pytest.mark.parametrize("name", [each for each in built_in_names() if each != "standard"])
def test_the_computer_grows_on_every_board_and_orders_nothing_impossible(name, variant):
    options = read_options({"board": name, "variant": variant, "retreats": "separate"})
    course, random = Course.opening(options), Random(0)
    start = course.position
    while course.position.phase.year < options.start_year + 2:
        views = [course.view(options, power) for power in start.board.powers]
        filed = {view.power: choose_orders(view, random.random(), LOW_EFFORT) for view in views}
        turn = run_deadline(options, course, filed)
        causes = {each.reason.cause for outcome in turn.outcomes for each in outcome.rulings if each.reason}
        assert not causes & (set(IMPOSSIBLE) - {Cause.CLOSED})
        course = turn.course
    assert len(course.position.units) > len(start.units) + len(start.board.powers) / 2
