"""The code keeps each decision in one place."""

import ast
import subprocess
import sys

from gm.store.games import Game
from gm.store.rounds import Round
from gm.store.seats import Seat
from tests.source import nodes

# What a player or a master sets outright, which is no change of state.
SETTINGS = {"zone", "password", "preferences", "absences", "settings", "name", "statement"}
# The other tables and values have columns of these names too.
SHARED = {"id", "game_id", "round_id", "deadline"}
OTHER_ROWS = {"filing", "mail", "received", "case.received"}


def test_only_the_policy_asks_whether_a_game_is_blind_or_anonymous():
    asking = {
        path
        for path, each in nodes(ast.Attribute, "gm/judge")
        if each.attr in ("blind", "anonymous") and not ast.unparse(each.value).endswith("view")
    }
    # The card only hands the options to the templates.
    assert asking == {"gm/judge/disclosure.py", "gm/judge/post/game_card.py"}


def test_games_rounds_and_seats_change_state_only_by_their_own_methods():
    state = {name for table in (Game, Round, Seat) for name in table.__table__.columns.keys()}  # noqa: SIM118
    assigned = [
        f"{path}: {ast.unparse(each)}"
        for folder in ("gm/judge", "gm/cli")
        for path, each in nodes(ast.Attribute, folder)
        if isinstance(each.ctx, ast.Store) and each.attr in state - SETTINGS
        if not (each.attr in SHARED and ast.unparse(each.value) in OTHER_ROWS)
    ]
    assert assigned == []


def test_only_the_reader_is_given_a_letters_text():
    texts = {"letter.message.text", "reply.message.text", "opened.message.text", "incoming.text"}
    assert [path for path, each in nodes(ast.Attribute, "gm/judge") if ast.unparse(each) in texts] == []


def test_nothing_goes_by_the_words_of_a_note():
    compared = [ast.unparse(each.left) for _, each in nodes(ast.Compare)]
    assert [each for each in compared if each.endswith(".note")] == []


def test_listing_the_commands_imports_nothing_slow():
    code = "import sys, gm.cli.app; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "typer" in loaded.split()
    assert not {"gm.notation", "gm.rules", "jinja2", "pydantic", "sqlalchemy"} & set(loaded.split())
