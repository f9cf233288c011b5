"""Tells when words that would go to other people were meant for the judge."""

from gm.game.filing import is_complete
from gm.letters.letter import Letter
from gm.letters.lines import text_of
from gm.letters.parts import Message
from gm.letters.verbs import Verb
from gm.notation.reader import OrderText
from gm.views.view import View

_LAST_LINES = 100


def has_own_secrets(message: Message, view: View) -> bool:
    """Whether the answer of a GM who plays has an order, a note or a WHAT IF of their own in it."""
    letter = message.as_letter
    return (
        _has_secrets(message) or bool(letter.first(Verb.STATEMENT)) or letter.orders.settle(view).has_attempt
    )


def has_private_words(message: Message) -> bool:
    """Whether a text that is to be published has press, a note or a WHAT IF in it."""
    return _has_secrets(message) or message.as_letter.first(Verb.PRESS) is not None


def is_for_the_judge(message: Message, view: View) -> bool:
    """Whether a reply to press is nothing but orders for the writer's own units, or commands, or both."""
    letter = message.as_letter
    if _has_secrets(message) or letter.first(Verb.STATEMENT):
        return True
    if not letter.orders.text:
        return {each.verb for each in letter.commands} != {Verb.NOTE}
    if view.power is None:
        return False
    if letter.first(Verb.READY) or letter.orders.is_only_orders(view):
        return True
    return len(view.own_units) > 1 and _has_full_set(letter, view)


def runs_on(message: Message, view: View) -> bool:
    """Whether a message that has no ENDPRESS goes on into what was meant for the judge."""
    letter = message.as_letter
    return not message.is_ended and (
        _has_secrets(message)
        or letter.first(Verb.READY, Verb.STATEMENT) is not None
        or any(each.is_only_orders(view) for each in message.tails)
        or _has_full_set(letter, view)
    )


def _has_secrets(message: Message) -> bool:
    # "Note I moved away" is talk, and "NOTE he is lying" a secret.
    notes = (each.line for each in message.as_letter.commands if each.verb is Verb.NOTE)
    return message.has_what_if or any(line.startswith("NOTE") or "self" in line for line in notes)


def _has_full_set(letter: Letter, view: View) -> bool:
    """Whether lines of nothing but orders cover all that the writer has to order, whatever stands between."""
    bare = [each for each in letter.prose[-_LAST_LINES:] if each.glance.is_bare and not each.glance.is_talk]
    reading = OrderText(text_of(bare), view.board).settle(view)
    if reading.entries and reading.problems:
        # A line may be a plan for two powers, so each must be looked at by itself.
        own = [each for each in bare if OrderText(each.text, view.board).is_only_orders(view)]
        reading = OrderText(text_of(own), view.board).settle(view)
    return view.has_choice and bool(reading.entries) and is_complete(reading.entries, view)
