"""The figures that Culet aims at, each worked out from the suite's results."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

Benches = dict[str, Any]  # what `culet bench` wrote, by the name of the case

# zeux/niagara at 95f289b on the same kittens, measured separately on this card at 1920x1080.
PEER_CARD = "NVIDIA H200"
PEER_CULLING_MS = 0.26  # on an H100


@dataclass(frozen=True)
class PeerRun:
    case: str
    ms: float
    triangles: float


# By its mesh shaders, which are its fastest path.
PEER_RUNS = (
    PeerRun("kittens-still", 14.32, 14.6e6),
    PeerRun("kittens-flying", 19.71, 20.6e6),
    PeerRun("kittens-full", 88.22, 129e6),
)

STAGES = ("culling", "clusters", "raster", "shadows", "shading", "AO", "AA", "transfers")


def stage_of(pass_name: str) -> str:
    """Whatever is not known to be something else counts against culling."""
    if pass_name == "shadows":
        return "shadows"
    if pass_name.startswith("ambient"):
        return "AO"
    if pass_name in ("samples", "tracks", "temporal"):
        return "AA"
    if pass_name.endswith(("_clusters", "_triangles", "_pages")):
        return "clusters"
    if "raster" in pass_name or pass_name in ("deform", "identify"):
        return "raster"
    if pass_name.startswith(("shade", "backdrop", "blend")) or pass_name in (
        "lights",
        "resolve",
        "canvas",
    ):
        return "shading"
    return "transfers" if pass_name in ("upload", "textures", "pack", "readback") else "culling"


def stage_ms(mode: dict[str, Any], stage: str) -> float:
    """Most frames draw few shadow maps or none, so the median would hide their cost."""
    statistic = "mean" if stage == "shadows" else "median"
    passes = mode["pass_ms"].items()
    return float(sum(ms[statistic] for name, ms in passes if stage_of(name) == stage))


def ms(bench: Any, key: str, mode: str = "occlusion") -> float:
    return float(bench["modes"][mode]["ms"][key]["median"])


def most(bench: Any, key: str) -> float:
    return float(bench["modes"]["occlusion"]["counts"][key]["max"])


def overdraw(bench: Any) -> float:
    """By objects, which are never more than the instances that own a pixel."""
    return float(bench["pixel_owners"]["drawn"] / bench["pixel_owners"]["objects"])


def culling_ms(bench: Any) -> float:
    return stage_ms(bench["modes"]["occlusion"], "culling")


@dataclass(frozen=True)
class Target:
    measure: str
    unit: str
    limit: float
    figure: Callable[[Benches], float]
    bound: Literal["at most", "under", "at least"] = "at most"

    def is_met(self, figure: float) -> bool:
        if figure == self.limit:
            return self.bound != "under"
        return figure > self.limit if self.bound == "at least" else figure < self.limit


def frame_time(measure: str, case: str, limit: float, statistic: str = "median") -> Target:
    return Target(
        measure, "ms", limit, lambda b: b[case]["modes"]["occlusion"]["ms"]["gpu"][statistic]
    )


def times_the_peer(case: str, camera: str, times: int) -> Target:
    theirs = next(run.ms for run in PEER_RUNS if run.case == case)
    measure = f"Kittens, {camera}: GPU frame, {times} times as fast as niagara's {theirs} ms"
    return frame_time(measure, case, math.floor(100 * theirs / times) / 100)


def rate(bench: Any) -> float:
    return float(bench["batch"]["pictures_a_second"]["occlusion"])


def batch_rate(measure: str, case: str, limit: float) -> Target:
    measure = f"1,024 views of 128x128 {measure}"
    return Target(measure, "a second", limit, lambda b: rate(b[case]), bound="at least")


def shadows_at_most_double(statistic: str) -> Target:
    """Shadow maps are kept and redrawn now and then, so no one statistic tells their cost."""

    def gpu_ms(bench: Any) -> float:
        return float(bench["modes"]["occlusion"]["ms"]["gpu"][statistic])

    measure = f"City of 1M, street: GPU frame with shadows against without, {statistic}"
    return Target(measure, "times", 2, lambda b: gpu_ms(b["shadows-1m"]) / gpu_ms(b["street-1m"]))


TARGETS = (
    times_the_peer("kittens-still", "still", 12),
    times_the_peer("kittens-flying", "flying", 12),
    times_the_peer("kittens-full", "still, full detail", 20),
    frame_time("City of 1M, street: GPU frame", "street-1m", 0.6),
    frame_time("City of 1M, air: GPU frame", "air-1m", 1),
    frame_time("City of 1M, street: GPU frame with shadows, p95", "shadows-1m", 1.2, "p95"),
    frame_time("City of 1M, street: GPU frame with shadows, AO and TAA", "taa-1m", 1.5),
    frame_time("The same with 4,096 street lamps", "night-1m", 2),
    frame_time("Open meadow of 1M: GPU frame", "open", 1.5),
    batch_rate("inside the duplex, on the GPU", "batch-duplex", 100_000),
    batch_rate("inside the duplex, in host memory", "batch-host", 50_000),
    batch_rate("in the streets of the city of 1M, on the GPU", "batch-city", 20_000),
    Target(
        "Terrain of 20M triangles, from the ground: most rasterized in a frame",
        "%",
        10,
        lambda b: 100 * most(b["terrain"], "triangles") / b["terrain"]["scene"]["triangles"],
        bound="under",
    ),
    Target(
        "Kittens, still: all instance culling and HZB passes, against niagara's on an H100",
        "ms",
        PEER_CULLING_MS,
        lambda b: culling_ms(b["kittens-still"]),
        bound="under",
    ),
    Target(
        "City, street: GPU frame of 10M objects against 1M",
        "times",
        1.5,
        lambda b: ms(b["street-10m"], "gpu") / ms(b["street-1m"], "gpu"),
    ),
    *(shadows_at_most_double(statistic) for statistic in ("median", "mean", "p95")),
    Target("City, street: drawn against seen", "times", 2, lambda b: overdraw(b["street-1m"])),
    Target("City, roof: drawn against seen", "times", 2, lambda b: overdraw(b["roof-1m"])),
    Target(
        "Open meadow: GPU frame of `occlusion` against `frustum`",
        "times",
        1.1,
        lambda b: ms(b["open"], "gpu") / ms(b["open"], "gpu", "frustum"),
    ),
    Target(
        "Still frame: CPU for 10M objects against 10,000",
        "times",
        1.5,
        lambda b: ms(b["still-10m"], "cpu") / ms(b["still-10k"], "cpu"),
    ),
    Target(
        "Still frame: upload for 10M objects",
        "KiB",
        64,
        lambda b: most(b["still-10m"], "uploaded_bytes") / 1024,
        bound="under",
    ),
    Target("Moving 100,000 of 1M in sets: CPU a frame", "ms", 2, lambda b: ms(b["crowd"], "cpu")),
    Target("Moving a random 100,000 of 1M: CPU a frame", "ms", 5, lambda b: ms(b["swarm"], "cpu")),
    Target(
        "Draw calls for 50,000 different meshes against 50",
        "times",
        1,
        lambda b: most(b["cad-50k"], "draw_calls") / most(b["cad-50"], "draw_calls"),
    ),
    Target(
        "GPU memory for each of 10M instances",
        "bytes",
        96,
        lambda b: most(b["street-10m"], "gpu_bytes") / b["street-10m"]["scene"]["instances"],
    ),
    Target(
        "Kittens: from the file to the first picture",
        "s",
        2,
        lambda b: b["kittens-still"]["first_picture_ms"]["total"] / 1000,
    ),
)


def figure_of(target: Target, benches: Benches) -> float | None:
    """None if a case that it needs was not run, or saw nothing."""
    try:
        return target.figure(benches)
    except (KeyError, ZeroDivisionError):
        return None
