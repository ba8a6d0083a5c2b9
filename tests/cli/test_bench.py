"""`culet bench` and the suite around it. Nothing here depends on how long anything takes."""

import json
import shutil
import statistics
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

from harness import CULET, CommandTest

SCRIPT = Path(__file__).resolve().parents[2] / "tools/benchmark.py"
CITY = ("builtin:city", "--count=400", "--size=64x36")
MODES = ["occlusion", "frustum", "direct", "none"]


class Bench(CommandTest):
    def bench(self, *arguments):
        return json.loads(self.culet("bench", *arguments, "--json=/dev/stdout").stdout)

    def test_every_mode_is_timed_or_said_to_be_left_out(self):
        table = self.culet("bench", *CITY, "--frames=2", "--validate", "--json=b.json").stdout
        found = json.loads(self.read("b.json"))
        self.assertCountEqual([*found["modes"], *found["left_out"]], MODES)
        self.assertEqual(found["scene"]["instances"], 400)
        for name in MODES:
            self.assertIn(name, table)
        for mode in found["modes"].values():
            self.assertEqual(mode["frames"], 2)
            self.assertEqual(
                list(mode["ms"]), ["wall", "cpu", "edit", "seal", "upload", "submit", "gpu"]
            )
            self.assertIn("main_raster", mode["pass_ms"])
            for topic in ("ms", "pass_ms", "counts"):
                for summary in mode[topic].values():
                    self.assertTrue(0 <= summary["median"] <= summary["p95"] <= summary["max"])
                    self.assertTrue(0 <= summary["mean"] <= summary["max"])
        steps = found["first_picture_ms"]
        self.assertAlmostEqual(steps.pop("total"), sum(steps.values()), delta=0.01)

    def test_modes_that_take_turns_see_the_frames_of_an_unbroken_run(self):
        path = (*CITY, "--lod=0", "--fps=5")
        found = self.bench(*path, "--mode=frustum,occlusion", "--warm-up=4", "--frames=55")
        self.assertEqual(list(found["modes"]), ["occlusion", "frustum"])
        exact = {
            "frustum": ("outside_frustum", "triangles", "uploaded_bytes"),
            "occlusion": ("outside_frustum", "history_invalid", "uploaded_bytes"),
        }
        for mode, keys in exact.items():
            # A picture, since bench draws shadows too.
            self.culet("render", *path, "--mode", mode, "--frames=59", "--stats=s.json", "-o=c.png")
            for key in keys:
                values = [frame[key] for frame in self.frames("s.json")[4:]]
                timed = found["modes"][mode]["counts"][key]
                expected = (statistics.median(values), max(values))
                self.assertEqual((timed["median"], timed["max"]), expected, (mode, key))

    def test_owners_are_the_objects_in_the_id_picture(self):
        still = (*CITY, "--animation=none", "--lod=0")
        owners = self.bench(*still, "--mode=none", "--frames=1")["pixel_owners"]
        self.culet("render", *still, "--ids=i.npy")
        seen = len({number for row in self.rows("i.npy") for number in row} - {0})
        self.assertGreater(seen, 1)
        self.assertEqual((owners["drawn"], owners["objects"]), (400, seen))

    def test_batches_are_timed_with_either_rasterizer(self):
        for raster, place in (("hardware", ()), ("compute", ()), ("compute", ("--on-gpu",))):
            options = ("--views=3", "--frames=2", "--warm-up=3", "--shadows=off", "--validate")
            found = self.bench(*CITY, *options, "--raster", raster, *place)
            self.assertEqual((found["raster"], found["batch"]["on_gpu"]), (raster, bool(place)))
            mode = found["modes"]["occlusion"]
            self.assertEqual(mode["counts"]["candidates"]["median"], 3 * 400)
            rate = found["batch"]["pictures_a_second"]["occlusion"]
            self.assertAlmostEqual(rate * mode["ms"]["wall"]["mean"], 3000, delta=1)

    def test_the_rasterizer_is_named_and_a_replay_takes_it(self):
        for raster in ("hardware", "compute"):
            self.culet("render", *CITY, "--raster", raster, "--stats=s.json", "--capture=c")
            self.assertEqual(json.loads(self.read("s.json"))["raster"], raster)
            report = self.culet("replay", "c").stdout
            self.assertEqual(report.count(f"{raster} rasterizer"), 2)
            self.assertIn("The replay equals the capture.", report)

    def test_what_cannot_be_timed_is_refused(self):
        for arguments, cause in (
            (("bench", "builtin:door"), "cannot be replayed"),
            (("bench", *CITY, "--mode=none,"), "--mode wants"),
            (("bench", *CITY, "--warm-up=2"), "--warm-up wants"),
            (("bench", *CITY, "--frames=100001"), "at most 100,000"),
            (("bench", *CITY, "--views=16385"), "--views wants"),
            (("bench", *CITY, "--on-gpu"), "needs --views"),
            (("bench", *CITY, "--raster=software"), "--raster wants"),
            (("bench", *CITY, "-o", "a.png"), "does not take --output"),
            (("render", *CITY, "--mode=none,direct"), "one --mode"),
        ):
            self.assertIn(cause, self.culet(*arguments, status=2).stderr)


