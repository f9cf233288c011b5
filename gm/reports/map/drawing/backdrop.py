"""A picture that lies over the colours of the regions, and under all marks."""

from base64 import b64encode
from dataclasses import dataclass
from io import BytesIO

from PIL import Image

ALPHA_STEP = 50
"""Finer shades along the edge of a line would swell each map's file unseen."""
MOST_PNG_BYTES, WEBP_SIDE = 300_000, 2000


@dataclass(frozen=True, eq=False)
class Backdrop:
    image: Image.Image
    """In RGBA, at the picture's own size or the map's, whichever is smaller."""
    has_names: bool
    """It shows the names of the provinces, so we draw none."""

    def stretched(self, size: tuple[int, int]) -> Image.Image:
        image = self.image.resize(size, Image.Resampling.BILINEAR)
        image.putalpha(image.getchannel("A").point(lambda alpha: round(alpha / ALPHA_STEP) * ALPHA_STEP))
        return image

    def data_url(self) -> str:
        """Returns it for a web page: exactly if that is small, as for a line drawing, and else nearly."""
        kind, data = "png", _saved(self.image, "png")
        if len(data) > MOST_PNG_BYTES:
            image = self.image.copy()
            image.thumbnail((WEBP_SIDE, WEBP_SIDE))
            kind, data = "webp", _saved(image, "webp")
        return f"data:image/{kind};base64,{b64encode(data).decode()}"


def _saved(image: Image.Image, kind: str) -> bytes:
    file = BytesIO()
    image.save(file, kind, quality=60)
    return file.getvalue()
