"""Pictures: the type, their files, and the few measures that every reader needs."""

import hashlib
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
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

MAX_PIXELS = 40_000_000  # an 8K screen has 33 million; reading takes about 17 bytes each, on top of 600 MB of libraries
STILL = 12  # colour levels; dithering and JPEG noise on flat areas stay below this
_DEPTHS = (np.uint8, np.uint16)
_WITH_ALPHA = {1: cv2.COLOR_GRAY2BGRA, 3: cv2.COLOR_BGR2BGRA}  # by the number of channels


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
    with _decoding(path), Pillow.open(path) as picture:
        return from_pillow(picture, path, alpha=alpha)


def from_pillow(picture: Pillow.Image, name: object = "the picture", *, alpha: bool = False) -> Image:
    if picture.width * picture.height > MAX_PIXELS:
        raise _too_large(name)
    with _decoding(name):
        upright = ImageOps.exif_transpose(picture)
        # Pillow's own conversion would clip 16-bit grey, not scale it.
        pixels = np.asarray(upright).astype(np.uint16) if upright.mode.startswith("I") else upright.convert("RGBA")
        image = from_array(np.asarray(pixels), name, alpha=True)
    return cv2.cvtColor(image, cv2.COLOR_RGBA2BGRA if alpha else cv2.COLOR_RGBA2BGR)


def from_array(pixels: NDArray[Any], name: object = "the array", *, alpha: bool = False) -> Image:
    """Grey, or 3 or 4 channels, whose order is kept."""
    channels = pixels.shape[2:] or (1,)
    if pixels.ndim < 2 or channels not in ((1,), (3,), (4,)) or not pixels.size or pixels.dtype not in _DEPTHS:
        raise BadInputError(
            f"{name}: expected height x width x 1, 3 or 4 channels of uint8 or uint16, "
            f"got the shape {pixels.shape} of {pixels.dtype}"
        )
    if pixels.shape[0] * pixels.shape[1] > MAX_PIXELS:
        raise _too_large(name)
    pixels = (pixels >> 8).astype(np.uint8) if pixels.dtype == np.uint16 else np.ascontiguousarray(pixels)
    image = pixels if channels == (4,) else cv2.cvtColor(pixels, _WITH_ALPHA[channels[0]])
    return image if alpha else cv2.cvtColor(image, cv2.COLOR_BGRA2BGR)


def _too_large(name: object) -> BadInputError:
    return BadInputError(f"{name}: expected a picture of at most {MAX_PIXELS // 10**6} megapixels. Crop it.")


@contextmanager
def _decoding(name: object) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Pillow.DecompressionBombError:
        raise _too_large(name) from None
    except (OSError, ValueError, SyntaxError) as error:
        cause = getattr(error, "strerror", None) or "it is damaged or not a picture"
        raise BadInputError(f"cannot read {name}: {cause}. Expected a PNG, JPEG, WebP or BMP file.") from error


def encode_png(image: Image) -> bytes:
    return cv2.imencode(".png", image, [cv2.IMWRITE_PNG_COMPRESSION, 6])[1].tobytes()


def digest(image: Image) -> str:
    """A name for these pixels."""
    hashed = hashlib.sha256(str(image.shape).encode())
    hashed.update(np.ascontiguousarray(image).data)
    return hashed.hexdigest()[:16]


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
