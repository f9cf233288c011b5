"""A seat, an address and a game's name go only to those whom the GM has let in."""

import re
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest

from gm.judge.play.newcomers import MOST_WAITING
from tests.club import GM, JUDGE, POWERS, address, recipients, to, vouched

FRIEND, FAN, SPARE = "friend@example.com", "fan@example.com", "spare@example.com"


@pytest.fixture
def club(club):
    """A judge with our own defaults."""
    del club.tables["defaults"]
    club.configure()
    return club


@pytest.fixture
def forming(club):
    club.start(players=POWERS[:2])
    return club


@pytest.fixture
def begun(club):
    club.start()
    return club


def line_in(text):
    return re.search(r"JOIN test [A-Z0-9-]{14}", text)[0]


def invitation(club):
    return line_in(club.gm("game", "invite", "test"))


def role_of(club, who):
    with club.match() as match:
        seat = match.seat_at(address(who))
        return seat and seat.role


def wishes_of(club, who):
    with club.match() as match:
        return match.seat_at(who).preferences


# The invitation


def test_a_friend_who_opens_the_link_before_the_first_run_is_let_in(club):
    club.post("old@example.com", "Lunch?", to=False)
    club.now += timedelta(minutes=5)
    printed = club.gm("game", "new", "test")
    link = urlsplit(re.search(r"mailto:\S+", printed)[0])
    (subject,), (body,) = parse_qs(link.query).values()
    assert (link.path, subject, body) == (JUDGE, line_in(printed), line_in(printed))
    club.now += timedelta(minutes=5)
    club.post(FRIEND, body, to=False, subject=subject)
    mails = club.wait(hours=1)
    assert "You have joined" in to(mails, FRIEND) and recipients(mails) == ["friend", "gm"]
    assert line_in(to(mails, GM).text) == body


@pytest.mark.parametrize(
    ("subject", "text", "wish"),
    [
        ("Hello", "JOIN test {code}", None),
        ("JOIN test {code}", "", None),
        ("Hello", "Hi!\njoin Test {lower}.\nThanks", None),
        ("Hello", "JOIN test\n{code}", None),
        ("Hello", "JOIN test {code} as France", "France"),
        ("Hello", "JOIN test {code}, as France, please", "France"),
        ("Hello", "JOIN test as France {code}", "France"),
        ("JOIN test {code}", "JOIN test {code} as France", "France"),
        ("JOIN test {code} as France", "JOIN test {code}", "France"),
        ("JOIN test {code}", "JOIN test as France", "France"),
        ("Hello", "JOIN test {code}\nPREFER France", "France"),
        ("Hello", "JOIN test {code} as Atlantis", None),
        ("Hello", "JOIN {code}", None),
        ("Hello", "Please JOIN test {code}", None),
        ("Hello", '"JOIN test {code} as France"', "France"),
        ("Hello", "Hi! I was told to send this: JOIN test {code}", None),
        ("Hello", "> JOIN test {code}", None),
        ("Fwd: game", "I am in, as France!\n\n> JOIN test {code}", "France"),
        ("Hello", "{code}", None),
        ("{code}", "", None),
        ("Hello", "JOIN test {spaced} as France", "France"),
        ("Hello", "JOIN+test+{code}", None),
        ("Hello", "JOIN%20test%20{code}", None),
        ("Hello", "JOIN tset {code} as France", "France"),
    ],
)
def test_the_invitation_lets_a_friend_in_at_once(forming, subject, text, wish):
    forming.start("other", players=())
    forming.name, code = "test", invitation(forming).split()[-1]
    subject, text = (
        each.format(code=code, lower=code.lower(), spaced=code.replace("-", " ")) for each in (subject, text)
    )
    (reply,) = forming.send(FRIEND, text, to=False, subject=subject)
    assert "You have joined" in reply and "problem" not in reply.subject
    assert wishes_of(forming, FRIEND) == (((wish,),) if wish else ())


def test_a_player_of_another_game_can_use_it_in_a_reply(forming):
    line = invitation(forming)
    forming.start("other", players={"France": FRIEND})
    forming.send(FRIEND, f"{line} as Italy")
    forming.name = "test"
    assert wishes_of(forming, FRIEND) == (("Italy",),)


