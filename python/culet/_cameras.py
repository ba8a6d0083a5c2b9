"""From poses, intrinsics and keywords to the library's cameras."""

import math
import os
from collections.abc import Callable, Sequence
from ctypes import byref
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _inputs
from . import _library as c
from . import _structs as s
from ._errors import ArgumentError
from ._inputs import Array
from ._trajectory import AXES, Trajectory, read_poses

Poses = ArrayLike | Trajectory | os.PathLike[str]


@dataclass(frozen=True)
class Surroundings:
    """What cameras need to know of a scene."""

    worlds: int | None
    radius: float
    corners: Callable[[], Array]  # of a box around all that it holds


@dataclass(frozen=True)
class Cameras:
    now: Array
    earlier: Array  # what flow is measured from
    shape: tuple[int, ...]  # of the poses as they were given, without the matrix's own axes
    size: tuple[int, int]


def _check_each(name: str, shape: tuple[int, ...], bad: int, error: Any) -> None:
    if bad < math.prod(shape):
        cause = c.text(error.message).partition(": ")[2]
        raise ArgumentError(f"{_inputs.item(name, shape, bad)}: {cause}")


def _set_intrinsics(cameras: Array, k: ArrayLike, size: tuple[int, int]) -> None:
    given = _inputs.finite("K", k, "... 3 3")
    rest = given.reshape(-1, 9)[:, [1, 3, 6, 7, 8]]
    odd = (np.abs(rest - [0, 0, 0, 0, 1]) > 1e-6).any(axis=1)
    if odd.any():
        raise ArgumentError(
            f"{_inputs.item('K', given.shape[:-2], odd.argmax())} is not [[fx, 0, cx], "
            "[0, fy, cy], [0, 0, 1]]. Is it transposed, or skewed?"
        )
    each = _inputs.spread("K", given, (*cameras.shape, 3, 3))
    lenses, error = np.ascontiguousarray(each[..., [0, 1, 0, 1], [0, 1, 2, 2]]), s.error()
    bad = c.set_intrinsics(cameras.ctypes, cameras.size, *size, lenses.ctypes, byref(error))
    _check_each("K", cameras.shape, bad, error)


def _set_projection(cameras: Array, matrix: ArrayLike) -> None:
    """Takes an OpenGL matrix, whose camera may look off centre from beside its pose."""
    columns = np.ascontiguousarray(_inputs.finite("projection", matrix, "4 4").T)
    lens, error = np.zeros((), s.CAMERA), s.error()
    c.check(
        c.camera_set_matrices(lens.ctypes, columns.ctypes, None, s.clip_space(), byref(error)),
        error,
    )
    if not np.allclose([lens["forward"], lens["up"]], [[0, 0, -1], [0, 1, 0]]):
        raise ArgumentError("projection must be OpenGL's: it looks along -z, with y up")
    for name in "fov_y", "ortho_height", "near_plane", "far_plane", "aspect", "shift":
        cameras[name] = lens[name]
    forward, up = cameras["forward"], cameras["up"]
    cameras["position"] += np.stack([np.cross(forward, up), up, -forward], -1) @ lens["position"]


def _set_lens(
    cameras: Array, k: ArrayLike | None, size: tuple[int, int], options: dict[str, Any]
) -> None:
    projection = options.get("projection", "pinhole")
    is_matrix = not isinstance(projection, str)
    is_panorama = not is_matrix and _inputs.choice(
        "projection", projection, ("pinhole", "equirect")
    )
    lenses = {"K": k is not None, "fov": "fov" in options, "ortho": "ortho" in options}
    chosen = [name for name, is_given in lenses.items() if is_given]
    chosen += ["projection"] if is_matrix or is_panorama else []
    if len(chosen) > 1:
        raise ArgumentError(f"{' and '.join(chosen)} each describe the lens; give one")
    if k is not None:
        _set_intrinsics(cameras, k, size)
    elif is_matrix:
        _set_projection(cameras, projection)
    elif "fov" in options:
        cameras["fov_y"] = math.radians(_inputs.positive("fov", options["fov"]))
    elif "ortho" in options:
        cameras["ortho_height"] = _inputs.positive("ortho", options["ortho"])
        cameras["near_plane"] = 0
    cameras["panorama"] = is_panorama


def _set_planes(cameras: Array, around: Surroundings, options: dict[str, Any]) -> None:
    if "ortho" in options and "near" in options:
        cameras["near_plane"] = _inputs.finite("near", options["near"], "")
    elif "near" in options:
        cameras["near_plane"] = _inputs.positive("near", options["near"])
    if "far" in options:
        far = _inputs.doubles("far", options["far"], "")
        if not (far > cameras["near_plane"]).all():
            raise ArgumentError(f"far must lie past the near plane, and is {far}")
        cameras["far_plane"] = far if "ortho" in options or np.isfinite(far) else 0
    elif "ortho" in options:
        offsets = around.corners() - cameras["position"][..., None, :]
        deepest = (offsets * cameras["forward"][..., None, :]).sum(axis=-1).max(axis=-1)
        reach = np.maximum(deepest - cameras["near_plane"], 0) + around.radius
        cameras["far_plane"] = cameras["near_plane"] + np.exp2(np.ceil(np.log2(reach)))


