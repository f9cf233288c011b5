"""Makes every game private, and adds its invitation, those who ask to enter, and those who were ejected."""

import json
import re
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

# A damaged game stays as it is, and must not keep the others from opening.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError)


def upgrade() -> None:
    op.add_column("games", sa.Column("invitation", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("games", sa.Column("barred", sa.Text(), nullable=False, server_default="[]"))
    op.create_table(
        "newcomers",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("name", sa.Text()),
        sa.Column("watches", sa.Boolean(), nullable=False),
        sa.Column("preferences", sa.Text(), nullable=False),
        sa.Column("proved", sa.Boolean(), nullable=False),
        sa.Column("arrived", sa.DateTime(), nullable=False),
        sa.Column("listed", sa.DateTime()),
        sa.Column("refused", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_newcomers_game_id")),
        sa.PrimaryKeyConstraint("game_id", "address", name=op.f("pk_newcomers")),
    )
    connection = op.get_bind()
    for game, stored in connection.execute(sa.text("SELECT id, settings FROM games")).all():
        with suppress(*DAMAGE):
            settings = dict(json.loads(stored)["map"]) | {"entry": "private"}
            connection.execute(
                sa.text("UPDATE games SET settings = :settings, barred = :barred WHERE id = :game"),
                {
                    "game": game,
                    "settings": json.dumps({"map": list(settings.items())}),
                    "barred": json.dumps(_removed(connection, game)),
                },
            )


def _removed(connection: sa.Connection, game: int) -> list[str]:
    """Lists those whom the game's log shows the GM to have removed, and who have not come back."""
    log = connection.scalars(sa.text("SELECT what FROM actions WHERE game_id = :game"), {"game": game})
    removed = {found[1] for what in log if (found := re.match(r"removed (\S+@\S+)", what))}
    back = "SELECT address FROM seats WHERE game_id = :game AND role NOT IN ('former', 'applicant')"
    return sorted(removed - set(connection.scalars(sa.text(back), {"game": game})))
