#!/usr/bin/env python3
"""Times the installed Python package and its command inside a building, and prints a table.

It needs PyTorch with CUDA. docs/performance.md has the method.
"""

import argparse
import itertools
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

import culet

Array = NDArray[Any]
SMALL, LARGE = (128, 128), (640, 480)
WORLDS, MOVING, STEPS = 1024, 50, 8
FRAMES = 4000  # of one run of the command
RANDOM = np.random.default_rng(0)
LOOKS: dict[str, culet.Options] = {
    "Plain": {"samples": 1, "shadows": "off", "ao": "off"},
    "With ambient occlusion": {"samples": 1, "shadows": "off"},
    "And shadows": {"samples": 1},
    "And 8 samples: the defaults": {},
}


def intrinsics(size: tuple[int, int]) -> Array:
    """Sees 60 degrees from top to bottom."""
    focal = size[1] / 2 / np.tan(np.radians(30))
    return np.array([[focal, 0, (size[0] - 1) / 2], [0, focal, (size[1] - 1) / 2], [0, 0, 1]])


def poses_within(box: Array, count: int) -> Array:
    """As `culet bench --views` has them: level, facing any way, within the middle of the box."""
    margins = np.array([0.1, 0.25, 0.1])
    eyes = box[0] + (box[1] - box[0]) * RANDOM.uniform(margins, 1 - margins, (count, 3))
    headings = RANDOM.uniform(0, 2 * np.pi, count)
    ahead = np.stack([np.sin(headings), 0 * headings, np.cos(headings)], axis=1)
    return culet.look_at(eyes, eyes + ahead)


def rate(step: Callable[[int], object], pictures: int, seconds: float = 2) -> float:
    """Each result is kept until the next is there, as a loop's variable keeps it."""
    for index in range(3):
        kept = step(index)
    start = time.perf_counter()
    for index in itertools.count(1):
        kept = step(index)  # noqa: F841
        if time.perf_counter() - start > seconds:
            break
    torch.cuda.synchronize()
    return index * pictures / (time.perf_counter() - start)


def into_torch(scene: culet.Scene, poses: Array, options: culet.Options) -> object:
    pictures = scene.render(poses, intrinsics(SMALL), SMALL, to="cuda", **options)
    return [torch.from_dlpack(each) for each in pictures.values()]


def small_into_torch(scene: culet.Scene, box: Array, options: culet.Options) -> float:
    poses = poses_within(box, STEPS * 1024).reshape(STEPS, -1, 4, 4)
    return rate(lambda step: into_torch(scene, poses[step % STEPS], options), 1024)


def large_into_numpy(scene: culet.Scene, box: Array, options: culet.Options) -> float:
    poses, k = poses_within(box, STEPS * 256).reshape(STEPS, -1, 4, 4), intrinsics(LARGE)
    return rate(lambda step: scene.render(poses[step % STEPS], k, LARGE, **options), 256)


def large_into_fresh_memory(scene: culet.Scene, box: Array, options: culet.Options) -> float:
    """Its results are all kept."""
    poses, kept = poses_within(box, 1000), []
    return rate(
        lambda _: kept.append(scene.render(poses, intrinsics(LARGE), LARGE, **options)),
        len(poses),
        0.5,
    )


def large_into_files(model: Path, box: Array, options: culet.Options) -> float:
    lens = ",".join(map(str, intrinsics(LARGE)[[0, 1, 0, 1], [0, 1, 2, 2]]))
    with tempfile.TemporaryDirectory() as folder:
        np.save(Path(folder, "poses.npy"), poses_within(box, FRAMES))
        words = f"--poses poses.npy --size 640x480 --intrinsics {lens} -o %d.png --depth d%d.npy"
        words += " --ids i%d.npy" + "".join(f" --{name} {each}" for name, each in options.items())
        command = [sys.executable, "-m", "culet", "render", str(model), *words.split()]
        subprocess.run([*command, "--frames", "2"], cwd=folder, check=True)  # compiles the shaders
        start = time.perf_counter()
        subprocess.run(command, cwd=folder, check=True)
        return FRAMES / (time.perf_counter() - start)


def ball(rings: int = 12, segments: int = 24) -> culet.Mesh:
    """Of radius 1 and 576 triangles."""
    down, around = np.indices((rings + 1, segments + 1)) * np.pi / [[[rings]], [[segments / 2]]]
    points = np.stack([np.sin(down) * np.sin(around), np.cos(down), np.sin(down) * np.cos(around)])
    corners = np.arange(down.size).reshape(down.shape)[:-1, :-1].reshape(-1, 1, 1)
    faces = corners + np.array([[0, segments + 1, 1], [1, segments + 1, segments + 2]])
    return culet.Mesh(
        points.reshape(3, -1).T, faces.reshape(-1, 3), normals=points.reshape(3, -1).T
    )


def moving_worlds(model: Path, box: Array, options: culet.Options) -> float:
    """Each world's objects drift in front of its camera, within the one shared building."""
    with culet.Scene(worlds=WORLDS) as scene:
        scene.add(model, shared=True)
        balls = scene.add(ball(), np.tile(np.eye(4), (MOVING, 1, 1)))
        poses = poses_within(box, WORLDS)
        offsets = np.tile(np.diag([0.05, 0.05, 0.05, 1]), (STEPS, WORLDS, MOVING, 1, 1))
        offsets[..., :3, 3] = RANDOM.uniform(
            [-0.4, -0.4, 0.7], [0.4, 0.4, 1.5], (STEPS, WORLDS, MOVING, 3)
        )
        transforms = (poses[:, None] @ offsets).astype(np.float32)

        def step(index: int) -> object:
            scene.move(balls, transforms[index % STEPS])
            return into_torch(scene, poses, options)

        return rate(step, WORLDS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=lambda path: Path(path).resolve())
    model = parser.parse_args().model
    scene = culet.Scene(model)
    box = scene.bounds
    assert box is not None
    cases: dict[str, Callable[[culet.Options], float]] = {
        "128x128 into PyTorch on the GPU": lambda o: small_into_torch(scene, box, o),
        "640x480 into NumPy": lambda o: large_into_numpy(scene, box, o),
        "The same, into memory that is new": lambda o: large_into_fresh_memory(scene, box, o),
        "640x480 to files by the command": lambda o: large_into_files(model, box, o),
        "1,024 worlds into PyTorch": lambda o: moving_worlds(model, box, o),
    }
    print(f"{scene.device.name}, {scene.device.driver}\n")
    print(f"| Pictures a second | {' | '.join(LOOKS)} |\n|---|{'--:|' * len(LOOKS)}")
    for title, measure in cases.items():
        rates = " | ".join(f"{measure(look):,.0f}" for look in LOOKS.values())
        print(f"| {title} | {rates} |", flush=True)


if __name__ == "__main__":
    main()
