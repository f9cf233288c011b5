"""The second outside corpus: unusual quotes, and orders in unusual places."""

import json
import re

import pytest

from gm.mail.incoming import read_message
from tests.mail.letters import orders_of
from tests.needs import SHARED, shared

NAMES = sorted(each.name for each in SHARED.glob("corpus/mail-2/*.eml")) or ["absent"]


@pytest.mark.parametrize("name", NAMES)
def test_a_reply_gives_the_typed_orders_and_no_others(name):
    folder = shared("corpus/mail-2")
    expected = json.loads((folder / "expected.json").read_bytes())[name]
    letter = read_message((folder / name).read_bytes())
    if name.startswith(("transit-", "subject-")):
        # The judge takes these for a person's once it finds a seat's key and orders.
        letter = letter.if_personal or letter
    told = orders_of(letter.passed_over)

    assert letter.automatic == expected["automatic"]
    assert sorted(orders_of(letter.text) + told) == sorted(expected["expect"])
    assert expected.get("or_told") or not told


@pytest.mark.parametrize("name", NAMES)
def test_the_judge_files_no_order_but_those_typed(name, game):
    folder = shared("corpus/mail-2")
    expected = json.loads((folder / "expected.json").read_bytes())[name]
    welcome = game.last("France").message
    reply = re.sub(rb"(?m)^(?:To|In-Reply-To|References): .*\n", b"", (folder / name).read_bytes(), count=3)
    game.deliver(f"To: {welcome['From']}\r\nIn-Reply-To: {welcome['Message-ID']}\r\n".encode() + reply)
    game.run()
    filed = orders_of("\n".join(game.orders("France")))

    assert set(filed) <= set(expected["expect"])
    assert expected.get("or_told") or filed == sorted(expected["expect"])
