"""Closed, textured shells and the ways to build and move them.

Axes are the viewer's: +X is the car's left, +Y is up and +Z is where its nose points.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

Point2 = tuple[float, float]


class Point(NamedTuple):
    x: float
    y: float
    z: float


Ring = Sequence[Point]
Skin = Callable[[Point], Point2]  # gives a point its texture coordinates


class Face(NamedTuple):
    corners: tuple[int, ...]
    texture_coordinates: tuple[Point2, ...]

    def flipped(self) -> Face:
        return Face(self.corners[::-1], self.texture_coordinates[::-1])


@dataclass(frozen=True)
class Shell:
    """A closed surface of triangles that wind counter-clockwise from outside."""

    points: Sequence[Point]
    faces: Sequence[Face]

    def warped(self, warp: Callable[[Point], Point]) -> Shell:
        return Shell([warp(point) for point in self.points], self.faces)

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> Shell:
        return self.warped(lambda p: Point(p.x + x, p.y + y, p.z + z))

    def scaled(self, x: float = 1, y: float = 1, z: float = 1) -> Shell:
        return self.warped(lambda p: Point(p.x * x, p.y * y, p.z * z))

    def turned_about_x(self, degrees: float) -> Shell:
        cos, sin = direction(degrees)
        return self.warped(lambda p: Point(p.x, p.y * cos - p.z * sin, p.y * sin + p.z * cos))

    def turned_about_y(self, degrees: float) -> Shell:
        cos, sin = direction(degrees)
        return self.warped(lambda p: Point(p.z * sin + p.x * cos, p.y, p.z * cos - p.x * sin))

    def turned_about_z(self, degrees: float) -> Shell:
        cos, sin = direction(degrees)
        return self.warped(lambda p: Point(p.x * cos - p.y * sin, p.x * sin + p.y * cos, p.z))

    def inside_out(self) -> Shell:
        return Shell(self.points, [face.flipped() for face in self.faces])

    def signed_volume(self) -> float:
        """Positive when the faces wind counter-clockwise from outside."""
        triangles = ([self.points[corner] for corner in face.corners] for face in self.faces)
        return (
            sum(
                a.x * (b.y * c.z - b.z * c.y)
                + a.y * (b.z * c.x - b.x * c.z)
                + a.z * (b.x * c.y - b.y * c.x)
                for a, b, c in triangles
            )
            / 6
        )


def direction(degrees: float) -> Point2:
    return math.cos(math.radians(degrees)), math.sin(math.radians(degrees))


def circle(radius: float, sides: int, centre: Point2 = (0, 0)) -> list[Point2]:
    directions = (direction(360 * side / sides) for side in range(sides))
    return [(centre[0] + radius * cos, centre[1] + radius * sin) for cos, sin in directions]


def symmetric_ring(left_half: Ring) -> Ring:
    """Completes a ring from the half that runs from low on the left to the top at x = 0."""
    return [*left_half, *(Point(-x, y, z) for x, y, z in reversed(left_half[:-1]))]


def on_both_sides(*shells: Shell) -> list[Shell]:
    return [*shells, *(shell.scaled(x=-1).inside_out() for shell in shells)]


def joined(shells: Sequence[Shell]) -> Shell:
    points: list[Point] = []
    faces: list[Face] = []
    for shell in shells:
        for corners, texture_coordinates in shell.faces:
            faces.append(Face(tuple(len(points) + c for c in corners), texture_coordinates))
        points += shell.points
    return Shell(points, faces)


def patchwork_loft(rings: Sequence[Ring], skin_of: Callable[[int, int], Skin]) -> Shell:
    """Stretches a shell over rings of equal size; the first and last may be single points.

    `skin_of(band, side)` chooses the skin between rings `band` and `band + 1`, from point `side`
    to the next. An end that is a whole ring must be convex: it is closed flat.
    """
    points = [point for ring in rings for point in ring]
    sides = max(len(ring) for ring in rings)
    faces: list[Face] = []

    def index(ring: int, side: int) -> int:
        return sum(map(len, rings[:ring])) + side % len(rings[ring])

    def add_fan(corners: Sequence[int], skin: Skin) -> None:
        hub, *rim = dict.fromkeys(corners)
        for edge in pairwise(rim):
            triangle = (hub, *edge)
            faces.append(Face(triangle, tuple(skin(points[corner]) for corner in triangle)))

    last = len(rings) - 1
    for band in range(last):
        for side in range(sides):
            quad = [
                index(band, side),
                index(band, side + 1),
                index(band + 1, side + 1),
                index(band + 1, side),
            ]
            # The second half takes the other diagonal, so that a symmetric ring shades evenly.
            first = 0 if side < sides // 2 else 1
            add_fan(quad[first:] + quad[:first], skin_of(band, side))
    add_fan([index(0, side) for side in reversed(range(sides))], skin_of(0, 0))
    add_fan([index(last, side) for side in range(sides)], skin_of(last - 1, 0))

    shell = Shell(points, faces)
    return shell if shell.signed_volume() > 0 else shell.inside_out()


def loft(rings: Sequence[Ring], skin: Skin) -> Shell:
    return patchwork_loft(rings, lambda _band, _side: skin)


def lathe(profile: Sequence[Point2], sides: int, skins: Sequence[Skin]) -> Shell:
    """Spins (radius, y) pairs about Y, with one skin from each pair to the next."""
    rings = [
        [Point(x, y, z) for x, z in circle(radius, sides if radius else 1)] for radius, y in profile
    ]
    return patchwork_loft(rings, lambda band, _side: skins[band])


def plate(outline: Sequence[Point2], thickness: float, skin: Skin) -> Shell:
    """A convex (z, y) outline that stands across X."""
    return loft(
        [[Point(x, y, z) for z, y in outline] for x in (-thickness / 2, thickness / 2)], skin
    )


def aerofoil(leading: float, trailing: float, thickness: float) -> list[Point2]:
    """A diamond section as (along the chord, across it) pairs."""
    thickest = leading + 0.3 * (trailing - leading)
    return [(leading, 0), (thickest, thickness / 2), (trailing, 0), (thickest, -thickness / 2)]
