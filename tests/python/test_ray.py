"""The example for Ray, on a cluster of this machine alone."""

import runpy
from pathlib import Path

import numpy as np
import pytest
from props import SIZE, SQUARE, assert_same, random_poses, random_transforms, write_room

import culet

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/ray_dataset.py"


def test_two_workers_draw_the_same_bytes_as_one_process(scene, tmp_path, monkeypatch):
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # listens on loopback alone
    # Without this file, Ray asks the clouds' metadata servers where it is running.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("{}")
    monkeypatch.setenv("HOME", str(tmp_path))
    ray = pytest.importorskip("ray")
    random = np.random.default_rng(0)
    scene.add(write_room(tmp_path))
    scene.tint(scene.add(SQUARE, random_transforms(random, 5)), random.uniform(0, 1, (5, 3)))
    np.save(tmp_path / "poses.npy", random_poses(random, 130))
    trajectory = culet.read_poses(tmp_path / "poses.npy")
    wanted = scene.render(trajectory, size=SIZE, shadows=False)

    draw_dataset = runpy.run_path(str(EXAMPLE))["draw_dataset"]
    ray.init(
        "local", num_cpus=3, num_gpus=2, include_dashboard=False, object_store_memory=100 << 20
    )
    try:
        rows = draw_dataset(scene, trajectory, 2, size=SIZE, shadows=False).take_batch(130)
    finally:
        ray.shutdown()
    order = np.argsort(rows.pop("frame"))
    assert_same({name: column[order] for name, column in rows.items()}, wanted)