@pytest.mark.parametrize("text", ["{}", "Please {}"])
def test_a_strict_judge_asks_the_friend_and_not_the_gm(forming, text):
    forming.configure(judge={"sender_check": "strict"})
    (question,) = forming.send(FRIEND, text.format(invitation(forming)), to=False)
    assert "You have joined" in forming.write(FRIEND, "yes", to=question)


def test_a_mailed_invitation_is_taken_by_a_yes_and_not_by_a_no(forming):
    assert "on its way" in forming.gm("game", "invite", "test", FRIEND, f"Fan <{FAN}>")
    mails = forming.run()
    assert line_in(to(mails, FAN).text) == invitation(forming)
    assert "You have joined" in forming.write(FRIEND, "Yes, please!", to=to(mails, FRIEND))
    forming.send(FAN, "No thanks", to=to(mails, FAN))
    assert role_of(forming, FAN) is None
    assert "cannot be used" in forming.gm("game", "invite", "test", "nobody", status=1)


def mailed_invitation(club):
    club.gm("game", "invite", "test", FRIEND)
    return to(club.run(), FRIEND)


@pytest.mark.parametrize(
    "text", ["YES as Italy", "Yes please, as Italy", "Sure", "Sure, count me in!", "I am in", "Hi,\nI'm in!"]
)
def test_a_mailed_invitation_is_taken_in_everyday_words(forming, text):
    assert "You have joined" in forming.write(FRIEND, text, to=mailed_invitation(forming))
    assert wishes_of(forming, FRIEND) == ((("Italy",),) if "Italy" in text else ())


@pytest.mark.parametrize("text", ["What is this?", "I am in Spain", "Sure, but not before May"])
def test_an_unclear_reply_to_an_invitation_is_asked_for_a_yes(forming, text):
    reply = forming.write(FRIEND, text, to=mailed_invitation(forming))
    assert "Reply YES to join" in reply and role_of(forming, FRIEND) is None
    assert "You have joined" in forming.write(FRIEND, "YES", to=reply)


@pytest.mark.parametrize("text", ["No thanks", "Sorry, I can't.", "Not this time"])
def test_a_refusal_that_quotes_the_code_is_left_at_that(forming, text):
    mails = forming.send(FRIEND, text, to=mailed_invitation(forming))
    mails += forming.send(FRIEND, f"{text}\n\n> {invitation(forming)}", to=False)
    assert role_of(forming, FRIEND) is None and not any("Reply YES" in each for each in mails)


@pytest.mark.parametrize("text", ["Please OBSERVE test {}", "OBSERVE tset {}", "I want to watch: {}"])
def test_a_code_lets_in_a_watcher(forming, text):
    forming.send(FAN, text.format(invitation(forming).split()[-1]), to=False)
    assert role_of(forming, FAN) == "observer"


def test_a_player_who_passes_a_code_on_in_press_does_not_join(forming):
    line = invitation(forming)
    forming.start("other", players={power: address(power) for power in POWERS} | {"Italy": FRIEND})
    forming.send(FRIEND, f"PRESS TO France\nTry this: {line}", to=False, headers=vouched(FRIEND))
    forming.name = "test"
    assert role_of(forming, FRIEND) is None


def test_a_replaced_invitation_and_that_of_another_game_do_not_open_this_one(forming):
    old, new = invitation(forming), line_in(forming.write(GM, "INVITE NEW").text)
    other = forming.gm("game", "new", "other").split("JOIN other ")[1][:14]
    forming.run()
    assert new == invitation(forming) != old
    for line in (old, new[:-1]):
        assert "up to its GM" in forming.write(FRIEND, line, to=False)
    assert "[other]" in forming.write(FRIEND, f"JOIN test {other}", to=False).subject
    assert role_of(forming, FRIEND) is None
    assert "You have joined" in forming.write(FAN, new, to=False)


