"""What the judge cannot answer goes to a GM, and never to one who plays."""

import pytest

from tests.club import GM, POWERS, address, recipients, to

OTHER = "other@example.org"
GM_AS_ITALY = {power: GM if power == "Italy" else address(power) for power in POWERS}


def test_a_request_beside_orders_reaches_the_gm_without_them(game):
    mails = game.send(
        "France", "A Par - Bur. A Mar - Spa.\nF Bre - Pic, and can I have an extension?\nMy son is ill."
    )
    question = to(mails, GM)
    assert "| and can I have an extension?\n| My son is ill." in question
    assert not any(place in question for place in ("Bur", "Spa", "Pic"))
    assert "passed this on to the GM" in to(mails, "France") and len(game.orders("France")) == 2


def test_the_gms_reply_goes_back_without_its_commands_which_are_obeyed(game):
    question, deadline = to(game.send("France", "More time, please?"), GM), game.deadline
    text = "Of course.\nEXTEND 2d\nSet your orders again\nRESIGN\nBECOME Italy\nA Ven - Pie"
    answer = next(each for each in game.send(GM, text, to=question) if "question" in each.subject)
    assert answer.to == address("France") and "| Of course.\n| Set your orders again\n| RESIGN\n\n" in answer
    assert (game.deadline - deadline).days == 2 and game.orders("Italy") == ["A ven - pie"]
    assert all("Ven - Pie" not in each for each in game.mails("France"))
    assert "| One more thing" in to(game.send("France", "One more thing", to=answer), GM)


def test_a_reply_of_commands_alone_sends_no_words(game):
    question = to(game.send("France", "EXTEND 2d"), GM)
    assert "| EXTEND 2d" in question
    assert "question" not in to(game.send(GM, "EXTEND 1d", to=question), "France").subject


def test_past_five_a_day_questions_come_in_one_mail_the_next_day(game):
    topics = ["cats", "dogs", "fish", "owls", "bees", "ants", "eels"]
    sent = [game.send("France", f"For the GM: do you like {topic}?") for topic in topics]
    assert ["gm" in recipients(mails) for mails in sent] == [True] * 5 + [False] * 2
    assert "daily mail" in to(sent[-1], "France")
    assert "gm" in recipients(game.send("Italy", "For the GM: do you like cats?"))
    assert "gm" in recipients(game.send("France", "PRESS TO GM\nUrgent"))
    assert game.wait(hours=11) == []
    (daily,) = game.wait(hours=1)
    assert "do you like ants?" in daily and "do you like eels?" in daily and "bees" not in daily
    assert game.wait(hours=12) == []
    assert "| Both." in to(game.send(GM, "Both.", to=daily), "France")


@pytest.mark.parametrize("text", ["Is Italy cheating?", "PRESS TO GM\nIs Italy cheating?"])
def test_a_gm_who_plays_is_passed_over_for_one_who_does_not(clubs, text):
    club = clubs(judge={"masters": [GM, OTHER]})
    club.start(players=GM_AS_ITALY)
    assert recipients(club.send("France", text)) == ["france", "other"]


@pytest.mark.parametrize("text", ["Is Italy cheating?", "PRESS TO GM\nIs Italy cheating?"])
@pytest.mark.parametrize("answer", ["YES", "No"])
def test_with_no_other_gm_the_player_chooses(club, text, answer):
    club.start(players=GM_AS_ITALY, anonymous=True)
    (reply,) = club.send("France", text)
    assert "who also plays in this game" in reply and "was sent" not in reply
    club.send("France", answer, to=reply)
    club.send("France", "YES", to=reply)
    assert sum("cheating" in each for each in club.mails(GM)) == (answer == "YES")
    assert all("france@" not in each for each in club.mails(GM))


def test_press_for_a_power_and_a_gm_who_plays_goes_to_the_power_alone(club):
    club.start(players=GM_AS_ITALY)
    mails = club.send("France", "PRESS TO Austria, GM\nLet us attack Italy")
    assert recipients(mails) == ["austria", "france"] and "GM" not in to(mails, "Austria").subject


