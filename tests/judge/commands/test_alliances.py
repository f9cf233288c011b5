"""Press among several: REPLY ALL, and HISTORY PRESS."""

from tests.club import GM, recipients, to

NEW = "new@example.com"


def test_a_reply_goes_to_the_writer_and_reply_all_to_everyone_in_one_thread(game):
    first = game.send("France", "PRESS TO England, Germany\nA triple?")
    assert "REPLY ALL" in to(first, "England")
    assert "REPLY ALL" not in to(game.send("England", "Without him.", to=to(first, "England")), "France")
    second = game.send("England", "Reply all\nYes!", to=to(first, "England"))
    assert recipients(second) == ["england", "france", "germany"]
    copy = to(second, "Germany")
    assert "Press from England to France and Germany:\n\n| Yes!\n" in copy
    assert copy.subject == "Re: " + to(first, "Germany").subject
    assert copy.message["In-Reply-To"] == to(first, "Germany").message["Message-ID"]
    assert recipients(game.send("Germany", "REPLY ALL: Me too", to=copy)) == ["england", "france", "germany"]
    assert recipients(game.send("Germany", "Just you.", to=copy)) == ["england", "germany"]
    # A provider that replaces our Message-ID leaves only References to go by.
    headers = [f"References: {copy.message['References']} <replaced@example.net>"]
    mails = game.send("Germany", "Only you.", to=False, headers=headers, subject=copy.subject)
    assert recipients(mails) == ["england", "germany"]


def test_reply_all_keeps_the_guards_and_never_files_an_order(game):
    press = to(game.send("France", "PRESS TO England, Germany\nA triple?"), "England")
    assert recipients(game.send("England", "REPLY ALL\nF Lon - ENG\nF Edi H\nA Lvp H", to=press)) == [
        "england"
    ]
    assert "no text" in game.write("England", "REPLY ALL", to=press)
    assert "only as the first line" in game.write("England", "REPLY ALL\nF Lon - ENG")
    assert game.orders("England") == []
    broadcast = to(game.send("France", "BROADCAST\nHello"), "England")
    assert len(game.send("England", "REPLY ALL\nHello yourself", to=broadcast)) == 8


def test_an_unsigned_writer_stays_in_the_exchange_and_stays_unnamed(club):
    club.start(press="grey", anonymous=True)
    first = club.send("Turkey", "PRESS GREY TO England, Germany\nBeware")
    second = club.send("England", "REPLY ALL\nOf what?", to=to(first, "England"))
    assert "unsigned too" in to(second, "Turkey")
    third = club.send("Turkey", "REPLY ALL\nOf me", to=to(second, "Turkey"))
    assert "Unsigned press to England and Germany" in to(third, "Germany")
    club.send("Turkey", "Of him", to=to(second, "Turkey"))
    private = to(club.send("Germany", "Who are you?", to=to(third, "Germany")), "Turkey")
    assert recipients(club.send("Turkey", "REPLY ALL\nGuess", to=private)) == ["germany", "turkey"]
    for power in ("England", "Germany"):
        assert "| Beware" in club.write(power, "HISTORY PRESS")
        assert not any(b"turkey" in each.raw.lower() for each in club.mails(power)[1:])


def test_press_history_has_what_a_player_wrote_and_got_and_a_replacement_only_the_public(game):
    game.send("France", "PRESS TO England\nMine\nENDPRESS\nPOSTAL PRESS\nLater")
    game.send(
        "England", "PRESS TO France\nTo me\nENDPRESS\nPRESS TO Italy\nNot mine\nENDPRESS\nBROADCAST\nAll"
    )
    history = game.write("France", "HISTORY PRESS")
    assert [line for line in history.text.splitlines() if line[:1] == "|"] == [
        "| Mine",
        "| Later",
        "| To me",
        "| All",
    ]
    assert "Spring 1901: you to England" in history and "Later" not in game.write("Italy", "HISTORY PRESS")
    assert "no such press" in game.write("France", "HISTORY PRESS 1950")
    game.send(GM, f"REPLACE France {NEW}")
    game.send("England", "PRESS TO France\nWelcome")
    history = game.write(NEW, "HISTORY PRESS")
    assert [line for line in history.text.splitlines() if line[:1] == "|"] == ["| All", "| Welcome"]
