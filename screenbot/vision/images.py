"""Pictures: the type, their files, and the few measures that every reader needs."""

import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image as Pillow
from PIL import ImageOps

from screenbot.errors import BadInputError
from screenbot.geometry import Rect

Image: TypeAlias = NDArray[Any]  # height x width x BGR, 8 bits
Plane: TypeAlias = NDArray[Any]  # height x width, one number a pixel

MAX_PIXELS = 100_000_000  # three 8K screens side by side
STILL = 12  # colour levels; dithering and JPEG noise on flat areas stay below this


@dataclass(frozen=True, eq=False)
class Shot:
    """A picture and the part of the screen that it shows."""

    image: Image
    area: Rect

    def part(self, area: Rect) -> "Shot":
        area = area.clipped(self.area)
        return Shot(self.image[area.relative_to(self.area.corner).slices], area)

    def padded_to(self, area: Rect) -> Image:
        """The pixels of `area`, black where it reaches beyond this shot."""
        part = self.part(area)
        if part.area == area:
            return part.image
        image = np.zeros((area.height, area.width, 3), np.uint8)
        if part.area.area:
            image[part.area.relative_to(area.corner).slices] = part.image
        return image

    def on_screen(self, rect: Rect) -> Rect:
        return rect.moved(*self.area.corner)


def load_image(path: Path, *, alpha: bool = False) -> Image:
    """Read a picture file. Alpha is dropped unless asked for: screen grabbers often leave it at zero."""
    too_large = BadInputError(f"{path}: expected a picture of at most {MAX_PIXELS // 10**6} megapixels")
    try:
        with warnings.catch_warnings(action="ignore"), Pillow.open(path) as picture:
            if picture.width * picture.height > MAX_PIXELS:
                raise too_large
            upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except Pillow.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError) as error:
        cause = getattr(error, "strerror", None) or "it is damaged or not a picture"
        raise BadInputError(f"cannot read {path}: {cause}. Expected a PNG or JPEG file.") from error
    return cv2.cvtColor(np.asarray(upright), cv2.COLOR_RGBA2BGRA if alpha else cv2.COLOR_RGBA2BGR)


def encode_png(image: Image) -> bytes:
    return cv2.imencode(".png", image, [cv2.IMWRITE_PNG_COMPRESSION, 6])[1].tobytes()


def bounds(image: Image) -> Rect:
    return Rect(0, 0, image.shape[1], image.shape[0])


def resized(image: Image, width: int, height: int) -> Image:
    shrinking = width * height < image.shape[0] * image.shape[1]
    method = cv2.INTER_AREA if shrinking else cv2.INTER_LINEAR
    return cv2.resize(image, (max(width, 1), max(height, 1)), interpolation=method)


def strongest_channel(image: Image) -> Plane:
    """Colours of equal brightness would vanish in grey, so differences are taken per channel."""
    blue, green, red = cv2.split(image)
    return cv2.max(cv2.max(blue, green), red)


def difference(first: Image, second: Image) -> Plane:
    return strongest_channel(cv2.absdiff(first, second))


def looks_same(first: Image, second: Image, tolerance: int = STILL) -> bool:
    return first.shape == second.shape and cv2.norm(first, second, cv2.NORM_INF) <= tolerance


def is_flat(image: Image) -> bool:
    """Of one colour. Each row is compared with the next, which is quick."""
    return looks_same(image[1:], image[:-1], 0) and bool((image[:1] == image[:1, :1]).all())


def edge_strength(image: Image, width: int = 3, height: int = 3) -> Plane:
    """The range of colour within a small window round each pixel."""
    kernel = np.ones((height, width), np.uint8)
    return strongest_channel(cv2.morphologyEx(image, cv2.MORPH_GRADIENT, kernel))


def box_of(mask: Plane) -> Rect:
    return Rect(*cv2.boundingRect(mask.astype(np.uint8)))


def blobs(mask: Plane) -> tuple[Plane, list[Rect]]:
    """The connected pieces of a mask: a plane of labels, and the box of each label from 1 up."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    return labels, [Rect(*row[:4]) for row in stats[1:].tolist()]


def rim_colour(image: Image) -> NDArray[Any]:
    """The usual colour along the outer edge of a picture."""
    rim = np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])
    return np.asarray(np.median(rim, axis=0))


def boldness(image: Image) -> float:
    """How far what is drawn stands out from what is round it, in colour levels."""
    return float(np.abs(image - rim_colour(image)).max())
