"""A small scene whose pictures can be worked out by hand."""

import base64
import json
import struct

from harness import CommandTest

DOOR, PRIZE, SIGN = 1, 2, 3
SMALL = "--size=33x21"


def with_buffer(data):
    """The start of a glTF file, with one view of these bytes."""
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    return {
        "asset": {"version": "2.0", "generator": "red \x1b[31m"},
        "buffers": [{"uri": uri, "byteLength": len(data)}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
    }


def door_scene():
    """Squares that face +Z: a door at z = 0 that is gone after a second, a prize behind it, and a
    sign above and to the left. The cameras are at z = 10."""
    corners = [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0]
    times, places = [0, 1], [0, 0, 0, 50, 0, 0]
    data = struct.pack("<26f", *corners, *times, *places)

    def accessor(start, count, kind, **bounds):
        return {
            "bufferView": 0,
            "byteOffset": 4 * start,
            "componentType": 5126,
            "count": count,
            "type": kind,
            **bounds,
        }

    return with_buffer(data) | {
        "accessors": [
            accessor(0, 6, "VEC3", min=[-1, -1, 0], max=[1, 1, 0]),
            accessor(18, 2, "SCALAR", min=[0], max=[1]),
            accessor(20, 2, "VEC3"),
        ],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "cameras": [
            {"name": "front", "type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}},
            {
                "name": "flat",
                "type": "orthographic",
                "orthographic": {"xmag": 1, "ymag": 5, "znear": 0, "zfar": 11},
            },
        ],
        "nodes": [
            {"name": "door \x1b[31m", "mesh": 0, "scale": [3, 3, 1]},
            {"name": "prize", "mesh": 0, "translation": [0, 0, -2], "scale": [0.5, 0.5, 1]},
            {"mesh": 0, "translation": [-5, 4, 0]},
            {"camera": 0, "translation": [0, 0, 10]},
            {"camera": 1, "translation": [0, 0, 10]},
        ],
        "animations": [
            {
                "name": "open",
                "samplers": [{"input": 1, "output": 2, "interpolation": "STEP"}],
                "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
            }
        ],
        "scenes": [{"nodes": [0, 1, 2, 3, 4]}],
    }


class DoorTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.save(door_scene())

    def save(self, scene):
        (self.folder / "door.gltf").write_text(json.dumps(scene))

    def render(self, *arguments, **how):
        return self.culet("render", "door.gltf", SMALL, *arguments, **how)

    def assert_centre(self, arguments, number, depth):
        self.render(*arguments.split(), "--ids=i.npy", "--depth=d.npy")
        self.assertEqual(self.rows("i.npy")[10][16], number, arguments)
        self.assertAlmostEqual(self.rows("d.npy")[10][16], depth, 3, arguments)
