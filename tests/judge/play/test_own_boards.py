"""A GM's own boards: checking them, playing on them, and the copy that a game keeps."""

import json
import shutil
import subprocess
import sys
import tomllib

import pytest

from gm.notation.names import read_power
from gm.rules.board import add_board
from gm.rules.boards.files import BadBoard
from gm.rules.position import Position
from tests.club import address, to
from tests.needs import ROOT

BOARDS = ROOT / "tests" / "boards"
ITALY = (BOARDS / "italy" / "board.toml").read_text(encoding="utf-8")
PLAYERS = {"Milan": address("milan"), "Papal States": address("pope"), "Padua": address("padua")}


@pytest.fixture
def folder(club):
    shutil.copytree(BOARDS, club.folder / "boards")
    club.configure(judge={"boards": "boards", "maps": True})
    return club.folder / "boards"


def gm_apart(club, *arguments):
    """Runs a command in a process of its own, which knows no board until it reads one."""
    command = [sys.executable, "-m", "gm", "--config", club.config, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"man pav ver"', '"man pav vre"', "provinces.mil.army: there is no province vre"),
        ('"man pav ver"', '"man pav"', "provinces.ver.army: the border with mil is one-way"),
        ('"man pav ver"', '"man pav ver lig"', "provinces.mil.army: no army can stand in lig"),
        ('"man pav ver"', '"man pav ver mil"', "provinces.mil.army: mil cannot border itself"),
        ('"man pav ver"', '["man", "pav", "ver"]', "provinces.mil.army: this must be text"),
        ('"adr bol nap/ec"', '"adr bol nap"', "provinces.anc.fleet: a fleet in nap must be on nap/ec or"),
        (
            '"Pavia", center',
            '"Pavia", centre',
            "provinces.pav.centre: there is no such key; did you mean center",
        ),
        ('name = "Pavia"', 'name = "MILAN"', 'provinces.pav.name: "MILAN" is a name of mil already'),
        ('name = "Pavia"', 'name = "Pavia", short = "Gen"', 'provinces.pav.short: "Gen" is a name of gen'),
        ('name = "Pavia", ', "", "provinces.pav.name: this is missing"),
        ('name = "Pavia"', 'name = "Mi\'làn"', 'provinces.pav.name: "Mi\'làn" is a name of mil already'),
        ('"man pav ver"', '"man, pav ver"', 'provinces.mil.army: "man," has a comma'),
        ('"adr bol nap/ec"', '"adr bol nap(ec)"', "provinces.anc.fleet: write nap(ec) as nap/ec"),
        ('"Paduan"', '"Papal"', 'powers.Padua.adjective: "Papal" is a name of Papal States'),
        ("[powers.Padua]", "[powers.All]", "powers.All: commands use this word"),
        ('"A mil"', '"F mil"', 'powers.Milan.units: "F mil": no fleet can stand in mil'),
        ('"A mil"', '"A pav"', 'powers.Milan.units: "A pav": pav holds a unit already'),
        ('"A mil"', '"Army mil"', 'powers.Milan.units: "Army mil" is not a unit'),
        ('"pad ven ver"', '"pad ven ver mil"', "powers.Padua.homeland: mil belongs to Milan already"),
        ('"pad ven ver"', '"bol"', "powers.Padua: it starts with 0 centres"),
        ("victory = 7", "victory = 13", "victory: nobody can win with 13 centres"),
        ("victory = 7", 'victory = "7"', "victory: this must be a whole number"),
        ("victory = 7", 'victory = 7\nunplayed = ["Pisa"]', "unplayed: there is no power Pisa"),
        ("victory = 7", 'extends = "mars"', "extends: this must be one of"),
        ("victory = 7", "victory 7", "this is not TOML"),
    ],
)
def test_a_fault_is_refused_with_its_key(old, new, fault):
    assert ITALY.count(old) == 1
    with pytest.raises(BadBoard) as refusal:
        add_board("italy", {"board.toml": ITALY.replace(old, new)})
    assert str(refusal.value).startswith(f"italy/board.toml: {fault}")


def test_a_power_may_have_a_curly_apostrophe_and_is_read_with_either():
    name = "Val d\u2019Aosta"
    board = add_board("curly", {"board.toml": ITALY.replace("[powers.Padua]", f'[powers."{name}"]')})
    assert {read_power(each, board) for each in (name, "val d'aosta")} == {name}


def test_a_name_without_its_quotes_is_explained():
    with pytest.raises(BadBoard, match="needs quotes"):
        add_board("italy", {"board.toml": ITALY.replace('"Papal States"]', "Papal States]")})


