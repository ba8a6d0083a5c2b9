"""The sun, the surroundings and lamps. Colours are linear, and not limited to 1."""

import math
import os
from ctypes import byref
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _inputs
from . import _library as c
from . import _structs as s
from ._devices import Renderer
from ._inputs import Path

_BUILT_IN = {"sky": c.environment_defaults, "studio": c.environment_studio}


@dataclass(frozen=True)
class Environment:
    """`surroundings` is "sky", "studio", or an equirectangular picture: a .hdr or .exr file, or an
    (H, W, 3) array. What is None is as those have it.
    """

    surroundings: Path | ArrayLike = "sky"
    rotation: float = 0  # of all this, in degrees about +Y
    intensity: float = 1
    background_blur: float = 0  # of a picture, up to 1
    sun: ArrayLike | None = None  # the direction towards it
    sun_color: ArrayLike | None = None  # its illuminance
    zenith: ArrayLike | None = None
    horizon: ArrayLike | None = None
    ground: ArrayLike | None = None


@dataclass(frozen=True)
class Light:
    """As in glTF."""

    kind: Literal["point", "spot", "directional"] = "point"
    position: ArrayLike = (0, 0, 0)
    direction: ArrayLike = (0, 0, -1)
    color: ArrayLike = (1, 1, 1)  # its illuminance at distance 1
    range: float | None = None
    angles: tuple[float, float] = (0, 45)  # of a spot, in degrees: where it starts and ends fading
    world: int | None = None  # all
    casts_shadows: bool = False  # if it is a point or a spot


def lasting(source: Path | ArrayLike) -> Path | ArrayLike:
    """The same surroundings, whatever becomes of the working folder or of the caller's array."""
    if isinstance(source, str | os.PathLike):
        return source if source in _BUILT_IN else os.path.abspath(source)
    return np.array(_inputs.numbers("surroundings", source, "H W 3"), np.float32, order="C")


def load_surroundings(renderer: Renderer, source: Path | ArrayLike) -> Any:
    """Returns their desc. A picture is filtered, and takes the place of the renderer's last."""
    if isinstance(source, str) and source in _BUILT_IN:
        return _BUILT_IN[source]()
    if isinstance(source, str | os.PathLike):
        image, error = s.environment_image(), s.error()
        path = _inputs.c_string("surroundings", source)
        c.check(c.hdr_load(path, byref(image), byref(error)), error)
        try:
            c.set_environment_image(renderer, byref(image))
        finally:
            c.hdr_free(byref(image))
    else:
        pixels = np.ascontiguousarray(source, np.float32)
        image = s.environment_image(pixels.ctypes.data, pixels.shape[1], pixels.shape[0])
        c.set_environment_image(renderer, byref(image))
    return c.get_environment(renderer)


def environment_desc(environment: Environment, surroundings: Any) -> Any:
    desc = s.environment.from_buffer_copy(surroundings)
    desc.rotation = math.radians(environment.rotation)
    desc.intensity = _inputs.positive("intensity", environment.intensity)
    desc.background_blur = environment.background_blur
    for name in ("sun", "sun_color", "zenith", "horizon", "ground"):
        if (value := getattr(environment, name)) is not None:
            field = {"sun": "to_sun", "sun_color": "sun"}.get(name, name)
            getattr(desc, field)[:] = _inputs.finite(name, value, "3")
    return desc


def light_desc(light: Light, worlds: int | None) -> Any:
    world = 0
    if light.world is not None:
        world = int(_inputs.indices("world", light.world, worlds or 1, "")) + (worlds is not None)
    return s.light_desc(
        _inputs.choice("kind", light.kind, ("point", "spot", "directional")),
        *(
            tuple(_inputs.finite(n, getattr(light, n), "3"))
            for n in ("position", "direction", "color")
        ),
        light.range or 0,
        *map(math.radians, _inputs.finite("angles", light.angles, "2")),
        world,
        light.casts_shadows,
    )
