"""Places the names of a close-up: each in its own province, or in a bubble that points into it."""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cache
from itertools import islice, product
from math import inf, sqrt

from PIL import Image

from gm.reports.map.drawing import style
from gm.reports.map.drawing.curves import Point, direction, spaced_points
from gm.reports.map.drawing.marks import Mark, Shape
from gm.reports.map.drawing.raster import silhouette
from gm.reports.map.drawing.style import Font
from gm.reports.map.drawing.window import Window
from gm.reports.map.geometry import Geometry, area
from gm.reports.map.names.labels import (
    SHORT_RANGE,
    STEPS,
    Box,
    Label,
    OccupiedSpace,
    Wording,
    box_at,
    wordings_of,
)
from gm.reports.map.region_lookup import region_lookup_of
from gm.rules.units import Place, Province, province_of

LEAST_INSIDE, MOST_OVER_BORDER = 0.62, 0.22
"""Shares of a name's box: in its own province, and in a neighbour that is, like it, land or water."""
# What a spot costs, in pixels of distance: for lying wholly over a shore or a border, and for each
# point of a bubble's tail that is hidden.
OVER_SHORE_COST, OVER_BORDER_COST, HIDDEN_COST = 150, 500, 12
SPOTS, BUBBLES = 500, 24
"""About how many spots are tried in a province, and how many free ones for a bubble."""
WORD_SPACE, PADDING, SHORTEST_TAIL, WELL_INSIDE = 6, 3, 13, 20
_BUBBLE_STEPS = [step for step in STEPS if step.real % 6 == step.imag % 6 == 0]


def place_large_labels(
    geometry: Geometry, marks: Iterable[Mark], window: Window, needed: Container[Province]
) -> list[Mark]:
    """Returns the names for a close-up, all inside it and all large enough to read on a phone.

    A name with no room in its province gets a bubble. At the edge it is left out, unless it is `needed`.
    """
    names, board = _Names(geometry, marks, window), geometry.board
    spots = {place: each for place in _spots(geometry) if (each := names.spots_in_view(place))}
    crowded = [place for place in spots if place in board.names and not names.write(place, spots[place])]
    for province in sorted(crowded, key=lambda each: each not in needed):
        if window.holds(geometry.anchors[province].unit, 0 if province in needed else WELL_INSIDE):
            names.point_out(province, spots[province])
    for coast in spots:
        if coast not in board.names:
            names.write(coast, spots[coast])
    return names.marks


