"""What `gm adjudicate` and `gm suggest` do once their arguments are known."""

import gc
import json
from pathlib import Path

from gm.board_folder import BoardFolder
from gm.scenario.jsonl import Answerer, adjudicator, answer_each
from gm.textfile import read_input

_PROMPT = "Type the orders"


def print_json(file: Path | None, reports: bool = False, boards: Path | None = None) -> int:
    """Prints each scenario's results, and returns the exit status."""
    return print_answers(file, adjudicator(reports, BoardFolder(boards)))


def print_answers(file: Path | None, answerer: Answerer) -> int:
    """Prints an answer for each line of JSON, and returns the exit status."""
    text, _ = read_input(file, _PROMPT)
    # Adjudication makes many small values and few cycles, so the collector's usual pace is wasted on it.
    pace = gc.get_threshold()
    gc.set_threshold(500_000)
    failed = False
    try:
        for answer in answer_each(text, answerer):
            print(json.dumps(answer, check_circular=False))
            failed |= "error" in answer
    finally:
        gc.freeze()
        gc.set_threshold(*pace)
    return int(failed)


def print_results(file: Path | None, boards: Path | None) -> None:
    from gm.scenario.plaintext import read_plain
    from gm.scenario.results import results_for_a_person

    print(results_for_a_person(read_plain(*read_input(file, _PROMPT), BoardFolder(boards))), end="")
