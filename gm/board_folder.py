"""A GM's folder of boards, each in a folder of its own."""

from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from gm.errors import UserError
from gm.rules.board import Board, add_board, load_board
from gm.rules.boards.files import BOARD_FILE, FILE_NAMES, built_in_names
from gm.textfile import read_text


@dataclass(frozen=True)
class BoardFolder:
    """The GM's boards, beside those that come with the judge. With no `path`, there are only the latter."""

    path: Path | None = None

    def own(self) -> dict[str, Path]:
        """Returns the folder of each of the GM's boards, by its name. A board's own folder holds just it."""
        if self.path is None or (self.path / BOARD_FILE).is_file():
            folders = [self.path.resolve()] if self.path else []
        else:
            folders = sorted(each.parent for each in self.path.glob(f"*/{BOARD_FILE}"))
        return {folder.name.lower(): folder for folder in folders if folder.name.lower() != "standard"}

    def names(self) -> list[str]:
        return sorted({*built_in_names(), *self.own()})

    def find(self, name: str) -> Board:
        """Returns a board as its files are now. The GM's outranks ours of that name. Raises ValueError."""
        if folder := self.own().get(name):
            return read_board(folder)
        if name in built_in_names():
            return load_board(name)
        lost = f" ({self.path} is not a folder)" if self.path and not self.path.is_dir() else ""
        raise ValueError(f"{name!r} is not one of {', '.join(self.names())}{lost}")


NO_FOLDER = BoardFolder()


def read_board(folder: Path) -> Board:
    """Reads and checks the board in a folder. Raises ValueError, or BadBoard with all that is wrong."""
    try:
        names = (name for name in FILE_NAMES if name == BOARD_FILE or (folder / name).exists())
        # Some editors save an accent apart from its letter.
        files = {name: normalize("NFC", read_text(folder / name)) for name in names}
    except UserError as error:
        raise ValueError(str(error).rstrip(".")) from None
    return add_board(folder.resolve().name.lower(), files)