def test_strangers_who_use_up_the_days_answers_do_not_keep_a_friend_out(forming):
    forming.configure(limits={"stranger_answers_total": 1})
    forming.send(FAN, "Hello", to=False)
    assert "You have joined" in forming.write(FRIEND, invitation(forming), to=False)


def test_only_the_gm_is_shown_the_invitation(forming):
    code = invitation(forming).split()[-1]
    assert "Only the GM may" in forming.write("England", f"INVITE\nADMIT {FAN}")
    assert {mail.to for mail in forming.mails() if code in mail} == {GM}


# Anyone else


@pytest.mark.parametrize("text", ["JOIN {}", "OBSERVE {}\nSUMMARY\nRULES", "SIGNON ?{} secret", "LIST {}"])
def test_a_stranger_is_answered_as_if_there_were_no_such_game(begun, text):
    real, unreal = (begun.write(FAN, text.format(name), to=False) for name in ("test", "nosuch"))
    assert (real.subject, real.text) == (unreal.subject, unreal.text) and "gm." not in real.message[
        "Message-ID"
    ]
    assert role_of(begun, FAN) is None


@pytest.mark.parametrize(("own_games", "has_begun"), [(0, False), (0, True), (1, False), (2, True)])
@pytest.mark.parametrize(
    ("subject", "text", "is_put_to_the_gm"),
    [
        ("Hello", "JOIN {}", True),
        ("Hello", "JOIN {} as France", True),
        ("JOIN {} as Narnia", "", True),
        ("Hello", "I would like to join {}", False),
        ("Hello", "LIST {}", False),
        ("Hello", "SIGNON F{} secret", False),
        ("[{}]", "HELP", False),
    ],
)
def test_a_new_letter_cannot_tell_a_private_name_from_none(
    club, own_games, has_begun, subject, text, is_put_to_the_gm
):
    for number in range(own_games):
        club.start(f"own{number}", players={power: address(power) for power in POWERS} | {"Italy": FAN})
    club.start("summer", players=())
    club.start("spring", players=POWERS if has_begun else ())
    replies = []
    for name in ("spring", "sprung"):
        how = {"to": False, "subject": subject.format(name), "headers": vouched(FAN)}
        mails = club.send(FAN, text.format(name), **how)
        replies.append(f"{to(mails, FAN).subject}\n{to(mails, FAN).text}".replace(name, "NAME"))
        if is_put_to_the_gm:
            assert ("gm" in recipients(mails)) == (name == "spring")
    assert replies[0] == replies[1]


def test_a_stranger_inherits_no_seat_until_the_gm_agrees(begun):
    question = to(begun.send(SPARE, "JOIN test", to=False), GM)
    assert f"1. Let in {SPARE}, to stand by" in question
    assert "1 waiting to be let in" in begun.gm("game", "list")
    assert "spare" not in recipients(begun.send("Italy", "RESIGN"))
    begun.send(GM, "Yes, let him in.", to=question)
    assert begun.state()["players"]["Italy"] == SPARE


@pytest.mark.parametrize("text", ["Can I join?", "JOIN", "JOIN test as Italy"])
def test_a_wish_to_join_the_only_game_goes_to_its_gm_with_any_preference(forming, text):
    mails = forming.send(FRIEND, text, to=False, subject="Hello")
    assert "test" not in to(mails, FRIEND)
    assert "You have joined" in to(forming.send(GM, "YES", to=to(mails, GM)), FRIEND)
    assert wishes_of(forming, FRIEND) == ((("Italy",),) if "Italy" in text else ())


