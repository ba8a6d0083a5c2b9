"""A model of unlit cubes in a row, whose colours tell them apart on the screen."""

import base64
import json
import struct

RED, GREEN, BLUE = 0xFF0000, 0x00FF00, 0x0000FF
DOOR = "Tür\x1b[31m\nB"
BOLTS = 300


def pump_model():
    """From left to right: a red housing, a green rotor and a blue door. A pane of glass stands
    above the rotor, in front of a second, small rotor."""
    corners = [1 if i >> axis & 1 else -1 for i in range(8) for axis in range(3)]
    faces = [(0, 2, 3, 1), (4, 5, 7, 6), (0, 1, 5, 4), (2, 6, 7, 3), (0, 4, 6, 2), (1, 3, 7, 5)]
    indices = [face[i] for face in faces for i in (0, 1, 2, 0, 2, 3)]
    data = struct.pack("<24f36I", *corners, *indices)
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()

    def material(name, *colour, **more):
        return {
            "name": name,
            "pbrMetallicRoughness": {"baseColorFactor": colour},
            "extensions": {"KHR_materials_unlit": {}},
            **more,
        }

    extras = {"part": "H-17\x07", "mass": {"kg": 4.5}}
    box = {"min": [-1, -1, -1], "max": [1, 1, 1]}
    return json.dumps(
        {
            "asset": {"version": "2.0"},
            "buffers": [{"uri": uri, "byteLength": len(data)}],
            "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
            "accessors": [
                {"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3", **box},
                {
                    "bufferView": 0,
                    "byteOffset": 96,
                    "componentType": 5125,
                    "count": 36,
                    "type": "SCALAR",
                },
            ],
            "materials": [
                material("red", 1, 0, 0, 1),
                material("green", 0, 1, 0, 1),
                material("blue", 0, 0, 1, 1),
                material("glass", 1, 1, 1, 0.5, alphaMode="BLEND"),
            ],
            "meshes": [
                {"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": i}]}
                for i in range(4)
            ],
            "nodes": [
                {"name": "pump", "children": [1, 2]},
                {"name": "housing", "mesh": 0, "translation": [-3, 0, 0], "extras": extras},
                {"name": "rotor", "mesh": 1},
                {"name": DOOR, "mesh": 2, "translation": [3, 0, 0]},
                {"name": "pane", "mesh": 3, "translation": [0, 3, 0.5], "scale": [1, 1, 0.1]},
                {"name": "spare rotor", "mesh": 1, "translation": [0, 3, 0], "scale": [0.3] * 3},
                {"name": "bolts", "children": list(range(7, 7 + BOLTS))},
                *({"name": f"bolt {i}"} for i in range(BOLTS)),
            ],
            "scenes": [{"nodes": [0, 3, 4, 5, 6]}],
        }
    )
