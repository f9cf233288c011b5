"""gm board import, on a small variant of our own."""

import shutil
import tomllib
from pathlib import Path

import pytest
from PIL import Image

from gm.board_folder import read_board
from gm.notation.words.lexicon import lexicon_of
from gm.rules.units import Kind
from gm.vdiplomacy.errors import LackedRules, Unreadable
from gm.vdiplomacy.importing import import_variant
from gm.vdiplomacy.naming import name_provinces
from gm.vdiplomacy.php import tokens_of
from gm.vdiplomacy.rules import digest_of, known_code
from tests.club import address

PLAYERS = {"Venice": address("doge"), "Dalmatia": address("ban")}


@pytest.fixture
def lagoon(tmp_path):
    """The variant, with pictures: a grid of squares, each in its own colour, and one black dot for names."""
    folder = shutil.copytree(Path(__file__).parent / "Lagoon", tmp_path / "variants" / "Lagoon")
    picture, names = Image.new("P", (400, 300)), Image.new("RGB", (402, 302), "white")
    picture.putpalette([level for n in range(13) for level in (0, 10 * n, 15 * n)])
    for n in range(12):
        left, top = n % 4 * 100, n // 4 * 100
        picture.paste(n + 1, (left + 1, top + 1, left + 99, top + 99))
    names.putpixel((5, 5), (0, 0, 0))
    (folder / "resources").mkdir()
    picture.save(folder / "resources" / "large.png")
    names.save(folder / "resources" / "mapNames.png")
    return folder


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def override(folder, base, method, code=""):
    """Gives the variant a class of its own, which takes one method from a parent."""
    call = "parent::__construct();"
    edit(folder / "variant.php", call, f"{call} $this->variantClasses['{base}'] = $this->name;")
    parent = f"class Changed extends {base} {{ function {method}() {{ {code} }} }}"
    text = f"<?php {parent} class LagoonVariant_{base} extends Changed {{}}"
    (folder / "classes" / f"{base}.php").write_text(text, encoding="utf-8")


def target_of(folder):
    return folder.parent.parent / "boards" / folder.name.lower()


def imported(folder):
    import_variant(folder, target_of(folder))
    return read_board(target_of(folder))


def test_the_board_is_carried_over(lagoon):
    board = imported(lagoon)
    assert (board.victory, board.first_year, board.builds_anywhere) == (4, 1204, False)
    assert board.adjectives == {"Venice": "Venetian", "Dalmatia": "Dalmatian"}
    assert board.homelands == {"Venice": {"ven", "mba"}, "Dalmatia": {"zar"}}
    assert [(each.kind, each.place) for each in board.opening] == [(Kind.ARMY, "ven"), (Kind.FLEET, "zar")]
    assert (board.names["zar"], board.names["san"]) == ("Zara and Nona", "Sant'Elena")
    assert board.moves[Kind.FLEET]["zar"] == {"mnt": ("mnt/ec",), "qua": ("qua",)}
    assert board.waters == board.seas == {"tri", "qua"} and len(board.names) == 8


def test_the_picture_has_neutral_land_under_clear_names(lagoon):
    imported(lagoon)
    folder = target_of(lagoon)
    table = tomllib.loads((folder / "map.toml").read_text(encoding="utf-8"))
    assert table["colors"] == {"Venice": "#c80000", "Dalmatia": "#0000c8"} and table["has_names"]
    assert table["points"]["mnt/wc"] == [210, 80]
    with Image.open(folder / table["picture"]) as picture, Image.open(folder / table["overlay"]) as names:
        assert picture.getpixel((50, 50)) != picture.getpixel((150, 50))
        seen = [picture.convert("RGB").getpixel(at) for at in ((50, 50), (150, 50), (150, 150))]
        assert seen == [(200, 190, 160), (200, 190, 160), (0, 60, 90)]
        assert picture.convert("RGB").getpixel((50, 250)) == (200, 0, 0)
        assert names.size == picture.size and [names.getpixel((n, 5))[3] for n in (5, 6)] == [255, 0]


def test_without_a_winning_count_it_takes_over_half_the_centres(lagoon):
    edit(lagoon / "variant.php", "$this->supplyCenterTarget = 4;", "")
    assert imported(lagoon).victory == 3


def test_years_bc_are_counted_from_one(lagoon):
    edit(lagoon / "variant.php", "(floor($turn / 2) + 1204)", "(229 - floor($turn / 2)) . ' BC'")
    board = imported(lagoon)
    assert (board.first_year, board.about) == (1, "The Lagoon, where year 1 is 229 BC")


def test_known_code_gives_ports_and_building_anywhere(lagoon, monkeypatch):
    for where, meaning in {
        "userOrderBuilds.toTerrIDCheck": "anywhere",
        "userOrderDiplomacy.typeCheck": "ports",
    }.items():
        monkeypatch.setitem(known_code()["methods"][where], digest_of(tokens_of("return 1;")), meaning)
        override(lagoon, *where.split("."), "return /* always */\n 1 ;")
    board = imported(lagoon)
    assert board.build_centers("Venice") == board.centers and board.waters - board.seas == {"san"}


def test_a_variant_may_build_on_the_one_beside_it(lagoon):
    (other := lagoon.with_name("Later")).mkdir()
    (other / "variant.php").write_text("<?php class LaterVariant extends LagoonVariant {}", encoding="utf-8")
    (other / "install.php").write_text("<?php require_once('variants/Lagoon/install.php');", encoding="utf-8")
    assert imported(other).opening == imported(lagoon).opening
    shutil.rmtree(lagoon)
    with pytest.raises(Unreadable, match="builds on the variant Lagoon, whose folder must be beside it"):
        imported(other)


