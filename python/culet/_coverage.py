"""How much is seen of each object."""

import ctypes
from collections.abc import Callable
from ctypes import byref
from dataclasses import dataclass
from typing import Any

from . import _library as c
from . import _options
from . import _structs as s
from ._cameras import Cameras
from ._devices import Renderer
from ._progress import progress_bar


@dataclass(frozen=True)
class Coverage:
    id: int
    area: int  # pixels
    bbox: tuple[int, int, int, int]  # x, y, width and height, as in COCO
    visible_fraction: float  # of the pixels that it would cover alone in this picture


def _count(renderer: Renderer, view: Any) -> list[Coverage]:
    seen, alone = s.coverage_list(), ctypes.POINTER(ctypes.c_uint32)()
    c.view_coverage_alone(renderer, view, byref(seen), byref(alone))
    found = []
    for index, each in enumerate(seen.objects[: seen.count]):
        box = each.bounds.x, each.bounds.y, each.bounds.width, each.bounds.height
        found.append(Coverage(each.id, each.pixels, box, each.pixels / alone[index]))
    return found


def measure_coverage(
    renderer: Renderer, cameras: Cameras, options: dict[str, Any], prepare: Callable[[int], None]
) -> list[list[Coverage]]:
    desc = s.view_desc(**_options.desc_fields({**options, "shadows": False}, cameras.size))
    view, found = c.view_create(renderer, byref(desc)), []
    try:
        with progress_bar(len(cameras.now), options.get("progress")) as advance:
            for index in range(len(cameras.now)):
                prepare(index)
                c.view_set_camera(renderer, view, cameras.now[index:].ctypes)
                if desc.lod_pixels:  # or the levels would follow those of the last pose
                    c.view_cut(renderer, view)
                c.render(renderer, byref(view), 1)
                found.append(_count(renderer, view))
                advance(1)
    finally:
        c.view_destroy(renderer, view)
    renderer.check_validation()
    return found
