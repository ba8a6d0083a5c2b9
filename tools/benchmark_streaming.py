#!/usr/bin/env python3
"""Cooks a generated scan and one of a tenth of its triangles, and flies down to both.

It needs NumPy, this folder and the `culet` command, and 45 bytes of disk for each triangle.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

Json = dict[str, Any]

MAKE_SCAN = Path(__file__).resolve().with_name("make_scan.py")
FLIGHT = "--mode occlusion --size 1920x1080 --lod 1 --warm-up 3 --frames 600"
PLAIN = "--memory 256 --shadows off --ao off"  # as in the rest of the suite
FLIGHTS = {"plain": PLAIN, "lit": "--memory 1024 --shadows on --ao on --taa on"}
# A card that mostly idles lowers its clocks. This shows whether the others outrun their pages.
PACED = {"paced": f"{PLAIN} --pace 60"}
MIB = 1 << 20


def cook(culet: Path, source: Path, target: Path) -> Json:
    began = time.monotonic()
    with subprocess.Popen([culet, "cook", source, "-o", target]) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return {
        "seconds": time.monotonic() - began,
        "cores": len(os.sched_getaffinity(0)),
        "cpu_seconds": usage.ru_utime + usage.ru_stime,
        "peak_host_bytes": usage.ru_maxrss * 1024,
        "bytes": target.stat().st_size,
    }


def fly(cooked: Path, options: str, args: argparse.Namespace) -> Json:
    report = args.folder / "bench.json"
    command = [args.culet, "bench", cooked, *FLIGHT.split(), *options.split(), *args.extra]
    table = None if args.verbose else subprocess.DEVNULL
    subprocess.run([*command, "--json", report], stdout=table, check=True)
    return dict(json.loads(report.read_text(encoding="utf-8")))


def measure(millions: float, flights: dict[str, str], args: argparse.Namespace) -> Json:
    """Leaves the cooked file, and what was measured of it, in the folder for another run."""
    cooked = args.folder / f"scan-{millions:g}m.culet"
    record = cooked.with_suffix(".json")
    if not (args.reuse and record.exists()):
        with tempfile.TemporaryDirectory(dir=args.folder) as folder:
            source = Path(folder, "scan.gltf")
            subprocess.run([sys.executable, "-B", MAKE_SCAN, str(millions), source], check=True)
            record.write_text(json.dumps(cook(args.culet, source, cooked)))
    # The first run fills the driver's cache of pipelines, unless an earlier one has.
    found = {"cook": json.loads(record.read_text()), "first": fly(cooked, PLAIN, args)}
    return found | {name: fly(cooked, options, args) for name, options in flights.items()}


def gpu_ms(bench: Json) -> Json:
    return dict(bench["modes"]["occlusion"]["ms"]["gpu"])


def describe_flight(name: str, bench: Json) -> dict[str, str]:
    mode, gpu = bench["modes"]["occlusion"], gpu_ms(bench)
    cpu, triangles = mode["ms"]["cpu"], mode["counts"]["triangles"]
    missing, resident = (mode["counts"][f"pages_{key}"] for key in ("missing", "resident"))
    pixels = bench["settings"]["width"] * bench["settings"]["height"]
    peaks = (f"{bench[f'peak_{where}_bytes'] / MIB:,.0f}" for where in ("gpu", "host"))
    rows = {
        "GPU ms, median and p99": f"{gpu['median']:.2f}, {gpu['p99']:.2f}",
        "CPU ms, median and p99": f"{cpu['median']:.2f}, {cpu['p99']:.2f}",
        "median triangles": f"{triangles['median']:,}",
        "most triangles a pixel": f"{triangles['max'] / pixels:.2f}",
        "median pages missing, of resident": f"{missing['median']:,} of {resident['median']:,}",
        "peak MiB, GPU and host": ", ".join(peaks),
    }
    return {f"Flight, {name}: {label}": value for label, value in rows.items()}


def describe_start(name: str, bench: Json) -> dict[str, str]:
    start = bench["first_picture_ms"]
    figures = f"{start['total']:,.0f} ({start['device']:,.0f}, {bench['first_submit_ms']:,.0f})"
    return {f"First picture, {name}: ms (for the device, for pipelines)": figures}


def describe(found: Json) -> dict[str, str]:
    cooked, triangles = found["cook"], found["plain"]["scene"]["triangles"]
    rates = triangles / cooked["seconds"] / cooked["cores"], triangles / cooked["cpu_seconds"]
    rows = {
        "Triangles": f"{triangles:,}",
        "Cooking: seconds, and cores": f"{cooked['seconds']:.1f}, {cooked['cores']}",
        "Cooking: triangles a second a core, by wall time": f"{rates[0]:,.0f}",
        "Cooking: the same by CPU time": f"{rates[1]:,.0f}",
        "Cooking: peak MiB": f"{cooked['peak_host_bytes'] / MIB:,.0f}",
        "Bytes a triangle": f"{cooked['bytes'] / triangles:.2f}",
        **describe_start("first run", found["first"]),
        **describe_start("second run", found["plain"]),
    }
    for name in FLIGHTS | PACED:
        rows |= describe_flight(name, found[name]) if name in found else {}
    return rows


def make_table(results: Path) -> str:
    large, tenth = json.loads(results.read_text(encoding="utf-8"))
    others = describe(tenth)
    lines = [f"| {large['plain']['device']} | The scan | A tenth |", "|---|---|---|"]
    for label, value in describe(large).items():
        lines.append(f"| {label} | {value} | {others.get(label, '')} |")
    for name in FLIGHTS:
        ratio = gpu_ms(large[name])["mean"] / gpu_ms(tenth[name])["mean"]
        lines.append(f"| Flight, {name}: all its GPU time over the tenth's | {ratio:.2f} | 1 |")
    return "\n".join(lines)


def update_page(page: Path, table: str) -> None:
    from benchmark_report import replace_part  # here, so that measuring works without it

    text = replace_part(page.read_text(encoding="utf-8"), "streaming", table)
    page.write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the scenes, and results.json")
    parser.add_argument("--culet", type=Path, default=MAKE_SCAN.parents[1] / "build/bin/culet")
    parser.add_argument("--millions", type=float, default=400, help="of triangles; 400")
    parser.add_argument("--reuse", action="store_true", help="fly over an earlier run's files")
    parser.add_argument("--page", type=Path, help="only put an earlier run's table into this page")
    parser.add_argument("-v", "--verbose", action="store_true", help="print each flight's table")
    parser.add_argument("extra", nargs="*", help="after --: more options for every `culet bench`")
    args = parser.parse_intermixed_args()
    results = args.folder / "results.json"
    if args.page:
        update_page(args.page, make_table(results))
        return
    args.culet = args.culet.resolve()
    args.folder.mkdir(parents=True, exist_ok=True)
    large = measure(args.millions, FLIGHTS | PACED, args)
    tenth = measure(args.millions / 10, FLIGHTS, args)
    results.write_text(json.dumps([large, tenth], indent=1) + "\n", encoding="utf-8")
    print(f"\n{make_table(results)}")


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"benchmark_streaming: {error}")
