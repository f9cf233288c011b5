"""Gathers the open questions in one table, and gives a column to what a note or a null stood for."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

NEGOTIATION = "it went to another player too, so its seat was asked"
ASKED_OF_AN_ADDRESS = {
    "no telling which game": "which_game",
    "a CREATE that was not proved, so the master was asked": "new_game",
}
REASONS = {
    "spam": "spam",
    "not answered, since its sender seems to be a robot": "robot",
    "it is for a game or a seat that the database does not hold": "lost_seat",
}


def upgrade() -> None:
    questions = op.create_table(
        "questions",
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("seat_id", sa.Integer()),
        sa.Column("address", sa.Text()),
        sa.Column("letter_id", sa.Integer()),
        sa.Column("choices", sa.Text(), nullable=False),
        sa.Column("round_id", sa.Integer()),
        sa.Column("orders", sa.Text()),
        sa.Column("press", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["seat_id"], ["seats.id"], name=op.f("fk_questions_seat_id")),
        sa.ForeignKeyConstraint(["letter_id"], ["inbox.id"], name=op.f("fk_questions_letter_id")),
        sa.ForeignKeyConstraint(["round_id"], ["rounds.id"], name=op.f("fk_questions_round_id")),
        sa.PrimaryKeyConstraint("token", name=op.f("pk_questions")),
    )
    op.create_index(op.f("ix_questions_seat_id"), "questions", ["seat_id"])
    op.create_index(op.f("ix_questions_letter_id"), "questions", ["letter_id"])
    # The seat that each token was mailed to. A held letter past the day's ration has a token and no mail.
    asked = {tag[-20:]: seat for tag, seat in _rows("SELECT tag, seat_id FROM outbox WHERE tag LIKE '%.c%'")}
    blank = dict.fromkeys(questions.columns.keys()) | {"choices": "[]", "press": "[]"}
    found = [*_about_letters(asked), *_about_addresses(), *_about_orders(asked), *_about_press()]
    op.bulk_insert(questions, [blank | each for each in found])
    op.drop_table("offers")

    with op.batch_alter_table("inbox") as inbox:
        inbox.drop_constraint("uq_inbox_token", type_="unique")
        inbox.drop_column("token")
        inbox.add_column(sa.Column("reason", sa.Text()))
    for note, reason in REASONS.items():
        _rows("UPDATE inbox SET reason = :reason WHERE note = :note", reason=reason, note=note)
    _name_states("rounds", "blocked", "blocking", "now", "over", "never")
    _name_states("seats", "ready", "readiness", "ready", "wait", "unsaid")
    with op.batch_alter_table("seats") as seats:
        seats.drop_constraint("uq_seats_new_key", type_="unique")
        seats.drop_column("new_key")
        seats.drop_column("new_address")


def _rows(query: str, **terms: object) -> Any:
    return op.get_bind().execute(sa.text(query), terms)


def _about_letters(asked: dict[str, int]) -> list[dict[str, object]]:
    found: list[dict[str, object]] = []
    for letter, token, state, note, seat, sender in _rows(
        "SELECT id, token, state, note, seat_id, sender FROM inbox WHERE token IS NOT NULL"
    ).all():
        if state == "held" and token in asked:
            kind = "was_it_for_me" if note == NEGOTIATION else "was_it_you"
            found.append({"token": token, "kind": kind, "letter_id": letter, "seat_id": seat})
        elif note in ASKED_OF_AN_ADDRESS:
            found.append(
                {"token": token, "kind": ASKED_OF_AN_ADDRESS[note], "letter_id": letter, "address": sender}
            )
    return found


def _about_addresses() -> list[dict[str, object]]:
    return [
        {"token": key, "kind": "new_address", "seat_id": seat, "address": address}
        for seat, key, address in _rows(
            "SELECT id, new_key, new_address FROM seats WHERE new_key IS NOT NULL"
        )
    ]


def _about_orders(asked: dict[str, int]) -> list[dict[str, object]]:
    return [
        {**row._asdict(), "kind": "these_orders", "seat_id": asked.get(row.token)}
        for row in _rows("SELECT token, round_id, letter_id, entries AS orders FROM offers")
    ]


def _about_press() -> list[dict[str, object]]:
    """Makes a question of each withheld message. Its YES also sends those above it in the same letter."""
    found: list[dict[str, object]] = []
    letters: dict[tuple[object, ...], list[str]] = {}
    for token, seat, *letter in _rows(
        "SELECT token, seat_id, written, message_id FROM press WHERE withheld ORDER BY id"
    ).all():
        tokens = letters.setdefault((seat, *letter), [])
        tokens.append(token)
        found.append({"token": token, "kind": "to_the_gm", "seat_id": seat, "press": json.dumps(tokens)})
    return found


def _name_states(table: str, old: str, new: str, true: str, false: str, null: str) -> None:
    """Replaces a flag that could also be null with a column of three names."""
    op.add_column(table, sa.Column(new, sa.Text(), nullable=False, server_default=null))
    _rows(
        f"UPDATE {table} SET {new} = CASE WHEN {old} THEN '{true}' ELSE '{false}' END WHERE {old} IS NOT NULL"
    )
    with op.batch_alter_table(table) as altered:
        altered.drop_column(old)
