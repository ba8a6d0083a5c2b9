"""An eroded massif of layered rock, as a function from a square to space with exact normals.

Its points take only operations that IEEE rounds correctly, so one comes out the same in any array.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[Any]  # float32
Grid = NDArray[Any]  # float64

SIDE = 1024.0  # metres, centred on the origin
PEAK = 230.0
LAND_TEXELS, ROCK_TEXELS = 1024, 512

# Metres between a layer's cliffs, and their share of its height.
STRATA = ((37.0, 0.8), (8.3, 0.5))
# For each size of rock: the metres after which it repeats, and how far it moves points sideways and
# upwards. The last has detail down to about 15 cm.
ROCKS = ((370.0, 1.9, 0.9), (101.0, 0.36, 0.36), (31.0, 0.06, 0.11))

# ---- The tables ----------------------------------------------------------------------------------


def noise(random: np.random.Generator, size: int, longest: float, falloff: float) -> Grid:
    """Periodic, with a deviation of 1, and waves of up to `longest` of the grid's side."""
    frequency = np.hypot(np.fft.fftfreq(size)[:, None], np.fft.rfftfreq(size)) * size
    gain = (frequency + 1 / longest) ** -falloff * (frequency > 0)
    values = np.fft.irfft2(np.fft.rfft2(random.standard_normal((size, size))) * gain)
    return values / float(values.std())


def blur(grid: Grid) -> Grid:
    for axis in 0, 1:
        grid = (np.roll(grid, 1, axis) + 2 * grid + np.roll(grid, -1, axis)) / 4
    return grid


def erode(height: Grid, steps: int, rate: float) -> Grid:
    """Each cell drains into its steepest neighbour, and sinks by the root of what flows through."""
    size = len(height)
    ways = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1)]
    offsets = np.array([i * size + j for i, j in ways])
    water: Grid = np.ones(size * size)
    for _ in range(steps):
        around = np.pad(height.astype(np.float32), 1, constant_values=np.inf)
        slopes = [
            (around[1 + i :, 1 + j :][:size, :size] - around[1:-1, 1:-1]) / (math.hypot(i, j) or 1)
            for i, j in ways
        ]
        cells = np.arange(size * size)
        below = cells + offsets[np.argmin(slopes, axis=0).ravel()]
        for _ in range(8):
            water = 1 + np.bincount(below, water * (below != cells), size * size)
        pull = rate * np.sqrt(water - 1).reshape(size, size)
        height = (height + pull * height.ravel()[below].reshape(size, size)) / (1 + pull)
    return height


def make_land(random: np.random.Generator) -> Grid:
    """Wide valleys are cut first, and finer ones each time that the grid doubles."""
    size = LAND_TEXELS // 32
    across = np.linspace(-1, 1, size)
    dome = np.clip(1.2 - np.hypot(across[:, None], across), 0.03, None)
    height = dome * (1 + 0.25 * noise(random, size, 0.5, 3))
    for rate in 0.13, 0.07, 0.04, 0.025, 0.02:
        height = erode(height + noise(random, size, 0.1, 1) * 0.2 / size, 10, rate)
        size *= 2
        # Bent, so that no valley follows the grid.
        bends = [noise(random, size, 24 / size, 4) for _ in range(2)]
        rows, columns = np.clip((np.indices((size, size)) + bends) / 2, 0, size / 2 - 1).astype(int)
        height = blur(blur(height[rows, columns]))
    return np.asarray(height * (PEAK / height.max()))


def make_blocks(random: np.random.Generator, cells: int) -> Grid:
    """Periodic Voronoi cells, each a tilted face, with cracks between them."""
    sites = random.random((2, cells, cells))
    faces = random.standard_normal((3, cells, cells))
    point = np.indices((ROCK_TEXELS, ROCK_TEXELS)) * (cells / ROCK_TEXELS)
    point += [0.07 * noise(random, ROCK_TEXELS, 2 / cells, 3) for _ in point]
    nearest, second, height = np.full((3, ROCK_TEXELS, ROCK_TEXELS), 9.0)
    for step in np.ndindex(3, 3):
        cell = np.floor(point).astype(int) + np.reshape(step, (2, 1, 1)) - 1
        i, j = cell % cells
        u, v = point - cell - sites[:, i, j]
        distance = np.hypot(u, v)
        face = 0.5 * faces[0, i, j] + faces[1, i, j] * u + faces[2, i, j] * v
        height = np.where(distance < nearest, face, height)
        second = np.minimum(second, np.maximum(nearest, distance))
        nearest = np.minimum(nearest, distance)
    return np.asarray((1.5 + 0.6 * height) * (1 - np.exp(-5 * (second - nearest))))


