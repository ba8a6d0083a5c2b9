#!/usr/bin/env python3
"""Spreads a trajectory over Ray Data's workers, one a GPU, and writes the pictures as Parquet.

    python ray_dataset.py house.glb poses.txt pictures/ --workers 8

The model must be at the same path on each machine.
"""

import argparse
from typing import Any

import ray

import culet


class Draw:
    """Each worker unpickles the scene, and loads it on the GPU that Ray has given it."""

    def __init__(self, scene: culet.Scene, trajectory: culet.Trajectory, options: Any) -> None:
        self.scene, self.trajectory, self.options = scene, trajectory, options

    def __call__(self, rows: dict[str, Any]) -> dict[str, Any]:
        frames = rows["id"]
        return {"frame": frames, **self.scene.render(self.trajectory[frames], **self.options)}


def draw_dataset(
    scene: culet.Scene, trajectory: culet.Trajectory, workers: int, **options: Any
) -> Any:
    """Returns a dataset with a row for each pose: its `frame`, and its pictures."""
    return ray.data.range(len(trajectory)).map_batches(
        Draw,
        fn_constructor_args=(scene, trajectory, options),
        batch_size=64,
        compute=ray.data.ActorPoolStrategy(size=workers),
        num_gpus=1 if ray.cluster_resources().get("GPU") else 0,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "model", "poses", "folder":
        parser.add_argument(name)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--size", type=int, nargs=2, default=(640, 480))
    args = parser.parse_args()
    ray.init()
    scene, poses = culet.Scene(args.model), culet.read_poses(args.poses)
    draw_dataset(scene, poses, args.workers, size=args.size).write_parquet(args.folder)
