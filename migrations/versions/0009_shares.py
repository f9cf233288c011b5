"""Adds the share of the day's mail that a mail is charged to, and whether a letter has lost its files."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("outbox", sa.Column("share", sa.Text()))
    op.add_column("outbox", _flag("past_share"))
    op.create_index(op.f("ix_outbox_seat_id_created"), "outbox", ["seat_id", "created"])
    op.add_column("inbox", _flag("stripped"))
    op.create_index(op.f("ix_inbox_stripped_state"), "inbox", ["stripped", "state"])


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