def _take_eye(cameras: Array, size: tuple[int, int], stereo: ArrayLike) -> None:
    offset, depth = [*np.atleast_1d(_inputs.doubles("stereo", stereo, "", "2")), math.inf][:2]
    eyes, error, each = np.zeros(2, s.CAMERA), s.error(), cameras.reshape(-1)
    for i in range(len(each)):
        one = each[i : i + 1].ctypes
        c.check(
            c.camera_stereo(one, *size, 2 * abs(offset), depth, eyes.ctypes, byref(error)), error
        )
        each[i] = eyes[int(offset > 0)]


def _worlds(shape: tuple[int, ...], count: int | None, options: dict[str, Any]) -> Array:
    if "worlds" in options:
        chosen = _inputs.indices("worlds", options["worlds"], count or 1, "...")
    elif count is None or count == 1:
        chosen = np.zeros((), np.int64)
    elif shape[:1] == (count,):
        chosen = np.arange(count).reshape(-1, *[1] * (len(shape) - 1))
    else:
        raise ArgumentError(
            f"the scene has {count} worlds, so poses must have the shape ({count}, ..., 4, 4), "
            "or `worlds` must name the world of each"
        )
    return _inputs.spread("worlds", chosen + (count is not None), shape)


def _aim(
    name: str,
    poses: Array,
    k: ArrayLike | None,
    size: tuple[int, int],
    around: Surroundings,
    options: dict[str, Any],
) -> Array:
    cameras, error = np.zeros(poses.shape[:-2], s.CAMERA), s.error()
    axes = _inputs.choice("axes", options.get("axes", AXES[0]), AXES)
    bad = c.set_poses(cameras.ctypes, cameras.size, poses.ctypes, axes, byref(error))
    _check_each(name, cameras.shape, bad, error)
    # As in the command. Reversed depth keeps its precision however near that is.
    cameras["near_plane"] = min(max(around.radius * 1e-5, 1e-18), 1e-3)
    cameras["world"] = _worlds(cameras.shape, around.worlds, options)
    _set_lens(cameras, k, size, options)
    _set_planes(cameras, around, options)
    if "stereo" in options:
        _take_eye(cameras, size, options["stereo"])
    if "jitter" in options:
        jitter = _inputs.finite("jitter", options["jitter"], "... 2")
        cameras["jitter"] = _inputs.spread("jitter", jitter, (*cameras.shape, 2))
    return cameras.reshape(-1)


def _size(size: Sequence[int] | Array) -> tuple[int, int]:
    width, height = _inputs.numbers("size", size, "2").tolist()
    most = c.MAX_VIEW_SIZE
    return _inputs.count("size[0]", width, most), _inputs.count("size[1]", height, most)


def _own_size(trajectory: Trajectory) -> Any:
    sizes = np.unique(trajectory.sizes, axis=0)
    if len(sizes) > 1:
        raise ArgumentError("the trajectory's pictures differ in size; give one, or a part of it")
    return sizes[0] if sizes.any() else None


def make_cameras(
    poses: Poses,
    k: ArrayLike | None,
    size: Sequence[int] | None,
    around: Surroundings,
    options: dict[str, Any],
    has_flow: bool = False,
) -> Cameras:
    projection = options.get("projection", "pinhole")
    kind = projection if isinstance(projection, str) else "matrix"
    is_panorama = kind == "equirect"
    if isinstance(poses, str | os.PathLike):
        poses = read_poses(poses, options.get("axes", AXES[0]))
    if isinstance(poses, Trajectory) and size is None and not is_panorama:
        size = _own_size(poses)
    if size is None and k is not None:
        raise ArgumentError("K is in pixels, so it needs a size")
    size = _size(size if size is not None else (1440, 720) if is_panorama else (1280, 720))
    if isinstance(poses, Trajectory):
        has_lens = k is not None or options.keys() & {"fov", "ortho"} or kind != "pinhole"
        k = k if has_lens else poses.intrinsics(size)
        poses, options = poses.poses, {**options, "axes": AXES[0]}

    matrices = _inputs.doubles("poses", poses, "... 4 4")
    now = earlier = _aim("poses", matrices, k, size, around, options)
    if "previous" in options:
        before = _inputs.doubles("previous", options["previous"], "... 4 4")
        before = np.ascontiguousarray(_inputs.spread("previous", before, matrices.shape))
        earlier = _aim("previous", before, k, size, around, options)
    elif has_flow:
        follows = np.flatnonzero(now["world"][1:] == now["world"][:-1])
        earlier = now.copy()
        earlier[follows + 1] = now[follows]
    return Cameras(now, earlier, matrices.shape[:-2], size)
