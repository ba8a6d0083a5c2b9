"""Meshes, a file and cameras whose pictures can be worked out by hand."""

import base64
import json

import numpy as np

import culet

SIZE = 32, 24
K = np.array([[20, 0, 15.5], [0, 20, 11.5], [0, 0, 1]])
FRONT = culet.look_at((0, 0, 10), (0, 0, 0))  # from there, a unit at z = 0 is 2 pixels
CORNERS = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]], np.float32)
FACES = np.array([[0, 1, 2], [0, 2, 3]])
SQUARE = culet.Mesh(CORNERS, FACES, two_sided=True)


def at(x=0, y=0, z=0, scale=1):
    matrix = np.diag([scale, scale, scale, 1.0])
    matrix[:3, 3] = x, y, z
    return matrix


def random_poses(random, *shape):
    """In front of the origin and looking near it, with any roll."""
    eyes = random.uniform([-4, -4, 6], [4, 4, 10], (*shape, 3))
    return culet.look_at(eyes, random.uniform(-1, 1, 3), random.normal(size=(*shape, 3)))


def random_transforms(random, *shape):
    matrices = np.zeros((*shape, 4, 4)) + np.eye(4)
    matrices[..., :3, :3] = random.normal(size=(*shape, 3, 3))
    matrices[..., :3, 3] = random.uniform(-3, 3, (*shape, 3))
    return matrices


def assert_same(pictures, others):
    assert pictures.keys() == others.keys()
    for name in pictures:
        np.testing.assert_array_equal(pictures[name], others[name], err_msg=name, strict=True)


def write_room(folder):
    """A door of two primitives at z = 0, which slides 4 to the right in a second, and a wall behind
    it. The door's node comes first in the tree and last in the file."""
    data = np.concatenate([CORNERS[FACES].flat, [0, 1], [0, 0, 0, 4, 0, 0]]).astype("<f4").tobytes()

    def accessor(start, count, kind, **more):
        where = {"bufferView": 0, "byteOffset": 4 * start}
        return {**where, "componentType": 5126, "count": count, "type": kind, **more}

    halves = [{"attributes": {"POSITION": index}} for index in (0, 1)]
    box = {"min": [-1, -1, 0], "max": [1, 1, 0]}
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    document = {
        "asset": {"version": "2.0"},
        "buffers": [{"uri": uri, "byteLength": len(data)}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "accessors": [
            accessor(0, 3, "VEC3", **box),
            accessor(9, 3, "VEC3", **box),
            accessor(18, 2, "SCALAR", min=[0], max=[1]),
            accessor(20, 2, "VEC3"),
        ],
        "meshes": [{"primitives": halves}],
        "cameras": [
            {"name": "front", "type": "perspective", "perspective": {"yfov": 1, "znear": 1}}
        ],
        "nodes": [
            {"name": "Wall é", "mesh": 0, "translation": [0, 0, -10], "scale": [6, 6, 6]},
            {"name": "Doors", "children": [3]},
            {"camera": 0, "translation": [0, 0, 10]},
            {"name": "Door [7]", "mesh": 0, "extras": {"fire": [30]}},
        ],
        "scenes": [{"nodes": [1, 0, 2]}],
        "animations": [
            {
                "name": "open",
                "samplers": [{"input": 2, "output": 3}],
                "channels": [{"sampler": 0, "target": {"node": 3, "path": "translation"}}],
            }
        ],
    }
    path = folder / "room.gltf"
    path.write_text(json.dumps(document))
    return path
