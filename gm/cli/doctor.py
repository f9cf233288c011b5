"""gm doctor"""

from itertools import chain
from typing import Annotated

import typer

from gm.cli.context import config_of, config_path
from gm.errors import UserError


def doctor(
    context: typer.Context,
    wait: Annotated[float, typer.Option(min=0, metavar="SECONDS", help="How long a letter may take.")] = 60,
) -> None:
    """Check the database, log in to the mailbox, send it a letter, and say how to mend each fault."""
    from gm.judge.office import wall_clock
    from gm.setup.board_check import examine_boards
    from gm.setup.database_check import examine_database
    from gm.setup.doctor import examine
    from gm.setup.findings import Grade

    config, faults = config_of(context), 0
    mailbox = examine(config, config_path(context), wait, wall_clock)
    database, boards = examine_database(config.database_location), examine_boards(config.judge.boards)
    for finding in chain(database, boards, mailbox):
        faults += finding.grade is Grade.FAULT
        print(f"{finding.grade:<6} {finding.topic}: {finding.text}", flush=True)
        if finding.mend:
            print(f"{'':<6} Mend: {finding.mend}", flush=True)
    if faults:
        raise UserError(f"{faults} fault{'s' * (faults > 1)} to mend.")
    print("The mailbox is ready.")
