"""`culet cook`, and the other commands on what it writes."""

import math
import os
import pty
import signal
import subprocess
import time

from harness import CULET, CommandTest
from hills import NEAR, TRIANGLES, damage_a_fine_page, write_hills

SOURCES = ["hills.bin", "hills.gltf"]
PLAIN = ("--size=96x64", "--shadows=off", "--ao=off")


class Hills(CommandTest):
    def setUp(self):
        super().setUp()
        write_hills(self.folder)

    def cook(self, *options, **how):
        return self.culet("cook", "hills.gltf", "-o", "h.culet", *options, **how)


class Cooking(Hills):
    def test_it_sums_up_and_gives_the_same_bytes_on_any_number_of_threads(self):
        summary, cooked = self.cook("--threads=1").stdout, self.read("h.culet")
        each = f"{len(cooked):,} bytes: {len(cooked) / TRIANGLES:.2f} a triangle"
        self.assertRegex(summary, rf"^Cooked {TRIANGLES:,} triangles in \S+ s, to {each}.\n$")
        screen, terminal = pty.openpty()
        command = [CULET, "cook", "hills.gltf", "-o", "h.culet", "--threads=3"]
        subprocess.run(command, cwd=self.folder, stdout=terminal, stderr=terminal, check=True)
        os.close(terminal)
        with open(screen, "rb", buffering=0) as shown:
            self.assertRegex(shown.read(4096), rb"cooking \S+ of 131,072")
        self.assertEqual(self.read("h.culet"), cooked)
        self.assertEqual(self.files(), ["h.culet", *SOURCES])
        self.assertRegex(
            self.culet("info", "h.culet").stdout, r"triangles +131,072\n +pages +[1-9]"
        )
        self.assertIn("Cooked 0 triangles", self.cook("--scene=empty").stdout)

    def test_what_cannot_be_cooked_is_refused_and_loses_nothing(self):
        (self.folder / "h.culet").write_text("old")
        (self.folder / "link.culet").symlink_to("hills.gltf")
        for cause, *arguments in (
            ("only a model's file", "builtin:city", "-o", "h.culet"),
            ("needs -o FILE.culet", "hills.gltf"),
            ("needs -o FILE.culet", "hills.gltf", "-o", "hills.bin"),
            ("link.culet", "hills.gltf", "-o", "link.culet"),
            ("cannot write none/h.culet", "hills.gltf", "-o", "none/h.culet"),
            ("missing.glb", "missing.glb", "-o", "h.culet"),
            ('no scene "other"', "hills.gltf", "-o", "h.culet", "--scene=other"),
            ("does not take --lod", "hills.gltf", "-o", "h.culet", "--lod=1"),
        ):
            self.assertIn(cause, self.culet("cook", *arguments, status=2).stderr)
        self.assertEqual(self.files(), ["h.culet", *SOURCES, "link.culet"])
        self.assertEqual(self.read("h.culet"), b"old")

    def test_an_interrupt_leaves_no_part_of_a_file(self):
        command = [CULET, "cook", "hills.gltf", "-o", "h.culet", "--threads=1"]
        with subprocess.Popen(command, cwd=self.folder) as process:
            while process.poll() is None and not any(".part" in name for name in self.files()):
                time.sleep(0.001)
            process.terminate()
        self.assertEqual((process.returncode, self.files()), (-signal.SIGTERM, SOURCES))


class Drawing(Hills):
    def setUp(self):
        super().setUp()
        self.cook()

    def test_pictures_are_those_of_the_source_whatever_the_memory(self):
        view = (*PLAIN, *NEAR, "--lod=1", "--stats=s.json")
        self.culet("render", "hills.gltf", *view, "--depth=source.npy")
        self.assertEqual(self.frames("s.json")[0]["pages_resident"], 0)
        for memory in (), ("--memory=4",):
            self.culet("render", "h.culet", *view, *memory, "--depth=cooked.npy")
            self.assertEqual(self.read("cooked.npy"), self.read("source.npy"))
        (frame,) = self.frames("s.json")
        self.assertEqual(frame["pages_missing"], 0)
        self.assertTrue(0 < frame["pages_resident"] == frame["pages_arrived"])
        self.assertTrue(0 < frame["page_bytes"] <= 4 << 20)
        self.assert_verifies("h.culet", *PLAIN, *NEAR, "--frames=2")

    def test_a_mesh_that_streams_is_framed(self):
        for cut in (), ("--clip=1,0,0,-2",):
            self.culet("render", "h.culet", *PLAIN, *cut, "--lod=1", "--depth=d.npy")
            rows = self.rows("d.npy")
            seen = [(x, y) for y in range(64) for x in range(96) if math.isfinite(rows[y][x])]
            xs, ys = zip(*seen, strict=True)
            self.assertTrue(min(xs) > 0 and max(xs) < 95 and min(ys) > 0 and max(ys) < 63)
            self.assertGreater(max((max(xs) - min(xs)) / 96, (max(ys) - min(ys)) / 64), 0.75)

    def test_too_little_memory_and_a_damaged_page_are_named(self):
        full = ("render", "h.culet", *PLAIN, "--depth=d.npy")
        message = self.culet(*full, "--memory=1", status=3).stderr
        self.assertRegex(message, r"MiB.*--memory or --lod\n$")
        damage_a_fine_page(self.folder / "h.culet")
        self.assertRegex(self.culet(*full, status=2).stderr, r"h\.culet.*page")
        self.assertNotIn("d.npy", self.files())

    def test_bench_never_waits_and_counts_the_pages_that_it_missed(self):
        options = ("--mode=occlusion", "--lod=0", "--memory=1", "--frames=3", "--pace=100")
        table = self.culet("bench", "h.culet", *PLAIN, *options, "--json=b.json").stdout
        self.assertRegex(table, r"missing pages +3\n")
        found = self.json("b.json")
        counts = found["modes"]["occlusion"]["counts"]
        self.assertEqual(found["modes"]["occlusion"]["frames_missing_pages"], 3)
        self.assertTrue(0 < counts["triangles"]["max"] < TRIANGLES)
        self.assertLessEqual(counts["page_bytes"]["max"], 1 << 20)
        self.assertGreaterEqual(found["peak_gpu_bytes"], counts["gpu_bytes"]["max"])
        self.assertGreater(found["peak_host_bytes"], 1 << 20)
