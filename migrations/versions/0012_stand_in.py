"""Adds the option `missed`. In the games that there are already, a silent player's units still hold."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

# A damaged game stays as it is, and must not keep the others from opening.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError)


def upgrade() -> None:
    connection = op.get_bind()
    for game, stored in connection.execute(sa.text("SELECT id, settings FROM games")).all():
        with suppress(*DAMAGE):
            settings = dict(json.loads(stored)["map"]) | {"missed": "hold"}
            connection.execute(
                sa.text("UPDATE games SET settings = :settings WHERE id = :game"),
                {"game": game, "settings": json.dumps({"map": list(settings.items())})},
            )
