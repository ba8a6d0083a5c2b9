"""Runs the command named by $CULET as a user would, in an empty folder."""

import ast
import io
import json
import os
import struct
import subprocess
import tempfile
import unittest
import zlib
from array import array
from itertools import accumulate, chain
from pathlib import Path

CULET = os.path.abspath(os.environ["CULET"])


def predict(kind, left, above, corner):
    """What a PNG filter expects a byte to be."""
    nearest = min(left, above, corner, key=lambda byte: abs(left + above - corner - byte))
    return (0, left, above, (left + above) // 2, nearest)[kind]


def unzip_exr_block(packed):
    """Its bytes were split into the even and the odd ones, and then stored as differences."""
    split = bytes(accumulate(zlib.decompress(packed), lambda last, step: (last + step - 128) % 256))
    half = len(split) // 2
    return bytes(chain.from_iterable(zip(split[:half], split[half:], strict=True)))


def unpack_exr(data):
    """The rows of each channel of an OpenEXR file that has ZIP blocks of 16 rows."""
    attributes, at = {}, 8
    while data[at]:
        name, kind, rest = data[at:].split(b"\0", 2)
        attributes[name] = rest[4 : 4 + int.from_bytes(rest[:4], "little")]
        at += len(name) + len(kind) + 6 + len(attributes[name])
    width, height = (end + 1 for end in struct.unpack("<4i", attributes[b"dataWindow"])[2:])
    channels = struct.iter_unpack("<cxi12x", attributes[b"channels"][:-1])
    layouts = {name.decode(): f"<{width}{' ef'[kind]}" for name, kind in channels}
    rows = {name: [] for name in layouts}
    for start in struct.unpack_from(f"<{(height + 15) // 16}Q", data, at + 1):
        y, size = struct.unpack_from("<2i", data, start)
        block, count = data[start + 8 : start + 8 + size], min(16, height - y)
        is_raw = size == count * sum(map(struct.calcsize, layouts.values()))
        stream = io.BytesIO(block if is_raw else unzip_exr_block(block))
        for name, layout in [*layouts.items()] * count:
            rows[name].append(list(struct.unpack(layout, stream.read(struct.calcsize(layout)))))
    return rows


class CommandTest(unittest.TestCase):
    def setUp(self):
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name)

    def culet(self, *arguments, status=0, **how):
        # Few tests look at edges, and samples take time.
        if arguments[:1] == ("render",) and not {"--samples", "--taa"} & {*arguments}:
            arguments = ("render", "--samples", 1, *arguments[1:])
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

    def chunks(self, name):
        """The kind and the content of each of a PNG's."""
        data, at = self.read(name), 8
        while at < len(data):
            size, kind = struct.unpack_from(">I4s", data, at)
            yield kind, data[at + 8 : at + 8 + size]
            at += 12 + size

    def pixels(self, name, size):
        """The bytes of each of a PNG's pixels, top row first."""
        width, height = struct.unpack_from(">II", self.read(name), 16)
        packed = b"".join(content for kind, content in self.chunks(name) if kind == b"IDAT")
        lines, stride = zlib.decompress(packed), 1 + size * width
        rows = [[0] * (size + size * width)]  # each starts with a pixel of zeros
        for y in range(height):
            kind, *line = lines[y * stride : (y + 1) * stride]
            row, above = [0] * size, rows[-1]
            for x, byte in enumerate(line):
                row.append((byte + predict(kind, row[x], above[x + size], above[x])) % 256)
            rows.append(row)
        starts = range(size, size + size * width, size)
        return [[tuple(row[x : x + size]) for x in starts] for row in rows[1:]]

    def colours(self, name, channels=3):
        """The first channels of an RGBA PNG's pixels, top row first."""
        return [[pixel[:channels] for pixel in row] for row in self.pixels(name, 4)]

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
