"""Files from real exporters, which are kept outside the repository."""

import json
import math
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

from harness import CULET, CommandTest

SHARED = Path(__file__).resolve().parents[3] / "shared"
SCENES = ("duplex-ifcconvert", "fps-map", "godot-occlusion-room")
PARTLY_SOLID = "Material_AlphaBlend_01"  # its reference leaves all that is blended out of depth
REFUSED = {
    "Compatibility_04.gltf": "2.1",
    "Compatibility_05.gltf": "FAKE_materials_quantumRendering",
    "TextureVariants-Embedded-KTX.gltf": "KHR_texture_basisu",
}

needs_files = unittest.skipUnless(
    (SHARED / "assets").is_dir(), "there is no ../shared beside the repository"
)


def own_share(items):
    """With SHARE=2/4, every fourth item from the second."""
    share, shares = map(int, os.environ.get("SHARE", "1/1").split("/"))
    return items[share - 1 :: shares]


def reference_views():
    return json.loads((SHARED / "assets/reference/views.json").read_text())


def reference_view(name):
    """The arguments that give one of the reference pictures."""
    view = next(view for view in reference_views() if view["name"] == name)
    return [SHARED / "assets" / view["scene"], *view["args"]]


@needs_files
class References(CommandTest):
    def test_depth_matches_the_reference_renderer(self):
        views = [view for view in reference_views() if view["name"] != PARTLY_SOLID]
        names = [re.escape(view["name"]) for view in own_share(views)]
        check = [sys.executable, SHARED / "tools/check_reference.py", CULET]
        run = subprocess.run([*check, f"^({'|'.join(names)}) "], capture_output=True, text=True)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        self.assertIn(f"{len(names)} passed, 0 failed", run.stdout)


@needs_files
class PartlySolid(CommandTest):
    def test_a_blended_texture_is_in_depth_where_its_alpha_is_1(self):
        view = reference_view(PARTLY_SOLID)
        self.culet("render", *view, "--background=none", "-o", "c.png")
        self.culet("render", *view, "--depth", "d.npy")
        alphas = [pixel[3] for row in self.colours("c.png", 4) for pixel in row]
        is_solid = [math.isfinite(depth) for row in self.rows("d.npy") for depth in row]
        self.assertEqual(is_solid, [alpha == 255 for alpha in alphas])
        self.assertTrue(any(is_solid) and any(0 < alpha < 255 for alpha in alphas))


@needs_files
class EveryFile(CommandTest):
    def test_all_modes_agree_or_the_file_is_refused(self):
        files = [
            path for path in (SHARED / "assets").rglob("*") if path.suffix in (".gltf", ".glb")
        ]
        self.assertGreater(len(files), len(REFUSED))
        for path in own_share(sorted(files)):
            with self.subTest(file=path.name):
                if path.name in REFUSED:
                    self.assertIn(REFUSED[path.name], self.culet("verify", path, status=2).stderr)
                else:
                    self.culet("verify", path, "--size=64x48", "--frames=3", "--fps=4")


@needs_files
class RealScenes(CommandTest):
    def test_all_modes_agree(self):
        for name in (*SCENES, *(f"{scene}-inside" for scene in SCENES)):
            for size, shadows in (("240x180", "off"), ("253x131", "on")):
                with self.subTest(view=name, size=size):
                    options = ("--size", size, "--shadows", shadows)
                    self.assert_verifies(*reference_view(name), *options)

    def test_inside_the_duplex_occlusion_draws_under_half(self):
        self.assertLess(self.share_drawn(*reference_view("duplex-ifcconvert-inside")), 0.5)
