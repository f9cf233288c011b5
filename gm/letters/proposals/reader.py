"""Reads a message to a computer power."""

from gm.letters.answers import NO, YES, plain_yes_or_no
from gm.letters.proposals.exact import read_exact
from gm.letters.proposals.heard import Heard, Meaning
from gm.rules.units import Power
from gm.views.view import View


def read_proposal(text: str, view: View, writer: Power) -> Heard:
    """Reads what `writer` says to the View's power."""
    if exact := read_exact(text, view, writer):
        return exact[0]
    return Heard({YES: Meaning.YES, NO: Meaning.NO}.get(plain_yes_or_no(text) or "", Meaning.UNCLEAR))
