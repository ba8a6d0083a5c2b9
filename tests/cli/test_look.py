"""Light, the background, and the choice among a file's scenes."""

import json
import os
import pty
import subprocess

from door import door_scene
from harness import CULET, CommandTest

FLAT = ("two.gltf", "--camera=flat", "--size=60x40")  # 4 pixels to a unit
DOOR_CENTRE, SKY = (20, 30), (39, 0)


class Look(CommandTest):
    def setUp(self):
        """The door is matt grey, and the second scene has the sign 5 units in front of it."""
        super().setUp()
        file = door_scene()
        grey = {"metallicFactor": 0, "baseColorFactor": [0.5, 0.5, 0.5, 1]}
        file["materials"] = [{"pbrMetallicRoughness": grey, "alphaMode": "MASK"}]
        file["meshes"][0]["primitives"][0]["material"] = 0
        file["nodes"][2]["translation"] = [-5, 0, 5]
        file["scene"] = 1
        file["scenes"] = [{"name": "bare", "nodes": [1, 4]}, {"name": "all", "nodes": [0, 2, 4]}]
        (self.folder / "two.gltf").write_text(json.dumps(file))

    def pixel(self, place, *options):
        self.culet("render", *FLAT, *options, "-o", "a.png")
        return self.colours("a.png", channels=4)[place[0]][place[1]]

    def test_the_background_is_the_colour_given_whatever_the_exposure(self):
        self.assertEqual(self.pixel(SKY, "--background=1,.2,0", "--exposure=3"), (255, 51, 0, 255))
        self.assertEqual(self.pixel(SKY, "--background=none")[3], 0)
        self.assertEqual(self.pixel(DOOR_CENTRE, "--background=none")[3], 255)
        self.assertEqual(self.pixel(SKY)[3], 255)

    def test_the_sun_casts_a_shadow_unless_told_not_to(self):
        def green(*options):
            return self.pixel(DOOR_CENTRE, *options)[1]

        sunlit = green("--sun=-1,0,1", "--shadows=off")
        self.assertLess(green("--sun=-1,0,1"), 0.85 * sunlit)
        self.assertAlmostEqual(green("--sun=1,0,1"), sunlit, delta=2)
        self.assertLess(green("--sun=1,0,1", "--exposure=0.25"), 0.7 * sunlit)

    def test_a_scene_is_chosen_by_index_or_name(self):
        listing = self.culet("info", "two.gltf").stdout
        self.assertRegex(listing, r"scenes +2\n +0: bare\n +1: all\n +shown +scene 1")
        for choice, objects in (("bare", 1), ("0", 1), ("all", 2)):
            info = self.culet("info", "two.gltf", "--scene", choice).stdout
            self.assertRegex(info, rf"objects +{objects}\n")
        self.assertIn("bare", self.culet("render", *FLAT, "--scene=2", status=2).stderr)
        self.assertIn(
            "only files", self.culet("info", "builtin:city", "--scene=0", status=2).stderr
        )

    def test_captures_and_statistics_know_the_look(self):
        look = ("--shadows=off", "--exposure=2", "--background=none", "--sun=0,1,1")
        self.culet("render", *FLAT, "--capture=a.capture", "--stats=s.json")
        self.culet("render", *FLAT, *look, "--capture=b.capture")
        self.assertEqual({each["masked"] for each in self.frames("s.json")[0]["bins"]}, {True})
        report = self.culet("diff", "a.capture", "b.capture", status=1).stdout
        for line in ("exposure +1 in .*; 2 in", "shadows +on in .*; off in", "background +sky in"):
            self.assertRegex(report, line)
        self.assertIn("The replay equals the capture", self.culet("replay", "b.capture").stdout)

    def test_loading_shows_its_progress_on_a_terminal_alone(self):
        file = door_scene()
        file["accessors"].append({**file["accessors"][0], "count": 3})
        file["meshes"].append({"primitives": [{"attributes": {"POSITION": 3}}]})
        file["nodes"][1]["mesh"] = 1
        (self.folder / "meshes.gltf").write_text(json.dumps(file))
        self.assertEqual(self.culet("info", "meshes.gltf").stderr, "")

        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        command = [CULET, "info", self.folder / "meshes.gltf"]
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=terminal, check=True)
        os.close(terminal)
        self.assertRegex(os.read(screen, 4096), rb"\w+ \d+ of \d+ *\r +\r$")
