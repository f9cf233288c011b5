"""What `gm doctor` finds out about the GM's own boards."""

from collections.abc import Iterator
from pathlib import Path

from gm.board_folder import BoardFolder, read_board
from gm.setup.findings import Finding, Grade


def examine_boards(path: Path | None) -> Iterator[Finding]:
    """Yields a note for each board that no new game can use. A game under way has its own copy."""
    for name, folder in BoardFolder(path).own().items():
        try:
            read_board(folder)
        except ValueError as error:
            yield Finding(
                Grade.NOTE, "Boards", f"no new game can use {name}: {error}", "run `gm board check`"
            )
