"""The handler of each kind of question. Each says how plain a yes it needs."""

from collections.abc import Callable, Iterable, Mapping

from gm.judge.case import Case, Release
from gm.judge.commands.request import Request
from gm.judge.questions import (
    held_letter,
    new_address,
    new_game,
    newcomers,
    proposal,
    these_orders,
    to_the_gm,
    which_game,
    whose_words,
)
from gm.letters.letter import Letter
from gm.store.questions import Asks, Question

Handler = Callable[[Case, Question], Iterable[Release]]

# The answer to these shows who wrote, or for which game, so it is taken before that is asked.
BEFORE_THE_SEAT: Mapping[str, Handler] = {
    Asks.WHICH_GAME: which_game.take_answer,
    Asks.NEW_GAME: new_game.take_answer,
    Asks.NEW_ADDRESS: new_address.take_answer,
}
# These hold a whole letter. Their token is proof enough of the answer.
ABOUT_A_HELD_LETTER: Mapping[str, Handler] = {
    Asks.WAS_IT_YOU: held_letter.take_answer,
    Asks.WAS_IT_FOR_ME: held_letter.take_answer,
}
# These were asked in a receipt. The answer is one part of an ordinary letter, and shares its one reply.
IN_A_RECEIPT: Mapping[str, Callable[[Request, Question, Letter], None]] = {
    Asks.THESE_ORDERS: these_orders.take_answer,
    Asks.TO_THE_GM: to_the_gm.take_answer,
    Asks.WHOSE_WORDS: whose_words.take_answer,
    Asks.PROPOSAL: proposal.take_answer,
    Asks.NEWCOMERS: newcomers.take_answer,
}
