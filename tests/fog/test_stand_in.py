"""Nobody can tell, by words or by the time of the results, for whom the stand-in has ordered."""

from gm.judge.thinking import thinker
from tests.fog.story_stand_in import story


def test_the_mail_is_the_same_and_so_is_the_thinking_that_the_results_wait_for(clubs, monkeypatch):
    honest = thinker.choose

    def seen(world):
        club, thoughts = clubs(), []

        def noting(office, decision, apart):
            thoughts.append((club.now, decision.view.power, decision.view.phase))
            return honest(office, decision, apart)

        monkeypatch.setattr(thinker, "choose", noting)
        return story(club, world), [each for each in thoughts if each[2].code != "W1901A"]

    assert seen(0) == seen(1)
