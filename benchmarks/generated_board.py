"""A board of 17 powers and 200 provinces, laid out as bricks, with a picture for its map."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from random import Random

import tomli_w
from PIL import Image, ImageDraw

COLUMNS, ROWS, WIDTH, HEIGHT = 20, 10, 80, 90
POWERS = (
    *("Aldany", "Borovia", "Cestria", "Dornland", "Elmark", "Fenland", "Galdor", "Hestia", "Istravia"),
    *("Jorvik", "Kessary", "Lorland", "Morvia", "North Orland", "South Orland", "Pellony", "Quarn"),
)
CELLS = list(product(range(COLUMNS), range(ROWS)))
Cell = tuple[int, int]


def is_sea(cell: Cell) -> bool:
    """An ocean three provinces wide, and a channel across each continent: 64 seas, all joined."""
    return cell[0] in (9, 10, 11) or cell[1] in (4, 5)


def around(cell: Cell) -> Iterator[Cell]:
    x, y = cell
    side = 1 if y % 2 else -1
    near = (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1), (x + side, y - 1), (x + side, y + 1)
    return (each for each in near if 0 <= each[0] < COLUMNS and 0 <= each[1] < ROWS)


def fleet_borders(cell: Cell) -> list[Cell]:
    seas = set(filter(is_sea, around(cell)))
    return [each for each in around(cell) if is_sea(cell) or is_sea(each) or seas.intersection(around(each))]


def corner(cell: Cell) -> tuple[int, int]:
    return cell[0] * WIDTH + cell[1] % 2 * WIDTH // 2, cell[1] * HEIGHT


def write_board(folder: Path) -> Path:
    """Writes the board's files into a new folder. They are the same every time."""
    random = Random(0)
    short = random.sample(["".join(each) for each in product("bdgklmprtvz", "aeiou", "kvz")], 165)
    short += random.sample(["".join(each) for each in product("jnqx", "aeiou", "kvz")], len(CELLS) - 165)
    ids = dict(zip(CELLS, short, strict=True))
    # Each continent is cut into blocks of four provinces, and every second block is a homeland.
    corners = [(x, y) for y in (0, 2, 6, 8) for x in (0, 2, 4, 7, 12, 14, 16, 18)]
    homes = [(x, y) for n, (x, y) in enumerate(corners) if (n + n // 8) % 2 or n == 0]
    blocks = {
        power: [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
        for power, (x, y) in zip(POWERS, homes, strict=True)
    }
    neutral = [each for each in CELLS if not is_sea(each) and not any(each in b for b in blocks.values())]
    centers = {*random.sample(neutral, 39), *(each for block in blocks.values() for each in block[1:])}
    provinces = {}
    for cell, at in ids.items():
        each = {"name": at.title() + random.choice(("ora", "enia", "ford", "heim")) + " Sea" * is_sea(cell)}
        if not is_sea(cell):
            each["army"] = " ".join(ids[near] for near in around(cell) if not is_sea(near))
        if borders := fleet_borders(cell):
            each["fleet"] = " ".join(map(ids.get, borders))
        provinces[at] = each | ({"center": True} if cell in centers else {})
    powers = {
        power: {
            "adjective": f"{power}ish",
            "homeland": " ".join(map(ids.get, block)),
            "units": [
                f"{'F' if n != 1 and fleet_borders(c) else 'A'} {ids[c]}" for n, c in enumerate(block[1:])
            ],
        }
        for power, block in blocks.items()
    }
    folder.mkdir(parents=True)
    board = {"victory": len(centers) // 2 + 1, "powers": powers, "provinces": provinces}
    (folder / "board.toml").write_text(tomli_w.dumps(board))
    picture = Image.new("RGB", (COLUMNS * WIDTH + WIDTH // 2, ROWS * HEIGHT), "grey")
    pen, points = ImageDraw.Draw(picture), {}
    for cell, at in ids.items():
        x, y = corner(cell)
        pen.rectangle((x, y, x + WIDTH, y + HEIGHT), "#c5dfea" if is_sea(cell) else "#e8dcb8", "black", 2)
        points[at] = [x + WIDTH // 2, y + HEIGHT // 2]
    picture.save(folder / "map.png")
    (folder / "map.toml").write_text(tomli_w.dumps({"picture": "map.png", "points": points}))
    return folder
