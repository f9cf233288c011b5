"""An export holds a GM's board, and so needs no folder."""

import json
import shutil
import subprocess
import sys

import pytest

from benchmarks.generated_board import POWERS, write_board


@pytest.fixture
def export(club):
    folder = write_board(club.folder / "boards" / "bricks").parent
    club.configure(judge={"boards": str(folder)})
    club.start(
        players={POWERS[0]: "ann@example.org"}, unplayed=POWERS[2:], computers=POWERS[1:2], board="bricks"
    )
    data = json.loads(club.gm("game", "export", "test", "--json"))
    shutil.rmtree(folder)
    return data | {"power": POWERS[0]}


def saved(club, data):
    (club.folder / "game.json").write_text(json.dumps(data))
    return club.folder / "game.json"


def test_another_process_adjudicates_and_suggests_without_the_folder(club, export):
    file = saved(club, export | {"steps": [{"phase": "S1901M", "orders": {}}]})
    for command, words in (("adjudicate", POWERS[-1]), ("suggest", "F1901M")):
        run = [sys.executable, "-m", "gm", command, "--json", file]
        assert words in subprocess.run(run, capture_output=True, text=True, check=True).stdout


def test_a_new_game_has_the_held_board_and_its_picture(club, export):
    export["board_files"]["board.toml"] += "# From another machine\n"
    club.gm("game", "new", "again", "--from", saved(club, export))
    with club.match("again") as match:
        assert match.board.files == export["board_files"] and "map.png" in match.board.files
    assert club.state("again")["options"]["board"] == "bricks"


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda files: files | {"map.png": files["map.png"][:400]}, "map.png"),
        (lambda files: files | {"map.png": "no picture"}, "map.png"),
        (lambda files: files | {"map.png": 1}, "a string for each file"),
        (lambda files: files | {"board.toml": "victory ="}, "board_files: bricks/board.toml"),
        (list, "board_files must be an object"),
    ],
)
def test_a_damaged_board_is_refused(club, export, damage, words):
    file = saved(club, export | {"board_files": damage(export["board_files"])})
    assert words in club.gm("game", "new", "again", "--from", file, status=1)


def test_a_game_on_one_of_our_boards_holds_none(game):
    assert "board_files" not in json.loads(game.gm("game", "export", "test", "--json"))
