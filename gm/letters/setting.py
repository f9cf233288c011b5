"""What the reader must know of a letter besides its text."""

from dataclasses import dataclass
from enum import Enum, auto

from gm.rules.board import Board
from gm.rules.units import Power


class Answering(Enum):
    """Whose words a letter answers."""

    JUDGE = auto()
    """The judge's, or nobody's."""
    PRESS = auto()
    QUESTION_FOR_GM = auto()
    """A player's to the GM, who is its writer."""


@dataclass(frozen=True, slots=True)
class Setting:
    board: Board
    power: Power | None = None
    """The one that the writer plays, or played."""
    is_master: bool = False
    answering: Answering = Answering.JUDGE
