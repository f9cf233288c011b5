"""DEALS: a player's own deals with computer powers."""

from gm.judge.commands.request import Request
from gm.judge.play.deals import deals_in_words
from gm.judge.play.talks import awaited_by
from gm.judge.post.outbox import holds_mail
from gm.letters.verbs import Command


def show(request: Request, _: Command) -> None:
    match = request.match
    if not match.private_press:
        raise request.refusal("press/computer.no_deals")
    if awaited_by(match, request.own_seat().id) or holds_mail(match):
        request.say("press/computer.not_yet")
    else:
        request.answers.append(deals_in_words(match, request.own_power()))
