"""Unpacks a board's picture, which its files hold in base64."""

import warnings
from base64 import b64decode
from io import BytesIO

from PIL import Image

from gm.rules.boards.picture_checks import LONGEST_SIDE


def open_picture(text: str) -> Image.Image:
    """Returns the picture. Raises ValueError if it is damaged, or would unpack to too much."""
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            image = Image.open(BytesIO(b64decode(text)), formats=["PNG", "JPEG"])
        if max(image.size) > LONGEST_SIDE:
            raise ValueError("it is larger than it says")
        image.load()
    except (OSError, SyntaxError, Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise ValueError("it is damaged, or was cut short") from error
    return image
