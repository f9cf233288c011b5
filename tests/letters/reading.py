"""Letters read without a judge."""

from gm.game.take_orders import take_orders
from gm.letters.letter import Answering, Setting
from gm.letters.reader import read_letter
from gm.letters.settling import settle_orders
from gm.rules.board import load_board


def players(text, power="France"):
    return read_letter(text, Setting(load_board(), power))


def masters(text):
    return read_letter(text, Setting(load_board(), is_master=True))


def reply_to_press(text, power="France"):
    return read_letter(text, Setting(load_board(), power, answering=Answering.PRESS))


def prose(letter):
    return [line.text for line in letter.prose]


def take_letter(options, course, power, filed, text):
    """Reads a power's letter, and files its orders."""
    view = course.view(options, power)
    letter = read_letter(text, Setting(view.board, power))
    return take_orders(options, course, view, filed, settle_orders(letter, view, filed))
