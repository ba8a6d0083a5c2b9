#!/usr/bin/env python3
"""Runs the benchmark suite, and writes its tables and charts into the documentation.

`measure` needs only this file and the `culet` command, so it can run on another machine.
"""

from __future__ import annotations

import argparse
import fnmatch
import json
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

TOOLS = Path(__file__).resolve().parent
KITTENS, KIT, DUPLEX = "kittens", "kit", "duplex"  # stand for the files that the user names


@dataclass(frozen=True)
class Case:
    name: str
    title: str
    scene: str
    options: str


PLAIN = ("--size", "1920x1080", "--shadows", "off", "--ao", "off")  # unless a case says otherwise
# Where the frames are not given, `culet bench` times as many of 100 as fit in a few seconds.
CULLED = "--mode occlusion"
ON_GPU = "--mode occlusion,frustum"
STILL = "--animation none"
SHADOWS = "--shadows on"
LIT = f"--count 1000000 {CULLED} {SHADOWS} --ao on"
CITY = "builtin:city"
BATCH = "--views 1024 --size 128x128 --frames 50 --lod 0"
CASES = (
    Case("kittens-still", "Kittens, still", KITTENS, f"{STILL} {ON_GPU} --frames 50"),
    Case("kittens-flying", "Kittens, flying", KITTENS, f"--animation 0 {CULLED}"),
    Case(
        "kittens-full",
        "Kittens, still, full detail",
        KITTENS,
        f"{STILL} {CULLED} --lod 0 --frames 20",
    ),
    Case("street-10k", "City of 10,000, street", CITY, f"--count 10000 {CULLED}"),
    Case("street-1m", "City of 1M, street", CITY, "--count 1000000"),
    Case("shadows-1m", "City of 1M, street, shadows", CITY, f"--count 1000000 {CULLED} {SHADOWS}"),
    Case("taa-1m", "City of 1M, street, shadows, AO, TAA", CITY, f"{LIT} --taa on"),
    Case("night-1m", "The same by night, 4,096 lamps", "builtin:night", f"{LIT} --taa on"),
    Case("samples-1m", "City of 1M, street, shadows, AO, 8 samples", CITY, f"{LIT} --samples 8"),
    Case("street-10m", "City of 10M, street", CITY, f"--count 10000000 {CULLED}"),
    Case("roof-1m", "City of 1M, roof", CITY, f"--count 1000000 --camera roof {ON_GPU}"),
    Case("air-1m", "City of 1M, air", CITY, f"--count 1000000 --camera air {ON_GPU}"),
    Case("still-10k", "City of 10,000, still", CITY, f"--count 10000 {STILL} {CULLED}"),
    Case("still-10m", "City of 10M, still", CITY, f"--count 10000000 {STILL} {CULLED}"),
    Case("kit", "City of kit models", KIT, f"{ON_GPU} --frames 50"),
    Case("terrain", "Terrain of 20M triangles", "builtin:terrain", f"--count 20000000 {ON_GPU}"),
    Case("cad-50", "CAD, 50 meshes", "builtin:cad", f"--count 50 {CULLED}"),
    Case("cad-50k", "CAD, 50,000 meshes", "builtin:cad", f"--count 50000 {ON_GPU} --frames 50"),
    Case("crowd", "Crowd of 1M, a tenth moving", "builtin:crowd", f"--count 1000000 {CULLED}"),
    Case(
        "swarm",
        "Swarm of 1M, a random tenth moving",
        "builtin:swarm",
        f"--count 1000000 {CULLED} --frames 100",
    ),
    Case(
        "open",
        "Open meadow of 1M",
        "builtin:open",
        f"--count 1000000 {ON_GPU} --warm-up 3 --frames 12",
    ),
    Case("batch-duplex", "Duplex, on the GPU", DUPLEX, f"{BATCH} --on-gpu"),
    Case("batch-host", "Duplex, in host memory", DUPLEX, BATCH),
    Case(
        "batch-shadows",
        "Duplex, on the GPU, shadows",
        DUPLEX,
        f"{BATCH} --on-gpu {SHADOWS}",
    ),
    Case(
        "batch-city",
        "City of 1M, streets, on the GPU",
        CITY,
        f"--count 1000000 {BATCH} --on-gpu",
    ),
)

# The same again by the hardware rasterizer, to compare with the device's own choice.
COMPARED = ("kittens-*", "street-1m", "shadows-1m", "air-1m", "terrain", "cad-50", "open")
SUITE = CASES + tuple(
    replace(
        case, name=f"hardware-{case.name}", options=f"{case.options} {CULLED} --raster hardware"
    )
    for case in CASES
    if any(fnmatch.fnmatch(case.name, pattern) for pattern in COMPARED)
)


class MissingInput(Exception):
    """A case cannot run, through no fault of Culet's."""


