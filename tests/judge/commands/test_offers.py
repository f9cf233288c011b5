"""What a letter may have meant is one tap away, and nothing is filed without the tap."""

from tests.club import position, recipients, to

SEAS = {"England": "A yor, F nth, F nwg", "France": "F mao, A bur, A par, A mar"}


def test_a_careless_order_is_offered_in_full_names_and_not_sent_to_the_gm(game):
    (receipt,) = game.send("England", "get the scottish boat into the norwegian")
    assert "a question for you" in receipt.subject and game.orders("England") == []
    assert next(iter(receipt.buttons)) == "Fleet Edinburgh to Norwegian Sea"
    game.tap("England", receipt, "Fleet Edinburgh to Norwegian Sea")
    assert game.orders("England") == ["F edi - nwg"]


def test_one_tap_sends_the_best_for_every_sentence(game):
    receipt = game.write("France", "shove the paris dudes into picardy\nmarseilles can nab spain\nF Bre H")
    game.tap("France", receipt, "Send them all")
    assert game.orders("France") == ["F bre H", "A par - pic", "A mar - spa"]


def test_a_coast_is_chosen_by_its_name(club):
    club.start(at=position(SEAS))
    club.write("France", "south", to=club.write("France", "F Mao - Spa"))
    assert club.orders("France") == ["F mao - spa/sc"]


def test_a_move_by_sea_is_offered_its_convoy(club):
    club.start(at=position(SEAS))
    receipt = club.write("England", "Convoy Yorkshire to Belgium via the North Sea")
    club.tap("England", receipt, "Fleet North Sea convoys Yorkshire to Belgium")
    assert club.orders("England") == ["A yor - bel via convoy", "F nth C A yor - bel"]


def test_a_build_in_careless_words_joins_the_list_and_troubles_nobody(club):
    club.start(at=position({"France": "A bur"}, "W1901A"))
    club.write("France", "Build A Par")
    mails = club.send("France", "oh ok boat in marseille then")
    assert recipients(mails) == ["france"]
    club.tap("France", to(mails, "France"), "Build a fleet in Marseilles")
    assert club.orders("France") == ["build A par", "build F mar"]


def test_same_again_offers_those_of_the_last_moves_that_are_still_legal(game):
    assert "no order from last turn" in game.write("France", "same again")
    game.play(France="A Par - Bur\nA Mar - Spa\nF Bre H", Germany="A Mun - Bur")
    (receipt,) = game.send("France", "same as last turn")
    assert game.orders("France") == []
    game.write("France", "yes", to=receipt)
    assert sorted(game.orders("France")) == ["A par - bur", "F bre H"]


def test_late_orders_can_be_sent_for_the_present_phase(game):
    welcome = game.last("France")
    game.play()
    receipt = game.write("France", "Hello!\nA Par - Bur\nF Bre - MAO", to=welcome)
    assert receipt.button("Send these orders for Fall 1901").body.split() == [
        "A",
        "Par",
        "-",
        "Bur",
        "F",
        "Bre",
        "-",
        "MAO",
    ]
    assert game.orders("France") == []
    game.write("France", "yes those are for fall", to=receipt)
    assert game.orders("France") == ["A par - bur", "F bre - mao"]
