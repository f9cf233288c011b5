"""Imports one variant: reads it, checks the board that it makes, and only then writes that."""

from pathlib import Path
from tempfile import TemporaryDirectory

import tomli_w

from gm.board_folder import read_board
from gm.rules.board import Board
from gm.rules.boards.files import BOARD_FILE, FILE_NAMES
from gm.vdiplomacy.pictures import map_files
from gm.vdiplomacy.rules import rules_of
from gm.vdiplomacy.tables import board_table
from gm.vdiplomacy.territories import read_territories
from gm.vdiplomacy.variant import Variant


def import_variant(source: Path, target: Path) -> Board:
    """Writes the variant in `source` as the board `target`, in place of any that is there.

    Raises LackedRules, Unreadable or BadBoard, and then writes nothing.
    """
    variant = Variant(source)
    rules, territories = rules_of(variant), read_territories(variant)
    table, places = board_table(variant, rules, territories)
    files = map_files(variant, territories.values(), places) | {BOARD_FILE: tomli_w.dumps(table).encode()}
    with TemporaryDirectory() as scratch:
        board = read_board(_write(files, Path(scratch) / target.name))
    _write(files, target)
    return board


def _write(files: dict[str, bytes], folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for name in FILE_NAMES:
        (folder / name).unlink(missing_ok=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return folder
