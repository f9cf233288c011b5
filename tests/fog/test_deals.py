"""Whether and when the computer talks shows nothing that the fog hides."""

from datetime import timedelta

import pytest

from gm.judge.commands.player.press import to_computer
from gm.judge.play import talks as queue
from gm.judge.thinking import dealers, talks
from gm.judge.thinking.apart import Search
from tests.club import GM, POWERS, address
from tests.dealing import agreeable
from tests.fog.story_deals import after_the_fall
from tests.judge.play.test_computers import without_thinking


def the_dead_are_silent(monkeypatch):
    monkeypatch.setattr(
        talks, "speakers", lambda match: [each for each in queue.speakers(match) if each in match.computers]
    )


def the_dead_know_it(monkeypatch):
    monkeypatch.setattr(dealers, "_as_if_alive", lambda view, *_: view)


def a_dropouts_seat_answers(monkeypatch):
    def speakers(match):
        return sorted({*queue.speakers(match), *match.computers})

    monkeypatch.setattr(to_computer, "computers_among", lambda _, to: to)
    monkeypatch.setattr(to_computer, "speakers", speakers)
    monkeypatch.setattr(talks, "speakers", speakers)


@pytest.mark.parametrize("plant", [None, the_dead_are_silent, the_dead_know_it, a_dropouts_seat_answers])
def test_an_elimination_and_a_dropout_do_not_show(clubs, monkeypatch, plant):
    if plant:
        plant(monkeypatch)
    with agreeable():
        assert (after_the_fall(clubs(), 0) == after_the_fall(clubs(), 1)) == (plant is None)


def test_an_eliminated_computer_can_think(club):
    after_the_fall(club, 1)
    club.play()
    assert "failed" not in club.gm("game", "log", "test", "--truth")


@pytest.mark.parametrize("planted", [False, True])
@pytest.mark.parametrize("letter", [("France", "PRESS TO Italy\nZounds"), (GM, "PROCESS")])
def test_the_time_of_an_answer_or_of_the_results_does_not_show_how_long_it_thought(
    clubs, monkeypatch, letter, planted
):
    def seconds_until_mail(thinking):
        club = clubs()
        club.start(variant="blind", players=[each for each in POWERS if each != "Italy"], computers=["Italy"])
        asked = club.now

        def slowly(_, function, *given):
            club.now += timedelta(seconds=thinking)
            return function(*given)

        club.post(*letter)
        without_thinking(club)
        with monkeypatch.context() as patching:
            patching.setattr(Search, "run", slowly)
            assert talks.think_of_talk(club.office, apart=True)
        while not any(each.to == address("France") for each in club.run()):
            club.now += timedelta(seconds=5)
            assert club.now - asked < timedelta(minutes=1)
        return (club.now - asked).seconds

    if planted:
        monkeypatch.setattr(queue, "next_step", lambda match, _: match.now)
    with agreeable():
        assert (seconds_until_mail(5) == seconds_until_mail(20)) != planted