class _Names:
    """The names of one close-up so far, and the room that is left."""

    def __init__(self, geometry: Geometry, marks: Iterable[Mark], window: Window) -> None:
        self.geometry, self.window, self.lookup = geometry, window, region_lookup_of(geometry)
        mask = Image.new("L", (geometry.width, geometry.height), 255)
        self.inside = _grown(
            (window.left, window.top, window.left + window.width, window.top + window.height), -2
        )
        mask.paste(silhouette(marks, mask.size).crop(self.inside), self.inside)
        self.taken = OccupiedSpace(mask)
        self.marks: list[Mark] = []

    def spots_in_view(self, place: Place) -> list[Point]:
        (left, top, right, bottom), spots = self.inside, _spots(self.geometry)[place]
        corners = _corners(self.geometry, province_of(place))
        if not self.window.meets(corners):
            return []
        if all(map(self.window.holds, corners)):
            return spots
        return [at for at in spots if left < at.real < right and top < at.imag < bottom]

    def write(self, place: Place, spots: list[Point]) -> bool:
        """Writes a name at the best free spot where most of it is in its province, if there is one."""
        wording, province, usual = self._wording(place), province_of(place), self.geometry.anchors[place].name
        across, up, _, down = box_at(0, wording)
        best, lowest = None, inf
        for at in spots:
            if (price := abs(at - usual)) >= lowest:
                break
            x, y = int(at.real), int(at.imag)
            if self.taken.is_free(box := (x + across, y + up, x - across, y + down)):
                inside, over_border = self._shares(province, box)
                price += OVER_SHORE_COST * (1 - inside - over_border) + OVER_BORDER_COST * over_border
                if inside >= LEAST_INSIDE and over_border <= MOST_OVER_BORDER and price < lowest:
                    best, lowest = Label(at, wording, box), price
        if best:
            self._add(place, best)
        return best is not None

    def point_out(self, province: Province, spots: list[Point]) -> None:
        """Writes a name in a bubble nearby, with a tail that ends well within its province."""
        spots = spots[:: len(spots) // 250 + 1]
        free = [at for at in spots if self.taken.is_free(_around(at, 2))]
        for among, depth in ((free, 6), (free, 3), (spots, 3)):
            if tips := [at for at in among if self._shares(province, _around(at, depth))[0] == 1]:
                break
        else:
            return
        tips, wording = tips[:: len(tips) // 16 + 1], self._wording(province)
        nearby = (self.geometry.anchors[province].unit + step for step in _BUBBLE_STEPS)
        labels = (
            Label(at, wording, _grown(box_at(at, wording), PADDING))
            for at in filter(self.window.holds, nearby)
        )
        choices = []
        for label in islice((each for each in labels if self.taken.is_free(each.box)), BUBBLES):
            tails = [(_nearest_in(label.box, tip), tip) for tip in tips]
            if tails := [tail for tail in tails if abs(tail[1] - tail[0]) >= SHORTEST_TAIL]:
                root, tip = min(tails, key=lambda tail: abs(tail[1] - tail[0]))
                hidden = sum(not self.taken.is_free(_around(at, 1)) for at in spaced_points((root, tip), 3))
                price = abs(tip - root) + HIDDEN_COST * hidden + 30 * self._shares(province, label.box)[1]
                choices.append((price, label, root, tip))
        if choices:
            _, label, root, tip = min(choices, key=lambda choice: choice[0])
            self.marks += _bubble(label.box, root, tip)
            self._add(province, label)
            for at in spaced_points((root, tip), 3):
                self.taken.add(_around(at, 3))

    def _wording(self, place: Place) -> Wording:
        words, font = wordings_of(self.geometry, place)[-1][0]
        return ((words, Font(font.face, style.large_name(self.window.width))),)

    def _add(self, place: Place, label: Label) -> None:
        left, top, right, bottom = label.box
        self.taken.add((left - WORD_SPACE, top, right + WORD_SPACE, bottom))
        self.marks += label.texts(place in self.geometry.board.seas)

    def _shares(self, province: Province, box: Box) -> tuple[float, float]:
        """Returns the share of a box that is in a province, and the share in other regions of its kind."""
        (left, top, right, bottom), (number, unlike) = box, _numbers(self.geometry, province)
        pixels = b"".join([row[max(left, 0) : right] for row in self.lookup.rows[max(top, 0) : bottom : 2]])
        inside = pixels.count(number)
        return inside / len(pixels), (len(pixels.translate(None, unlike)) - inside) / len(pixels)


@cache
def _numbers(geometry: Geometry, province: Province) -> tuple[int, bytes]:
    """Returns a province's index in the look-up, and those of all water if it is land, or the reverse."""
    regions, wet = region_lookup_of(geometry).regions, geometry.is_water(province)
    unlike = bytes(n for n, each in enumerate(regions) if geometry.is_water(each) != wet)
    return regions.index(province), unlike


@cache
def _corners(geometry: Geometry, province: Province) -> tuple[Point, Point]:
    """Returns the top left and the bottom right of the box around a province."""
    outline = [at for ring in geometry.outlines[province] for at in ring]
    across, down = [at.real for at in outline], [at.imag for at in outline]
    return complex(min(across), min(down)), complex(max(across), max(down))


@cache
def _spots(geometry: Geometry) -> Mapping[Place, list[Point]]:
    """Returns points all over each place, from its name's usual spot outwards. Small places come first."""
    lookup, spots = region_lookup_of(geometry), {}
    sizes = {place: sum(map(area, geometry.outlines[province_of(place)])) for place in geometry.anchors}
    for place in sorted(sizes, key=sizes.__getitem__):
        province, usual = province_of(place), geometry.anchors[place].name
        if place == province:
            (low, high), pitch = _corners(geometry, place), max(2, round(sqrt(sizes[place] / SPOTS)))
            across = range(int(low.real), int(high.real), pitch)
            down = range(int(low.imag), int(high.imag), pitch)
            points = [complex(x, y) for x, y in product(across, down)]
        else:
            middle = complex(round(usual.real), round(usual.imag))
            points = [middle + step for step in STEPS if abs(step) <= SHORT_RANGE]
        distances = {at: abs(at - usual) for at in points if lookup.region_at(at) == province}
        spots[place] = sorted(distances, key=distances.__getitem__)
    return spots


def _bubble(box: Box, root: Point, tip: Point) -> Iterator[Shape]:
    """Yields a white plate, and its tail from a point on its rim to `tip`."""
    left, top, right, bottom = _grown(box, -1)
    upper = ((left, top + 3), (left + 3, top), (right - 3, top), (right, top + 3))
    lower = ((right, bottom - 3), (right - 3, bottom), (left + 3, bottom), (left, bottom - 3))
    base = _nearest_in(_grown(box, -9), root)
    side = 7j * direction(base, tip)
    tail = (base + side, tip, base - side)
    yield Shape(tail, style.WHITE, style.LAND_INK, 2.6)
    yield Shape(tuple(complex(*at) for at in (*upper, *lower)), style.WHITE, style.LAND_INK, 1.3)
    yield Shape(tail, style.WHITE)


def _nearest_in(box: Box, at: Point) -> Point:
    left, top, right, bottom = box
    return complex(min(max(at.real, left), right), min(max(at.imag, top), bottom))


def _around(at: Point, reach: int) -> Box:
    x, y = int(at.real), int(at.imag)
    return x - reach, y - reach, x + reach + 1, y + reach + 1


def _grown(box: Box, by: int) -> Box:
    left, top, right, bottom = box
    return left - by, top - by, right + by, bottom + by
