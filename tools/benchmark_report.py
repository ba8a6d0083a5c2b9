"""Writes the suite's results into a Markdown page, and its charts into `images` beside it.

Each part goes between `<!-- benchmark:NAME -->` and `<!-- /benchmark:NAME -->`, and all else is
left alone. A part for which the page has no markers is added at its end.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import benchmark_targets as aims
from benchmark_chart import Bar, bar_chart

Results = dict[str, Any]  # what `benchmark.py measure` wrote
Charts = dict[str, tuple[str, dict[str, list[Bar]]]]  # by name: a title, and the groups of bars

CHART_NOTE = "Medians; shorter is better. Each group has its own scale."


def figure(value: float) -> str:
    """Three significant digits, but no more than three decimals and no exponent."""
    decimals = min(3, max(0, 2 - math.floor(math.log10(value)))) if value > 0 else 0
    return f"{value:,.{decimals}f}"


def amount(value: float) -> str:
    return f"{figure(value / 1e6)}M" if value >= 1e6 else f"{value:,.0f}"


def count(mode: Any, key: str) -> float:
    return float(mode["counts"][key]["median"])


def benches_of(results: Results) -> aims.Benches:
    return {name: entry["bench"] for name, entry in results.items() if "bench" in entry}


def views_of(results: Results) -> aims.Benches:
    """The cases of one view, by the device's own rasterizer."""
    benches = benches_of(results).items()
    return {name: bench for name, bench in benches if not name.startswith(("batch-", "hardware-"))}


# ---- Tables ----------------------------------------------------------------------------------


def table(headings: str, rows: Iterable[list[str]], words: int = 1) -> str:
    """`headings` are separated by |. The columns after the first `words` hold numbers."""
    names = headings.split("|")
    rule = ["---" if column < words else "--:" for column in range(len(names))]
    return "\n".join(f"| {' | '.join(row)} |" for row in [names, rule, *rows])


def describe_views(bench: Any) -> str:
    return "{width}x{height}, by the {} rasterizer".format(bench["raster"], **bench["settings"])


def setup_part(results: Results) -> str:
    setups = set()
    for entry in results.values():
        if bench := entry.get("bench"):
            extra = f" with `{' '.join(entry['extra_options'])}`" if entry["extra_options"] else ""
            machine = "Culet {version} on {device} ({driver})".format(**bench)
            setups.add(f"{machine}{extra}")
    lines = [f"Measured: {'; '.join(sorted(setups))}."]
    for setup in sorted({describe_views(bench) for bench in views_of(results).values()}):
        lines.append(f"Single views are {setup}.")
    lines.append("Shadows, ambient occlusion (AO) and anti-aliasing are off unless they are named.")
    for kind in ("skipped", "failed"):
        if titles := [entry["title"] for entry in results.values() if kind in entry]:
            lines.append(f"{kind.capitalize()}: {'; '.join(titles)}.")
    return "\n".join(lines)


def targets_part(results: Results) -> str:
    rows = []
    for target in aims.TARGETS:
        value = aims.figure_of(target, benches_of(results))
        limit = f"{target.bound} {target.limit:,g} {target.unit}"
        if value is None:
            rows.append([target.measure, "not measured", limit, ""])
        else:
            verdict = "yes" if target.is_met(value) else "**no**"
            rows.append([target.measure, f"{figure(value)} {target.unit}", limit, verdict])
    return table("Measure|Figure|Target|Met", rows) + (
        f"\n\nniagara's figures were measured separately, at 95f289b, on an {aims.PEER_CARD}."
    )


def frames_part(results: Results) -> str:
    rows = []
    for name, bench in views_of(results).items():
        for index, (mode_name, mode) in enumerate(bench["modes"].items()):
            times = mode["ms"]
            rows.append(
                [
                    "" if index else results[name]["title"],
                    f"`{mode_name}`",
                    *(amount(count(mode, key)) for key in ("drawn", "triangles", "draw_calls")),
                    *(figure(times[key]["median"]) for key in ("cpu", "gpu")),
                    *(figure(times["gpu"][statistic]) for statistic in ("mean", "p95")),
                    figure(times["wall"]["median"]),
                    str(mode["frames"]),
                ]
            )
    timings = "CPU ms|GPU ms|GPU mean|GPU p95|Wall ms"
    headings = f"Scene|Mode|Instances drawn|Triangles|Draw calls|{timings}|Frames"
    return table(headings, rows, words=2)


def culled_runs(results: Results) -> Iterable[tuple[str, Any, Any]]:
    for name, bench in views_of(results).items():
        if "occlusion" in bench["modes"]:
            yield results[name]["title"], bench, bench["modes"]["occlusion"]


def stages_part(results: Results) -> str:
    rows = (
        [
            title,
            *(figure(mode["ms"][key]["median"]) for key in ("edit", "seal", "upload", "submit")),
            *(figure(aims.stage_ms(mode, stage)) for stage in aims.STAGES),
        ]
        for title, _, mode in culled_runs(results)
    )
    gpu = "|".join(aims.STAGES)
    return table(f"`occlusion`, ms|CPU: edit|seal|upload|submit|GPU: {gpu}", rows)


