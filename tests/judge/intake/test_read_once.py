"""A letter is read once, and its orders are settled once."""

from collections import Counter

import pytest

from gm.judge.post import opened_letter
from gm.letters import lines
from gm.notation import reader
from tests.club import GM, to


@pytest.fixture
def counts(monkeypatch):
    """How often each step has run; for commands, how often on each line."""
    found = Counter()

    def count(module, name, key=None):
        real = getattr(module, name)

        def counted(*terms, **named):
            found[key(*terms) if key else name] += 1
            return real(*terms, **named)

        monkeypatch.setattr(module, name, counted)

    count(opened_letter, "read_message")
    count(opened_letter, "read_letter")
    count(reader, "parse_lines")
    count(reader, "read_orders")
    count(lines, "read_command", lambda line, _: f"command: {line}")
    return found


def test_a_letter_of_orders_and_commands(game, counts):
    welcome = game.last("France")
    game.send(GM, "PROCESS")
    counts.clear()
    game.write("France", "CLEAR\nA Par - Bur\nPHASE Fall 1901\nA Mar - Spa\nLIST test", to=welcome)
    assert set(counts.values()) == {1} and {
        "read_message",
        "read_letter",
        "parse_lines",
        "read_orders",
    } < set(counts)
    assert game.orders("France") == ["A mar - spa"]


@pytest.mark.parametrize("text", ["A Par - Pic", "Paris to Picardy. When is it due?", "UNDO\nA Par - Pic"])
def test_a_letter_that_changes_the_orders_on_file(game, counts, text):
    game.write("France", "A Par - Bur")
    counts.clear()
    game.write("France", text)
    assert counts["read_letter"] == counts["read_orders"] == 1
    assert game.orders("France") == ["A par - pic"]


def test_a_reply_to_press(game, counts):
    press = to(game.send("England", "PRESS TO France\nPeace?\nENDPRESS"), "France")
    counts.clear()
    mails = game.send(
        "France", "Gladly.\nI will move Paris to Burgundy.\nWill you stay out?\nYours", to=press
    )
    assert "| Will you stay out?" in to(mails, "England")
    assert counts["read_letter"] == counts["read_orders"] == 1
    assert {number for step, number in counts.items() if step.startswith("command")} == {1}
