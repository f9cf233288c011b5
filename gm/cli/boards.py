"""gm board list and gm board check."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gm.cli.context import BoardsFlag, config_of, config_path, print_table, printable
from gm.errors import UserError

if TYPE_CHECKING:
    from gm.board_folder import BoardFolder


def list_boards(context: typer.Context, boards: BoardsFlag = None) -> None:
    """List the boards that a game can use."""
    folder, rows = _folder(context, boards), []
    for name in folder.names():
        try:
            board = folder.find(name)
        except ValueError as error:
            rows.append([name, "", "", "", "", f"cannot be played: {error}"])
            continue
        about = board.about or ("your own" if board.files else "")
        victory = f"{board.victory} of {len(board.centers)}"
        has_map = "yes" if board.drawing else "no"
        rows.append([name, str(len(board.powers)), victory, str(board.first_year), has_map, about])
    print_table(["Board", "Powers", "To win", "First year", "Map", "About"], rows)


def check(
    context: typer.Context,
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[BOARD]...", help="A name, a folder or a board.toml.")
    ] = None,
    boards: BoardsFlag = None,
) -> None:
    """Check boards, and list all that is wrong. Without a name it checks all of your own."""
    if names:
        sources = [source for name in names for source in _sources_named(name)]
    else:
        folder = _folder(context, boards)
        sources = [*(folder.own() or folder.names())]
    passed = [_check_board(context, boards, source) for source in sources]
    if not all(passed):
        raise UserError("A board with faults cannot be played.")


def _sources_named(argument: str) -> list[Path | str]:
    """Returns the folders of the boards at a path. Where there are none, the argument is a board's name."""
    from gm.board_folder import BoardFolder

    path = Path(argument)
    found = BoardFolder(path.parent if path.is_file() else path).own() if path.exists() else {}
    return [*found.values()] or [argument.lower()]


def _check_board(context: typer.Context, boards: Path | None, source: Path | str) -> bool:
    """Prints the faults of the board in a folder, or of one by name. Returns whether it has none."""
    from gm.board_folder import read_board
    from gm.rules.boards.files import BadBoard

    name = source.name if isinstance(source, Path) else source
    try:
        board = read_board(source) if isinstance(source, Path) else _folder(context, boards).find(name)
    except ValueError as error:
        faults = [f"{name}/{each}" for each in error.faults] if isinstance(error, BadBoard) else [str(error)]
        print(*map(printable, faults), sep="\n")
        return False
    print(
        f"{name}: no faults. It has {len(board.names)} provinces and {len(board.centers)} centres,"
        f" for {', '.join(board.powers)}.{'' if board.drawing else ' Its mail will have no map.'}"
    )
    return True


def _folder(context: typer.Context, given: Path | None) -> "BoardFolder":
    from gm.board_folder import BoardFolder

    path = given or (config_of(context).judge.boards if config_path(context).exists() else None)
    if path and not path.is_dir():
        raise UserError(f"judge.boards: {path} is not a folder.")
    return BoardFolder(path)
