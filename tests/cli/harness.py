"""Runs the command named by $CULET as a user would, in an empty folder."""

import ast
import json
import os
import struct
import subprocess
import tempfile
import unittest
import zlib
from array import array
from pathlib import Path

CULET = os.path.abspath(os.environ["CULET"])


def predict(kind, left, above, corner):
    """What a PNG filter expects a byte to be."""
    nearest = min(left, above, corner, key=lambda byte: abs(left + above - corner - byte))
    return (0, left, above, (left + above) // 2, nearest)[kind]


class CommandTest(unittest.TestCase):
    def setUp(self):
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name)

    def culet(self, *arguments, status=0, **how):
        run = subprocess.run(
            [CULET, *map(str, arguments)], cwd=self.folder, capture_output=True, text=True, **how
        )
        self.assertEqual(run.returncode, status, f"{arguments}\n{run.stdout}{run.stderr}")
        return run

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

    def rows(self, name):
        """The values of a .npy file, top row first; a list for each pixel that has several."""
        data = (self.folder / name).read_bytes()
        start = 10 + int.from_bytes(data[8:10], "little")
        header = ast.literal_eval(data[10:start].decode())
        height, width, *channels = header["shape"]
        values = array({"<f4": "f", "<u4": "I"}[header["descr"]], data[start:]).tolist()
        for count in channels:
            values = [values[at : at + count] for at in range(0, len(values), count)]
        self.assertEqual(len(values), width * height)
        return [values[y * width : (y + 1) * width] for y in range(height)]

    def read(self, name):
        return (self.folder / name).read_bytes()

    def colours(self, name, channels=3):
        """The first channels of an RGBA PNG's pixels, top row first."""
        data, packed, at = self.read(name), b"", 8
        width, height = struct.unpack_from(">II", data, 16)
        while at < len(data):
            size, kind = struct.unpack_from(">I4s", data, at)
            packed += data[at + 8 : at + 8 + size] if kind == b"IDAT" else b""
            at += 12 + size
        lines, stride = zlib.decompress(packed), 1 + 4 * width
        rows = [[0] * (4 + 4 * width)]  # each starts with a pixel of zeros
        for y in range(height):
            kind, *line = lines[y * stride : (y + 1) * stride]
            row, above = [0] * 4, rows[-1]
            for x, byte in enumerate(line):
                row.append((byte + predict(kind, row[x], above[x + 4], above[x])) % 256)
            rows.append(row)
        starts = range(4, 4 + 4 * width, 4)
        return [[tuple(row[x : x + channels]) for x in starts] for row in rows[1:]]

    def json(self, name):
        return json.loads(self.read(name))

    def frames(self, name):
        return self.json(name)["frames"]

    def assert_near(self, values, expected):
        for value, wanted in zip(values, expected, strict=True):
            self.assertAlmostEqual(value, wanted, delta=2e-3, msg=values)

    def assert_verifies(self, *arguments):
        table = self.culet("verify", *arguments, "--validate").stdout
        for mode in ("direct", "frustum", "occlusion"):
            self.assertRegex(table, rf"(?m)^{mode} .* equal")

    def share_drawn(self, *arguments):
        """What occlusion draws, as a share of what frustum draws, once there is history."""
        drawn = {}
        for mode in ("occlusion", "frustum"):
            options = ("--mode", mode, "--shadows=off", "--frames=4", "--stats=s.json")
            self.culet("render", *arguments, *options)
            drawn[mode] = sum(f["main"] + f["post_visible"] for f in self.frames("s.json")[1:])
        self.assertGreater(drawn["occlusion"], 0)
        return drawn["occlusion"] / drawn["frustum"]
