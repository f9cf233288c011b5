"""Answers a wish with the line that would carry it out. Nothing is done on a guess."""

from datetime import timedelta

from gm.judge.commands.request import Request
from gm.judge.play.entry import open_games
from gm.judge.post.game_card import zone_of
from gm.letters.everyday.details import days_away, message_wished
from gm.letters.everyday.meanings import FOR_RIVAL, Sentence, Want
from gm.reports.situation import Situation


def answer_wish(request: Request, sentence: Sentence) -> None:
    match = request.match
    if sentence.want in FOR_RIVAL:
        _suggest_press(request, sentence)
    elif sentence.want is Want.ABSENCE:
        now = request.arrived.astimezone(zone_of(match, None))
        days = days_away(sentence.clause.onward, now)
        first, last = days or (now.date() + timedelta(days=7), now.date() + timedelta(days=10))
        request.say("answers/wishes.absence", first=first, last=last, guessed=days is not None)
    elif sentence.want is Want.JOIN:
        others = [
            name
            for name in open_games(match.session)
            if name != match.game.name or not request.own_seat().takes_part
        ]
        request.say("answers/wishes.join", forming=others)
    else:
        me, powers = Situation(request.view), sentence.words.powers
        if sentence.topic == "draw" and powers and request.power:
            powers = tuple(dict.fromkeys((request.power, *powers)))
        example = me.examples[0].order if me.examples else ""
        request.say(
            "answers/wishes.command", topic=sentence.topic, powers=powers, rival=me.rival, example=example
        )


def _suggest_press(request: Request, sentence: Sentence) -> None:
    """Gives the lines of press, with the message filled in where the sentence plainly holds one."""
    named, message = message_wished(sentence)
    readers = [each for each in named if each != request.power]
    readers = readers or [Situation(request.view).rival]
    request.say(
        "answers/wishes.press", readers=readers if sentence.want is Want.PRESS else [], message=message
    )
