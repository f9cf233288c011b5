"""A game that takes letters and runs deadlines, with nothing stored or mailed."""

from gm.game.carry_over import carried_over
from gm.game.course import Course, run_deadline
from gm.game.options import read_options
from gm.notation.writing import write_entries
from tests.letters.reading import take_letter
from tests.rules.tables import position, standing


class Game:
    def __init__(self, phase="S1901M", centers=None, options=None, **units):
        self.options = read_options(options or {})
        self.course = Course(position(phase, centers, **units)) if units else Course.opening(self.options)
        self.filed = {}

    def write(self, power, text, postcard=False):
        letter = text + "\nPOSTCARD" * postcard
        taken = take_letter(self.options, self.course, power, self.filed.get(power, {}), letter)
        self.course, self.filed[power] = taken.course, taken.receipt.filed
        return taken.receipt

    def run(self, **letters):
        for power, text in letters.items():
            self.write(power, text)
        turn = run_deadline(self.options, self.course, self.filed)
        self.course = turn.course
        self.filed = {power: carried_over(filed, turn.outcomes) for power, filed in self.filed.items()}
        return turn

    def view(self, power):
        return self.course.view(self.options, power)

    def on_file(self, power):
        """The lines on file for the last phase of the coming deadline."""
        return write_entries(self.filed[power].get(self.course.phases[-1], ()), self.view(power))

    def units(self, power):
        return standing(self.course.position, power)

    @property
    def due(self):
        return [phase.code for phase in self.course.phases]


def beaten_in_burgundy(phase="S1901M", centers=None, **options):
    """France's A Bur has just been dislodged from Munich. It can go to Bel, Gas or Pic."""
    game = Game(phase, centers, options, France="A bur; A par; A mar", Germany="A mun; A ruh")
    game.run(Germany="A Mun - Bur; A Ruh S A Mun - Bur")
    return game
