"""In the fog by borders, the reader, conditions, WHAT IF and the computer use just what is in sight."""

import pytest

from gm.computer.belief import believe
from gm.game.course import Course, run_deadline
from gm.game.options import read_options
from gm.notation.reader import read_orders
from gm.notation.result import Fault
from gm.rules.units import Kind, Unit
from tests.club import GM, position
from tests.fog.comparing import maps_only_for, whole_mail
from tests.letters.reading import take_letter

FOG = read_options({"variant": "fog"})
FRONT = {"France": "A bur, A par, F bre, A pie", "Germany": "A mun, A ruh, F bel", "Italy": "A ven, A tus"}


def played(start, **letters):
    course, filed = Course(start), {}
    for power, text in letters.items():
        filed[power] = take_letter(FOG, course, power, {}, text).receipt.filed
    return run_deadline(FOG, course, filed)


def read(text, course=None, options=FOG):
    reading = read_orders(text, (course or Course(position(FRONT))).view(options, "France"))
    return [str(each) for entries in reading.entries.values() for each in entries], reading.problems


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("Bur S Bel", "A bur S F bel"),
        ("Bur S Ruh - Mun", "A bur S A ruh - mun"),
        ("Bur S Kie - Mun", "A bur S kie - mun"),
        ("Bur supports Germany to Picardy", "A bur S F bel - pic"),
    ],
)
def test_a_unit_in_sight_is_filled_in(text, order):
    assert read(text) == ([order], ())


@pytest.mark.parametrize("text", ["Bur S Pic", "Pie S Tyr - Ven", "Pie - Tun", "Bur S Bel - Ruh"])
def test_what_sight_shows_to_be_impossible_is_said_but_not_in_blind(text):
    assert read(text)[1]
    assert "Ruh" in text or not read(text, options=read_options({"variant": "blind"}))[1]


def test_a_power_is_not_taken_for_its_unit_in_sight_where_it_may_have_another():
    assert read("Bur supports Germany to Munich")[0] != ["A bur S A ruh - mun"]


def retreats(phase="S1901M"):
    """France loses Piedmont, and drives the German fleet out of Belgium."""
    return played(
        position(FRONT | {"France": "A bur, A pic, F bre, A pie"}, phase),
        France="A Pic - Bel\nA Bur S A Pic - Bel",
        Italy="A Ven - Pie\nA Tus S A Ven - Pie",
    ).course


def test_a_province_that_a_retreat_may_fill_is_not_called_empty():
    assert not read("A Bur S Pic", retreats())[1]
    assert not read("F Bre S MAO", retreats())[1]
    assert read("A Bur S Gas", retreats())[1]


@pytest.mark.parametrize(
    ("condition", "is_hidden"),
    [
        ("enemy in Hol", False),
        ("Germany retreats to Pic", False),
        ("a unit retreats to Spa", False),
        ("Germany owns Mun", False),
        ("enemy in Kie", True),
        ("Germany owns Kie", True),
        ("enemy in Tyr", True),  # Only the dislodged army sees it.
    ],
)
def test_a_condition_may_ask_about_what_stays_in_sight(condition, is_hidden):
    _, problems = read(f"IF {condition}\nA Bur - Par\nENDIF", retreats())
    assert (Fault.HIDDEN_CONDITION in [each.fault for each in problems]) if is_hidden else not problems


@pytest.mark.parametrize(("retreat", "place"), [("Hol", "par"), ("NTH", "bur")])
def test_a_condition_on_a_foreign_retreat_abroad_is_obeyed(retreat, place):
    course = retreats()
    letters = {"France": "IF enemy in Hol\nA Bur - Par\nENDIF", "Germany": f"F Bel retreats to {retreat}"}
    filed = {each: take_letter(FOG, course, each, {}, text).receipt.filed for each, text in letters.items()}
    assert run_deadline(FOG, course, filed).course.position.units[place].power == "France"


def test_the_computer_knows_what_is_in_sight_and_remembers_what_was():
    start = position({"France": "A bur", "Turkey": "F bel"}, "S1905M", {"Turkey": "bel"})
    turn = played(start, France="A Bur - Par")
    before = believe(Course(start).view(FOG, "France"), ())
    assert before.units["bel"].power == before.owners["bel"] == "Turkey"
    assert "spa" not in before.owners and "spa" not in before.units and "bel" not in before.chances

    first = played(start)
    after = believe(
        turn.course.view(FOG, "France"), first.reports("fog", "France") + turn.reports("fog", "France")
    )
    assert after.units["bel"] == Unit("Turkey", Kind.FLEET, "bel") and after.chances["bel"] > 0.6
    assert after.owners["bel"] == "Turkey" and after.chances["mun"] < after.chances["vie"]


def test_a_what_if_uses_what_is_in_sight_and_is_the_same_in_two_worlds(clubs):
    def mail(hidden):
        def ask(text):
            return " ".join(club.write("France", f"WHAT IF\n{text}").text.split())

        club = clubs(judge={"maps": True})
        units = FRONT | {"France": "A bur, A pic, F bre"} | hidden
        club.start(variant="fog", at=position(units, "F1901M"))
        reply = ask("A Bur - Mun\nA Mun - Kie\nItaly: A Spa - Gas\nRussia: A Boh - Tyr")
        assert "France would take Munich from Germany" in reply and "out of your sight" in reply
        assert "You supposed: Russian A Boh" in reply and "You can see that no such unit is there" in reply
        club.play(France="A Pic - Bel\nA Bur S A Pic - Bel")
        reply = ask("Germany: F Bel - Hol\nItaly: A Mun retreats to Boh")
        assert "Germany would take Holland" in reply and "You can see that no such unit is there" in reply
        club.send(GM, "PROCESS")
        assert "Build A Par" in ask("Build A Par")
        return whole_mail(club, "France")

    with maps_only_for("France"):
        assert mail({"Turkey": "A con"}) == mail({"Turkey": "F iri, A boh, A kie"})
