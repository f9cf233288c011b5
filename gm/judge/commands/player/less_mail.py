"""LESS MAIL and ALL MAIL: how much a seat gets that it could do without."""

from gm.judge.commands.request import Request
from gm.judge.play.less_mail import bring_press_forward
from gm.letters.verbs import Command


def send_less(request: Request, _: Command) -> None:
    request.own_seat().ask_for_less_mail(True)
    request.say("answers/less_mail.less", reminders=len(request.match.options.reminders))


def send_all(request: Request, _: Command) -> None:
    seat = request.own_seat()
    seat.ask_for_less_mail(False)
    bring_press_forward(request.match, seat)
    request.say("answers/less_mail.all")