def test_an_accent_may_be_saved_apart_from_its_letter(club, folder):
    text = ITALY.replace("[powers.Padua]", '[powers."Pa\u0301dova"]')
    (folder / "italy" / "board.toml").write_text(text, encoding="utf-8")
    assert "P\u00e1dova" in club.gm("board", "check", "italy")


def test_the_doctor_notes_a_broken_board(club, folder):
    assert "Boards" not in club.gm("doctor")
    (folder / "italy" / "board.toml").write_text(ITALY.replace("victory = 7", "victory 7"), encoding="utf-8")
    assert "no new game can use italy" in club.gm("doctor")


def test_a_name_for_two_provinces_is_refused():
    with pytest.raises(BadBoard, match=r'names.toml: provinces.ven: "Verona" is a name of ver'):
        add_board("italy", {"board.toml": ITALY, "names.toml": '[provinces]\nven = "venezia, Verona"'})


def test_the_manuals_board_is_sound_and_level_powers_play_on():
    text = (ROOT / "docs" / "boards.md").read_text(encoding="utf-8").split("```toml")[1].split("```")[0]
    assert add_board("strait", {"board.toml": text}).powers == tuple(tomllib.loads(text)["powers"])

    start = Position.opening(add_board("small", {"board.toml": ITALY.replace("victory = 7", "victory = 4")}))
    level = {**start.centers, "flo": "Milan", "nap": "Padua"}
    assert Position(start.board, start.phase, {}, level).winner is None
    assert Position(start.board, start.phase, {}, level | {"cor": "Padua"}).winner == "Padua"


def test_the_gm_lists_and_checks_boards_and_cannot_play_a_broken_one(club, folder):
    assert "italy: no faults" in club.gm("board", "check")
    assert "no faults" in club.gm("board", "check", folder / "italy" / "board.toml", "ancient-med")
    (folder / "Broken").mkdir()
    text = ITALY.replace('"man pav ver"', '"man pav"').replace('"A mil"', '"F mil"')
    (folder / "Broken" / "board.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))

    faults = club.gm("board", "check", status=1)
    assert "one-way" in faults and "no fleet can stand" in faults and "italy: no faults" in faults
    listed = {line.split()[0]: line for line in club.gm("board", "list").splitlines()}
    assert "cannot be played" in listed["broken"] and "7 of 12" in listed["italy"] and "1898" in listed
    assert "provinces.ver.army" in club.gm("game", "new", "test", "--set", "board=broken", status=1)
    assert "italy" in club.gm("game", "new", "test", "--set", "board=itlay", status=1)


def test_a_game_keeps_its_board_when_the_file_is_edited_and_then_lost(club, folder):
    # A mark that no other test has, so that this process can know the board only from the database.
    (folder / "italy" / "board.toml").write_text(f"# {club.folder}\n{ITALY}", encoding="utf-8")
    players = [f"--player={power}={each}" for power, each in PLAYERS.items()]
    gm_apart(club, "game", "new", "test", "--set", "board=italy", *players)
    (folder / "italy" / "board.toml").write_text(ITALY.replace("Mantua", "Modena"), encoding="utf-8")
    welcome = to(club.run(), "milan")
    assert "Spring 1454" in welcome.subject and "map.png" not in welcome.files

    shutil.rmtree(folder)
    club.configure(defaults={"board": "italy"})
    assert "A Mil - Man" in club.write("milan", "Milan to Mantua")
    gm_apart(club, "game", "process", "test")
    assert "Fall 1454" in to(club.run(), "pope")
    assert "A man" in club.state()["units"]["Milan"] and "@" not in club.state()["options"]["board"]
    assert "is not a folder" in club.gm("game", "new", "other", status=1)


def test_an_export_that_only_names_its_board_is_read_with_the_folder(club, folder):
    club.start(players=PLAYERS, board="italy", builds="anywhere")
    club.play(milan="A Mil - Man")
    file = club.folder / "game.json"
    export = json.loads(club.gm("game", "export", "test", "--json")) | {"power": "Papal States"}
    del export["board_files"]
    file.write_text(json.dumps(export))

    assert "'italy' is not one of" in club.gm("adjudicate", "--json", file, status=1)
    assert "A man" in club.gm("adjudicate", "--json", "--boards", folder, file)
    assert len(json.loads(club.gm("suggest", "--json", "--boards", folder, file))["orders"]) == 3
    club.gm("game", "new", "again", "--from", file, *(f"--player={p}={a}" for p, a in PLAYERS.items()))
    assert club.state("again")["units"] == club.state()["units"]
