"""Camera poses: read from files, or aimed at a point."""

import ctypes
import os
import warnings
from ctypes import addressof, byref
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _inputs
from . import _library as c
from . import _structs as s
from ._errors import ArgumentError
from ._inputs import Array

AXES = ("opencv", "opengl")


@dataclass(frozen=True, eq=False)
class Trajectory:
    """What a file says of its cameras, a row for each. What it does not say is 0."""

    poses: Array  # (N, 4, 4), camera to world, with OpenCV's axes
    K: Array  # (N, 3, 3), in pixels of `sizes`
    sizes: Array  # (N, 2), width and height
    fov_x: Array  # (N,), in degrees, where the file gives only that
    times: Array  # (N,), in seconds; NaN if it gives none
    names: Array  # (N,), of the images

    def __len__(self) -> int:
        return len(self.poses)

    def __getitem__(self, rows: Any) -> "Trajectory":
        rows = np.atleast_1d(np.arange(len(self))[rows])
        return Trajectory(**{name: column[rows] for name, column in vars(self).items()})

    def intrinsics(self, size: tuple[int, int]) -> Array | None:
        """Returns K for pictures of another size, or None if the file has no lenses."""
        has_k = self.K[:, 0, 0] > 0
        if not (has_k | (self.fov_x > 0)).all():
            return None
        scale = np.where(self.sizes > 0, size / np.maximum(self.sizes, 1), 1)[has_k]
        k = np.zeros_like(self.K) + np.eye(3)
        k[has_k, :2, :2] = self.K[has_k, :2, :2] * scale[..., None]
        k[has_k, :2, 2] = (self.K[has_k, :2, 2] + 0.5) * scale - 0.5
        focal = size[0] / 2 / np.tan(np.radians(self.fov_x[~has_k]) / 2)
        k[~has_k, 0, 0] = k[~has_k, 1, 1] = focal
        k[~has_k, :2, 2] = (np.array(size) - 1) / 2
        return k


def warn_of_omissions(path: _inputs.Path, omissions: list[str]) -> None:
    if omissions:
        message = f"{os.fspath(path)}: left out of the picture: {'; '.join(omissions)}"
        warnings.warn(message, stacklevel=1)


def read_poses(path: _inputs.Path, axes: Literal["opencv", "opengl"] = "opencv") -> Trajectory:
    """Reads a TUM trajectory, a .npy, a COLMAP model's folder or a NeRF transforms.json.

    `axes` are those of the first two. The result has OpenCV's.
    """
    loaded, count, error = ctypes.c_void_p(), ctypes.c_size_t(), s.error()
    desc = s.trajectory_desc(
        _inputs.c_string("path", path), _inputs.choice("axes", axes, AXES), addressof(error)
    )
    c.check(c.trajectory_load(byref(desc), byref(loaded)), error)
    try:
        first = c.trajectory_frames(loaded, byref(count))
        frames = np.empty(count.value, s.TRAJECTORY_FRAME)
        ctypes.memmove(frames.ctypes.data, first, frames.nbytes)
        names = [c.text(ctypes.string_at(name)) for name in frames["name"].tolist()]
        omissions = c.strings(c.trajectory_omission, loaded)
    finally:
        c.trajectory_destroy(loaded)
    warn_of_omissions(path, omissions)
    lens, k = frames["intrinsics"], np.zeros((len(frames), 3, 3))
    k[:, 0, 0], k[:, 1, 1], k[:, 0, 2], k[:, 1, 2] = (lens[n] for n in ("fx", "fy", "cx", "cy"))
    k[:, 2, 2] = lens["fx"] > 0
    return Trajectory(
        np.ascontiguousarray(frames["pose"].reshape(-1, 4, 4).swapaxes(1, 2)),
        k,
        np.stack([frames["width"], frames["height"]], axis=1).astype(np.int64),
        np.degrees(frames["fov_x"]),
        frames["seconds"].copy(),
        np.array(names, object),
    )


def look_at(eye: ArrayLike, target: ArrayLike, up: ArrayLike = (0, 1, 0)) -> Array:
    """Returns a pose with OpenCV's axes, or one for each of many points."""
    eye = _inputs.finite("eye", eye, "... 3")
    forward = _inputs.finite("target", target, "... 3") - eye
    right = np.cross(forward, _inputs.finite("up", up, "... 3"))
    if not right.any(axis=-1).all():
        raise ArgumentError("target is the eye, or lies straight along `up` from it")
    axes = np.stack(np.broadcast_arrays(right, np.cross(forward, right), forward), axis=-1)
    poses = np.zeros((*axes.shape[:-2], 4, 4)) + np.eye(4)
    poses[..., :3, :3] = axes / np.linalg.norm(axes, axis=-2, keepdims=True)
    poses[..., :3, 3] = eye
    return poses
