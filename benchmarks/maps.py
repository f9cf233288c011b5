"""The CPU time and the size of the pictures and the replay: python -m benchmarks.maps"""

from statistics import median
from time import process_time

from gm.reports.map.front import has_front
from gm.reports.map.png import draw_close_ups, draw_map
from gm.reports.replay import Replay, render_replay
from gm.reports.templating import Templates
from gm.rules.phase import Stage
from tests.reports.map.games import BOARD, all_perspectives, generated, scene_of

YEARS = 10
MOST_MILLISECONDS, MOST_KILOBYTES, MOST_KILOBYTES_CLOSE_UP = 150, 150, 400
"""The time and the last size are for all the close-ups of one mail."""


def timed(work, *arguments):
    start = process_time()
    result = work(*arguments)
    return 1000 * (process_time() - start), result


def main():
    outcomes = generated(YEARS)
    moves = [outcome for outcome in outcomes if outcome.before.phase.stage is Stage.MOVEMENT]
    for kind, draw in (("map", draw_map), ("close-up", draw_close_ups)):
        cold, _ = timed(draw, scene_of(moves[0], power=BOARD.powers[0]))
        print(f"first {kind} of a process: {cold:.0f} ms")
    seen, blind = (
        [scene_of(each, variant=variant, power=power) for each in moves[::step] for power in BOARD.powers]
        for variant, step in (("standard", 2), ("blind", 4))
    )
    kinds = {
        "open maps": (draw_map, [scene_of(outcome) for outcome in moves]),
        "blind maps": (draw_map, blind),
        "open close-ups": (draw_close_ups, [*filter(has_front, seen)]),
        "blind close-ups": (draw_close_ups, [*filter(has_front, blind)]),
    }
    for kind, (draw, scenes) in kinds.items():
        times, pictures = zip(*(timed(draw, scene) for scene in scenes), strict=True)
        sizes = [sum(map(len, each)) if isinstance(each, tuple) else len(each) for each in pictures]
        most = MOST_KILOBYTES if draw is draw_map else MOST_KILOBYTES_CLOSE_UP
        print(
            f"{len(scenes)} {kind}: median {median(times):.0f} ms, slowest {max(times):.0f} ms"
            f" (target {MOST_MILLISECONDS}); largest {max(sizes) / 1000:.0f} KB"
            f" (target {most})"
        )
    replay = Replay("Benchmark", all_perspectives(outcomes))
    time, page = timed(render_replay, Templates(), replay)
    print(
        f"replay of {YEARS} blind years from {len(replay.perspectives)} perspectives:"
        f" {time / 1000:.1f} s, {len(page.encode()) / 1e6:.2f} MB"
    )


if __name__ == "__main__":
    main()
