"""What a big board costs beside the standard one: python -m benchmarks.big_board [BOARD_FOLDER]

Without a folder the board is a generated one, of 17 powers and 200 provinces. Times are of the processor.
The computer plays the first two years, and all is measured in the third Spring.
"""

import sys
import tempfile
from itertools import chain
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from benchmarks.generated_board import write_board
from gm.board_folder import read_board
from gm.computer.deals.table import Dealer, hold_talks
from gm.computer.player import EFFORT, LOW_EFFORT, choose_orders
from gm.game.course import Course, run_deadline
from gm.game.options import read_options
from gm.notation.words.lexicon import lexicon_of
from gm.notation.writing import write_order
from gm.reports.map.png import draw_close_ups, draw_map
from gm.rules.adjudicator import adjudicate
from gm.rules.board import add_board, load_board
from gm.rules.boards.files import built_in_files
from gm.rules.routes import is_on_route
from tests.club import GM, Club
from tests.reports.map.games import scene_of

YEARS, SEATS = 2, 7
"""What one power does is measured for so many seats."""
CARELESS = (
    "Hi, sorry this is late. I think the {0} guy should sort of head over towards {1}x if thats ok,\n"
    "and have {2} back him up.\nA {0} - {3}\nF {2} C {0} - {3}\nteh rest can stay put i guess"
)


def timed(work, *arguments):
    start = process_time()
    result = work(*arguments)
    return 1000 * (process_time() - start), result


def typical(work, cases):
    return median(timed(work, each)[0] for each in cases)


class Game:
    """A game among computers, in the Spring after YEARS."""

    def __init__(self, board, variant="standard"):
        self.board, self.options = board, read_options({"board": board.key, "variant": variant})
        self.course, self.past = Course.opening(self.options), {power: [] for power in board.powers}
        while self.course.phases[-1].year < board.first_year + YEARS:
            filed = {power: self.choose(power, LOW_EFFORT) for power in board.powers}
            turn = run_deadline(self.options, self.course, filed)
            self.course = turn.course
            for power in board.powers:
                self.past[power] += turn.reports(variant, power)
        self.alive = sorted(self.course.position.survivors)
        self.seats = self.alive[:SEATS]

    def view(self, power):
        return self.course.view(self.options, power)

    def choose(self, power, effort=EFFORT):
        return choose_orders(self.view(power), power, effort, self.past[power])

    def talk(self):
        return hold_talks([Dealer(self.view(each), each, self.past[each]) for each in self.alive], EFFORT)


def loading(board):
    files = board.files or built_in_files(board.name)
    fresh = {**files, "board.toml": files["board.toml"] + "\n"}
    took, copy = timed(add_board, board.name, fresh)
    yield "loading and checking the board, ms", took
    yield "learning its names, ms", timed(lexicon_of, copy)[0]


def thinking(game):
    yield "a computer's move, ms", typical(game.choose, game.seats)
    yield "the talks before a move, for each computer, ms", timed(game.talk)[0] / len(game.alive)
    blind = Game(game.board, "blind")
    yield "a blind computer's move, ms", typical(blind.choose, blind.seats)


def judging(game, orders):
    board, position, random = game.board, game.course.position, Random(0)
    yield "adjudicating a move, ms", typical(lambda _: adjudicate(position, orders), range(21))
    shores, seas = sorted(filter(board.is_coastal, board.names)), sorted(board.waters)
    cases = [(random.choice(seas), *random.sample(shores, 2)) for _ in range(200)]
    times = [timed(is_on_route, board, *each, board.waters)[0] for each in cases]
    yield "checking a convoy with a fleet in every sea, ms", median(times)
    yield "the slowest of 200, ms", max(times)


def drawing(game, orders):
    outcome = adjudicate(game.course.position, orders)
    yield "the first map, ms", timed(draw_map, scene_of(outcome))[0]
    scenes = [scene_of(outcome, power=power) for power in game.seats]
    yield "a map, ms", typical(draw_map, scenes)
    yield "a mail's close-ups, ms", typical(draw_close_ups, scenes)


def careless(game, power, random):
    names, own = game.board.names, sorted(unit.province for unit in game.view(power).own_units)
    near = min(game.board.neighbours[own[0]])
    far = random.choice(sorted(filter(game.board.is_coastal, names)))
    return CARELESS.format(*(names[at] for at in (own[0], near, own[-1], far)))


def mailing(game, chosen, folder, variant):
    """Times include the embedded mail server's work."""
    board, random = game.board, Random(0)
    club = Club(folder, judge={"maps": True})
    players = {power: f"player{n}@example.org" for n, power in enumerate(board.powers)}
    welcomes = club.start(players=players, at=game.course.position, board=board.key, variant=variant)
    yield (
        f"{variant}: the longest welcome's HTML, KB",
        max(len(each.html.encode()) for each in welcomes) / 1000,
    )

    def answer(power, text):
        club.post(players[power], text)
        return timed(club.run)[0]

    texts = {power: careless(game, power, random) for power in game.seats}
    yield f"{variant}: a careless letter, ms", median(answer(*each) for each in texts.items())
    texts = {power: "\n".join(write_order(each, board) for each in own) for power, own in chosen.items()}
    yield f"{variant}: a letter of orders, ms", median(answer(*each) for each in texts.items())
    club.post(GM, "PROCESS")
    took, mails = timed(club.run)
    results = [each for each in mails if each.to != GM]
    yield f"{variant}: results, for each player, ms", took / len(results)
    yield f"{variant}: the longest results' HTML, KB", max(len(each.html.encode()) for each in results) / 1000
    yield f"{variant}: the largest results mail, KB", max(len(each.raw) for each in results) / 1000
    club.close()


def measure(board, folder):
    game = Game(board)
    chosen = {power: [*chain(*game.choose(power, LOW_EFFORT).values())] for power in game.alive}
    orders = [*chain(*chosen.values())]
    yield from {"powers": len(board.powers), "provinces": len(board.names), "units": len(orders)}.items()
    yield from chain(loading(board), judging(game, orders), thinking(game))
    yield from drawing(game, orders) if board.drawing else ()
    for variant in ("standard", "blind", "fog"):
        yield from mailing(game, chosen, folder / f"{board.name}-{variant}", variant)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        big = read_board(Path(sys.argv[1]) if sys.argv[1:] else write_board(folder / "bricks"))
        standard = dict(measure(load_board(), folder))
        print(f"{'':50}{'standard':>10}{big.name:>10}{'times':>7}")
        for what, cost in measure(big, folder):
            print(f"{what:50}{standard[what]:10.2f}{cost:10.2f}{cost / standard[what]:7.1f}", flush=True)


if __name__ == "__main__":
    main()