def make_rock(random: np.random.Generator) -> Grid:
    rock = make_blocks(random, 16) + 0.22 * make_blocks(random, 43)
    rock += 0.5 * noise(random, ROCK_TEXELS, 0.15, 2.3)
    return rock - float(rock.mean())


# ---- Fields: arrays of a value, and of its derivatives by the square's two coordinates -----------


def spline(coordinate: Floats, size: int) -> tuple[NDArray[np.intp], list[Floats], list[Floats]]:
    """The first of three texels of a quadratic B-spline, their weights, and their derivatives."""
    whole = np.floor(coordinate)
    after = coordinate - whole
    before = 1 - after
    weights = [0.5 * before * before, 0.5 + before * after, 0.5 * after * after]
    return whole.astype(np.intp) & (size - 1), weights, [-before, before - after, after]


def blend(weights: list[Floats], values: list[Floats]) -> Floats:
    total: Floats = weights[0] * values[0] + weights[1] * values[1] + weights[2] * values[2]
    return total


def pad(grid: Grid) -> Floats:
    return np.pad(grid, (0, 2), "wrap").astype(np.float32)


def look_up(table: Floats, u: Floats, v: Floats) -> Floats:
    """The field that a padded, periodic table gives at two fields of texels."""
    stride, texels = len(table), table.ravel()
    column, by_u, slope_u = spline(u[0], stride - 2)
    row, by_v, slope_v = spline(v[0], stride - 2)
    first = row * stride + column
    rows = [[texels[j * stride + i :].take(first) for i in range(3)] for j in range(3)]
    values = [blend(by_u, each) for each in rows]
    slopes = [blend(slope_u, each) for each in rows]
    field: Floats = u * blend(by_v, slopes) + v * blend(slope_v, values)
    field[0] = blend(by_v, values)
    return field


def terrace(height: Floats, period: float, share: float) -> Floats:
    """Makes slopes take turns at being steeper and flatter."""
    phase = height[0] / period
    phase -= np.floor(phase) + 0.5
    bump = 1 - 4 * phase * phase
    field: Floats = height * (1 + 1.25 * share * bump * (5 * bump - 4))
    field[0] = height[0] + 1.25 * share * period * phase * bump * bump
    return field


@dataclass(frozen=True)
class Surface:
    land: Floats
    rock: Floats

    @staticmethod
    def make() -> Surface:
        random = np.random.default_rng(7)
        return Surface(pad(make_land(random)), pad(make_rock(random)))

    def at(self, east: Floats, south: Floats) -> tuple[Floats, Floats]:
        """Returns the (N, 3) positions and normals that N points of the square are taken to."""
        zero, one = np.zeros_like(east), np.ones_like(east)
        x, z = np.stack([east, one, zero]), np.stack([south, zero, one])
        u, v = (each * ((LAND_TEXELS - 24) / SIDE) for each in (x, z))
        u[0] += LAND_TEXELS / 2
        v[0] += LAND_TEXELS / 2
        y = look_up(self.land, u, v)
        for period, share in STRATA:
            y = terrace(y, period, share)
        # Each step shears space along one axis, so cliffs overhang but never pass through another.
        for period, sideways, upwards in ROCKS:
            k = ROCK_TEXELS / period
            x += sideways * look_up(self.rock, 0.7 * k * z, 1.5 * k * y)
            z += sideways * look_up(self.rock, 1.5 * k * y, 0.7 * k * x)
            y += upwards * look_up(self.rock, k * (0.8 * x + 0.6 * z), k * (0.8 * z - 0.6 * x))
        normal = [a[2] * b[1] - b[2] * a[1] for a, b in ((y, z), (z, x), (x, y))]
        length = np.sqrt(blend(normal, normal))
        return np.stack([x[0], y[0], z[0]], 1), np.stack([each / length for each in normal], 1)
