"""No mailbox and no crowd gets into a game, or fills the database, without the GM's word."""

from email import message_from_bytes, policy

import pytest
from sqlalchemy import select

from gm.judge.play.entry import MOST_WATCHERS
from gm.store.post import Received
from gm.store.seats import Role
from tests.club import GM, POWERS, address, to, vouched

FAN = "fan@example.com"
either_entry = pytest.mark.parametrize("entry", ["private", "open"])


def invitation(club, verb="JOIN"):
    return club.gm("game", "invite", "test").splitlines()[1].strip().replace("JOIN", verb)


def ask(club, text, *people):
    for who in people:
        club.post(who, text, to=False, headers=vouched(who))
    return club.run()


def seated(club, *roles):
    with club.match("test") as match:
        return [seat.address for seat in match.seats_in(*roles)]


def fans(count):
    return [f"fan{number}@example.com" for number in range(count)]


@either_entry
@pytest.mark.parametrize("verb", ["JOIN", "OBSERVE"])
def test_a_players_other_spellings_are_put_to_the_gm_once(club, entry, verb):
    club.start(entry=entry)
    mails = ask(club, invitation(club, verb), *(f"italy+{number}@example.org" for number in range(30)))
    assert seated(club, Role.OBSERVER, Role.STANDBY, Role.APPLICANT) == []
    assert "second address" in to(mails, "italy+0") and "italy+0@example.org" in to(mails, GM)
    club.send(GM, "YES", to=to(mails, GM))
    assert seated(club, Role.OBSERVER, Role.STANDBY) == ["italy+0@example.org"]


def test_one_mailbox_takes_one_place_and_the_gms_own_seat_does_not_count(club):
    club.start(players=())
    ask(club, "JOIN test", "a.b@gmail.com", "ab+2@googlemail.com", "gm+france@example.org")
    assert seated(club, Role.PLAYER) == ["a.b@gmail.com", "gm+france@example.org"]


@either_entry
def test_past_ten_watchers_and_standbys_the_gm_decides(club, entry):
    club.start(entry=entry)
    ask(club, invitation(club), "spare@example.com")
    *first, last = fans(MOST_WATCHERS)
    mails = ask(club, invitation(club, "OBSERVE"), *first, last)
    assert seated(club, Role.OBSERVER) == first
    assert "many watchers" in to(mails, last) and last in to(mails, GM)
    club.gm("game", "admit", "test", last)
    assert seated(club, Role.OBSERVER) == [*first, last]


def test_a_crowd_keeps_out_no_player_and_nobody_who_is_in_already(club):
    club.start(players=POWERS[:6])
    ask(club, "OBSERVE test", *fans(MOST_WATCHERS))
    ask(club, "JOIN test", FAN)
    assert FAN in seated(club, Role.PLAYER)
    club.send("fan0@example.com", "JOIN")
    assert seated(club, Role.STANDBY) == ["fan0@example.com"]


def test_the_limit_holds_for_a_reply_and_from_another_game(club):
    club.start(standbys=False)
    ask(club, "JOIN test", FAN)
    ask(club, "OBSERVE test", *fans(MOST_WATCHERS))
    assert "it is up to its GM" in club.write(FAN, "OBSERVE")
    club.start("other", players={"France": "friend@example.com"})
    assert "many watchers" in club.write("friend@example.com", "OBSERVE test")
    assert "no game of that name" not in club.write("friend@example.com", "LIST test")
    assert seated(club, Role.OBSERVER) == fans(MOST_WATCHERS)


def test_no_seat_moves_to_an_ejected_address(club):
    club.start()
    club.gm("game", "eject", "test", "England")
    club.run()
    question = to(club.send("France", "SET ADDRESS england+2@example.org"), "england+2")
    (reply,) = club.send("england+2", "YES", to=question)
    assert "The GM has removed" in reply and address("France") in seated(club, Role.PLAYER)


def test_ejecting_says_who_is_out_and_how_to_replace_the_invitation(club):
    club.start(players=POWERS[:3], entry="private")
    printed = club.gm("game", "eject", "test", "England")
    assert "The player of England has been removed" in printed and "gm game invite test --new" in printed
    reply = club.write(GM, "EJECT france@example.org")
    assert "france@example.org is out of the game" in reply and "INVITE NEW" in reply


@pytest.mark.parametrize("who", ["England", FAN])
@pytest.mark.parametrize("attached", [False, True])
def test_little_is_kept_of_a_huge_text_and_what_is_left_is_never_obeyed(club, who, attached):
    club.start()
    huge = "lorem ipsum\n" * 200_000
    raw = club.letter(who, "F Lon - NTH\n" + ("" if attached else huge), to=False)
    letter = message_from_bytes(raw, policy=policy.SMTP)
    if attached:
        letter.add_attachment(huge, filename="notes.txt")
    club.deliver(letter.as_bytes())
    club.run()
    club.wait(days=8)
    with club.office.database.reading() as session:
        kept, is_oversize = session.execute(select(Received.raw, Received.oversize)).one()
    assert len(kept) <= 250_000 and b"F Lon - NTH" in kept and is_oversize
