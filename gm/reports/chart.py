"""The replay's chart: how many centres each power held at the end of each year."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil
from statistics import fmean

from gm.rules.phase import Step
from gm.rules.units import Power
from gm.views.view import EditReport, Report, View

LEFT, RIGHT, TOP, BOTTOM = 28, 316, 14, 214
"""The edges of the plot, in a picture 380 wide. It grows downwards if the powers' labels need more room."""
LABEL_HEIGHT = 15
LANE = 4
"""How far apart the lines of powers with the same count are drawn."""
MARGIN = 8
"""How far such lines may stand out above and below the plot."""
MOST_YEARS_NAMED, MOST_LEVELS = 6, 9
NEAR_VICTORY = 3
"""The scale reaches to the winning count once a power has come this near to it."""


@dataclass(frozen=True, slots=True)
class Column:
    """The centre counts at the end of one year. `named` is whether the axis shows that year."""

    year: int | None
    """None for the start of the game."""
    counts: Counter[Power]
    x: float
    named: bool
    ties: tuple[tuple[float, float], ...]
    """The top and bottom of each bundle of lines that have the same count."""


@dataclass(frozen=True, slots=True)
class Curve:
    """One power's line on the chart, and the height of its label."""

    power: Power
    points: tuple[tuple[float, float], ...]
    label_y: float


@dataclass(frozen=True, slots=True)
class Chart:
    columns: tuple[Column, ...]
    curves: tuple[Curve, ...]
    levels: tuple[tuple[int, float], ...]
    """Counts that get a line across, each with its height, from the lowest up."""


def chart(opening: View, reports: Sequence[Report | EditReport]) -> Chart | None:
    """Lays out the chart of centre counts, or returns None if there is nothing to count.

    A blind View counts its own power's centres alone, and the public's blind View counts none.
    Of several reports that end in one Winter, the last counts.
    """
    views = {report.after.phase: report.after for report in reports}
    winters = [views[phase] for phase in sorted(views) if phase.step is Step.WINTER]
    counts = [view.counts for view in (opening, *winters)]
    powers = [power for power in opening.board.powers if any(each[power] for each in counts)]
    if not powers:
        return None
    levels = _levels([each[power] for each in counts for power in powers], opening.board.victory)
    bottom = max(BOTTOM, TOP + LABEL_HEIGHT * (len(powers) - 1))

    def height(count: int) -> float:
        return round(bottom - (bottom - TOP) * (count - levels[0]) / (levels[-1] - levels[0]), 1)

    def heights(n: int, gap: int, margin: int) -> dict[Power, float]:
        # Level powers keep the order in which they came, or will part, so that their lines do not cross.
        years = [*counts[n::-1], *counts[n + 1 :]]
        ranked = sorted(powers, key=lambda power: [-each[power] for each in years])
        spread = _spread([height(counts[n][each]) for each in ranked], gap, TOP - margin, bottom + margin)
        return dict(zip(ranked, spread, strict=True))

    lanes = [heights(n, LANE, MARGIN) for n in range(len(counts))]
    labels = heights(len(winters), LABEL_HEIGHT, 0)
    columns = tuple(
        Column(
            year=view.phase.year if n else None,
            counts=counts[n],
            x=round(LEFT + n * (RIGHT - LEFT) / max(len(winters), 1), 1),
            named=n % ceil(len(counts) / MOST_YEARS_NAMED) == 0,
            ties=_ties(lanes[n], counts[n]),
        )
        for n, view in enumerate([opening, *winters])
    )
    curves = tuple(
        Curve(power, tuple((each.x, lanes[n][power]) for n, each in enumerate(columns)), labels[power])
        for power in powers
    )
    return Chart(columns, curves, tuple((count, height(count)) for count in levels))


def _levels(counts: Sequence[int], victory: int) -> list[int]:
    """Chooses the counts that the scale shows. They span those that occur, and little more."""
    low, high = min(counts), max(counts)
    if high >= victory - NEAR_VICTORY:
        high = max(high, victory)
    if low == high:
        low, high = low - 1, high + 1
    step = ceil((high - low) / MOST_LEVELS)
    return [*range(low, high - step + 1, step), high]


def _ties(lanes: dict[Power, float], counts: Counter[Power]) -> tuple[tuple[float, float], ...]:
    bundles = ([lanes[power] for power in level] for _, level in groupby(lanes, counts.__getitem__))
    return tuple((each[0], each[-1]) for each in bundles if len(each) > 1)


def _spread(heights: Sequence[float], gap: int, top: int, bottom: int) -> list[float]:
    """Moves labels at least `gap` apart, within the bounds. Their heights are given from the top down."""

    def start(run: list[float]) -> float:
        length = gap * (len(run) - 1)
        return max(top, min(fmean(run) - length / 2, bottom - length))

    runs: list[list[float]] = []
    for height in heights:
        run = [height]
        while runs and start(runs[-1]) + gap * len(runs[-1]) > start(run):
            run = runs.pop() + run
        runs.append(run)
    return [round(start(run), 1) + gap * n for run in runs for n in range(len(run))]