class Suite(CommandTest):
    def script(self, path, *arguments, status=0):
        command = [sys.executable, "-B", path, *arguments]
        run = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(run.returncode, status, run.stdout + run.stderr)
        return run

    def report(self, page, results, status=0):
        (self.folder / "page.md").write_text(page)
        (self.folder / "edited.json").write_text(json.dumps(results))
        self.script(SCRIPT, "report", "edited.json", "--page=page.md", status=status)
        return self.read("page.md").decode()

    def test_a_tiny_run_becomes_a_page(self):
        alone = shutil.copy(SCRIPT, self.folder)
        only = ("--only=open,street-10k,kittens-still", "--kittens=absent.glb")
        tiny = ("--count=200", "--size=64x36", "--frames=2")
        run = self.script(alone, "measure", "--culet", CULET, *only, "-or.json", "--", *tiny)
        self.assertIn("skipped: absent.glb does not exist", run.stdout)

        results = json.loads(self.read("r.json"))
        modes = results["open"]["bench"]["modes"]
        modes["frustum"]["ms"]["gpu"]["median"] = 10
        before, after = (
            "Before.\n<!-- benchmark:targets -->",
            "<!-- /benchmark:targets -->\nAfter.\n",
        )
        for ms, row in ((10.5, "1.05 times | at most 1.1 times | yes"), (12, "times | **no**")):
            modes["occlusion"]["ms"]["gpu"]["median"] = ms
            page = self.report(f"{before}stale{after}", results)
            self.assertIn(row, page)
        for kept in (before, after, "Skipped: Kittens, still.", "not measured", "--count=200"):
            self.assertIn(kept, page)
        self.assertNotIn("stale", page)
        self.assertEqual(self.report(page, results), page)

        chart = ElementTree.parse(self.folder / "images/benchmark-modes.svg").getroot()
        self.assertIn("Open meadow of 1M", list(chart.itertext()))
        unclosed = f"{before}\nProse.\n"
        self.assertEqual(self.report(unclosed, results, status=1), unclosed)

    def test_shadows_are_judged_apart_and_by_three_statistics(self):
        tiny = ("--count=200", "--size=64x36", "--frames=2", "--mode=occlusion")
        only = "--only=street-1m,shadows-1m"
        self.script(SCRIPT, "measure", "--culet", CULET, only, "-or.json", "--", *tiny)
        results = json.loads(self.read("r.json"))
        for name, shadows, times in (("street", False, (2, 2, 2)), ("shadows", True, (2, 3, 9))):
            bench = results[f"{name}-1m"]["bench"]
            self.assertEqual(bench["settings"]["shadows"], shadows)
            mode = bench["modes"]["occlusion"]
            mode["ms"]["gpu"].update(zip(("median", "mean", "p95"), times, strict=True))
            passes = [
                "main_cull",
                "post_triangles",
                "deform",
                "shadows",
                "lights",
                "canvas",
                "ambient.nodes",
                "temporal",
                "textures",
            ]
            mode["pass_ms"] = {each: {"median": 1, "mean": 7} for each in passes}
        page = self.report("", results)
        self.assertIn("median | 1.00 times | at most 2 times | yes", page)
        self.assertIn("mean | 1.50 times | at most 2 times | yes", page)
        self.assertIn("p95 | 4.50 times | at most 2 times | **no**", page)
        self.assertIn("| 1.00 | 1.00 | 1.00 | 7.00 | 2.00 | 1.00 | 1.00 | 1.00 |\n", page)

    def test_a_failed_case_is_recorded_and_fails_the_run(self):
        arguments = ("measure", "--culet", CULET, "--only=open", "-or.json", "--", "--size=0")
        self.script(SCRIPT, *arguments, status=1)
        self.assertIn("--size wants", json.loads(self.read("r.json"))["open"]["failed"])