@pytest.mark.parametrize("gm_plays", [False, True])
@pytest.mark.parametrize(
    ("answer", "let_in"),
    [
        ("YES", "abc"),
        ("no", ""),
        ("2", "b"),
        ("1, 3", "ac"),
        ("Only 1 and 3 please\n\nThanks", "ac"),
        ("ADMIT b@example.com", "b"),
        ("Yes, but not 2", ""),
        ("1 4", ""),
        ("Yes, the first", ""),
        ("Yes\n1\n3", "ac"),
    ],
)
def test_the_gm_answers_for_all_or_picks_by_number(club, gm_plays, answer, let_in):
    club.start(players={power: address(power) for power in POWERS} | ({"Italy": GM} if gm_plays else {}))
    for name in "abc":
        club.post(f"{name}@example.com", "OBSERVE test", to=False)
    mails = club.send(GM, answer, to=to(club.run(), GM))
    assert recipients(mails) == [*let_in, "gm"]
    assert [name for name in "abc" if role_of(club, f"{name}@example.com") == "observer"] == [*let_in]
    if let_in:
        assert "problem" not in to(mails, GM).subject and "could not" not in to(mails, GM)
    elif answer != "no":
        assert "could not tell whom" in to(mails, GM)
        assert recipients(club.send(GM, "3", to=to(mails, GM))) == ["c", "gm"]


def test_a_flood_costs_the_gm_one_mail_a_day(begun):
    before = len(begun.mails(GM))
    for number in range(MOST_WAITING + 5):
        begun.post(f"s{number}@example.com", "JOIN test", to=False)
        if number < 3:
            begun.wait(minutes=1)
    begun.run()
    assert len(begun.mails(GM)) == before + 1
    assert f"{MOST_WAITING} people ask" in to(begun.wait(days=1), GM).subject
    assert "gm" not in recipients(begun.wait(hours=25))


def test_someone_who_is_refused_cannot_ask_again_but_the_gm_can_think_again(begun):
    question = to(begun.send(FAN, "OBSERVE test", to=False), GM)
    assert "stays out" in begun.write(GM, "NO", to=question)
    assert recipients(begun.send("fan+again@example.com", "OBSERVE test", to=False)) == ["fan+again"]
    assert "You are watching" in to(begun.send(GM, "YES", to=question), FAN)
    assert "Nobody on that list" in begun.write(GM, "YES", to=question)


def test_a_forged_request_and_a_forged_answer_do_nothing(begun):
    assert begun.send(FAN, "OBSERVE test", to=False, headers=vouched(FAN, "fail")) == []
    question = to(begun.send(FAN, "OBSERVE test", to=False), GM)
    begun.send(FAN, "YES", to=question)
    begun.send("France", "YES", to=question)
    assert role_of(begun, FAN) is None


def test_more_newcomers_than_places_fill_the_game_and_then_stand_by(club):
    club.start(players=POWERS[:6])
    for who in (FRIEND, SPARE):
        club.post(who, "JOIN test", to=False)
        club.now += timedelta(seconds=1)
    club.send(GM, "YES", to=to(club.run(), GM))
    assert (role_of(club, FRIEND), role_of(club, SPARE)) == ("player", "standby")


def test_a_watcher_and_a_player_of_another_game_are_put_to_the_gm_too(begun):
    begun.gm("game", "admit", "test", FAN, "--watch")
    begun.run()
    mails = begun.send(FAN, "JOIN")
    assert "asking the GM" in to(mails, FAN) and role_of(begun, FAN) == "observer"
    begun.send(GM, "yes", to=to(mails, GM))
    assert role_of(begun, FAN) == "standby"
    begun.start("other", players={"France": FRIEND})
    for text in ("OBSERVE {}", "LIST {}"):
        real, unreal = (begun.write(FRIEND, text.format(name)).text for name in ("test", "nosuch"))
        assert real.replace("test", "nosuch") == unreal
    assert FRIEND in begun.last(GM)


def test_strangers_are_told_of_open_games_alone_and_enter_those_unasked(forming):
    forming.start("public", players=(), entry="open")
    for text in ("LIST", "HELP", "JOIN"):
        reply = forming.write(FAN, text, to=False)
        assert "looking for players: public." in reply and not re.search(r"\btest\b", reply.text)
    (reply,) = forming.send(FRIEND, "JOIN public", to=False)
    assert "You have joined" in reply
    assert "JOIN test" not in forming.write(FRIEND, "I would like to join another game")


# Watchers


