"""Ways to get from one number to another."""

import math
from collections.abc import Mapping


def mix(start: float, end: float, amount: float) -> float:
    return start + (end - start) * amount


def fraction(value: float, start: float, end: float) -> float:
    """How far `value` has come from `start` to `end`, held between 0 and 1."""
    return min(1.0, max(0.0, (value - start) / (end - start)))


def ease(value: float, start: float, end: float) -> float:
    """Like `fraction`, but sets off and arrives gently."""
    return (1 - math.cos(math.pi * fraction(value, start, end))) / 2


def spline(knots: Mapping[float, float], at: float) -> float:
    """The height at `at` of a smooth curve through the knots."""
    xs = sorted(knots)

    def slope(knot: int) -> float:
        before, after = xs[max(knot - 1, 0)], xs[min(knot + 1, len(xs) - 1)]
        return (knots[after] - knots[before]) / (after - before)

    left = sum(x <= at for x in xs[1:-1])
    start, end = xs[left], xs[left + 1]
    t = fraction(at, start, end)
    bend = (end - start) * t * (1 - t) * mix(slope(left), -slope(left + 1), t)
    return mix(knots[start], knots[end], t * t * (3 - 2 * t)) + bend
