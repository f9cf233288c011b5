"""A GM's own templates."""

import shutil

import pytest

from gm.resources import folder
from tests.club import to


def override(club, name, text):
    (club.folder / "own" / name).parent.mkdir(parents=True, exist_ok=True)
    (club.folder / "own" / name).write_text(text)
    club.configure(judge={"templates": "own"})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("results.txt", ""),
        ("results.txt", "{# later #}"),
        ("results.txt", "Subject: Results\n"),
        ("parts/news.txt", " \n"),
        ("layout.txt", "\ufeff"),
    ],
)
def test_an_empty_override_is_passed_over(game, caplog, name, text):
    override(game, name, text)
    assert "A Par - Bur" in game.play(France="A Par - Bur")["France"] and name in caplog.text


def test_a_macro_that_knows_only_some_of_its_variables_is_still_used(game):
    shutil.copytree(folder("templates") / "notices", game.folder / "own" / "notices")
    override(
        game,
        "notices/deadlines.txt",
        "{% macro chase(game) %}Subject: Late\nHurry, {{ game.power }}{% endmacro %}",
    )
    assert "Hurry, Italy" in to(game.pass_deadline(), "Italy")


def test_a_file_that_lacks_a_macro_is_no_fault(game, caplog):
    override(game, "notices/deadlines.txt", "{% macro other() %}Unused{% endmacro %}")

    assert to(game.pass_deadline(), "Italy").subject.startswith("[test]")
    assert "Your template" not in caplog.text
