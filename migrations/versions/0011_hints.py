"""Adds hints, which are off in the games that there are already, and a seat's wish for less mail."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

# A damaged game stays as it is, and must not keep the others from opening.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError)


def upgrade() -> None:
    op.add_column("seats", sa.Column("less_mail", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_table(
        "hints",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("view_digest", sa.Text(), nullable=False),
        sa.Column("power", sa.Text(), nullable=False),
        sa.Column("phase", sa.Text(), nullable=False),
        sa.Column("entries", sa.Text()),
        sa.Column("seat_id", sa.Integer(), nullable=False),
        sa.Column("in_reply_to", sa.Text()),
        sa.Column("due", sa.DateTime()),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_hints_game_id")),
        sa.ForeignKeyConstraint(["seat_id"], ["seats.id"], name=op.f("fk_hints_seat_id")),
        sa.PrimaryKeyConstraint("game_id", "view_digest", name=op.f("pk_hints")),
    )
    op.create_index(op.f("ix_hints_due"), "hints", ["due"])
    connection = op.get_bind()
    for game, stored in connection.execute(sa.text("SELECT id, settings FROM games")).all():
        with suppress(*DAMAGE):
            settings = dict(json.loads(stored)["map"]) | {"hints": "false"}
            connection.execute(
                sa.text("UPDATE games SET settings = :settings WHERE id = :game"),
                {"game": game, "settings": json.dumps({"map": list(settings.items())})},
            )
