"""The files of pictures: their formats, and how many threads come to write them."""

import itertools
import math
import os
import subprocess

from door import SMALL, DoorTest
from harness import CULET, unpack_exr

MOVING = "builtin:open", SMALL, "--count=50", "--shadows=off", "--fps=2"


class Formats(DoorTest):
    def millimetres(self, name):
        self.assertEqual(self.read(name)[24:26], b"\x10\0")  # 16 bits of grey
        self.assertEqual([kind for kind, _ in self.chunks(name)], [b"IHDR", b"IDAT", b"IEND"])
        return [[high << 8 | low for high, low in row] for row in self.pixels(name, 2)]

    def test_depth_as_png_is_millimetres_and_never_wraps(self):
        camera = "--eye=45,0,47", "--target=0,0,0", "--fov=12"
        self.render(*camera, "--depth=d.npy")
        run = self.render(*camera, "--depth=d%d.PNG", "--frames=2")
        self.assertEqual(run.stderr.count("d0.PNG: depths past 65.535 are written as 0"), 1)
        self.assertNotIn("d1", run.stderr)
        depths = self.rows("d.npy")
        expected = [[round(d * 1000) if d < 65.5355 else 0 for d in row] for row in depths]
        self.assertEqual(self.millimetres("d0.PNG"), expected)
        finite = [d for row in depths for d in row if d < math.inf]
        self.assertTrue(min(finite) < 65 and max(finite) > 66)

    def test_depth_behind_the_eye_is_0_in_a_png(self):
        camera = "--eye=0,0,-1", "--target=0,0,-2", "--ortho=8", "--near=-5"
        self.assertNotIn("65.535", self.render(*camera, "--depth=d.png").stderr)
        self.assertEqual({value for row in self.millimetres("d.png") for value in row}, {0})

    def test_exr_holds_light_and_depth_exactly(self):
        (self.folder / "out.exr").symlink_to("/dev/stdout")
        self.render("--depth=d.npy", "--linear=l.npy", "--background=none", "--exposure=9")
        line = [CULET, "render", "door.gltf", SMALL, "--background=none", "--exposure=9"]
        line += ["--samples=1", "-o", "out.exr", "--depth=d.exr"]
        piped = subprocess.run(line, cwd=self.folder, capture_output=True, check=True).stdout
        light, expected = unpack_exr(piped), self.rows("l.npy")
        for i, name in enumerate("RGBA"):
            self.assertEqual(light[name], [[pixel[i] for pixel in row] for row in expected])
        self.assertGreater(max(map(max, light["G"])), 1)
        self.assertEqual(unpack_exr(self.read("d.exr")), {"Y": self.rows("d.npy")})

    def test_refusals(self):
        for line, cause in {
            "render door.gltf --depth=d.tiff": "a .npy, .png or .exr file, not .tiff",
            "render door.gltf --ids=i.png": "a .npy file, not .png",
            "render door.gltf --paint=id -o c.exr": "--paint draws a .png",
            "diff a.capture b.capture -o c.exr": "diff draws a .png",
        }.items():
            self.assertIn(cause, self.culet(*line.split(), status=2).stderr)


class Threads(DoorTest):
    def test_one_core_and_a_stream_give_the_same_bytes_in_order(self):
        def render(start, **how):
            outputs = f"-o={start}%d.png", f"--depth={start}%d.exr", f"--ids={start}%d.npy"
            line = [CULET, "render", *MOVING, "--frames=12", *outputs]
            return subprocess.run(line, cwd=self.folder, capture_output=True, check=True, **how)

        names = [f"{i}.{end}" for i, end in itertools.product(range(12), ("png", "exr", "npy"))]
        for name in names:
            (self.folder / f"piped{name}").symlink_to("/dev/stdout")
        render("all")
        render("one", preexec_fn=lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]))
        files = [self.read(f"all{name}") for name in names]
        self.assertEqual(len(set(files[::3])), 12)
        self.assertEqual([self.read(f"one{name}") for name in names], files)
        self.assertEqual(render("piped").stdout, b"".join(files))

    def test_the_first_file_that_fails_is_named_and_none_is_kept(self):
        loops = ["5.npy", "6.npy"]
        for name in loops:
            (self.folder / name).symlink_to(name)
        run = self.render("--frames=30", "-o=%d.png", "--ids=%d.npy", status=2)
        self.assertIn("cannot write 5.npy: Too many levels of symbolic links", run.stderr)
        self.assertEqual(self.files(), [*loops, "door.gltf"])
