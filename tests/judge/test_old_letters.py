"""Once a letter is dealt with, only its headers and its text are kept."""

from base64 import b64encode
from email import message_from_bytes, policy
from random import Random

from sqlalchemy import select, update

from gm.store.post import Received, State

PICTURE = Random(0).randbytes(300_000)


def with_picture(raw, orders=None):
    message = message_from_bytes(raw, policy=policy.SMTP)
    picture = f'<img src="data:image/png;base64,{b64encode(PICTURE).decode()}">'
    page = message.get_body().get_content() + picture
    message.add_alternative(page.replace("\n", "<br>"), "html")
    message.add_attachment(PICTURE, "image", "png", filename="plan.png")
    if orders:
        message.add_attachment(orders, filename="orders.txt")
    return message.as_bytes()


def stored(club):
    with club.office.database.reading() as session:
        return session.scalars(select(Received.raw).order_by(Received.id)).all()


def test_a_letter_keeps_its_text_and_the_names_of_its_files_and_still_counts_once(game):
    letter = with_picture(game.letter("France", "A Par - Bur"), "F Bre - MAO")
    game.deliver(letter)
    (receipt,) = game.run()
    assert "plan.png" in receipt and len(stored(game)[0]) < 20_000
    shown = game.gm("mail", "show", "1")
    assert "A Par - Bur" in shown and "F Bre - MAO" in shown and "plan.png" in shown
    game.wait(minutes=1)
    game.deliver(letter)
    assert game.run() == []


def test_a_held_letter_stays_whole_for_a_week_and_can_be_confirmed_even_later(club):
    club.start(movement="14d")
    letter = with_picture(club.letter("France", "A Par - Bur", to=False), "F Bre - MAO")
    club.deliver(letter)
    (asked,) = club.run()
    assert stored(club) == [letter]
    club.wait(days=8)
    assert len(stored(club)[0]) < 20_000
    assert "plan.png" in club.write("France", "YES", to=asked)
    assert club.orders("France") == ["A par - bur", "F bre - mao"]


def test_old_letters_are_cut_down_too_but_not_one_that_is_set_aside_and_backups_shrink(game):
    letter = with_picture(game.letter("France", "A Par - Bur"))
    for _ in range(6):
        game.send("France", "A Par H")
    with game.office.database.writing() as session:
        session.execute(update(Received).values(raw=letter, stripped=False))
        session.execute(update(Received).where(Received.id == 1).values(state=State.FAILED))
    game.run()
    first, *rest = stored(game)
    assert first == letter and max(map(len, rest)) < 20_000
    game.back_up()
    assert (game.folder / "copy").stat().st_size < 2 * len(letter)
