"""The computer player alone against six robots: python -m benchmarks.strength [GAMES] [EFFORT]"""

import sys
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import mean, median, stdev
from time import process_time

from benchmarks.opponents import dumbbot, planner
from gm.computer.player import EFFORT, choose_orders
from gm.game.course import Course, run_deadline
from gm.game.options import read_options
from gm.rules.board import load_board
from gm.rules.orders import Disband, Retreat
from gm.rules.phase import Stage

OPPONENTS = {"DumbBot": dumbbot.choose_orders, "the planner": planner.choose_orders}
# The opponent, the variant, whether the computer is given its earlier reports, and the target.
MATCHES = (
    ("DumbBot", "standard", True, 0.8),
    ("DumbBot", "standard", False, 0.75),
    ("the planner", "standard", True, 0.55),
    ("DumbBot", "blind", True, 0.35),
)
POWERS = load_board().powers


def play(opponent, variant, number, effort=EFFORT, remembers=True, last_year=1910):
    """Plays one game. Returns its turns, the computer's power and the CPU time of each of its moves."""
    options = read_options({"variant": variant, "end_year": last_year})
    power, random = POWERS[number % len(POWERS)], Random(number)
    course, turns, past, times = Course.opening(options), [], [], []
    while not (turns and turns[-1].ending):
        filed = {}
        for view in (course.view(options, each) for each in POWERS):
            if view.power == power:
                start = process_time()
                filed[power] = choose_orders(
                    view, (number, view.phase.code), effort, past if remembers else ()
                )
                if view.phases[-1].stage is Stage.MOVEMENT and view.has_choice:
                    times.append(process_time() - start)
            elif view.has_choice:
                orders = OPPONENTS[opponent](view, random)
                retreats = tuple(each for each in orders if isinstance(each, Retreat | Disband))
                filed[view.power] = {view.phases[-1]: tuple(orders[len(retreats) :])}
                filed[view.power] |= {view.phase: retreats} if retreats else {}
        turns.append(run_deadline(options, course, filed))
        course = turns[-1].course
        past += turns[-1].reports(variant, power)
    return turns, power, times


def share_of(position, power):
    """The power's part of the sum of squares of centres. A solo takes all."""
    if position.winner:
        return float(position.winner == power)
    return position.counts[power] ** 2 / sum(count**2 for count in position.counts.values())


def score(arguments):
    turns, power, times = play(*arguments)
    return share_of(turns[-1].course.position, power), times


def main(games=28, effort=EFFORT):
    for opponent, variant, remembers, target in MATCHES:
        with ProcessPoolExecutor() as pool:
            results = list(
                pool.map(score, [(opponent, variant, number, effort, remembers) for number in range(games)])
            )
        shares, times = [share for share, _ in results], [time for _, each in results for time in each]
        print(
            f"against {opponent}, {variant}{'' if remembers else ', with no memory'}:"
            f" {mean(shares):.2f} ± {1.96 * stdev(shares) / games**0.5:.2f}"
            f" (target {target}); {shares.count(1)} solos in {games} games;"
            f" a move: median {median(times):.2f} s, slowest {max(times):.2f} s",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