def run(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def find_input(path: Path | None, option: str) -> Path:
    if path is None:
        raise MissingInput(f"{option} was not given")
    if not path.exists():
        raise MissingInput(f"{path.name} does not exist")
    return path.resolve()


def find_scene(case: Case, args: argparse.Namespace, scratch: Path) -> str | Path:
    if case.scene == KITTENS:
        return find_input(args.kittens, "--kittens")
    if case.scene == DUPLEX:
        return find_input(args.duplex, "--duplex")
    if case.scene != KIT:
        return case.scene
    kit = find_input(args.kit, "--kit")
    if not kit.is_dir():
        return kit
    maker = find_input(TOOLS / "make_kit_city.py", "the kit's script")
    run(sys.executable, "-B", maker, kit, scratch / "kit.glb")
    return scratch / "kit.glb"


def measure_case(case: Case, args: argparse.Namespace) -> dict[str, Any]:
    """The title, and one of `bench`, `skipped` and `failed`."""
    entry = {"title": case.title, "extra_options": args.extra}
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "bench.json")
        options = [*PLAIN, *case.options.split(), *args.extra]
        try:
            scene = find_scene(case, args, Path(folder))
            table = run(args.culet.resolve(), "bench", scene, *options, "--json", output)
        except MissingInput as missing:
            return {**entry, "skipped": str(missing)}
        except subprocess.CalledProcessError as failure:
            return {**entry, "failed": f"status {failure.returncode}: {failure.stderr.strip()}"}
        if args.verbose:
            print(f"\n{table}")
        return {**entry, "bench": json.loads(output.read_text(encoding="utf-8"))}


def outcome(entry: dict[str, Any]) -> str:
    for kind in ("skipped", "failed"):
        if kind in entry:
            return f"{kind}: {entry[kind]}"
    modes = entry["bench"]["modes"].items()
    return "GPU ms: " + ", ".join(f"{name} {of['ms']['gpu']['median']:.3f}" for name, of in modes)


def choose_cases(patterns: list[str]) -> list[Case]:
    names = [case.name for case in SUITE]
    for pattern in patterns:
        if not fnmatch.filter(names, pattern):
            raise ValueError(f"no case matches '{pattern}'; there are: {', '.join(names)}")
    return [case for case in SUITE if any(fnmatch.fnmatch(case.name, p) for p in patterns)]


def measure(args: argparse.Namespace) -> int:
    cases = choose_cases(args.only.split(","))
    results: dict[str, dict[str, Any]] = {}
    for case in cases:
        began = time.monotonic()
        results[case.name] = entry = measure_case(case, args)
        print(f"{case.name:<15}{time.monotonic() - began:5.1f} s  {outcome(entry)}", flush=True)
        # After each case, so that a run that is cut short keeps what it has.
        args.output.write_text(json.dumps(results, indent=1) + "\n", encoding="utf-8")
    return int(any("failed" in entry for entry in results.values()))


def report(args: argparse.Namespace) -> int:
    import benchmark_report  # here, so that `measure` works without it

    merged: dict[str, Any] = {}
    for path in args.results:
        merged.update(json.loads(path.read_text(encoding="utf-8")))
    in_order = {case.name: merged[case.name] for case in SUITE if case.name in merged}
    benchmark_report.update_page(args.page, in_order)
    print(f"Updated {args.page}")
    return 0


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    steps = parser.add_subparsers(dest="name", required=True)

    step = steps.add_parser("measure", help="run the suite and write one JSON file")
    step.set_defaults(step=measure)
    step.add_argument("--culet", type=Path, default=TOOLS.parent / "build/bin/culet")
    step.add_argument("--kittens", type=Path, help="the million kittens, as a .glb")
    step.add_argument("--kit", type=Path, help="the kit's folder, or a .glb of make_kit_city.py")
    step.add_argument("--duplex", type=Path, help="the Duplex Apartment, as a .glb")
    step.add_argument("--only", default="*", help="names of cases, such as 'street-*,open'")
    step.add_argument("-v", "--verbose", action="store_true", help="print each case's table")
    step.add_argument("-o", "--output", type=Path, required=True)
    step.add_argument("extra", nargs="*", help="after --: more options for every `culet bench`")

    step = steps.add_parser("report", help="turn results into the page's tables and charts")
    step.set_defaults(step=report)
    step.add_argument("results", type=Path, nargs="+", help="a later file's cases replace others")
    step.add_argument("--page", type=Path, default=TOOLS.parent / "docs/performance.md")
    return parser.parse_args()


if __name__ == "__main__":
    arguments = parse_arguments()
    try:
        sys.exit(arguments.step(arguments))
    except (OSError, ValueError) as error:
        sys.exit(f"benchmark: {error}")
