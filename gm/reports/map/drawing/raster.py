"""Paints marks with Pillow. It has no smooth edges, so each mark is drawn large and scaled down."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, floor

from PIL import Image, ImageDraw

from gm.reports.map.drawing.curves import Path, Point, dashes
from gm.reports.map.drawing.fonts import load_font, width_of
from gm.reports.map.drawing.marks import (
    HALO,
    SYMBOL_REACH,
    Disc,
    Line,
    Mark,
    Shape,
    Stamp,
    Symbol,
    Text,
    enlarged,
)
from gm.reports.map.drawing.style import WHITE, Color, Font

OVERSAMPLING = 3


class Stencil:
    """An enlarged mask for one colour, over the box around some points."""

    def __init__(self, points: Sequence[Point], margin: float, oversampling: int) -> None:
        across, down = [point.real for point in points], [point.imag for point in points]
        self.corner = floor(min(across) - margin) - 1, floor(min(down) - margin) - 1
        width, height = ceil(max(across) + margin) + 1, ceil(max(down) + margin) + 1
        self.oversampling = oversampling
        self.mask = Image.new(
            "L", ((width - self.corner[0]) * oversampling, (height - self.corner[1]) * oversampling)
        )
        self.pen = ImageDraw.Draw(self.mask)

    def scaled(self, path: Path) -> list[tuple[float, float]]:
        """Returns the points of a path in the mask's own pixels."""
        left, top = self.corner
        return [
            ((point.real - left) * self.oversampling, (point.imag - top) * self.oversampling)
            for point in path
        ]

    def stroke(self, path: Path, width: float) -> None:
        """Draws a line on the mask, with round ends and joints if it is thick."""
        points, thickness = self.scaled(path), round(width * self.oversampling)
        self.pen.line(points, 255, thickness)
        if thickness > 3:
            for x, y in points:
                left, top = int(x) - (thickness - 1) // 2, int(y) - (thickness - 1) // 2
                self.pen.ellipse((left, top, left + thickness - 1, top + thickness - 1), 255)


@dataclass(frozen=True, slots=True)
class Canvas:
    """An image to paint marks on. `origin` is the pixel at which the point 0 lies."""

    image: Image.Image
    oversampling: int = OVERSAMPLING
    origin: tuple[int, int] = (0, 0)

    def paint(self, marks: Iterable[Mark]) -> None:
        for mark in marks:
            match mark:
                case Line():
                    self._paint_line(mark)
                case Shape():
                    self._paint_shape(mark)
                case Disc():
                    self._paint_disc(mark)
                case Text():
                    self._paint_text(mark)
                case Stamp(symbol, at, scale, opacity):
                    sprite = _sprite(symbol, scale, opacity)
                    self._paste(sprite, *_corner(sprite, at))

    def cover(self, color: Color, mask: Image.Image, left: int = 0, top: int = 0) -> None:
        """Paints a colour through a mask whose corner is at `left` and `top`."""
        if self.image.mode == "RGB":
            self.image.paste(color, (left + self.origin[0], top + self.origin[1]), mask)
        else:
            tile = Image.new("RGBA", mask.size, color)
            tile.putalpha(mask)
            self._paste(tile, left, top)

    def _paste(self, tile: Image.Image, left: int, top: int) -> None:
        corner = left + self.origin[0], top + self.origin[1]
        if self.image.mode == "RGB":
            self.image.paste(tile, corner, tile)
        else:
            self.image.alpha_composite(tile, corner)

    def _paint_stencil(self, stencil: Stencil, color: Color) -> None:
        self.cover(color, stencil.mask.reduce(self.oversampling), *stencil.corner)

    def _paint_text(self, text: Text) -> None:
        # A baseline on a whole pixel keeps small letters crisp.
        x, part = divmod(round(text.at.real * self.oversampling), self.oversampling)
        mask, left, top = _text_mask(text.text, text.font, part, self.oversampling)
        self.cover(text.color, mask, x + left, round(text.at.imag) + top)

    def _paint_line(self, line: Line) -> None:
        if line.halo:
            self._paint_line(Line(line.points, WHITE, line.width + HALO))
        stencil = Stencil(line.points, line.width / 2, self.oversampling)
        for path in dashes(line.points, *line.dash) if line.dash else [line.points]:
            stencil.stroke(path, line.width)
        self._paint_stencil(stencil, line.color)

    def _paint_shape(self, shape: Shape) -> None:
        stencil = Stencil(shape.points, 0, self.oversampling)
        stencil.pen.polygon(stencil.scaled(shape.points), 255)
        self._paint_stencil(stencil, shape.fill)
        if shape.edge:
            self._paint_line(Line((*shape.points, shape.points[0]), shape.edge, shape.width))

    def _paint_disc(self, disc: Disc) -> None:
        for color, radius, width in (
            (disc.fill, disc.radius, 0),
            (disc.edge, disc.radius + disc.width / 2, disc.width),
        ):
            if color:
                stencil = Stencil([disc.at], radius, self.oversampling)
                bounds = stencil.scaled((disc.at - radius * (1 + 1j), disc.at + radius * (1 + 1j)))
                stencil.pen.ellipse(bounds, None if width else 255, 255, round(width * self.oversampling))
                self._paint_stencil(stencil, color)


