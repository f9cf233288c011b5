"""`gm adjudicate` as a person meets it."""

import json
import re
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from gm.cli.app import app
from gm.errors import UserError
from tests.needs import ROOT

EXAMPLES = re.findall(r"```\w*\n(.*?)```", (ROOT / "docs" / "adjudicate.md").read_text("utf-8"), re.DOTALL)
_, PLAIN, RESULTS, SCENARIO, ANSWER = EXAMPLES


def adjudicate(text, *arguments):
    return CliRunner().invoke(app, ["adjudicate", *arguments], input=text, catch_exceptions=False).stdout


def test_the_plain_example_in_the_docs_prints_what_they_show():
    assert adjudicate(PLAIN) == RESULTS


def test_the_json_example_in_the_docs_prints_what_they_show():
    assert json.loads(adjudicate(SCENARIO.replace("\n", ""), "--json")) == json.loads(ANSWER)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_windows_and_word_save_it(tmp_path, encoding):
    typed = PLAIN.replace(" - ", "\xa0– ").replace(": ", ":\t").replace("\n", " \r\n")
    (tmp_path / "turn.txt").write_bytes(typed.encode(encoding))

    assert adjudicate("", str(tmp_path / "turn.txt")) == RESULTS


def test_the_position_may_be_listed_as_for_an_imported_game():
    units, centres = "France: A Bur, A Par\nGermany: A Mun, A Ruh", "France: Par, Mar\nGermany: Mun, Ber"
    zine = PLAIN.replace(units, "FRA (Ann): A(Bur), A(Par) [2 units]\nGermany\nArmies: Munich, Ruhr")
    sheet = zine.replace(centres, "Centre,Owner\nPar,France\nMar,France\nMun,Germany\nBer,Germany")

    assert PLAIN != zine != sheet
    assert adjudicate(sheet) == RESULTS


def test_orders_alone_are_played_from_the_opening():
    results = adjudicate("FRANCE\nA Par - Bur  # the usual\nA Mar - Ber\ngermany: A Mun - Bur")

    assert results.startswith("Spring 1901\n")
    assert '! France: "A Mar - Ber": A Mar cannot reach Berlin' in results
    assert "_A Par - Bur_  (bounced by the German army from Munich, 1 against 1)" in results


def test_options_and_several_phases_are_played_in_turn():
    results = adjudicate(
        "Options\nend_year = 1901\nOrders\nFrance: A Mar - Spa\nAutumn 1901\nFrance: A Spa - Por"
    )

    assert "  France: Bre, Mar, Par, Por (4)\n" in results
    assert results.endswith("the game is over.\n")


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("\n# nothing\n", "The input is empty."),
        ('{"id": "a"}', "looks like JSON. Add --json"),
        ("A Par - Bur", "line 1: whose is 'A Par - Bur'?"),
        ("Italy: A Rom H\nFrnace: A Par - Bur", "line 2: 'Frnace' is not a power"),
        ("Units\nFrance: A Par, F Par", "line 2: 'F Par': no fleet can stand in Paris."),
        ("Units\nFrance: A Par\nFrance: A Par - Bur", "line 3: 'A Par - Bur' looks like orders"),
        ("Centres\nFrance: Par\nFrance: A Par - Bur", "line 3: 'A Par - Bur' looks like orders"),
        ("Units\nFrance: A Par [2 units]", "line 2: the count of France's units is 2, but the file lists 1."),
        ("Units\nFrance: A Par\nTotal: 1", "line 3: 'Total: 1' is not a power, a unit or"),
        ("Units\nFrance: A Par\nAfter Fall 1903", "line 3: write the phase alone on its line"),
        ("Centres\nFrance: Par Bur", "line 2: Burgundy is not a supply centre."),
        ("Options\nvariant = foggy", "line 2: variant: 'foggy' is not one of standard, blind, fog."),
        ("Options\nA Par - Bur", "line 2: 'A Par - Bur' is not an option"),
        ("Fall 1902\n\nSpring 1902", "line 3: Spring 1902 cannot come after Fall 1902."),
        (b"%PDF-1.7", "is a PDF file"),
    ],
)
def test_a_fault_in_the_text_is_one_line_that_says_where(text, error):
    with pytest.raises(UserError, match=re.escape(error)) as raised:
        adjudicate(text)

    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(
    ("arguments", "error"), [(["--reports"], "--reports needs --json"), (["absent.txt"], "does not exist")]
)
def test_a_bad_argument_is_named(arguments, error):
    with pytest.raises(UserError, match=error):
        adjudicate("", *arguments)


def test_with_no_configuration_a_bad_scenario_sets_the_exit_status_and_the_rest_still_run(tmp_path):
    (tmp_path / "two.jsonl").write_text('{"id": "bad"}\n' + SCENARIO.replace("\n", ""))
    command = [sys.executable, "-m", "gm", "adjudicate", "--json", str(tmp_path / "two.jsonl")]

    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)

    assert (done.returncode, done.stderr) == (1, "")
    assert [list(json.loads(line)) for line in done.stdout.splitlines()] == [["id", "error"], ["id", "steps"]]
