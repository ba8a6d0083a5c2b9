#!/usr/bin/env python3
"""Writes a scene like a scan: one rocky surface in 64 tiles, of so many million triangles.

The surface is the same for any number. Its camera flies from afar down to it in 20 seconds.
"""

from __future__ import annotations

import argparse
import functools
import json
import math
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray
from scan_surface import SIDE, Floats, Surface

Json = dict[str, Any]

TILES = 8  # a side
JITTER = 0.24  # in cells; any more, and a cell might not be convex
BAND_VERTICES = 8192  # at a time, so that they stay in the cache
MOST_MILLIONS = 4000
FLOAT, UNSIGNED_INT = 5126, 5125

FLIGHT_SECONDS, KEYS = 20, 601
HEADING = -2.3  # radians to the left of -Z
LANDING = np.array([-112.0, -200.0])  # x and z
START_DISTANCE, START_HEIGHT, CLEARANCE = 1750.0, 1150.0, 2.0  # metres

# ---- Tiles ---------------------------------------------------------------------------------------


def jitter(keys: NDArray[np.uint32]) -> Floats:
    """By a hash, so that the tiles on both sides of a rim agree."""
    for factor in 0x9E3779B1, 0x85EBCA6B, 0xC2B2AE35:
        keys = (keys ^ keys >> np.uint32(15)) * np.uint32(factor)
    return np.asarray(keys.astype(np.float32) * (2 * JITTER / 2**32) - JITTER, np.float32)


def sample(surface: Surface, cells: int, columns: range, rows: range) -> tuple[Floats, Floats]:
    """Takes columns and rows of the whole scene's grid, which has so many cells a side."""
    i, j = (each.ravel().astype(np.uint32) for each in np.meshgrid(columns, rows))
    keys = (j * np.uint32(cells + 1) + i) * np.uint32(2)
    east = i.astype(np.float32) - cells / 2 + jitter(keys)
    south = j.astype(np.float32) - cells / 2 + jitter(keys + np.uint32(1))
    return surface.at(east * (SIDE / cells), south * (SIDE / cells))


def triangulate(positions: Floats, width: int, first: int) -> NDArray[np.uint32]:
    """Splits each cell of some rows of vertices along its shorter diagonal."""
    grid = positions.reshape(-1, width, 3)
    falling, rising = grid[:-1, :-1] - grid[1:, 1:], grid[:-1, 1:] - grid[1:, :-1]
    falls = np.einsum("ijk,ijk->ij", falling - rising, falling + rising) < 0
    corners = np.array(
        [[0, width, 1, 1, width, width + 1], [0, width + 1, 1, 0, width, width + 1]], np.uint32
    )
    cells = np.arange(first, first + len(positions), dtype=np.uint32).reshape(-1, width, 1)
    return np.asarray(cells[:-1, :-1] + corners.take(falls.astype(np.intp), axis=0))


