"""Files from real exporters, which are kept outside the repository."""

import json
import subprocess
import sys
import unittest
from pathlib import Path

from harness import CULET, CommandTest

SHARED = Path(__file__).resolve().parents[3] / "shared"
SCENES = ("duplex-ifcconvert", "fps-map", "godot-occlusion-room")


def reference_view(name):
    """The arguments that give one of the reference pictures."""
    views = json.loads((SHARED / "assets/reference/views.json").read_text())
    view = next(view for view in views if view["name"] == name)
    return [SHARED / "assets" / view["scene"], *view["args"]]


@unittest.skipUnless((SHARED / "assets").is_dir(), "there is no ../shared beside the repository")
class RealScenes(CommandTest):
    def test_depth_matches_the_reference_renderer(self):
        check = [sys.executable, SHARED / "tools/check_reference.py", CULET, "duplex|fps-map|godot"]
        run = subprocess.run(check, capture_output=True, text=True)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)

    def test_all_modes_agree(self):
        for name in (*SCENES, *(f"{scene}-inside" for scene in SCENES)):
            for size in ("240x180", "253x131"):
                with self.subTest(view=name, size=size):
                    self.assert_verifies(*reference_view(name), "--size", size)

    def test_inside_the_duplex_occlusion_draws_under_half(self):
        self.assertLess(self.share_drawn(*reference_view("duplex-ifcconvert-inside")), 0.5)
