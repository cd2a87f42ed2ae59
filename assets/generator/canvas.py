"""Paints smooth-edged shapes on the charts of the texture atlas, in model units."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import atlas
from curves import ease, mix
from geometry import Point2, circle

Colour = tuple[float, ...]  # red, green and blue, from 0 to 255
Ink = Colour | Callable[[Point2], Colour]
Outline = Sequence[Point2]

SCANLINES_PER_TEXEL = 4


def blend(start: Colour, end: Colour, amount: float) -> Colour:
    return tuple(mix(a, b, amount) for a, b in zip(start, end, strict=True))


def gradient(axis: int, start: tuple[float, Colour], end: tuple[float, Colour]) -> Ink:
    """Fades between two (position, colour) stops along a chart's axis 0 or 1."""
    return lambda place: blend(start[1], end[1], ease(place[axis], start[0], end[0]))


def rounded(outline: Outline, cut: float = 0.2) -> Outline:
    """Cuts the corners off, three times over."""
    for _ in range(3):
        outline = [
            (mix(a[0], b[0], along), mix(a[1], b[1], along))
            for a, b in _edges(outline)
            for along in (cut, 1 - cut)
        ]
    return outline


class Canvas:
    """One chart's share of `texels`, whose rows run from the bottom up."""

    def __init__(self, texels: list[list[Colour]], chart: atlas.Chart, ground: Ink) -> None:
        self._texels = texels
        self._chart = chart
        left, bottom = chart.corner
        right, top = map(round, chart.texel(chart.high))
        self._columns = range(left - atlas.GUTTER, right + atlas.GUTTER)
        self._rows = range(bottom - atlas.GUTTER, top + atlas.GUTTER)
        for row in self._rows:
            for column in self._columns:
                self._paint(column, row, ground, 1)

    def polygon(self, outline: Outline, ink: Ink) -> None:
        coverage: dict[tuple[int, int], float] = defaultdict(float)
        for row, left, right in _spans([self._chart.texel(place) for place in outline]):
            for column in range(math.floor(left), math.ceil(right)):
                width = min(right, column + 1) - max(left, column)
                coverage[column, row] += width / SCANLINES_PER_TEXEL
        for (column, row), opacity in coverage.items():
            if column in self._columns and row in self._rows:
                self._paint(column, row, ink, opacity)

    def box(self, across: Point2, up: Point2, ink: Ink) -> None:
        (left, right), (bottom, top) = across, up
        self.polygon([(left, bottom), (right, bottom), (right, top), (left, top)], ink)

    def disc(self, centre: Point2, radius: float, ink: Ink) -> None:
        self.polygon(circle(radius, 48, centre), ink)

    def line(self, path: Outline, width: float, ink: Ink) -> None:
        for (x0, y0), (x1, y1) in pairwise(path):
            scale = width / 2 / math.hypot(x1 - x0, y1 - y0)
            dx, dy = (y0 - y1) * scale, (x1 - x0) * scale
            self.polygon(
                [(x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy)],
                ink,
            )
        for joint in path:
            self.disc(joint, width / 2, ink)

    def _paint(self, column: int, row: int, ink: Ink, opacity: float) -> None:
        colour = ink(self._chart.place((column + 0.5, row + 0.5))) if callable(ink) else ink
        self._texels[row][column] = blend(self._texels[row][column], colour, opacity)


def _edges(outline: Outline) -> Iterator[tuple[Point2, Point2]]:
    return pairwise([*outline, outline[0]])


def _spans(outline: Outline) -> Iterator[tuple[int, float, float]]:
    """The row, left end and right end of each piece of a scanline inside the outline."""
    heights = [y for _, y in outline]
    for row in range(math.floor(min(heights)), math.ceil(max(heights))):
        for scanline in range(SCANLINES_PER_TEXEL):
            y = row + (scanline + 0.5) / SCANLINES_PER_TEXEL
            crossings = sorted(
                mix(x0, x1, (y - y0) / (y1 - y0))
                for (x0, y0), (x1, y1) in _edges(outline)
                if (y0 <= y) != (y1 <= y)
            )
            for left, right in zip(crossings[::2], crossings[1::2], strict=True):
                yield row, left, right