@pytest.mark.parametrize(
    ("base", "method", "code", "rule"),
    [
        ("Maps", "draw", "", "its own fog of war"),
        ("processMembers", "checkForWinner", "", "another way to win"),
        ("userOrderDiplomacy", "commit", "", "armies and fleets that transform"),
        ("adjMove", "strength", "", "changed adjudication"),
        ("userOrderBuilds", "toTerrIDCheck", "return 1;", "special places to build"),
        ("OrderInterface", "jsLoadBoard", "load('tides.js');", "code of its own (tides.js)"),
        ("processGame", "flood", "", "code of its own (processGame.flood)"),
    ],
)
def test_a_class_that_is_not_known_to_be_harmless_is_refused(lagoon, base, method, code, rule):
    override(lagoon, base, method, code)
    with pytest.raises(LackedRules) as refusal:
        imported(lagoon)
    assert refusal.value.rules == [rule] and not target_of(lagoon).parent.exists()


@pytest.mark.parametrize(
    ("file", "old", "new", "reason"),
    [
        (
            "variant.php",
            "function initialize",
            "function countryID() {} function initialize",
            "neutral units",
        ),
        ("variant.php", "Target = 4", "Target = rand(3, 4)", "variant.initialize"),
        ("variant.php", "# $this", "if ($odd) $this", "variant.__construct"),
        ("variant.php", "Target = 4", "Target = 9", "nobody can win with 9"),
        ("variant.php", "1204); }", "1204);", "a brace is never closed"),
        ("variant.php", "extends WDVariant", "extends LagoonVariant", "extends itself"),
        ("classes/adjudicatorPreGame.php", "protected", "function assignUnits() {}", "a custom start"),
        ("classes/adjudicatorPreGame.php", "'Army'", "'Wing'", "units that are not armies or fleets"),
        (
            "install.php",
            "'Coast', 'Yes', 0, 50, 150]",
            "'Coast', 'Yes', 0, 140, 150]",
            "does not fit its points",
        ),
        ("classes/drawMap.php", "large.png", "lost.png", "lost.png is missing"),
        ("install.php", "= $borderRawRow;", "= $borderRawRow; $DB->erase();", "install.php: erase"),
        ("install.php", "'Holm', 'Yes', 'No'", "'Holm', 'Yes', 'Yes'", "armies at sea"),
        ("install.php", "'Quarnero', 'Holm'", "'Quarnero', 'Helm'", "no territory called Helm"),
        ("install.php", "350, 150", "350, $y", "not a plain value"),
        ("install.php", "West Coast", "River Coast", "coasts that are not north"),
    ],
)
def test_what_cannot_be_played_or_read_is_refused_and_nothing_is_written(lagoon, file, old, new, reason):
    edit(lagoon / file, old, new)
    with pytest.raises(ValueError, match=reason):
        imported(lagoon)
    assert not target_of(lagoon).parent.exists()


def shorts(*names, seas=(), powers=()):
    return [each.short for each in name_provinces(list(names), seas, powers).values()]


def test_short_names_are_those_that_a_player_would_guess():
    assert shorts("Lisbon", "Norway", "Bay of Bengal", "New South Wales") == ["Lis", "Nwy", "Ben", "Nsw"]
    assert shorts("Northwest Pacific", "Java Sea", seas=["Java Sea"]) == ["Nwp", "JAV"]
    assert shorts("Mongolia", "Montana", "Oasis 1", "Oasis 2") == ["Mong", "Mont", "Oas1", "Oas2"]
    assert shorts("Porto (OPO)", "Faro {Fao}", "Lisbon") == ["OPO", "Fao", "Lis"]


def test_names_lose_the_punctuation_that_would_end_an_order():
    named = name_provinces(["Bucks.", "St. Ives", "Sahara (Libya)", "Hamburg #2"], (), ())
    assert [each.name for each in named.values()] == ["Bucks", "St. Ives", "Sahara Libya", "Hamburg"]


def test_no_short_name_is_a_word_of_an_order_or_a_power():
    made = shorts("Andorra", "Armagh", "Supino", "Thebes", "Usak", "To", "東京", powers=["USA"])
    assert not {each.lower() for each in made} & {*lexicon_of(None).phrases, "usa"}


def test_a_board_is_replaced_only_by_force_and_never_by_a_refusal(club, lagoon):
    target = target_of(lagoon)
    command = ("board", "import", lagoon, "--boards", target.parent)
    assert "is won with 4 of 5 centres" in club.gm(*command)
    edit(target / "board.toml", "victory = 4", "victory = 5")
    assert "add --force" in club.gm(*command, status=1) and read_board(target).victory == 5
    club.gm(*command, "--force")
    assert read_board(target).victory == 4

    override(lagoon, "Maps", "draw")
    refusal = club.gm(*command, "--force", status=1)
    assert "Lagoon was not imported: it has a rule that this judge lacks: its own fog of war." in refusal
    assert read_board(target).victory == 4


def test_the_welcome_credits_the_designer_and_names_a_small_year_in_words(club, lagoon):
    edit(lagoon / "variant.php", "+ 1204", "+ 1")
    (club.folder / "own").mkdir()
    club.configure(judge={"boards": "own", "maps": True})
    club.gm("board", "import", lagoon)
    club.start(players=PLAYERS, board="lagoon", end_year=3)
    welcome = club.last(PLAYERS["Venice"])
    assert "Designed by the test suite." in welcome and "Play stops after year 3" in welcome
    assert "Monte Baldo" in club.write(PLAYERS["Venice"], "A Ven - Mba")
