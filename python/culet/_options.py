"""The keywords of a call that draws."""

from collections.abc import Sequence
from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from . import _inputs
from . import _library as c
from . import _structs as s
from ._errors import ArgumentError

Switch = bool | Literal["on", "off"]


class Options(TypedDict, total=False):
    """Those that the command has too mean what they do there. None is the default of each."""

    axes: Literal["opencv", "opengl"]
    fov: float  # vertical, in degrees
    ortho: float  # the height that an orthographic camera sees
    projection: Literal["pinhole", "equirect"] | ArrayLike  # or OpenGL's matrix
    near: float
    far: float
    stereo: float | Sequence[float]  # how far to the right, and the depth at which eyes agree
    jitter: ArrayLike  # pixels right and down, for all poses or for each
    worlds: ArrayLike  # of all poses or of each; by default, their index on the first axis
    previous: ArrayLike  # the poses that flow is measured from

    time: float
    fps: float
    animation: int | str

    mode: Literal["occlusion", "frustum", "direct", "none"]
    lod: float
    layers: int
    clip: ArrayLike
    caps: Switch
    two_sided: bool
    glass: Literal["clear", "solid"]
    line_width: float
    point_size: float

    sun: ArrayLike
    shadows: Switch
    shadow_distance: float
    lamp_shadows: Switch
    ao: Switch
    samples: int
    exposure: float
    auto_exposure: Switch
    tone_mapping: Switch
    background: Literal["sky", "none"] | ArrayLike
    edges: bool
    cap_color: ArrayLike
    selection_color: ArrayLike

    budget: float  # MiB of the device's memory that the pictures under way may take
    progress: bool  # by default, on a terminal once a call has taken a second


def given(options: Options) -> dict[str, Any]:
    for name in options.keys() - Options.__annotations__.keys():
        raise TypeError(f"there is no keyword {name!r}, but {', '.join(Options.__annotations__)}")
    return {name: value for name, value in options.items() if value is not None}


def _look(options: dict[str, Any]) -> Any:
    look = s.look(
        exposure=_inputs.positive("exposure", options.get("exposure", 1)),
        no_tone_mapping=not _inputs.switch("tone_mapping", options.get("tone_mapping", True)),
        no_shadows=not _inputs.switch("shadows", options.get("shadows", True)),
        shadow_distance=options.get("shadow_distance", 0),
        lamp_shadows=_inputs.switch("lamp_shadows", options.get("lamp_shadows")),
        no_ambient_occlusion=not _inputs.switch("ao", options.get("ao", True)),
        no_auto_exposure=not _inputs.switch("auto_exposure", options.get("auto_exposure", True)),
        samples=_inputs.count("samples", options.get("samples", 8), c.MAX_SAMPLES),
        edges=_inputs.switch("edges", options.get("edges")),
    )
    background = options.get("background", "sky")
    if isinstance(background, str):
        look.plain_background = _inputs.choice("background", background, ("sky", "none"))
    else:
        look.plain_background = True
    for name in {"background", "cap_color", "selection_color"} & options.keys():
        if not (name == "background" and isinstance(background, str)):
            field = getattr(look, name)
            field[:] = _inputs.linear(_inputs.colors(name, options[name]))[: len(field)]
    return look


def _draw(options: dict[str, Any]) -> Any:
    draw = s.draw_options(
        layers=_inputs.count("layers", options.get("layers", 2**32 - 1), 2**32 - 1),
        no_caps=not _inputs.switch("caps", options.get("caps", True)),
        two_sided=_inputs.switch("two_sided", options.get("two_sided")),
        solid_glass=_inputs.choice("glass", options.get("glass", "clear"), ("clear", "solid")),
        line_width=options.get("line_width", 0),
        point_size=options.get("point_size", 0),
    )
    if "clip" in options:
        planes = _inputs.finite("clip", options["clip"], "0", "4", "N 4").reshape(-1, 4)
        if len(planes) > len(draw.clip_planes):
            raise ArgumentError(f"clip has {len(planes)} planes, and the limit is 6")
        np.ctypeslib.as_array(draw.clip_planes)[: len(planes)] = planes
    return draw


def desc_fields(options: dict[str, Any], size: tuple[int, int]) -> dict[str, Any]:
    """What the descs of a view and of a batch have in common."""
    modes = ("occlusion", "frustum", "direct", "none")
    return {
        "label": b"pictures",
        "width": size[0],
        "height": size[1],
        "mode": _inputs.choice("mode", options.get("mode", modes[0]), modes),
        "lod_pixels": options.get("lod", 0),
        "look": _look(options),
        "draw": _draw(options),
    }
