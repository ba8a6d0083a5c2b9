"""The city that tools/make_kit_city.py makes of the kit, which is kept outside the repository."""

import json
import subprocess
import sys
import unittest
from pathlib import Path

from harness import CommandTest

ROOT = Path(__file__).resolve().parents[2]
KIT = ROOT.parent / "shared/assets/kit"


@unittest.skipUnless(KIT.is_dir(), "there is no ../shared beside the repository")
class KitCity(CommandTest):
    def make(self, kit, count):
        command = [sys.executable, ROOT / "tools/make_kit_city.py", kit, "city.glb", str(count)]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True)

    def test_it_holds_about_as_many_objects_as_asked_for(self):
        objects = self.make(KIT, 50_000).stdout.split()[1]
        self.assertAlmostEqual(int(objects.replace(",", "")), 50_000, delta=5_000)
        self.assertRegex(self.culet("info", "city.glb").stdout, rf"instances +{objects}\n")

    def test_each_kit_keeps_its_texture_inside_the_file(self):
        self.make(KIT, 5_000)
        data = self.read("city.glb")
        end = 20 + int.from_bytes(data[12:16], "little")
        city, buffer = json.loads(data[20:end]), data[end + 8 :]
        originals = {path.relative_to(KIT).parts[0]: path for path in KIT.rglob("*.png")}
        for node in (node for node in city["nodes"] if "mesh" in node):
            material = city["materials"][city["meshes"][node["mesh"]]["primitives"][0]["material"]]
            texture = material["pbrMetallicRoughness"]["baseColorTexture"]["index"]
            image = city["images"][city["textures"][texture]["source"]]
            view = city["bufferViews"][image["bufferView"]]
            png = buffer[view["byteOffset"] :][: view["byteLength"]]
            self.assertEqual(png, originals[node["name"].split("/")[0]].read_bytes())
        self.assertEqual(len(city["images"]), len(originals))

    def test_all_modes_agree_from_both_cameras(self):
        self.make(KIT, 1)
        for camera in ("street", "air"):
            self.assert_verifies("city.glb", "--camera", camera, "--size=160x90", "--frames=2")

    def test_a_missing_model_is_named(self):
        run = self.make(self.folder, 1)
        self.assertEqual(run.returncode, 1)
        self.assertRegex(run.stderr, r"^make_kit_city.py: .*kaykit.road_corner.gltf")
        self.assertEqual(self.files(), [])