def test_a_yes_about_an_order_sends_nothing_to_a_gm_who_plays(club):
    club.start(players=GM_AS_ITALY)
    mails = club.send("France", "Should I move Paris to Gascony?\nIs Italy cheating?")
    choice, receipt = sorted(mails, key=lambda each: "Did you mean" in each)
    assert recipients(club.send("France", "YES", to=receipt)) == ["france"]
    assert "| Is Italy cheating?" in to(club.send("France", "YES", to=choice), GM)


def test_a_gm_who_plays_cannot_send_their_own_orders_in_an_answer(club):
    club.start(players=GM_AS_ITALY)
    club.send("France", "Can a human help?")
    question = to(club.send("France", "YES"), GM)
    assert recipients(club.send(GM, "Sure.\nA Ven - Pie", to=question)) == ["gm"]
    assert "only GM" in club.write(GM, "Can a human help?", to=club.mails(GM)[0])


def test_a_blind_gms_resignation_does_not_show_in_where_questions_go(club):
    club.start(players=GM_AS_ITALY, variant="blind")
    club.send(GM, "RESIGN")
    assert recipients(club.send("France", "Can a human help?")) == ["france"]


def test_someone_who_lost_their_seat_reaches_the_gm_and_gets_the_answer(game):
    game.send(GM, "REPLACE France new@example.com")
    question = to(game.send("France", "Why was I removed? I protest."), GM)
    assert recipients(game.send(GM, "By mistake.", to=question)) == ["france", "gm"]


def test_words_for_a_rival_and_passwords_are_not_passed_on(game):
    text = "A human, please?\nSET PASSWORD hunter\nTo England: I want Munich.\nTell Italy I mean peace."
    question = to(game.send("France", text), GM)
    assert not any(word in question for word in ("hunter", "Munich", "peace"))


def test_an_auto_responder_is_not_passed_on(game):
    text = "Thanks for contacting us. Your ticket number is 5. Did this solve your problem?"
    assert recipients(game.send("France", text)) == ["france"]


def test_a_request_that_the_order_reader_passes_over_still_reaches_the_gm(game):
    text = "Dear master, I ask more time for this turn because my computer is broken."
    assert f"| {text}" in to(game.send("Austria", text), GM)


@pytest.mark.parametrize("word", ["terminate.", "process", "pause."])
def test_the_wrapped_end_of_the_gms_sentence_is_no_command(game, word):
    question, before = to(game.send("France", "Can a human help?"), GM), game.state()
    assert f"| {word}" in to(game.send(GM, f"I may well have to\n{word}", to=question), "France")
    assert game.state() == before


def test_orders_under_a_mistyped_become_are_not_passed_on(club):
    club.start(variant="blind")
    question = to(club.send("France", "Can a human help?"), GM)
    assert "Mun" not in to(club.send(GM, "Done.\nBECOME: Germany\nA Mun - Bur", to=question), "France")


def test_a_gm_who_only_promises_more_time_is_told_that_the_deadline_stands(game):
    question = to(game.send("France", "Can I have an extension?"), GM)
    assert "the deadline has not moved" in game.write(GM, "Sure, two days.", to=question)


def test_unsigned_press_stays_unsigned_for_a_gm_who_plays(club):
    club.start(players=GM_AS_ITALY, press="grey")
    club.send("France", "PRESS GREY TO GM\nBoo")
    mail = to(club.send("France", "YES"), GM)
    assert "| Boo" in mail and "france" not in (mail.subject + mail.text).lower()


def test_orders_after_a_players_extend_are_filed_and_not_passed_on(game):
    question = to(game.send("France", "Extend the deadline because I am ill. A Par - Bur"), GM)
    assert "I am ill" in question and "Bur" not in question and game.orders("France") == ["A par - bur"]


def test_a_person_who_sounds_like_an_auto_responder_can_still_ask_for_time(game):
    assert "extension" in to(game.send("France", "I am out of the office. Could I have an extension?"), GM)