def silhouette(marks: Iterable[Mark], size: tuple[int, int]) -> Image.Image:
    """Returns a mask of roughly the pixels that the marks cover. Text is left out."""
    mask = Image.new("L", size)
    pen = ImageDraw.Draw(mask)
    for mark in marks:
        match mark:
            case Line(points, _, width):
                pen.line([(point.real, point.imag) for point in points], 255, ceil(width + HALO))
            case Shape(points, _, _, width):
                corners = [(point.real, point.imag) for point in (*points, points[0])]
                pen.polygon(corners, 255)
                pen.line(corners, 255, ceil(width))
            case Disc(at, radius, _, _, width):
                pen.circle((at.real, at.imag), radius + width / 2, 255)
            case Stamp(symbol, at, scale):
                sprite_mask = _sprite_mask(symbol, scale)
                mask.paste(255, _corner(sprite_mask, at), sprite_mask)
    return mask


def _corner(sprite: Image.Image, at: Point) -> tuple[int, int]:
    return round(at.real) - sprite.width // 2, round(at.imag) - sprite.height // 2


@lru_cache(maxsize=1024)
def _text_mask(text: str, font: Font, shift: int, oversampling: int) -> tuple[Image.Image, int, int]:
    """Returns the mask and the corner of text at the origin, moved right by `shift` parts of a pixel."""
    reach = complex(width_of(text, font) / 2, font.size)
    stencil = Stencil([-reach, reach], 4, oversampling)
    ((x, y),) = stencil.scaled((0j,))
    stencil.pen.text((x + shift, y), text, 255, load_font(font.face, font.size * oversampling), anchor="ms")
    return stencil.mask.reduce(oversampling), *stencil.corner


@lru_cache(maxsize=256)
def _sprite_mask(symbol: Symbol, scale: float) -> Image.Image:
    return _sprite(symbol, scale, 1).getchannel("A").point(lambda alpha: 255 if alpha > 64 else 0)


@lru_cache(maxsize=256)
def _sprite(symbol: Symbol, scale: float, opacity: float) -> Image.Image:
    zoom = max(scale, 1)
    reach = round(SYMBOL_REACH * zoom)
    image = Image.new("RGBA", (2 * reach, 2 * reach))
    canvas = Canvas(image, ceil(2 * OVERSAMPLING / zoom), (reach, reach))
    canvas.paint(enlarged(mark, zoom) for mark in symbol)
    if scale < 1:
        image = image.resize((2 * round(SYMBOL_REACH * scale),) * 2, Image.Resampling.LANCZOS)
    image.putalpha(image.getchannel("A").point(lambda alpha: round(alpha * opacity)))
    return image
