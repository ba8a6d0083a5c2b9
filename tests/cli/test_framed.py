"""The framing camera, judged by what its pictures show."""

import base64
import json
import math
import struct

from harness import CommandTest

# An octahedron, which fills little of its box. Its morph target draws one tip far out.
TIPS = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]
FACES = [0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5]
STRETCH = [(0, 0, 0)] * 2 + [(0.5, 1, 0)] + [(0, 0, 0)] * 3
TURN = [0.2, 0.4, 0.1, math.sqrt(0.79)]
PLAIN = ("--ao=off", "--shadows=off")


def gems():
    """Three: one that is turned, one that is morphed, and one that a joint carries off."""
    arrays = [
        ("f", 5126, "VEC3", sum(TIPS, ())),
        ("f", 5126, "VEC3", sum(STRETCH, ())),
        ("I", 5125, "SCALAR", FACES),
        ("B", 5121, "VEC4", [0] * 24),
        ("f", 5126, "VEC4", [1, 0, 0, 0] * 6),
    ]
    data, views, accessors = b"", [], []
    for code, component, kind, values in arrays:
        packed = struct.pack(f"<{len(values)}{code}", *values)
        count = len(values) // {"SCALAR": 1, "VEC3": 3, "VEC4": 4}[kind]
        accessors.append(
            {"bufferView": len(views), "componentType": component, "type": kind, "count": count}
        )
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(packed)})
        data += packed
    plain = {"attributes": {"POSITION": 0}, "indices": 2}
    skinned = {"attributes": {"POSITION": 0, "JOINTS_0": 3, "WEIGHTS_0": 4}, "indices": 2}
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    return {
        "asset": {"version": "2.0"},
        "buffers": [{"uri": uri, "byteLength": len(data)}],
        "bufferViews": views,
        "accessors": accessors,
        "meshes": [
            {"primitives": [plain]},
            {"primitives": [{**plain, "targets": [{"POSITION": 1}]}], "weights": [0.8]},
            {"primitives": [skinned]},
        ],
        "skins": [{"joints": [3]}],
        "nodes": [
            {"name": "turned", "mesh": 0, "rotation": TURN},
            {"name": "morphed", "mesh": 1, "translation": [1.2, 1, -1]},
            {"name": "skinned", "mesh": 2, "skin": 0},
            {"translation": [-1, -0.5, 2], "rotation": TURN},
        ],
        "scenes": [{"nodes": [0, 1, 2, 3]}],
    }


class Framing(CommandTest):
    def assert_tight(self, *options, size="160x120"):
        (self.folder / "gems.gltf").write_text(json.dumps(gems()))
        self.culet("render", "gems.gltf", "--size", size, *PLAIN, *options, "--ids=ids.npy")
        rows, fills = self.rows("ids.npy"), []
        for lines in rows, list(zip(*rows, strict=True)):
            shown = [at for at, line in enumerate(lines) if any(line)]
            fills.append((shown[-1] + 1 - shown[0]) / len(lines))
            self.assertAlmostEqual((shown[0] + shown[-1]) / 2, (len(lines) - 1) / 2, delta=1.5)
        self.assertAlmostEqual(max(fills), 0.89, delta=0.02)

    def test_posed_vertices_fill_any_shape_of_picture(self):
        self.assert_tight()
        self.assert_tight("--fov=90", "--from=-1,0.2,0.4", size="120x300")
        self.assert_tight("--projection=ortho", "--from=top", size="300x120")

    def test_it_follows_what_is_hidden_and_added(self):
        self.assert_tight("--only=skinned")
        self.assert_tight("--hide=skinned", "--add=gems.gltf", "--at=3,0,1,40")

    def test_it_fits_what_planes_keep(self):
        self.assert_tight("--clip=-1,-1,0.3,0.2")
        within = [f"--clip={plane},0.1" for plane in ("1,0,0", "0,1,0", "0,0,1", "-1,-1,-1")]
        self.assert_tight("--only=turned", *within)
