"""Runs the command named by $CULET as a user would, in an empty folder."""

import ast
import json
import os
import subprocess
import tempfile
import unittest
from array import array
from pathlib import Path

CULET = os.path.abspath(os.environ["CULET"])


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
        """The values of a .npy file, top row first."""
        data = (self.folder / name).read_bytes()
        start = 10 + int.from_bytes(data[8:10], "little")
        header = ast.literal_eval(data[10:start].decode())
        height, width = header["shape"]
        values = array({"<f4": "f", "<u4": "I"}[header["descr"]], data[start:])
        self.assertEqual(len(values), width * height)
        return [values[y * width : (y + 1) * width].tolist() for y in range(height)]

    def frames(self, name):
        return json.loads((self.folder / name).read_text())["frames"]

    def assert_verifies(self, *arguments):
        table = self.culet("verify", *arguments, "--validate").stdout
        for mode in ("direct", "frustum", "occlusion"):
            self.assertRegex(table, rf"(?m)^{mode} .* equal")

    def share_drawn(self, *arguments):
        """What occlusion draws, as a share of what frustum draws, once there is history."""
        drawn = {}
        for mode in ("occlusion", "frustum"):
            self.culet("render", *arguments, "--mode", mode, "--frames", 4, "--stats", "s.json")
            drawn[mode] = sum(f["main"] + f["post_visible"] for f in self.frames("s.json")[1:])
        self.assertGreater(drawn["occlusion"], 0)
        return drawn["occlusion"] / drawn["frustum"]
