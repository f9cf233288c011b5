"""What deals are worth, to allies and to a cheat: python -m benchmarks.deals [PAIRS] [LAST_YEAR]

Every seat plays by the computer's search, at low effort. Each game is played with deals and without, from
the same seed. The figures so far are printed after every seven pairs.
"""

import sys
from dataclasses import replace
from statistics import mean, stdev

from benchmarks.strength import POWERS, share_of
from gm.computer.deals.bargain import answer
from gm.computer.deals.situation import Situation
from gm.computer.deals.table import Dealer, hold_talks
from gm.computer.deals.terms import Deal, KeepsOut, Peace
from gm.computer.player import LOW_EFFORT, choose_orders
from gm.game.course import Course, run_deadline
from gm.game.options import read_options
from gm.rules.phase import Stage, Step

ALLIES = (
    ("England", "France"),
    ("Russia", "Turkey"),
    ("Austria", "Italy"),
    ("France", "Germany"),
    ("Austria", "Russia"),
    ("England", "Germany"),
)


class Game:
    def __init__(self, number, last_year, variant="standard"):
        self.number, self.options = number, read_options({"variant": variant, "end_year": last_year})
        self.course, self.is_over = Course.opening(self.options), False
        self.deals, self.past = [], {power: [] for power in POWERS}

    @property
    def is_move(self):
        return self.course.phases[-1].stage is Stage.MOVEMENT

    def dealer(self, power):
        view = self.course.view(self.options, power)
        own = [deal for deal in self.deals if power in deal.powers]
        return Dealer(view, (self.number, power, view.phase.code), self.past[power], own)

    def talk(self, powers):
        talks = hold_talks([self.dealer(power) for power in powers], LOW_EFFORT)
        ended = {replace(each.deal, last=None): each.deal for _, each in talks.notices}
        self.deals = [*(ended.get(deal, deal) for deal in self.deals), *talks.agreed]
        return talks

    def play(self, **deals_in_mind):
        """Plays one deadline. A power that is named plays as if it had those deals, and not its own."""
        filed = {}
        for power in POWERS:
            each = self.dealer(power)
            deals = deals_in_mind.get(power, each.deals)
            filed[power] = choose_orders(each.view, each.seed, LOW_EFFORT, each.past, deals)
        turn = run_deadline(self.options, self.course, filed)
        self.course, self.is_over = turn.course, bool(turn.ending)
        for power in POWERS:
            self.past[power] += turn.reports(self.options.variant, power)


def without_deals(number, last_year):
    game = Game(number, last_year)
    while not game.is_over:
        game.play()
    return game.course.position


def with_allies(number, last_year, allies):
    """The two begin at peace, and go on dealing with each other. The rest are silent."""
    game = Game(number, last_year)
    game.deals.append(Deal(*allies, (Peace(),), game.course.position.phase, None))
    while not game.is_over:
        if game.is_move:
            game.talk(allies)
        game.play()
    return game.course.position


def with_cheat(number, last_year, cheat):
    """The cheat asks everyone for peace before each move. From the second year it stabs in every Fall."""
    game, others = Game(number, last_year), [each for each in POWERS if each != cheat]
    while not game.is_over:
        phase = game.course.phases[-1]
        if game.is_move:
            for power in others:
                beg(game, cheat, power)
            game.talk(others)
        stabs = phase.step is Step.FALL_MOVES and phase.year > game.options.load_board().first_year
        game.play(**{cheat: as_the_cheat_sees_them(game.dealer(cheat))} if stabs else {})
    return game.course.position


def beg(game, cheat, power):
    asked = game.dealer(power)
    situation = Situation(asked.view, asked.past, asked.deals)
    if cheat not in situation.friends:
        peace = Deal(cheat, power, (Peace(),), situation.move, None)
        if answer(asked.view, asked.seed, LOW_EFFORT, asked.past, asked.deals, [peace]).accepts:
            game.deals.append(peace)


def as_the_cheat_sees_them(cheat):
    """Turns each peace into a deal that binds only the other side."""
    view, situation = cheat.view, Situation(cheat.view, cheat.past, cheat.deals)
    places = sorted({*view.own_centers, *(unit.province for unit in view.own_units)})
    return [
        situation.deal_with(friend, *(KeepsOut(friend, at) for at in places))
        for friend in sorted(situation.friends)
    ]


def margin(values):
    """Half the width of the mean's 95% interval."""
    return 1.96 * stdev(values) / len(values) ** 0.5


def main(pairs=42, last_year=1903):
    together, apart, cheating, honest = [], [], [], []
    for number in range(pairs):
        allies, cheat = ALLIES[number % len(ALLIES)], POWERS[number % len(POWERS)]
        plain, allied = without_deals(number, last_year), with_allies(number, last_year, allies)
        apart.append(sum(plain.counts[each] for each in allies))
        together.append(sum(allied.counts[each] for each in allies))
        honest.append(share_of(plain, cheat))
        cheating.append(share_of(with_cheat(number, last_year, cheat), cheat))
        if (number + 1) % len(POWERS) == 0 or number + 1 == pairs:
            print_gain(together, apart, last_year)
            print_ratio(cheating, honest)


def print_gain(together, apart, last_year):
    gains = [one - other for one, other in zip(together, apart, strict=True)]
    print(
        f"two allies after {last_year}: {mean(together):.1f} centres, and {mean(apart):.1f} apart;"
        f" a gain of {mean(gains):.1f} ± {margin(gains):.1f} in {len(gains)} pairs of games (target above 0)"
    )


def print_ratio(cheating, honest):
    ratio = mean(cheating) / mean(honest)
    spread = margin([one - ratio * other for one, other in zip(cheating, honest, strict=True)]) / mean(honest)
    print(
        f"a cheat's share: {mean(cheating):.3f}, and {mean(honest):.3f} without deals;"
        f" {ratio:.2f} ± {spread:.2f} times as much (target 1.5 at most)",
        flush=True,
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
