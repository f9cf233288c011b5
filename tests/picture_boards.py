"""A small board whose map is a picture, which is drawn here."""

from PIL import Image, ImageDraw

BOARD = """victory = 3
first_year = 1454

[powers.Milan]
adjective = "Milanese"
homeland = "mil"
units = ["A mil"]

[powers.Rome]
adjective = "Roman"
homeland = "rom"
units = ["F rom"]

[provinces]
mil = { name = "Milan", center = true, army = "pis" }
pis = { name = "Pisa", center = true, army = "mil rom", coasts = { nc = "lig", sc = "rom tys" } }
rom = { name = "Roma", center = true, army = "pis", fleet = "pis/sc tys" }
cor = { name = "Corsica", center = true, army = "", fleet = "tys" }
lig = { name = "Ligurian Sea", fleet = "pis/nc tys" }
tys = { name = "Tyrrhenian Sea", fleet = "cor lig pis/sc rom" }
"""
POINTS = {
    "mil": [520, 60],
    "pis": [400, 160],
    "pis/nc": [315, 90],
    "pis/sc": [315, 230],
    "rom": [450, 330],
    "cor": [110, 300],
    "lig": [150, 70],
    "tys": [230, 330],
}
ISLET = (60, 200)
"""It has Corsica's colour."""


def picture():
    """Two seas of one colour in the west, and land in the east, where Milan and Roma have one colour."""
    image = Image.new("RGB", (600, 400), "#cccccc")
    pen = ImageDraw.Draw(image)
    for corners, color in (
        ((0, 0, 300, 150), "#4060ff"),
        ((0, 150, 300, 399), "#4060ff"),
        ((300, 20, 460, 260), "#ff00ff"),
        ((460, 0, 599, 120), "#00ff00"),
        ((300, 260, 599, 399), "#00ff00"),
        ((70, 260, 150, 350), "#800000"),
        ((45, 185, 75, 215), "#800000"),
    ):
        pen.rectangle(corners, color, "black")
    return image


def write_board(parent, image=None, points=POINTS, keys='picture = "map.png"'):
    """Writes the board `coast` into a folder of boards, and returns its own folder."""
    folder = parent / "coast"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "board.toml").write_text(BOARD)
    (image or picture()).save(folder / "map.png")
    lines = "".join(f'"{place}" = {at}\n' for place, at in points.items())
    (folder / "map.toml").write_text(f"{keys}\n[points]\n{lines}")
    return folder
