"""A database that release 1 wrote, with games in every state, keeps its past and plays on.

The two .txt files beside it hold what release 1 itself mailed from it. Their wording may follow a template;
an order, a ruling or a sighting in them never changes.
"""

import json
import re
from dataclasses import fields
from datetime import timedelta

import pytest
from sqlalchemy import select

from gm.game.options import Options
from gm.rules.rulings import Cause
from gm.store.columns import Base
from gm.store.stored_names import RECORDS
from tests.club import GM, START, address, to, vouched
from tests.store.dumps import FOLDER, opened

DUMP = "format-0001-varied.sql"
WRITTEN = START + timedelta(hours=4, minutes=35)
FAN, SPARE, NEW = "fan@example.com", "spare@example.com", "new@example.com"
# The only words in which HISTORY may differ from release 1's.
REWORDED = {
    "no power may dislodge its own unit or help to": (
        "a power cannot dislodge its own unit, or support an attack that would"
    ),
    "the other unit was not ordered so": "the other unit's order did not match",
    "not ordered, so chosen by distance": "no order, so the farthest from home was removed",
}


@pytest.fixture
def club(tmp_path):
    with opened(DUMP, tmp_path, start=WRITTEN) as club:
        club.unsent = club.run()
        yield club


def pinned(kind):
    text = (FOLDER / f"format-0001-varied.{kind}.txt").read_text(encoding="utf-8")
    return {
        (first, second): body.strip()
        for first, second, body in re.findall(r"(?ms)^=== (\S+), (\S+)\n(.*?)(?=^===|\Z)", text)
    }


def test_it_holds_every_order_and_every_cause_that_a_game_can_store():
    text = (FOLDER / DUMP).read_text(encoding="utf-8")
    # Release 1 did not recall sightings, and had no edits, held words or deals.
    newer = [
        "Edit",
        "Route",
        "HeldWords",
        "LastSeen",
        "LastOwner",
        "Deal",
        "Peace",
        "Against",
        "KeepsOut",
        "Gives",
    ]
    assert [tag for tag in RECORDS if f'"{tag}":' not in text] == newer
    # Adjustments beyond those that are due never reach the adjudicator.
    assert {each for each in Cause if f'"Cause":"{each}"' not in text} == {Cause.NONE_DUE, Cause.SURPLUS}


def test_every_row_can_be_read(club):
    text = (FOLDER / DUMP).read_text(encoding="utf-8")
    with club.office.database.reading() as session:
        for mapper in Base.registry.mappers:
            rows = session.scalars(select(mapper.class_)).all()
            assert rows or f"CREATE TABLE {mapper.local_table.name} " not in text, mapper


def test_each_powers_history_is_what_release_1_told_it(club):
    told = {}
    for game, power in pinned("history"):
        who = club.state(game)["players"][power]
        reply = club.write(who, "HISTORY", to=False, subject=f"[{game}]", headers=vouched(who))
        told[game, power] = re.split(
            r"\n(?:The deadline for|The game (?:is paused|\S+ is over))", reply.text
        )[0].strip()
    expected = pinned("history")
    for old, new in REWORDED.items():
        expected = {key: text.replace(old, new) for key, text in expected.items()}
    assert len(told) == 62 and told == expected


def test_the_mail_in_the_outbox_leaves_as_it_was_written(club):
    left = {
        (
            mail.to,
            mail.message["Message-ID"],
        ): f"{mail.subject}\n{mail.text.partition('Sent by pbem-gm')[0]}".strip()
        for mail in club.unsent
    }
    assert left == pinned("unsent")
    assert all(
        ("close-up.png" if " received" in mail.subject else "map.png") in mail.files for mail in club.unsent
    )
    assert {"stopped-history.txt", "stopped-replay.html"} < set(to(club.unsent, "Turkey").files)


def test_every_game_is_listed_shown_and_exported(club, tmp_path):
    games = json.loads(club.gm("game", "list", "--json"))
    assert {game["name"]: (game["ending"] or {}).get("how", game["status"]) for game in games} == {
        **dict.fromkeys(("causes", "undone", "fog"), "playing"),
        **{"forming": "forming", "lapsed": "paused", "won": "solo", "drawn": "draw"},
        **{"conceded": "concession", "timed": "last_year", "stopped": "terminated"},
    }
    for name in (game["name"] for game in games):
        assert name in club.gm("game", "show", name)
        assert json.loads(club.gm("game", "export", name, "--json", "--truth"))["id"] == name
    assert "(rolled back)" in club.gm("game", "orders", "undone", "Italy")


def test_each_game_has_every_option_and_keeps_those_of_release_1(club):
    for game in json.loads(club.gm("game", "list", "--json")):
        assert set(game["options"]) == {each.name for each in fields(Options)}
    usual, fog = club.state("won")["options"], club.state("fog")["options"]
    assert [usual[name] for name in ("movement", "grace", "early", "misses")] == ["3d", "1d", "ready", "2"]
    assert [fog[name] for name in ("movement", "grace", "early", "misses")] == ["2h", "0s", "never", "1"]


def test_the_rolled_back_game_plays_on_with_its_seats_press_and_held_letters(club):
    club.name = "undone"
    assert "A Mun - Ruh" in to(club.answer("Germany", "confirm", "YES"), "Germany")
    assert "standbys" in to(club.answer("stranger@example.com", "confirm", "YES"), "stranger@example.com")
    assert "| Gladly" in to(club.answer("England", "Press from France to England", "Gladly"), "France")
    club.answer(NEW, "new address", "YES")
    status = club.write("Austria", "SIGNON Aundone danube\nSTATUS", to=False)
    assert all(words in status for words in ("WAIT", "Austria and Italy", "CET", "A Vie - Tri"))
    results = club.answer(GM, "goes back", "PROCESS")
    assert "| Paris is calm." in to(results, SPARE) and to(results, FAN)
    club.gm("game", "process", "undone")
    state = club.state()
    assert (state["players"]["Russia"], state["units"]["Italy"]) == (NEW, ["A tyr"])
    assert "F bel" in state["units"]["England"] and "A bul" in state["units"]["Turkey"]


def test_the_blind_game_plays_on_with_its_postcard_and_grey_press(club):
    club.name = "fog"
    assert "| Who?" in to(club.answer("France", "Unsigned", "Who?"), "Italy")
    assert "final" in to(club.answer("England", "[fog]", "A Pic retreats to Bel"), "England")
    assert "Welcome back" in to(club.answer("Turkey", "[fog]", "A Con H"), "Turkey")
    club.pass_deadline()
    units = club.state()["units"]
    assert units["England"] == ["F eng"] and "A bel" in units["France"]


def test_a_player_who_dropped_out_can_come_back_and_a_finished_game_can_be_reopened(club):
    club.answer("Italy", "lost your seat", "JOIN")
    assert club.state("lapsed")["players"]["Italy"] == address("Italy")
    club.gm("game", "rollback", "won")
    assert club.state("won")["orders"] == {"France": ["A bur - bel"]}


def test_a_damaged_game_does_not_stop_the_upgrade(tmp_path):
    with opened(DUMP, tmp_path, "UPDATE games SET settings = '[' WHERE name = 'won';") as club:
        rows = club.gm("game", "list").splitlines()[1:]
    assert len(rows) == 10 and [row.split()[0] for row in rows if "cannot be read" in row] == ["won"]
