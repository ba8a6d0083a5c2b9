"""Finding a device, and creating a renderer on it."""

import ctypes
import os
import re
from ctypes import addressof, byref
from dataclasses import dataclass
from typing import Any

from . import _cuda, _driver, _inputs
from . import _library as c
from . import _structs as s
from ._errors import ArgumentError, DeviceError

_KINDS = ("other", "software", "virtual", "integrated", "discrete")
_RASTERS = ("auto", "hardware", "compute")
_VALIDATION = 1


@dataclass(frozen=True)
class Device:
    name: str
    driver: str
    kind: str  # "discrete", "integrated", "virtual", "software" or "other"
    raster: str  # "hardware" or "compute"
    memory: int  # bytes
    uuid: bytes
    missing: str  # what Culet needs and it lacks; empty if it is usable


def _describe(info: Any) -> Device:
    return Device(
        c.text(info.name),
        c.text(info.driver),
        _KINDS[info.kind],
        _RASTERS[info.raster],
        info.memory_bytes,
        bytes(info.uuid),
        c.text(info.missing),
    )


def _check_start(result: int, error: Any) -> None:
    if result and error.message.startswith(b"no Vulkan"):
        raise DeviceError(f"{c.text(error.message)}. {_driver.diagnosis()}")
    c.check(result, error)


def devices() -> list[Device]:
    """Lists the devices, in the order that `Scene(device=INDEX)` counts them."""
    _driver.prepare()
    infos, count, error = (s.device_info * 64)(), ctypes.c_uint32(), s.error()
    _check_start(c.list_devices(infos, len(infos), byref(count), byref(error)), error)
    return [_describe(info) for info in infos[: count.value]]


def _choose(device: str | int | None) -> str | int | None:
    """Vulkan ignores CUDA's order, and the variable by which Ray and Slurm share out GPUs."""
    if device is None and os.environ.get("CUDA_VISIBLE_DEVICES", "-1") not in ("", "-1"):
        device = "cuda" if sum("NVIDIA" in each.driver for each in devices()) > 1 else None
    match = re.fullmatch(r"cuda(?::(\d+))?", str(device))
    if not match:
        return device
    ordinal, seen = int(match[1] or 0), _cuda.uuids()
    if ordinal >= len(seen):
        raise ArgumentError(f"there is no device {device}: CUDA sees {len(seen)}")
    known = [each.uuid for each in devices()]
    if seen[ordinal] not in known:
        raise DeviceError(f"CUDA sees {device}, and Vulkan does not. {_driver.diagnosis()}")
    return known.index(seen[ordinal])


class Renderer:
    """A culet_renderer, which calls take in the place of its pointer."""

    def __init__(
        self, device: str | int | None, raster: str, validate: bool, memory: int | None
    ) -> None:
        messages: list[bytes] = []

        def note(_: object, level: int, message: bytes) -> None:
            if level == _VALIDATION:
                messages.append(message)

        _driver.prepare()
        pointer, error = ctypes.c_void_p(), s.error()
        self._messages = messages
        self._desc = s.renderer_desc(  # which keeps the callback alive
            device=_inputs.c_string("device", _choose(device)),
            validate=validate,
            logger=s.logger(s.log_function(note)) if validate else s.logger(),
            error=addressof(error),
            raster=_inputs.choice("raster", raster, _RASTERS),
            streaming_bytes=0 if memory is None else _inputs.count("memory", memory, 2**20) << 20,
        )
        _check_start(c.renderer_create(byref(self._desc), byref(pointer)), error)
        self._as_parameter_ = pointer
        info = c.renderer_device(self).contents
        self.device = _describe(info)
        self.max_buffer_bytes: int = info.max_buffer_bytes

    def check_validation(self) -> None:
        if self._messages:
            raise DeviceError(f"Vulkan validation: {c.text(self._messages.pop(0))}")

    def destroy(self) -> None:
        c.renderer_destroy(self)
        self._as_parameter_ = ctypes.c_void_p()
