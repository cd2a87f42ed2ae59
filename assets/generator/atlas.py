"""Where each view of the car lies in the texture. The shapes and the painter both go by it."""

from collections.abc import Callable
from dataclasses import dataclass

from geometry import Point, Point2

SIZE = 1024
GUTTER = 8  # texels painted beyond each chart, so that mipmaps do not mix neighbours


@dataclass(frozen=True)
class Chart:
    """A flat view of a part, from `low` to `high` in model units. It serves as a `Skin`."""

    project: Callable[[Point], Point2]
    low: Point2
    high: Point2
    corner: tuple[int, int]  # the texel of `low`, counted from the bottom left
    texels_per_unit: float = 236

    def texel(self, place: Point2) -> Point2:
        return (
            self.corner[0] + (place[0] - self.low[0]) * self.texels_per_unit,
            self.corner[1] + (place[1] - self.low[1]) * self.texels_per_unit,
        )

    def place(self, texel: Point2) -> Point2:
        return (
            self.low[0] + (texel[0] - self.corner[0]) / self.texels_per_unit,
            self.low[1] + (texel[1] - self.corner[1]) / self.texels_per_unit,
        )

    def __call__(self, point: Point) -> Point2:
        s, t = self.texel(self.project(point))
        return s / SIZE, t / SIZE


# The car is symmetric, so both halves share their texels.
def from_above(point: Point) -> Point2:
    return point.z, abs(point.x)


def from_side(point: Point) -> Point2:
    return point.z, point.y


def from_end(point: Point) -> Point2:
    return abs(point.x), point.y


def from_below(point: Point) -> Point2:
    """Not mirrored, since the floor's faces span both halves."""
    return point.z, point.x


def along_axle(point: Point) -> Point2:
    return point.x, point.z


def swatch(slot: int) -> Chart:
    """A patch of one colour."""
    return Chart(lambda _: (0, 0), (-1, -1), (1, 1), (16 + 48 * slot, 16), texels_per_unit=16)


BODY_TOP = Chart(from_above, (-2.05, 0), (2.15, 0.96), (16, 786))
BODY_SIDE = Chart(from_side, (-2.05, 0.1), (2.15, 0.9), (16, 578))
FLOOR = Chart(from_below, (-2.05, -0.6), (2.1, 0.6), (320, 16), 120)
CABIN_TOP = Chart(from_above, (-1.8, 0), (1.1, 0.7), (16, 394))
CABIN_SIDE = Chart(from_side, (-1.8, 0.65), (1.1, 1.15), (16, 256))
NOSE = Chart(from_end, (0, 0.1), (0.9, 0.55), (728, 450), 300)
TAIL = Chart(from_end, (0, 0.18), (0.9, 0.88), (728, 220), 300)
WHEEL_FACE = Chart(along_axle, (-0.26, -0.26), (0.26, 0.26), (16, 66), 328)
WHEEL_BACK = Chart(along_axle, (-0.26, -0.26), (0.26, 0.26), (204, 66), 190)
FIN = Chart(from_side, (-0.1, -0.05), (0.6, 0.67), (836, 16), 118)
BOOM = Chart(from_side, (0, -0.2), (1.5, 0.2), (204, 178), 150)
BLADE = Chart(along_axle, (0, -0.1), (1, 0.1), (448, 178), 260)
WING = Chart(from_above, (-0.2, 0), (0.2, 0.85), (936, 16), 180)

PAINT = swatch(0)
CARBON = swatch(1)
RUBBER = swatch(2)
STEEL = swatch(3)
SHADOW = swatch(4)
IVORY = swatch(5)