def costs_part(results: Results) -> str:
    rows = (
        [
            title,
            amount(bench["scene"]["instances"]),
            *(amount(bench["pixel_owners"][key]) for key in ("drawn", "objects")),
            figure(aims.overdraw(bench)) if bench["pixel_owners"]["objects"] else "",
            figure(count(mode, "uploaded_bytes") / 2**10),
            figure(count(mode, "gpu_bytes") / 2**20),
            figure(bench["first_picture_ms"]["total"] / 1000),
        ]
        for title, bench, mode in culled_runs(results)
    )
    headings = "Instances|Drawn|Objects seen|Ratio|Upload, KiB|GPU memory, MiB|First picture, s"
    return table(f"`occlusion`|{headings}", rows)


def rasterizers_part(results: Results) -> str:
    benches = benches_of(results)
    rows = []
    for name, bench in views_of(results).items():
        if other := benches.get(f"hardware-{name}"):
            own, theirs = aims.ms(bench, "gpu"), aims.ms(other, "gpu")
            ratio = figure(theirs / own) if own else ""
            rows.append(
                [results[name]["title"], bench["raster"], figure(own), figure(theirs), ratio]
            )
    return table("`occlusion`|`auto` takes|GPU ms|With `hardware`|Ratio", rows, words=2)


def batches_part(results: Results) -> str:
    rows = []
    for name, bench in benches_of(results).items():
        if "batch" in bench:
            mode = bench["modes"]["occlusion"]
            rows.append(
                [
                    results[name]["title"],
                    amount(aims.rate(bench)),
                    *(figure(aims.ms(bench, key)) for key in ("cpu", "gpu", "wall")),
                    *(amount(count(mode, key)) for key in ("drawn", "triangles")),
                    figure(count(mode, "gpu_bytes") / 2**20),
                ]
            )
    headings = "Pictures a second|CPU ms|GPU ms|Wall ms|Instances drawn|Triangles|Memory, MiB"
    return table(f"Each batch|{headings}", rows)


# ---- Charts ----------------------------------------------------------------------------------


def mode_bar(label: str, bench: Any, mode_name: str, key: str) -> Bar:
    mode, ms = bench["modes"][mode_name], aims.ms(bench, key, mode_name)
    note = f"{amount(count(mode, 'drawn'))} drawn, {amount(count(mode, 'triangles'))} triangles"
    return Bar(label, ms, f"{figure(ms)} ms", note, ours=mode_name == "occlusion")


def list_charts(results: Results) -> Charts:
    benches = views_of(results)
    culled = {name: bench for name, bench in benches.items() if "occlusion" in bench["modes"]}
    peer: dict[str, list[Bar]] = {}
    for run in aims.PEER_RUNS:
        if run.case in culled:
            ours = mode_bar("Culet", culled[run.case], "occlusion", "gpu")
            note = f"{amount(run.triangles)} triangles"
            theirs = Bar("niagara", run.ms, f"{figure(run.ms)} ms", note, ours=False)
            peer.setdefault(results[run.case]["title"], [ours]).append(theirs)
    modes = {
        results[name]["title"]: [mode_bar(mode, bench, mode, "wall") for mode in bench["modes"]]
        for name, bench in benches.items()
        if len(bench["modes"]) > 1
    }
    streets = [bench for name, bench in culled.items() if name.startswith("street-")]
    scale = {
        heading: [
            mode_bar(f"{bench['scene']['instances']:,} objects", bench, "occlusion", key)
            for bench in streets
        ]
        for heading, key in (("GPU", "gpu"), ("CPU", "cpu"))
        if streets
    }
    return {
        "peer": (f"GPU time a frame, beside niagara's on an {aims.PEER_CARD}", peer),
        "modes": ("Wall time a frame, by mode", modes),
        "scale": ("Time a frame in the same street, as the city grows", scale),
    }


# ---- The page --------------------------------------------------------------------------------


def replace_part(page: str, name: str, content: str) -> str:
    start, end = f"<!-- benchmark:{name} -->", f"<!-- /benchmark:{name} -->"
    if start not in page and end not in page:
        page += f"\n{start}{end}\n"
    if page.count(start) != 1 or page.count(end) != 1 or page.index(end) < page.index(start):
        raise ValueError(f"the page needs {start} once, and {end} once after it")
    return f"{page[: page.index(start)]}{start}\n\n{content}\n\n{page[page.index(end) :]}"


def update_page(path: Path, results: Results) -> None:
    if not benches_of(results):
        raise ValueError("the results hold no case that was measured")
    parts = {"setup": setup_part(results), "targets": targets_part(results)}
    images = {}
    for name, (title, groups) in list_charts(results).items():
        image = f"images/benchmark-{name}.svg"
        parts[name] = f"![{title}]({image})" if groups else "Not measured."
        if groups:
            images[path.parent / image] = bar_chart(title, CHART_NOTE, groups)
    parts.update(
        rasterizers=rasterizers_part(results),
        batches=batches_part(results),
        frames=frames_part(results),
        stages=stages_part(results),
        costs=costs_part(results),
    )

    page = path.read_text(encoding="utf-8")
    for name, content in parts.items():
        page = replace_part(page, name, content)
    for target, text in {**images, path: page}.items():
        target.parent.mkdir(exist_ok=True)
        target.write_text(text, encoding="utf-8")
