"""Every name that a database may hold. In stored-names.txt, add lines but never change or remove one."""

from dataclasses import dataclass, fields, is_dataclass
from datetime import date
from enum import Enum
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from gm.game.options import Options
from gm.reports.map.scene import Scene
from gm.rules.board import Board
from gm.rules.orders import Move
from gm.rules.phase import Phase, Step
from gm.rules.units import Kind, Unit
from gm.store import codec, deals, games, post, questions, rounds, seats, stored_names
from gm.store.columns import Base, Coded
from gm.store.stored_names import ENUMS, RECORDS
from tests.club import BOARD

COLUMNS = {
    "games.status": games.Status,
    "deals.step": deals.DealStep,
    "rounds.opening": rounds.Opening,
    "seats.role": seats.Role,
    "inbox.state, outbox.state": post.State,
    "inbox.reason": post.Reason,
    "questions.kind": questions.Asks,
    "rounds.blocking": rounds.Blocking,
    "seats.readiness": seats.Readiness,
    "outbox.rank": post.Rank,
    "outbox.blame": post.Blame,
}


def test_the_stored_names_are_those_of_the_snapshot():
    names = [f"{tag}.{name}" for tag, record in RECORDS.items() for name in record.attributes]
    names += [f"{tag} = {each.value}" for tag, kind in (ENUMS | COLUMNS).items() for each in kind]
    names += [f"option {each.name}" for each in fields(Options)]
    assert sorted(names) == Path(__file__).with_name("stored-names.txt").read_text().splitlines()


@pytest.mark.parametrize(
    ("value", "stored"),
    [
        (Unit("Papal States", Kind.FLEET, "spa/nc"), '{"Unit":"F spa/nc Papal States"}'),
        (tuple(Phase(1901, step) for step in Step)[3:], '[{"Phase":"F1901R"},{"Phase":"W1901A"}]'),
        (BOARD, '{"Board":"standard"}'),
        ({1: date(2025, 3, 9)}, '{"map":[[1,{"date":"2025-03-09"}]]}'),
    ],
)
def test_the_values_with_a_form_of_their_own_keep_it(value, stored):
    assert (codec.encode(value), codec.decode(stored)) == (stored, value)


def test_the_table_has_every_class_that_a_column_can_hold():
    found = set()

    def visit(hint):
        if not isinstance(hint, type) or get_args(hint):
            for each in get_args(hint):
                visit(each)
        elif hint not in {*found, Unit, Phase, Board} and (is_dataclass(hint) or issubclass(hint, Enum)):
            found.add(hint)
            for each in get_type_hints(hint).values():
                visit(each)

    for mapper in Base.registry.mappers:
        hints = mapper.class_.__annotations__
        for name in (name for name, column in mapper.columns.items() if isinstance(column.type, Coded)):
            visit(hints[name])
    visit(Scene)
    assert found - {Scene} == {record.kind for record in RECORDS.values()} | set(ENUMS.values())


def test_a_renamed_class_and_field_read_and_write_what_they_did(monkeypatch):
    @dataclass(frozen=True)
    class March:
        destination: str
        unit: Unit
        via_convoy: bool

    army = Unit("France", Kind.ARMY, "par")
    stored = codec.encode(Move(army, "bur"))
    with pytest.raises(TypeError, match="March"):
        stored_names._record(March, "unit", "to", "via_convoy")
    monkeypatch.setitem(
        RECORDS, "Move", stored_names._record(March, "unit", to="destination", via_convoy="via_convoy")
    )
    monkeypatch.setitem(codec._TAGS, March, "Move")
    assert codec.decode(stored) == March("bur", army, False)
    assert codec.encode(March("bur", army, False)) == stored
