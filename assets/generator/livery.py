"""Paints the car's texture."""

from collections.abc import Callable

import atlas
import png
from body import ARCH_RADIUS, AXLE_Y, AXLES_Z
from canvas import Canvas, Colour, Ink, gradient, rounded
from geometry import Point2, direction
from mechanisms import BOOM_SLOPE, BOOM_Y, MAST_Z

ORANGE = (250, 104, 24)
DEEP_ORANGE = (206, 66, 16)
SEAM = (128, 40, 12)
IVORY = (248, 243, 232)
CARBON = (44, 47, 56)
RUBBER = (38, 39, 44)
BLACK = (15, 16, 21)
STEEL = (186, 193, 204)
DARK_STEEL = (84, 90, 102)
GLASS = (16, 26, 44)
SKY_IN_GLASS = (70, 110, 152)
LAMP = (226, 246, 255)
GLOW = (84, 214, 255)
RED = (255, 44, 44)
AMBER = (255, 190, 60)

EVERYWHERE = (-3, 3)
SEAM_WIDTH = 0.009


def texture() -> bytes:
    texels: list[list[Colour]] = [[CARBON] * atlas.SIZE for _ in range(atlas.SIZE)]
    swatches = {
        atlas.PAINT: ORANGE,
        atlas.CARBON: CARBON,
        atlas.RUBBER: RUBBER,
        atlas.STEEL: STEEL,
        atlas.SHADOW: BLACK,
        atlas.IVORY: IVORY,
    }
    for chart, colour in swatches.items():
        Canvas(texels, chart, colour)

    views: list[tuple[atlas.Chart, Ink, Callable[[Canvas], None]]] = [
        (atlas.BODY_TOP, ORANGE, _body_top),
        (atlas.BODY_SIDE, gradient(1, (0.1, DEEP_ORANGE), (0.6, ORANGE)), _body_side),
        (atlas.FLOOR, CARBON, _floor),
        (atlas.CABIN_TOP, ORANGE, _cabin_top),
        (atlas.CABIN_SIDE, ORANGE, _cabin_side),
        (atlas.NOSE, gradient(1, (0.1, DEEP_ORANGE), (0.45, ORANGE)), _nose),
        (atlas.TAIL, ORANGE, _tail),
        (atlas.WHEEL_FACE, RUBBER, _wheel_face),
        (atlas.WHEEL_BACK, RUBBER, _wheel_back),
        (atlas.FIN, ORANGE, _fin),
        (atlas.BOOM, ORANGE, _boom),
        (atlas.BLADE, STEEL, _blade),
        (atlas.WING, CARBON, _stripes),
    ]
    for chart, ground, paint in views:
        paint(Canvas(texels, chart, ground))
    return png.encode(texels[::-1])


def _stripes(canvas: Canvas) -> None:
    canvas.box(EVERYWHERE, (0.03, 0.18), IVORY)
    canvas.box(EVERYWHERE, (0.2, 0.215), CARBON)


def _body_top(canvas: Canvas) -> None:
    _stripes(canvas)
    bonnet = [(0.9, 0.62), (1.5, 0.52), (1.86, 0.38), (1.93, 0.25), (1.95, 0)]
    canvas.line(bonnet, SEAM_WIDTH, SEAM)
    canvas.polygon(rounded([(1.2, 0.29), (1.2, 0.49), (1.5, 0.43), (1.58, 0.29)], 0.1), BLACK)
    for z in (1.27, 1.34, 1.41, 1.48):
        canvas.line([(z, 0.305), (z - 0.015, 0.42)], 0.016, DARK_STEEL)

    headlamp = [(1.97, 0.42), (1.87, 0.69), (1.58, 0.8), (1.66, 0.62)]
    canvas.polygon(rounded(headlamp, 0.1), BLACK)
    canvas.line([(1.925, 0.48), (1.85, 0.675), (1.65, 0.755)], 0.022, LAMP)
    for lens in ((1.815, 0.585), (1.725, 0.655)):
        canvas.disc(lens, 0.04, GLOW)
        canvas.disc(lens, 0.03, LAMP)

    for z in (-1.72, -1.64, -1.56, -1.48):
        canvas.line([(z, 0.6), (z + 0.02, 0.76)], 0.03, BLACK)
    canvas.box((-3, -1.6), (-1, 0.045), BLACK)  # the slot that the fin slides through


