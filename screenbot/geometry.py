"""Points and rectangles, in whole pixels."""

from collections.abc import Iterable
from typing import NamedTuple


class Point(NamedTuple):
    x: int
    y: int


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def __str__(self) -> str:
        return ",".join(map(str, self))

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> "Rect":
        x, y = round(left), round(top)
        return cls(x, y, max(0, round(right) - x), max(0, round(bottom) - y))

    @classmethod
    def around(cls, rects: Iterable["Rect"]) -> "Rect":
        lefts, tops, rights, bottoms = zip(*((r.x, r.y, r.right, r.bottom) for r in rects), strict=True)
        return cls.between(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def corner(self) -> Point:
        return Point(self.x, self.y)

    @property
    def center(self) -> Point:
        return Point(self.x + self.width // 2, self.y + self.height // 2)

    @property
    def slices(self) -> tuple[slice, slice]:
        """Index for an image; what lies left of or above the image is cut off."""
        return slice(max(self.y, 0), max(self.bottom, 0)), slice(max(self.x, 0), max(self.right, 0))

    def moved(self, dx: int, dy: int) -> "Rect":
        return Rect(self.x + dx, self.y + dy, self.width, self.height)

    def relative_to(self, origin: Point) -> "Rect":
        return self.moved(-origin.x, -origin.y)

    def grown(self, dx: float, dy: float | None = None) -> "Rect":
        """Wider by `dx` on each side and taller by `dy`; negative amounts shrink."""
        dx, dy = round(dx), round(dx if dy is None else dy)
        return Rect.between(self.x - dx, self.y - dy, self.right + dx, self.bottom + dy)

    def inset(self, share: float) -> "Rect":
        return self.grown(-share * self.width, -share * self.height)

    def scaled(self, factor: float) -> "Rect":
        return Rect.between(self.x * factor, self.y * factor, self.right * factor, self.bottom * factor)

    def clipped(self, other: "Rect") -> "Rect":
        left, top = max(self.x, other.x), max(self.y, other.y)
        return Rect.between(left, top, min(self.right, other.right), min(self.bottom, other.bottom))

    def holds(self, point: Point) -> bool:
        return self.x <= point.x < self.right and self.y <= point.y < self.bottom

    def covers(self, other: "Rect") -> bool:
        return self.clipped(other) == other

    def overlap(self, other: "Rect") -> float:
        """Intersection over union."""
        shared = self.clipped(other).area
        return shared / (self.area + other.area - shared) if shared else 0.0
