"""The parts that never move: body, cabin and mirrors."""

import atlas
from curves import ease, fraction, mix, spline
from geometry import (
    Point,
    Ring,
    Shell,
    Skin,
    direction,
    on_both_sides,
    patchwork_loft,
    symmetric_ring,
)

NOSE_Z = 2.1
TAIL_Z = -2.0
AXLES_Z = (-1.2, 1.25)
AXLE_Y = 0.34
ARCH_RADIUS = 0.39
WHEEL_WELL_X = 0.58

# The body's lines, each by z.
HALF_WIDTH = {-2: 0.82, -1.65: 0.92, -1.2: 0.95, -0.1: 0.87, 1.25: 0.92, 1.75: 0.88, 2.1: 0.74}
FENDER_Y = {-2: 0.81, -1.2: 0.87, -0.1: 0.77, 0.6: 0.78, 1.25: 0.82, 1.75: 0.69, 2.1: 0.47}
DECK_Y = {-2: 0.83, -1.7: 0.82, -1.2: 0.84, 0: 0.78, 0.8: 0.78, 1.3: 0.73, 1.8: 0.6, 2.1: 0.47}
FLOOR_Y = {-2: 0.29, -1.6: 0.17, -1.2: 0.13, 0: 0.13, 1.7: 0.13, 2.1: 0.13}

# z, roof height, half width of the roof, half width at the foot of the glass
CABIN_SECTIONS = (
    (-1.78, 0.81, 0.36, 0.46),
    (-1.3, 0.96, 0.42, 0.64),
    (-0.85, 1.07, 0.46, 0.73),
    (-0.55, 1.12, 0.48, 0.75),
    (-0.15, 1.14, 0.49, 0.76),
    (0.15, 1.11, 0.5, 0.76),
    (0.4, 1.03, 0.54, 0.75),
    (0.75, 0.88, 0.6, 0.74),
    (1.08, 0.72, 0.62, 0.7),
)


def fixed_parts() -> list[Shell]:
    return [_body(), _cabin(), *on_both_sides(_mirror())]


def _body() -> Shell:
    plain_sections = (TAIL_Z, -1.78, -0.45, 0, 0.45, 1.83, 1.98, NOSE_Z)
    sections = [(z, _sill_y(z)) for z in plain_sections]
    for axle_z in AXLES_Z:
        sections += _arch_sections(axle_z)
    rings = [_body_ring(z, edge_y) for z, edge_y in sorted(sections)]

    half = [atlas.SHADOW] * 2 + [atlas.BODY_SIDE] * 2 + [atlas.BODY_TOP] * 4
    around = [*half, *reversed(half), atlas.FLOOR]
    ends = {0: atlas.TAIL, len(rings): atlas.NOSE}

    def skin_of(band: int, side: int) -> Skin:
        return ends.get(band, around[side])

    # The lowest triangle of each end spans both halves of a mirrored chart, which would smear any
    # detail. Low centres keep it within one colour.
    tail, nose = _raked(Point(0, 0.33, TAIL_Z)), Point(0, 0.17, NOSE_Z)
    return patchwork_loft([[tail], *rings, [nose]], skin_of)


def _sill_y(z: float) -> float:
    return spline(FLOOR_Y, z) + 0.02


def _arch_sections(axle_z: float) -> list[tuple[float, float]]:
    """Pairs of z and the height of the flank's lower edge, over one wheel."""
    feet = (axle_z - ARCH_RADIUS - 0.02, axle_z + ARCH_RADIUS + 0.02)
    arc = (direction(degrees) for degrees in range(18, 180, 24))
    return [
        *((z, _sill_y(z)) for z in feet),
        *((axle_z + ARCH_RADIUS * cos, AXLE_Y + ARCH_RADIUS * sin) for cos, sin in arc),
    ]


def _body_ring(z: float, edge_y: float) -> Ring:
    z = round(z, 2)
    width, fender_y, deck_y = (spline(line, z) for line in (HALF_WIDTH, FENDER_Y, DECK_Y))
    shoulder_y = fender_y - 0.05
    tuck = 0.04 * fraction(edge_y, 0.5, 0.15)
    outline = (
        (WHEEL_WELL_X, spline(FLOOR_Y, z)),
        (WHEEL_WELL_X, min(edge_y, deck_y - 0.08)),
        (width - tuck, edge_y),
        (width, mix(edge_y, shoulder_y, 0.6)),
        (width - 0.04, shoulder_y),
        (width - 0.16, fender_y),
        (width - 0.36, mix(fender_y, deck_y, 0.75)),
        (0.26, deck_y),
        (0, deck_y),
    )
    # Seen from above, the corners are swept in towards the middle of the car.
    sweep = 0.12 * ease(z, -1.6, TAIL_Z) - 0.36 * fraction(z, 1.6, NOSE_Z) ** 1.5
    return symmetric_ring([_raked(Point(x, y, z + sweep * x * x)) for x, y in outline])


def _raked(point: Point) -> Point:
    """Leans the tail, so that its top overhangs."""
    x, y, z = point
    return Point(x, y, z + 0.22 * (0.6 - y) * fraction(z, -1.7, -1.9))


def _cabin() -> Shell:
    half = [atlas.CABIN_SIDE, atlas.PAINT, atlas.CABIN_TOP, atlas.CABIN_TOP]
    around = [*half, *reversed(half), atlas.SHADOW]
    rings = [_cabin_ring(*section) for section in CABIN_SECTIONS]
    return patchwork_loft(rings, lambda _band, side: around[side])


def _cabin_ring(z: float, roof_y: float, roof_x: float, foot_x: float) -> Ring:
    outline = (
        (foot_x, min(0.74, roof_y - 0.1)),
        (roof_x + 0.05, roof_y - 0.075),
        (roof_x, roof_y - 0.04),
        (0.26, roof_y - 0.01),
        (0, roof_y),
    )
    wraparound = 0.45 * fraction(z, -0.15, 0.75)
    return symmetric_ring([Point(x, y, z - wraparound * x * x) for x, y in outline])


def _mirror() -> Shell:
    def ring(x: float, y: float, z: float, size: float) -> Ring:
        outline = ((-0.5, -0.5), (-0.5, 0.5), (0.3, 0.4), (0.8, 0), (0.3, -0.45))
        return [Point(x, y + up * size, z + ahead * size) for ahead, up in outline]

    rings = [
        ring(0.72, 0.76, 0.5, 0.04),
        ring(0.84, 0.86, 0.47, 0.08),
        ring(0.99, 0.88, 0.43, 0.07),
    ]
    return patchwork_loft(rings, lambda band, _side: (atlas.CARBON, atlas.IVORY)[band])