def write_tile(surface: Surface, cells: int, tile: int, path: Path) -> Json:
    """Writes positions, normals and indices, and returns the box of the first."""
    width, band = cells + 1, max(BAND_VERTICES // (cells + 1), 1)
    top, left = (cells * each for each in divmod(tile, TILES))
    low, high = np.full(3, np.inf), np.full(3, -np.inf)
    above: Floats = np.empty((0, 3), np.float32)  # the last row of the band before
    with path.open("wb") as file:
        for row in range(0, width, band):
            rows = range(top + row, top + min(row + band, width))
            positions, normals = sample(surface, cells * TILES, range(left, left + width), rows)
            start = max(row - 1, 0)
            indices = triangulate(np.concatenate([above, positions]), width, start * width)
            for offset, values in (
                (12 * row * width, positions),
                (12 * (width + row) * width, normals),
                (24 * (width * width + start * cells), indices),
            ):
                file.seek(offset)
                file.write(values.data)
            low = np.minimum(low, [axis.min() for axis in positions.T])
            high = np.maximum(high, [axis.max() for axis in positions.T])
            above = positions[-width:]
    return {"min": low.tolist(), "max": high.tolist()}


# ---- The flight ----------------------------------------------------------------------------------


def ground_below(surface: Surface, places: NDArray[np.float64]) -> NDArray[np.float64]:
    """The highest point around each x and z."""
    around = np.stack(np.meshgrid(*[np.linspace(-3, 3, 13)] * 2), axis=-1).reshape(-1, 2)
    east, south = np.clip(places[:, None] + around, -SIDE / 2, SIDE / 2).reshape(-1, 2).T
    positions, _ = surface.at(east.astype(np.float32), south.astype(np.float32))
    return np.asarray(positions[:, 1].reshape(len(places), -1).max(axis=1), np.float64)


def plan_flight(surface: Surface) -> list[Floats]:
    """Times, positions and rotations. It halves its height at a steady rate, then skims."""
    share = np.linspace(0, 1, KEYS)
    left = np.exp(-6.5 * share) * (1 - share**4)
    distance = START_DISTANCE * left + 60 * (1 - share)
    places = LANDING + distance[:, None] * [math.sin(HEADING), math.cos(HEADING)]
    # It never climbs. A mean of maxima over the same window is smooth, and never below the ground.
    floor = np.maximum.accumulate(ground_below(surface, places)[::-1])[::-1]
    for reduce in np.max, np.mean:
        floor = reduce(np.lib.stride_tricks.sliding_window_view(np.pad(floor, 25, "edge"), 51), 1)
    height = CLEARANCE + START_HEIGHT * left**1.25
    pitch = -0.17 - 0.75 * np.arctan2(height, distance + 60)
    sine, cosine = math.sin(HEADING / 2), math.cos(HEADING / 2)
    down, level = np.sin(pitch / 2), np.cos(pitch / 2)
    keys = (
        [share * FLIGHT_SECONDS],
        [places[:, 0], floor + height, places[:, 1]],
        [cosine * down, sine * level, -sine * down, cosine * level],
    )
    return [np.stack(each, axis=1).astype(np.float32) for each in keys]


# ---- The scene -----------------------------------------------------------------------------------


def add_buffer(gltf: Json, path: Path, accessors: list[Json]) -> range:
    """The accessors' values lie in the file one after the other. Returns their indices."""
    offset = 0
    for accessor in accessors:
        size = 4 * accessor["count"] * {"SCALAR": 1, "VEC3": 3, "VEC4": 4}[accessor["type"]]
        view = {"buffer": len(gltf["buffers"]), "byteOffset": offset, "byteLength": size}
        gltf["accessors"].append(
            {"bufferView": len(gltf["bufferViews"]), "componentType": FLOAT, **accessor}
        )
        gltf["bufferViews"].append(view)
        offset += size
    gltf["buffers"].append({"uri": quote(path.name), "byteLength": offset})
    return range(len(gltf["accessors"]) - len(accessors), len(gltf["accessors"]))


def add_tile(gltf: Json, path: Path, cells: int, box: Json) -> None:
    vectors = {"count": (cells + 1) ** 2, "type": "VEC3"}
    corners = {"count": 6 * cells**2, "type": "SCALAR", "componentType": UNSIGNED_INT}
    positions, normals, indices = add_buffer(gltf, path, [vectors | box, vectors, corners])
    primitive = {"attributes": {"POSITION": positions, "NORMAL": normals}, "indices": indices}
    name = f"tile {len(gltf['meshes'])}"
    gltf["nodes"].append({"name": name, "mesh": len(gltf["meshes"])})
    gltf["meshes"].append({"name": name, "primitives": [primitive | {"material": 0}]})


def add_flight(gltf: Json, path: Path, keys: list[Floats]) -> None:
    path.write_bytes(b"".join(each.tobytes() for each in keys))
    accessors: list[Json] = [{"count": KEYS, "type": kind} for kind in ("SCALAR", "VEC3", "VEC4")]
    accessors[0] |= {"min": [0], "max": [FLIGHT_SECONDS]}
    times, *outputs = add_buffer(gltf, path, accessors)
    start = {"translation": keys[1][0].tolist(), "rotation": keys[2][0].tolist()}
    targets = [{"node": len(gltf["nodes"]), "path": each} for each in start]
    gltf["nodes"].append({"name": "flight", "camera": 0, **start})
    lens = {"yfov": math.radians(50), "znear": 0.1}
    gltf["cameras"] = [{"type": "perspective", "perspective": lens}]
    samplers = [{"input": times, "output": each} for each in outputs]
    channels = [{"sampler": index, "target": each} for index, each in enumerate(targets)]
    gltf["animations"] = [{"name": "flight", "samplers": samplers, "channels": channels}]


def write_scan(millions: float, path: Path) -> int:
    """Returns the number of triangles, which is rounded up to fill the tiles."""
    surface, cells = Surface.make(), math.ceil(math.sqrt(millions * 1e6 / 2) / TILES)
    rock = {"baseColorFactor": [0.46, 0.27, 0.16, 1], "metallicFactor": 0, "roughnessFactor": 0.9}
    gltf: Json = {key: [] for key in ("nodes", "meshes", "accessors", "bufferViews", "buffers")}
    gltf["asset"] = {"version": "2.0", "generator": "make_scan.py"}
    gltf["materials"] = [{"name": "rock", "pbrMetallicRoughness": rock}]
    files = [path.with_name(f"{path.stem}-{tile:02}.bin") for tile in range(TILES**2)]
    with ProcessPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        boxes = pool.map(functools.partial(write_tile, surface, cells), range(len(files)), files)
        for file, box in zip(files, boxes, strict=True):
            add_tile(gltf, file, cells, box)
    add_flight(gltf, path.with_name(f"{path.stem}-flight.bin"), plan_flight(surface))
    gltf |= {"scene": 0, "scenes": [{"nodes": list(range(len(gltf["nodes"])))}]}
    path.write_text(json.dumps(gltf) + "\n", encoding="utf-8")
    return 2 * (cells * TILES) ** 2


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("millions", type=float, help="of triangles, which take 24 bytes each")
    parser.add_argument("output", type=Path, help="a .gltf file; its .bin files go beside it")
    args = parser.parse_args()
    if not 0 < args.millions <= MOST_MILLIONS:
        parser.error(f"millions must be above 0, and at most {MOST_MILLIONS}")
    try:
        print(f"Wrote {write_scan(args.millions, args.output):,} triangles to {args.output}")
    except OSError as error:
        sys.exit(f"make_scan: {error}")