def _body_side(canvas: Canvas) -> None:
    canvas.box((-0.8, 0.85), (0.265, 0.285), IVORY)
    canvas.box(EVERYWHERE, (0, 0.23), CARBON)
    canvas.polygon([(-1.5, 0.23), (-2, 0.39), (-2, 0.1), (-1.5, 0.1)], CARBON)
    door = [(0.68, 0.8), (0.72, 0.5), (0.66, 0.31), (-0.2, 0.31), (-0.34, 0.55), (-0.36, 0.8)]
    canvas.line(door, SEAM_WIDTH, SEAM)
    canvas.line([(-0.27, 0.64), (-0.15, 0.64)], 0.024, CARBON)

    intake = [(-0.4, 0.66), (-0.76, 0.71), (-0.7, 0.48), (-0.58, 0.34), (-0.3, 0.34), (-0.44, 0.5)]
    canvas.polygon(rounded(intake, 0.12), gradient(0, (-0.62, BLACK), (-0.25, CARBON)))

    canvas.disc((0.25, 0.51), 0.155, CARBON)
    canvas.disc((0.25, 0.51), 0.142, IVORY)
    letter_m = [(0.18, 0.445), (0.18, 0.575), (0.25, 0.485), (0.32, 0.575), (0.32, 0.445)]
    canvas.line(letter_m, 0.034, CARBON)

    canvas.line([(1.7, 0.43), (1.78, 0.41)], 0.024, AMBER)
    canvas.line([(-1.82, 0.63), (-1.7, 0.63)], 0.024, RED)
    for axle_z in AXLES_Z:
        canvas.disc((axle_z, AXLE_Y), ARCH_RADIUS + 0.016, CARBON)


def _floor(canvas: Canvas) -> None:
    for ends in ((-0.85, 0), (0.06, 0.9), (1.5, 1.85)):
        canvas.box(ends, (-0.48, 0.48), DARK_STEEL)
    for axle_z in AXLES_Z:
        canvas.box((axle_z - 0.12, axle_z + 0.12), EVERYWHERE, STEEL)
    canvas.line([(-1.2, 0), (1.65, 0)], 0.24, BLACK)
    canvas.line([(-1.2, 0), (1.65, 0)], 0.16, ORANGE)
    for side in (-1, 1):
        canvas.line([(-0.7, 0.32 * side), (0.75, 0.32 * side)], 0.09, BLACK)
        canvas.line([(-0.7, 0.32 * side), (0.75, 0.32 * side)], 0.04, GLOW)
        for x in (0.1, 0.28, 0.46):
            canvas.line([(-1.48, x * side), (-1.86, x * side)], 0.05, BLACK)


def _cabin_top(canvas: Canvas) -> None:
    _stripes(canvas)
    brow = [(0.2 - 0.25 * (x / 10) ** 2, x / 10) for x in range(-1, 9)]
    windscreen = [*brow, (2, 0.8), (2, -0.1)]
    canvas.polygon([(z - 0.025, x) for z, x in windscreen], BLACK)
    canvas.polygon(windscreen, gradient(0, (0.05, SKY_IN_GLASS), (0.85, GLASS)))

    canvas.disc((MAST_Z, 0), 0.2, CARBON)
    canvas.disc((MAST_Z, 0), 0.17, BLACK)

    rear_window = [(-0.68, -0.4), (-0.68, 0.41), (-1.52, 0.33), (-1.52, -0.4)]
    canvas.polygon(rounded(rear_window, 0.06), gradient(0, (-1.3, GLASS), (-0.5, SKY_IN_GLASS)))
    for z in (-1.42, -1.3, -1.18, -1.06):
        canvas.line([(z, 0), (z, 0.31)], 0.035, CARBON)
    canvas.box((-3, -1.6), (-1, 0.045), BLACK)


def _cabin_side(canvas: Canvas) -> None:
    window = [(1.2, 0.6), (1.2, 1.2), (-0.5, 1.2), (-0.95, 0.92), (-0.55, 0.79), (0, 0.6)]
    canvas.polygon(window, gradient(1, (0.78, GLASS), (1.2, SKY_IN_GLASS)))
    canvas.line([(-0.36, 0.7), (-0.44, 1.15)], 0.045, BLACK)


