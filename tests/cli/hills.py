"""A model with one mesh that is just large enough to stream once it is cooked."""

import json
import math
import random
from array import array

CELLS = 256
TRIANGLES = 2 * CELLS**2
NEAR = ("--eye=0,0.5,3.5", "--target=0,0,0")  # a camera that sees both fine and coarse levels


def write_hills(folder):
    """Rough ground, 8 wide, as hills.gltf and hills.bin."""
    dice, width = random.Random(1), CELLS + 1
    positions, indices = array("f"), array("I")
    for row in range(width):
        for column in range(width):
            x, z = 8 * column / CELLS - 4, 8 * row / CELLS - 4
            positions.extend((x, 0.3 * math.sin(2 * x) * math.sin(z) + dice.random() / 100, z))
            if row < CELLS and column < CELLS:
                at = row * width + column
                indices.extend((at, at + width, at + 1, at + 1, at + width, at + width + 1))
    size = (folder / "hills.bin").write_bytes(positions.tobytes() + indices.tobytes())
    split = 4 * len(positions)
    gltf = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}, {"name": "empty"}],
        "nodes": [{"name": "hills", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": width**2, "type": "VEC3"},
            {"bufferView": 1, "componentType": 5125, "count": len(indices), "type": "SCALAR"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": split},
            {"buffer": 0, "byteOffset": split, "byteLength": size - split},
        ],
        "buffers": [{"uri": "hills.bin", "byteLength": size}],
    }
    (folder / "hills.gltf").write_text(json.dumps(gltf))


def damage_a_fine_page(path):
    """Most of a cooked file is its finest level, which is read only when a view needs it."""
    data = bytearray(path.read_bytes())
    data[len(data) * 3 // 4] ^= 1
    path.write_bytes(data)
