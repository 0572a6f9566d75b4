"""From a picture or a photo to the 28×28 image that a model reads."""

from dataclasses import dataclass
from pathlib import Path

from digitpad.ink import Pixels
from digitpad.ink.number import Digit

SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp", ".tif", ".tiff", ".heic", ".heif")
WORKING_SIDE = 1200  # pixels; a larger picture is shrunk to this first


@dataclass(frozen=True, eq=False)
class Reading:
    image: Pixels  # 28×28, taking the picture for one digit; blank if there is none
    steps: dict[str, Pixels]  # small pictures, grey or in colour, by what they show
    photo: Pixels  # a small copy in colour
    digits: list[Digit]  # taking it for a number


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES
