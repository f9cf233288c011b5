"""Finds the dots with which a picture marks its supply centres, so that ours can take their place."""

from collections.abc import Iterator

from PIL import Image, ImageChops

from gm.reports.map.names.labels import Box
from gm.reports.map.picture.patches import Colors

SMALLEST, LARGEST = 7, 21
"""The width of a dot, in the picture's pixels."""
MOST_UNEVEN = 0.15
"""The share of a dot that may differ from its mirror image."""


def find_dots(ink: Image.Image) -> Iterator[Box]:
    """Yields the box of each small figure in a mask that stands alone, is even, and has ink in its middle."""
    if (first := ink.tobytes().find(255)) < 0:
        return
    for patch in Colors(ink).patches([first]):
        top, bottom = patch.runs[0][0] // ink.width, patch.runs[-1][0] // ink.width + 1
        left = min(start % ink.width for start, _ in patch.runs)
        right = max((end - 1) % ink.width for _, end in patch.runs) + 1
        # A thin ring is joined only at corners, so the patch may be just the spot within it.
        for by in range(4, -1, -1):
            box = (left - by, top - by, right + by, bottom + by)
            if _is_dot(ink, box):
                yield box
                break


def _is_dot(ink: Image.Image, box: Box) -> bool:
    left, top, right, bottom = box
    side = right - left
    if not SMALLEST <= side <= LARGEST or abs(bottom - top - side) > 1:
        return False
    if not ink.crop(box).getpixel((side // 2, side // 2)):
        return False
    around = ink.crop((left - 1, top - 1, right + 1, bottom + 1))
    if around.getbbox() != (1, 1, around.width - 1, around.height - 1):
        return False
    turns = Image.Transpose.FLIP_LEFT_RIGHT, Image.Transpose.FLIP_TOP_BOTTOM, Image.Transpose.TRANSPOSE
    uneven = (ImageChops.difference(around, around.transpose(turn)).histogram()[255] for turn in turns)
    return max(uneven) <= MOST_UNEVEN * side * side
