"""Hold many pictures of one window in little memory, by keeping each square of pixels only once."""

import zlib
from dataclasses import dataclass
from weakref import WeakValueDictionary

import numpy as np

from screenbot.geometry import Rect
from screenbot.vision.images import Image, bounds, digest

TILE = 64  # pixels; smaller than most cells, so that a tile has few looks


@dataclass(eq=False)
class _Tile:
    packed: bytes


@dataclass(frozen=True)
class TiledPicture:
    area: Rect
    tiles: tuple[_Tile, ...]

    def size(self) -> int:
        """In bytes, if it shared no tile. Its PNG file is about as large."""
        return sum(len(tile.packed) for tile in self.tiles)

    def image(self) -> Image:
        image = np.empty((self.area.height, self.area.width, 3), np.uint8)
        for part, tile in zip(_parts(image), self.tiles, strict=True):
            part[:] = np.frombuffer(zlib.decompress(tile.packed), np.uint8).reshape(part.shape)
        return image


class TileStore:
    """A tile lasts as long as a picture has it. One thread may add pictures while another asks for the size."""

    def __init__(self) -> None:
        self._tiles: WeakValueDictionary[str, _Tile] = WeakValueDictionary()

    def add(self, image: Image) -> TiledPicture:
        return TiledPicture(bounds(image), tuple(self._tile(np.ascontiguousarray(part)) for part in _parts(image)))

    def size(self) -> int:
        """In bytes."""
        return sum(len(tile.packed) for reference in self._tiles.valuerefs() if (tile := reference()))

    def _tile(self, part: Image) -> _Tile:
        tile = self._tiles.get(name := digest(part)) or _Tile(zlib.compress(part.data, 1))
        self._tiles[name] = tile
        return tile


def _parts(image: Image) -> list[Image]:
    rows, columns = (range(0, size, TILE) for size in image.shape[:2])
    return [image[y : y + TILE, x : x + TILE] for y in rows for x in columns]
