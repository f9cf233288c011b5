"""The order form: each choice that it lists files just that order, and a blank line files nothing."""

import re
import textwrap
from dataclasses import replace

import pytest

from gm.game.course import Course
from gm.game.options import Options
from gm.notation.writing import write_order
from gm.reports.situation import Situation
from gm.reports.templating import Templates
from gm.rules.board import load_board
from gm.rules.orders import Hold, Move
from gm.rules.phase import Phase
from gm.rules.position import Position
from gm.rules.units import Kind, Unit
from tests.club import position
from tests.letters.reading import take_letter

START = Course(position({"France": "A par, A mar, F bre, F mao"}))


def form(course, power="France", options=Options()):  # noqa: B008
    return Templates().render("parts/form.txt", me=Situation(course.view(options, power)))


def fill(text, **answers):
    for place, answer in answers.items():
        text, count = re.subn(rf"(?m)^(.* {place.replace('_', '.')} \[.*\]:) ?", rf"\1 {answer}", text)
        assert count == 1, text
    return text


def filed(course, text, power="France"):
    receipt = take_letter(Options(), course, power, {}, text).receipt
    assert not (receipt.problems or receipt.notes), receipt
    return [write_order(each, receipt.view.board) for entries in receipt.filed.values() for each in entries]


def test_a_blank_form_says_nothing_however_it_is_wrapped():
    wrapped = "\n".join(textwrap.fill(each, 60) for each in form(START).splitlines())
    assert filed(START, form(START)) == filed(START, wrapped) == []


@pytest.mark.parametrize(
    ("answer", "order"),
    [
        ("Burgundy", "A Par - Bur"),
        ("to bur", "A Par - Bur"),
        ("\nGascony", "A Par - Gas"),
        ("hold", "A Par H"),
        ("support Marseilles to Burgundy", "A Par S A Mar - Bur"),
        ("A Par - Pic", "A Par - Pic"),
    ],
)
def test_what_is_typed_after_a_colon_is_that_units_order(answer, order):
    assert filed(START, fill(form(START), Paris=answer)) == [order]


def test_a_list_that_is_cut_down_to_one_place_is_the_answer():
    assert filed(START, "Army Paris [Picardy]: ") == ["A Par - Pic"]


def test_thanks_under_a_blank_line_is_no_answer():
    assert filed(START, form(START).rstrip() + "\nThanks") == []


def test_builds_and_removals():
    winter = Course(position({"Russia": "A ukr"}, "W1901A"))
    typed = fill(form(winter, "Russia"), St_Petersburg="fleet nc", Moscow="army", Warsaw="nothing")
    assert filed(winter, typed, "Russia") == ["Build A Mos", "Build F StP(nc)"]
    winter = Course(position({"France": "A par, F bre"}, "W1901A", {"France": "par"}))
    assert filed(winter, fill(form(winter), Paris="no", Brest="yes")) == ["Remove F Bre"]


@pytest.mark.parametrize("name", ["standard", "ancient-med"])
def test_every_place_that_the_form_lists_for_any_unit_files_that_move(name):
    board = load_board(name)
    opening, options = Position.opening(board), Options(board=name)
    power = board.powers[0]
    for unit in (Unit(power, kind, place) for kind in Kind for place in board.moves[kind]):
        course = Course(replace(opening, phase=Phase.from_code("F1902M"), units={unit.province: unit}))
        line = form(course, power, options).splitlines()[-1].strip()
        answers = re.split(", | or ", line[line.index("[") + 1 : line.index("]")])
        taken = (take_letter(options, course, power, {}, f"{line} {each}").entries for each in answers)
        orders = {order for each in taken for order in each.get(course.position.phase, ())}
        assert orders == {Hold(unit), *(Move(unit, to) for to in board.steps(unit))}, line


@pytest.mark.parametrize(
    "mangle",
    [
        lambda text: "\n".join(textwrap.fill(each, 72) for each in text.splitlines()),
        lambda text: " ".join(text.split()),
        lambda text: text.replace("]:", "]"),
        lambda text: text.replace("]: s", "]:\n\ns").replace("]: P", "]:\n\nP"),
        lambda text: text.replace("\n\n", "\n"),
    ],
)
def test_a_form_reads_alike_however_its_lines_are_broken(mangle):
    typed = fill(form(START), Marseilles="support army paris to burgundy", Brest="Picardy")
    assert filed(START, mangle(typed)) == ["F Bre - Pic", "A Mar S A Par - Bur"]


def test_an_order_on_a_line_of_its_own_is_not_the_answer_above_it():
    assert filed(START, form(START) + "\n\nMar - Spa") == ["A Mar - Spa"]


def test_no_withdraws_a_build_or_a_removal_and_leaves_the_others():
    winter = Course(position({"France": "A spa"}, "W1901A"))
    before = take_letter(Options(), winter, "France", {}, "Build F Bre\nBuild A Par").receipt.filed
    after = take_letter(Options(), winter, "France", before, fill(form(winter), Brest="no fleet")).receipt
    assert after.changed and [str(each) for each in after.filed[winter.position.phase]] == ["build A par"]
