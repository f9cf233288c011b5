"""The two-worlds test for everything that can be written to the judge, and everything that it can say.

A command, template or phrase that the story does not reach fails here, so that new ones get covered.
"""

import re
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import pytest
from jinja2 import Environment

from gm.judge.play.schedule import missing
from gm.judge.post import game_card, outbox
from gm.letters.commands import read_command
from gm.letters.verbs import Verb
from gm.reports.templating import Templates
from gm.resources import folder
from tests.fog.comparing import maps_only_for, whole_mail
from tests.fog.imported import imported_game
from tests.fog.stories import (
    GM_TALK,
    QUESTIONS,
    TABLE_TALK,
    afterlife,
    corrections,
    own_words,
    past_games,
    post_troubles,
    short_table,
    story,
)

# These never reach a blind player while there is anything to hide.
OUTSIDE_THE_FOG = ("master/", "open/", "ending/", "replay/", "demo/", "adjudicate.txt")


@contextmanager
def recording(used):
    """Notes every template that is loaded and every phrase that is said."""
    load, say = Environment._load_template, Templates.say

    def loading(environment, name, variables):
        used.add(name)
        return load(environment, name, variables)

    def saying(templates, phrase, /, **variables):
        used.add(phrase)
        return say(templates, phrase, **variables)

    Templates().environment.cache.clear()
    with patch.object(Environment, "_load_template", loading), patch.object(Templates, "say", saying):
        yield


def noting_letters(club, written):
    letter = club.letter
    club.letter = lambda who, text, **how: written.append(text) or letter(who, text, **how)
    return club


def side_stories():
    """The function `story(club, world)` of each story_*.py here."""
    files = sorted(Path(__file__).parent.glob("story_*.py"))
    return [import_module(f"tests.fog.{each.stem}").story for each in files]


def all_wording():
    """Each template, and each phrase of those that are collections of phrases."""
    root = folder("templates")
    for path in root.rglob("*.*"):
        name = path.relative_to(root).as_posix()
        if not name.startswith(OUTSIDE_THE_FOG):
            yield name
            if not name.startswith("parts/"):
                phrases = re.findall(r"macro (\w+)\(game\b", path.read_text(encoding="utf-8"))
                yield from (f"{name.removesuffix('.txt')}.{phrase}" for phrase in phrases)


def test_every_command_and_every_template_gives_the_same_mail_in_both_worlds(clubs):
    one, other, asker, editor = (clubs(judge={"maps": True}) for _ in range(4))
    used, written = set(), [*QUESTIONS, *TABLE_TALK, *GM_TALK]
    noting_letters(one, written)
    with maps_only_for("France"):
        with recording(used):
            mail = story(one, 0) + afterlife(clubs(), "A Par H") + post_troubles(clubs(), 0)
            mail += own_words(asker, 0, gm_plays=False) + own_words(clubs(), 0, gm_plays=True)
            mail += short_table(clubs(), 0) + imported_game(clubs(), 0)
            mail += past_games(clubs(), 0) + corrections(editor, 0)
            mail += [each for tell in side_stories() for each in tell(noting_letters(clubs(), written), 0)]
        there = story(other, 1) + afterlife(clubs(), "A Par - Bre") + post_troubles(clubs(), 1)
        there += own_words(clubs(judge={"maps": True}), 1, gm_plays=False) + own_words(
            clubs(), 1, gm_plays=True
        )
        there += short_table(clubs(), 1) + imported_game(clubs(), 1)
        there += past_games(clubs(), 1) + corrections(clubs(judge={"maps": True}), 1)
        there += [each for tell in side_stories() for each in tell(clubs(), 1)]
        for seen, seen_there in zip(mail, there, strict=True):
            assert seen.splitlines() == seen_there.splitlines()
    verbs = {
        command.verb for text in written for line in text.splitlines() if (command := read_command(line))
    }
    assert set(Verb) - verbs == set()
    assert set(all_wording()) - used == set()


def named_stories():
    yield pytest.param(story, id="main", marks=pytest.mark.slow)
    yield pytest.param(lambda club, world: afterlife(club, ["A Par H", "A Par - Bre"][world]), id="afterlife")
    yield pytest.param(partial(own_words, gm_plays=False), id="own_words", marks=pytest.mark.slow)
    yield pytest.param(partial(own_words, gm_plays=True), id="gm_plays")
    for each in (post_troubles, short_table, imported_game, past_games, corrections):
        yield pytest.param(each, id=each.__name__, marks=pytest.mark.slow)
    for each in side_stories():
        yield pytest.param(each, id=each.__module__.rpartition(".")[2], marks=pytest.mark.slow)


@pytest.mark.parametrize("tell", list(named_stories()))
def test_each_story_gives_the_same_mail_in_both_worlds_of_the_fog_by_borders(clubs, tell):
    one, other = (clubs(judge={"maps": True}) for _ in range(2))
    one.fog = other.fog = "fog"
    with maps_only_for("France"):
        for seen, seen_there in zip(tell(one, 0), tell(other, 1), strict=True):
            assert seen.splitlines() == seen_there.splitlines()


def leak_who_is_missing(monkeypatch):
    def card(match, seat):
        return replace(
            game_card.card_of(match, seat), phase=f"{match.phase}, waiting for {len(missing(match))}"
        )

    monkeypatch.setattr(outbox, "card_of", card)


def leak_a_serial_number(monkeypatch):
    honest = outbox._queue

    def numbered(office, session, *more, **named):
        mail = honest(office, session, *more, **named)
        session.flush()
        mail.subject += f" #{mail.id}"
        return mail

    monkeypatch.setattr(outbox, "_queue", numbered)


@pytest.mark.parametrize("plant", [None, leak_who_is_missing, leak_a_serial_number])
def test_a_leak_in_the_daemons_own_mail_is_caught(clubs, monkeypatch, plant):
    def mail(busy):
        club = clubs()
        club.start(variant="blind")
        if busy:
            club.send("Turkey", "A Con - Bul")
        club.send("France", "READY")
        return whole_mail(club, "France")

    if plant:
        plant(monkeypatch)
    assert (mail(True) == mail(False)) == (plant is None)
