"""Adds deals with computer powers, and what the computer has yet to say."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "deals",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("round_id", sa.Integer(), nullable=False),
        sa.Column("step", sa.Text(), nullable=False),
        sa.Column("deal", sa.Text(), nullable=False),
        sa.Column("press", sa.Text()),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_deals_game_id")),
        sa.ForeignKeyConstraint(["round_id"], ["rounds.id"], name=op.f("fk_deals_round_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deals")),
    )
    op.create_index(op.f("ix_deals_game_id"), "deals", ["game_id"])
    op.create_table(
        "talks",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("round_id", sa.Integer(), nullable=False),
        sa.Column("press_id", sa.Integer()),
        sa.Column("said", sa.Text()),
        sa.Column("buttons", sa.Text(), nullable=False),
        sa.Column("due", sa.DateTime()),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_talks_game_id")),
        sa.ForeignKeyConstraint(["round_id"], ["rounds.id"], name=op.f("fk_talks_round_id")),
        sa.ForeignKeyConstraint(["press_id"], ["press.id"], name=op.f("fk_talks_press_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_talks")),
    )
    op.create_index(op.f("ix_talks_round_id"), "talks", ["round_id"])
    op.create_index(op.f("ix_talks_due"), "talks", ["due"])
