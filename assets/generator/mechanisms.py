"""The parts that move: wheels, main rotor and tail."""

import atlas
from animation import Pose
from body import AXLE_Y, AXLES_Z, TAIL_Z, WHEEL_WELL_X
from curves import mix
from geometry import (
    Point,
    Shell,
    aerofoil,
    circle,
    direction,
    joined,
    lathe,
    loft,
    on_both_sides,
    plate,
)

MAST_Z = -0.35
BOOM_Y = 0.6
BOOM_TRAVEL = 1.3
BOOM_SLOPE = 0.08
TYRE_HALF_WIDTH = 0.14


def moving_parts(pose: Pose) -> list[Shell]:
    return [*_wheels(pose), _main_rotor(pose), _tail(pose)]


def _wheels(pose: Pose) -> list[Shell]:
    tilt = 90 * pose.wheels
    x, y = mix(0.79, 1.24, pose.wheels), mix(AXLE_Y, 0.4, pose.wheels)
    wheel = _wheel().turned_about_z(tilt - 90).moved(x, y)

    axle_x, axle_y = direction(tilt)
    joint = (x - TYRE_HALF_WIDTH * axle_x, y - TYRE_HALF_WIDTH * axle_y)
    arm = loft(
        [
            [Point(end_x, end_y + up, ahead) for ahead, up in aerofoil(half, -half, 0.08)]
            for (end_x, end_y), half in (((WHEEL_WELL_X - 0.05, 0.24), 0.18), (joint, 0.06))
        ],
        atlas.STEEL,
    )
    return on_both_sides(*(part.moved(z=z) for z in AXLES_Z for part in (wheel, arm)))


def _wheel() -> Shell:
    """Lies flat, with its rim up."""
    side = TYRE_HALF_WIDTH
    return lathe(
        [
            (0, -side),
            (0.26, -side),
            (AXLE_Y, -side + 0.03),
            (AXLE_Y, side - 0.03),
            (0.26, side),
            (0, side - 0.03),
        ],
        sides=20,
        skins=[atlas.WHEEL_BACK, *[atlas.RUBBER] * 3, atlas.WHEEL_FACE],
    )


def _blade() -> Shell:
    """Reaches from the origin to x = 1."""
    sections = ((0, 0.035, -0.035), (0.16, 0.1, -0.1), (0.93, 0.09, -0.1), (1, 0.01, -0.1))
    return loft(
        [
            [Point(x, y, z) for z, y in aerofoil(leading, trailing, 0.03)]
            for x, leading, trailing in sections
        ],
        atlas.BLADE,
    )


def _main_rotor(pose: Pose) -> Shell:
    """Opens like an umbrella. Stowed, only its cap shows, as a lid on the roof."""
    cap = lathe(
        [(0.1, -0.07), (0.19, 0), (0.15, 0.035), (0, 0.055)],
        sides=12,
        skins=[atlas.CARBON, atlas.STEEL, atlas.PAINT],
    )
    mast = lathe(
        [(0.085, -0.6), (0.075, -0.3), (0.04, -0.27), (0.04, -0.05)],
        sides=6,
        skins=[atlas.CARBON, atlas.STEEL, atlas.STEEL],
    )
    blade = (
        _blade()
        .scaled(x=mix(0.4, 1.9, pose.blade_reach))
        .turned_about_x(-8 * pose.blade_reach)
        .turned_about_z(mix(-90, 2, pose.blade_spread))
        .moved(x=0.11, y=-0.03)
    )
    blades = [blade.turned_about_y(heading) for heading in (45, 135, 225, 315)]
    rotor = joined([cap, mast, *blades]).turned_about_y(-pose.rotor_degrees)
    return rotor.moved(y=mix(1.13, 1.62, pose.mast), z=MAST_Z)


def _tail(pose: Pose) -> Shell:
    """Stowed, the boom's tip is a jet nozzle and the fin is the pylon of the rear wing."""
    fin_height = mix(0.43, 0.62, pose.fin)
    fin_sweep = mix(0.04, 0.26, pose.fin)
    wing = _wing().scaled(x=mix(1, 0.65, pose.fin)).moved(y=fin_height, z=0.3 - fin_sweep)
    tail = joined([_boom(), _fin(fin_height, fin_sweep), wing, _skid(pose), _tail_rotor(pose)])
    travel = BOOM_TRAVEL * pose.boom
    return tail.moved(y=BOOM_Y + BOOM_SLOPE * travel, z=TAIL_Z - 0.06 - travel)


def _boom() -> Shell:
    """Runs forward from its tip at the origin."""
    rings = [
        [Point(x, y - BOOM_SLOPE * z, z) for x, y in circle(radius, 8)]
        for z, radius in ((0, 0.07), (0.08, 0.095), (1.5, 0.18))
    ]
    return loft(rings, atlas.BOOM)


def _fin(height: float, sweep: float) -> Shell:
    def section(y: float, leading: float, trailing: float, thickness: float) -> list[Point]:
        return [Point(x, y, z) for z, x in aerofoil(leading, trailing, thickness)]

    root = section(0, 0.55, 0.1, 0.08)
    return loft([root, section(height, 0.42 - sweep, 0.18 - sweep, 0.04)], atlas.FIN)


def _wing() -> Shell:
    span = 0.8
    rings = [
        [Point(x, y, z) for z, y in aerofoil(leading, -0.17, 0.05)]
        for x, leading in ((-span, 0.12), (0, 0.2), (span, 0.12))
    ]
    outline = ((0.17, -0.05), (0.1, 0.04), (-0.22, 0.07), (-0.18, -0.08))
    end_plate = plate(outline, 0.02, atlas.PAINT).moved(x=span)
    return joined([loft(rings, atlas.WING), *on_both_sides(end_plate)])


def _skid(pose: Pose) -> Shell:
    """The fin under the boom, which swings out of it like the blade of a pocket knife."""
    outline = ((0, 0.07), (0, -0.08), (-0.46, -0.04), (-0.42, 0.03))
    return plate(outline, 0.03, atlas.PAINT).turned_about_x(-50 * pose.fin).moved(y=-0.03, z=0.56)


def _tail_rotor(pose: Pose) -> Shell:
    hub = lathe([(0.03, -0.16), (0.05, 0.02), (0, 0.06)], sides=6, skins=[atlas.STEEL] * 2)
    reach = mix(0.06, 0.44, pose.fin)
    blade = _blade().scaled(x=reach, y=0.6, z=mix(0.1, 0.45, pose.fin))
    blades = [blade.turned_about_y(heading) for heading in (0, 120, 240)]
    rotor = joined([hub, *blades]).turned_about_y(-pose.rotor_degrees - 60 * pose.fin)
    size = mix(0.4, 1, pose.fin)
    return rotor.scaled(y=size).turned_about_z(-90).moved(x=0.17 * pose.fin, y=-0.01, z=0.2)
