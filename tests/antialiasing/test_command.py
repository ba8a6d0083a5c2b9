"""--samples, --taa and --render-scale."""

import subprocess

from harness import CULET, CommandTest

SCENE = ["builtin:city", "--count", "200", "--size", "48x32", "--shadows", "off", "--ao", "off"]


class Sampling(CommandTest):
    def passes(self):
        return self.read("stats.json").decode()

    def test_a_still_takes_eight_samples_of_colour_alone(self):
        command = [CULET, "render", *SCENE, "-o", "default.png", "--depth", "default.npy"]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        self.culet("render", *SCENE, "--samples", 8, "-o", "eight.png", "--stats", "stats.json")
        self.assertIn('"samples"', self.passes())
        self.assertEqual(self.read("default.png"), self.read("eight.png"))
        self.culet("render", *SCENE, "--samples", 8, "--depth", "one.npy", "--stats", "stats.json")
        self.assertNotIn('"samples"', self.passes())
        self.assertEqual(self.read("default.npy"), self.read("one.npy"))

    def test_a_temporal_sequence_is_exact_and_keeps_its_measurements(self):
        moving = [*SCENE, "--frames", 3, "--lod", 0]
        self.culet("verify", *moving, "--render-scale", 0.5)
        self.culet("render", *moving, "--taa", "on", "-o", "taa.png", "--depth", "taa.npy")
        self.culet("render", *moving, "-o", "plain.png", "--depth", "plain.npy")
        self.assertEqual(self.read("taa.npy"), self.read("plain.npy"))
        self.assertNotEqual(self.read("taa.png"), self.read("plain.png"))

    def test_bad_values_are_refused(self):
        for bad in "--samples 0", "--samples 65", "--render-scale 2", "--taa off --render-scale .5":
            self.assertIn(
                bad.split()[0], self.culet("render", *SCENE, *bad.split(), status=2).stderr
            )
        self.assertIn(
            "--taa", self.culet("bench", *SCENE, "--views=2", "--taa=on", status=2).stderr
        )

    def test_captures_replay_under_a_picture_of_light(self):
        head = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n"
        texels = b"".join(bytes([30 * i, 200, 250 - 30 * i, 128]) for i in range(8))
        (self.folder / "light.hdr").write_bytes(head + texels)
        lit = ["--environment", "light.hdr", "--environment-rotation", 30]
        for edges in "--taa=on", "--samples=3":
            self.culet("render", *SCENE, *lit, edges, "--frames", 3, "--capture", "c.capture")
            self.assertIn("equals the capture", self.culet("replay", "c.capture").stdout)
