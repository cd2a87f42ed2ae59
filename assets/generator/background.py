"""Paints soft clouds in an evening sky, on a tile that joins itself along both axes."""

import math
import random
from collections.abc import Iterable

import png
from canvas import Colour
from curves import ease, mix, spline
from geometry import direction

Field = list[list[float]]

# Powers of two are the quickest to wrap.
WIDTH = 1024
HEIGHT = 1024

SHADES = 96  # enough that neighbours differ by about one step of each channel
SKY_TO_SUNLIT_CLOUD = {0: (15, 36, 78), 0.3: (28, 61, 114), 0.65: (60, 94, 148), 1: (112, 134, 180)}


def picture() -> bytes:
    chance = random.Random(11)
    haze = _noise(2, chance)
    banks = _weighted_sum([(0.8, _noise(3, chance)), (0.6, _noise(5, chance))])
    billows = _weighted_sum(
        (3.6 / cells, _folded(_noise(cells, chance))) for cells in (9, 17, 31, 59, 113)
    )
    density = _weighted_sum([(1, banks), (1, billows)])
    rows = [
        bytes(
            round((SHADES - 1) * _brightness(haze[y][x], density[y][x], _sunlight(density, x, y)))
            for x in range(WIDTH)
        )
        for y in range(HEIGHT)
    ]
    return png.encode_indexed(rows, [_shade(step / (SHADES - 1)) for step in range(SHADES)])


def _sunlight(density: Field, x: int, y: int) -> float:
    """From -1 under thicker cloud to 1 under thinner. Negative indices wrap, as the tile does."""
    sunward = ((0, 5), (6, 7), (1, 13), (11, 16), (4, 23), (16, 28), (2, 35), (13, 44))
    cover = sum(density[y - up][x - left] for left, up in sunward) / len(sunward)
    return math.tanh(4.5 * (density[y][x] - cover))


def _brightness(haze: float, density: float, sunlight: float) -> float:
    sky = 0.14 + 0.14 * haze + 0.14 * ease(density, -0.3, 0.35)
    cloud = 0.46 + 0.14 * ease(density, 0.2, 0.7) + 0.36 * sunlight
    return mix(sky, cloud, ease(density, 0.17, 0.4))


def _shade(brightness: float) -> Colour:
    stops = SKY_TO_SUNLIT_CLOUD.items()
    return tuple(
        spline({at: colour[channel] for at, colour in stops}, brightness) for channel in range(3)
    )


def _noise(cells_across: int, chance: random.Random) -> Field:
    """Gradient noise on a lattice that wraps. Its cells are wider than tall, as clouds are."""
    cells_down = round(cells_across * 1.5)
    slopes = [
        [direction(360 * chance.random()) for _ in range(cells_across)] for _ in range(cells_down)
    ]
    columns = _lattice_steps(WIDTH, cells_across, chance.random())
    field = []
    for row, v, down in _lattice_steps(HEIGHT, cells_down, chance.random()):
        # Along one line of texels, each lattice column comes down to a slope and a height.
        edges = [
            (mix(above[0], below[0], down), mix(above[1] * v, below[1] * (v - 1), down))
            for above, below in zip(slopes[row - 1], slopes[row], strict=True)
        ]
        line = []
        for column, u, across in columns:
            (left_slope, left), (right_slope, right) = edges[column - 1], edges[column]
            line.append(mix(left + left_slope * u, right + right_slope * (u - 1), across))
        field.append(line)
    return field


def _lattice_steps(texels: int, cells: int, shift: float) -> list[tuple[int, float, float]]:
    """For each texel: its cell, its place in the cell, and the weight of the cell's far side."""
    places = (divmod(texel * cells / texels + shift, 1) for texel in range(texels))
    return [(int(cell) % cells, t, t**3 * (10 - 15 * t + 6 * t * t)) for cell, t in places]


def _folded(field: Field) -> Field:
    """Turns waves into rounded heaps."""
    return [[math.hypot(value, 0.06) for value in row] for row in field]


def _weighted_sum(layers: Iterable[tuple[float, Field]]) -> Field:
    total = [[0.0] * WIDTH for _ in range(HEIGHT)]
    for weight, field in layers:
        for y, row in enumerate(field):
            total[y] = [
                so_far + weight * value for so_far, value in zip(total[y], row, strict=True)
            ]
    return total
