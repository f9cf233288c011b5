"""Which void orders and players a game's replay may show."""

import lxml.html
import pytest

from tests.club import GM, position


def replay(club, *flags):
    club.gm("game", "export", "test", "--out", club.folder / "replay.html", "--force", *flags)
    return (club.folder / "replay.html").read_text(encoding="utf-8")


def void_orders(page):
    """By perspective, in the frame of the Fall moves. No other frame may have any."""
    root = lxml.html.fromstring(page)
    found = {
        option.text: [each.text for each in root.get_element_by_id(f"notes-{n}-3").iter("s")]
        for n, option in enumerate(root.iter("option"))
    }
    assert len(root.xpath("//template//s")) == sum(map(len, found.values()))
    return {label: orders for label, orders in found.items() if orders}


def players(page):
    rows = lxml.html.fromstring(page).xpath("//*[@id='players']/p")
    return {row.find("b").text: [each.text for each in row.iter("bdi")] for row in rows}


def lose_an_army(club, fall, **options):
    """Germany and Italy both retreat to Tyrolia, so neither army is there for its Fall order."""
    units = {"France": "A bur, A ruh, A mar, A tus", "Germany": "A mun, A ber", "Italy": "A pie, A nap"}
    club.start(at=position(units), retreats="combined", **options)
    club.play(France="A Bur - Mun\nA Ruh S A Bur - Mun\nA Mar - Pie\nA Tus S A Mar - Pie")
    club.play(Germany=f"A Mun retreats to Tyr\n{fall}", Italy="A Pie retreats to Tyr\nA Tyr - Tri")
    return club


@pytest.mark.parametrize("variant", ["standard", "blind"])
def test_void_orders_stay_secret_until_the_game_ends(clubs, variant):
    one, other = (lose_an_army(clubs(), fall, variant=variant) for fall in ("A Tyr - Vie", "A Tyr - Boh"))
    assert replay(one) == replay(other)
    assert void_orders(replay(one, "--truth"))["The whole board"] == ["A Tyr - Vie", "A Tyr - Tri"]


def test_a_powers_viewpoint_shows_its_own_void_orders_alone(club):
    lose_an_army(club, "A Tyr - Vie", variant="blind", end_year=1901).play()
    assert void_orders(club.last("France").files["test-replay.html"].decode()) == {
        "The whole board": ["A Tyr - Vie", "A Tyr - Tri"],
        "Germany": ["A Tyr - Vie"],
        "Italy": ["A Tyr - Tri"],
    }


def test_the_replay_names_each_powers_player_and_those_before(game):
    game.send(GM, "REPLACE France second@example.org\nREPLACE France france@example.org")
    game.send(GM, "REPLACE England new@example.org\nEJECT Italy")
    shown = players(replay(game))
    assert shown["France"] == ["france@example.org", "second@example.org"]
    assert shown["England"] == ["new@example.org", "england@example.org"]
    assert shown["Italy"] == ["no player", "italy@example.org"]
    assert shown["Turkey"] == ["turkey@example.org"]


@pytest.mark.parametrize("options", [{"variant": "blind"}, {"anonymous": True}], ids=["blind", "anonymous"])
def test_a_game_with_secrets_names_no_player_until_it_ends(club, options):
    club.start(**options)
    before = replay(club)
    club.send(GM, "REPLACE England new@example.org")
    assert replay(club) == before and "@example.org" not in before
    assert players(replay(club, "--truth"))["England"] == ["new@example.org", "england@example.org"]
