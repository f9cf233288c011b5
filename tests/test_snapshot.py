from tests.fog.comparing import whole_mail


def test_the_copy_of_a_begun_game_plays_as_one_that_was_begun_afresh(game, clubs):
    fresh = clubs()
    fresh.start()
    assert [mail.raw for mail in game.mails()] == [mail.raw for mail in fresh.mails()]

    for club in (game, fresh):
        club.send("France", "A Par - Bur")
        club.pass_deadline()
    assert game.state() == fresh.state()
    assert whole_mail(game, None) == whole_mail(fresh, None)