def _nose(canvas: Canvas) -> None:
    canvas.box((0.03, 0.18), EVERYWHERE, IVORY)
    canvas.box((0.2, 0.215), EVERYWHERE, CARBON)
    canvas.polygon(rounded([(-0.4, 0.38), (0.36, 0.38), (0.46, 0.1), (-0.4, 0.1)], 0.06), BLACK)
    for y in (0.23, 0.28, 0.33):
        canvas.line([(0, y), (0.44 - 0.3 * y, y)], 0.012, DARK_STEEL)
    canvas.polygon(rounded([(0.45, 0.35), (0.7, 0.37), (0.68, 0.21), (0.5, 0.21)], 0.1), BLACK)
    canvas.line([(0.51, 0.315), (0.65, 0.325)], 0.018, LAMP)
    canvas.box(EVERYWHERE, (0, 0.18), CARBON)


def _tail(canvas: Canvas) -> None:
    canvas.box((0.03, 0.18), (0.7, 1), IVORY)
    canvas.box((0.2, 0.215), (0.7, 1), CARBON)
    canvas.polygon(rounded([(-0.8, 0.76), (0.77, 0.75), (0.75, 0.55), (-0.8, 0.52)], 0.05), BLACK)
    for x in (0.43, 0.62):
        canvas.disc((x, 0.648), 0.075, RED)
        canvas.disc((x, 0.648), 0.048, SEAM)
        canvas.disc((x, 0.648), 0.024, AMBER)

    canvas.polygon([(-1, 0.47), (0.56, 0.47), (0.68, 0.35), (1, 0.35), (1, 0), (-1, 0)], CARBON)
    for x in (0.32, 0.45):
        canvas.disc((x, 0.395), 0.052, STEEL)
        canvas.disc((x, 0.395), 0.038, BLACK)

    canvas.disc((0, BOOM_Y), 0.195, DARK_STEEL)
    canvas.disc((0, BOOM_Y), 0.175, BLACK)
    canvas.box((-1, 0.045), (BOOM_Y, 1), BLACK)


def _polar(radius: float, degrees: float) -> Point2:
    cos, sin = direction(degrees)
    return radius * cos, radius * sin


def _wheel_face(canvas: Canvas) -> None:
    for radius, colour in ((0.254, IVORY), (0.234, BLACK), (0.17, DARK_STEEL), (0.11, CARBON)):
        canvas.disc((0, 0), radius, colour)
    canvas.line([_polar(0.165, degrees) for degrees in range(60, 121, 15)], 0.06, RED)
    for heading in range(0, 360, 72):
        for side in (-1, 1):
            spoke = [_polar(0.04, heading + 20 * side), _polar(0.236, heading + 9 * side)]
            canvas.line(spoke, 0.024, IVORY)
    for radius, colour in ((0.066, IVORY), (0.042, CARBON), (0.028, ORANGE)):
        canvas.disc((0, 0), radius, colour)


def _wheel_back(canvas: Canvas) -> None:
    """A lift fan, seen once the wheel has folded."""
    for radius, colour in ((0.25, DARK_STEEL), (0.23, GLOW), (0.2, BLACK)):
        canvas.disc((0, 0), radius, colour)
    for heading in range(0, 360, 30):
        vane = [_polar(0.06, heading), _polar(0.19, heading + 20), _polar(0.19, heading + 36)]
        canvas.polygon(vane, DARK_STEEL)
    canvas.disc((0, 0), 0.08, CARBON)


def _fin(canvas: Canvas) -> None:
    canvas.box(EVERYWHERE, (0.33, 1), CARBON)
    canvas.box(EVERYWHERE, (0.28, 0.33), IVORY)


def _boom(canvas: Canvas) -> None:
    canvas.line([(0, 0), (2, -2 * BOOM_SLOPE)], 0.05, IVORY)
    canvas.box((-1, 0.1), EVERYWHERE, STEEL)
    canvas.box((-1, 0.012), EVERYWHERE, BLACK)
    canvas.box((1.25, 2), EVERYWHERE, CARBON)


def _blade(canvas: Canvas) -> None:
    canvas.box((-1, 0.16), EVERYWHERE, CARBON)
    canvas.box((0.16, 2), EVERYWHERE, IVORY)
    canvas.box((0.78, 0.81), EVERYWHERE, CARBON)
    canvas.box((0.84, 2), EVERYWHERE, ORANGE)
