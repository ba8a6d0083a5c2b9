"""From what callers pass to what the library takes. Whatever is refused is named."""

import operator
import os
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _library as c
from . import _structs as s
from ._errors import ArgumentError

Array = NDArray[Any]
Path = str | os.PathLike[str]


def numbers(name: str, value: ArrayLike, *shapes: str) -> Array:
    """Returns an array of one of the shapes, such as "N 3" or "... 4 4", in its own type."""
    try:
        array = np.asarray(value)
    except (TypeError, ValueError, RuntimeError) as error:
        raise ArgumentError(f"{name} is not an array of numbers: {error}") from error
    if array.dtype.kind not in "iuf":
        raise ArgumentError(f"{name} must hold real numbers, not {array.dtype}")
    if not any(_fits(array.shape, shape.split()) for shape in shapes):
        wanted = " or ".join(f"({', '.join(shape.split())})" for shape in shapes)
        raise ArgumentError(f"{name} must have the shape {wanted}, not {array.shape}")
    return array


def _fits(shape: tuple[int, ...], wanted: list[str]) -> bool:
    if wanted[:1] == ["..."]:
        wanted = wanted[1:]
        shape = shape[max(len(shape) - len(wanted), 0) :]
    return len(shape) == len(wanted) and all(
        not word.isdigit() or int(word) == size for size, word in zip(shape, wanted, strict=True)
    )


def doubles(name: str, value: ArrayLike, *shapes: str) -> Array:
    return np.asarray(numbers(name, value, *shapes), np.float64, order="C")


def finite(name: str, value: ArrayLike, *shapes: str) -> Array:
    array = doubles(name, value, *shapes)
    if not np.isfinite(array).all():
        raise ArgumentError(f"{item(name, array.shape, np.isfinite(array).argmin())} is not finite")
    return array


def positive(name: str, value: float) -> float:
    if not finite(name, value, "") > 0:
        raise ArgumentError(f"{name} must be above 0, not {value}")
    return float(value)


def indices(name: str, value: ArrayLike, end: int, *shapes: str) -> Array:
    """Returns whole numbers from 0 up to, and without, `end`."""
    array = numbers(name, value, *shapes)
    if array.size and array.dtype.kind == "f":
        raise ArgumentError(f"{name} must hold whole numbers, not {array.dtype}")
    outside = (array < 0) | (array >= end)
    if outside.any():
        at = outside.argmax()
        raise ArgumentError(
            f"{item(name, array.shape, at)} is {array.flat[at]}, not from 0 to {end - 1}"
        )
    return array.astype(np.int64)


def count(name: str, value: int, most: int) -> int:
    if isinstance(value, float) or not 1 <= operator.index(value) <= most:
        raise ArgumentError(f"{name} must be a whole number from 1 to {most}, not {value}")
    return int(value)


def item(name: str, shape: tuple[int, ...], index: Any) -> str:
    """Names an item of an array by its flat index, as in "poses[3, 1]"."""
    return f"{name}[{', '.join(map(str, np.unravel_index(index, shape)))}]" if shape else name


def spread(name: str, array: Array, shape: tuple[int, ...]) -> Array:
    try:
        return np.broadcast_to(array, shape)
    except ValueError:
        raise ArgumentError(
            f"{name} has the shape {array.shape}, which does not broadcast to {shape}"
        ) from None


def choice(name: str, value: object, choices: Sequence[str]) -> int:
    if not isinstance(value, str) or value not in choices:
        raise ArgumentError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return choices.index(value)


def switch(name: str, value: object) -> bool:
    """Takes the command's words too, since "off" would otherwise be true."""
    return bool(choice(name, value, ("off", "on")) if isinstance(value, str) else value)


def colors(name: str, value: ArrayLike, leading: str = "") -> Array:
    """Returns sRGB and alpha from 0 to 1, which bytes give from 0 to 255."""
    given = numbers(name, value, f"{leading} 3", f"{leading} 4")
    rgba = np.ones((*given.shape[:-1], 4))
    rgba[..., : given.shape[-1]] = given / 255 if given.dtype == np.uint8 else given
    if not ((rgba >= 0) & (rgba <= 1)).all():
        raise ArgumentError(f"{name} must be from 0 to 1, or an array of uint8")
    return rgba


def linear(rgba: Array) -> Array:
    rgb = rgba[..., :3]
    decoded = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return np.concatenate([decoded, rgba[..., 3:]], axis=-1)


def as_bytes(rgba: Array) -> Array:
    return np.floor(rgba * 255 + 0.5).astype(np.uint8)


def transforms(name: str, value: ArrayLike, *shapes: str) -> Array:
    """Returns a culet_transform for each matrix."""
    matrices = doubles(name, value, *shapes)
    made = np.empty(matrices.shape[:-2], s.TRANSFORM)
    bad = c.make_transforms(made.ctypes, made.size, matrices.ctypes)
    if bad < made.size:
        is_finite = np.isfinite(matrices.reshape(-1, 16)[bad].astype(np.float32)).all()
        cause = (
            "does not end in the row 0 0 0 1. Is it transposed?" if is_finite else "is not finite"
        )
        raise ArgumentError(f"{item(name, made.shape, bad)} {cause}")
    return made


def c_string(name: str, value: Path | int | None) -> bytes | None:
    if value is None:
        return None
    encoded = os.fsencode(
        value if isinstance(value, str | os.PathLike) else str(operator.index(value))
    )
    if b"\0" in encoded:
        raise ArgumentError(f"{name} holds a zero byte")
    return encoded
