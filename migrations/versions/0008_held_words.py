"""Adds words whose reader is in doubt, proposals to answer, and what press answers and comes from."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("questions", sa.Column("held", sa.Text()))
    op.add_column("questions", sa.Column("powers", sa.Text(), nullable=False, server_default="[]"))
    op.add_column("press", sa.Column("answers", sa.Text()))
    op.add_column("outbox", sa.Column("sender_name", sa.Text()))