@pytest.mark.parametrize("variant", ["standard", "blind"])
def test_watchers_never_see_an_address(club, variant):
    club.create(players=POWERS[:6], variant=variant, standbys=True)
    club.gm("game", "admit", "test", FAN, "--watch")
    club.run()
    club.send("France", "SET NAME Marianne")
    club.send(FRIEND, invitation(club), to=False)
    club.gm("game", "admit", "test", SPARE)
    club.run()
    club.send(GM, "REPLACE Italy new@example.org\nSET MASTERS second@example.org")
    for who in (FAN, SPARE):
        club.send(who, "SUMMARY\nRULES\nSTATUS\nHISTORY\nWho is playing?\nWho is the GM?")
    club.gm("game", "terminate", "test")
    report = to(club.run(), FAN)
    assert "France: Marianne" in report and b"Marianne" in report.files["test-replay.html"]
    for mail in club.mails(FAN) + club.mails(SPARE):
        everything = mail.text + mail.html + mail.files.get("test-replay.html", b"").decode()
        assert "@example." not in everything.replace(f"mailto:{JUDGE}", ""), mail
    assert "england@example.org" in club.last("France")
    assert b"england@example.org" in club.last("France").files["test-replay.html"]


# The ejected


@pytest.mark.parametrize("entry", ["private", "open"])
def test_whoever_is_ejected_stays_out_until_the_gm_relents(club, entry):
    club.start(players=POWERS[:3], entry=entry)
    line = club.gm("game", "invite", "test").splitlines()[1].strip()
    club.send(GM, "EJECT England")
    for who in ("England", "england+2@example.org"):
        for text in (line, line.replace("JOIN", "OBSERVE")):
            (reply,) = club.send(who, text, to=False)
            assert "only the GM can let you in" in reply and role_of(club, who) is None
    club.send(GM, "ADMIT england@example.org")
    assert role_of(club, "England") == "player"


def test_an_ejected_player_cannot_watch_or_use_the_invitation_from_elsewhere(begun):
    old = invitation(begun)
    assert line_in(begun.write(GM, "EJECT England").text) == invitation(begun) != old
    assert "OBSERVE" not in begun.write("England", "STATUS")
    begun.send("England", "OBSERVE")
    begun.send(SPARE, old, to=False)
    assert role_of(begun, "England") is role_of(begun, SPARE) is None


def test_someone_who_resigned_may_watch_unless_ejected_afterwards(begun):
    for power in ("England", "Italy"):
        begun.send(power, "RESIGN")
    begun.send(GM, "EJECT italy@example.org")
    for power in ("England", "Italy"):
        begun.send(power, "OBSERVE")
    assert (role_of(begun, "England"), role_of(begun, "Italy")) == ("observer", None)


# Standbys


def test_the_gm_adds_a_standby_who_gets_the_next_seat_however_long_that_takes(begun):
    assert "is a standby" in begun.gm("game", "admit", "test", f"Spare <{SPARE}>")
    for _ in range(3):
        begun.play(France="A Par H")
    begun.send("Italy", "RESIGN")
    assert begun.state()["players"]["Italy"] == SPARE


@pytest.mark.parametrize(
    ("options", "who", "why"),
    [
        ({"standbys": False}, SPARE, "takes no standbys"),
        ({}, "france@example.org", "already plays"),
        ({"variant": "blind", "standbys": True}, "italy@example.org", "has or had a power"),
        ({"variant": "blind", "standbys": True}, GM, "may have seen the whole board"),
    ],
)
def test_the_gm_is_told_why_someone_cannot_stand_by(club, options, who, why):
    club.start(**options)
    club.send("Italy", "RESIGN")
    assert why in club.gm("game", "admit", "test", who, status=1)


def test_the_gm_is_told_why_a_standby_was_passed_over(begun):
    begun.send(SPARE, invitation(begun), to=False)
    for _ in range(2):
        begun.play(France="A Par H")
    (notice,) = [each for each in begun.send("Italy", "RESIGN") if "passed over" in each.subject]
    assert notice.to == GM and f"Italy was not offered to {SPARE}" in notice and "never replied" in notice
    assert recipients(begun.send("France", "STATUS")) == ["france"]
    begun.send(GM, f"ADMIT {SPARE}", to=notice)
    assert begun.state()["players"]["Italy"] == SPARE
