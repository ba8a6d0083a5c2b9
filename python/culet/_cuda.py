"""Pictures in CUDA's memory, through the driver's own library. No toolkit is needed."""

import contextlib
import ctypes
import functools
import os
import weakref
from collections.abc import Iterator
from ctypes import byref, c_int, c_size_t, c_uint, c_uint64, c_void_p
from typing import Any

import numpy as np

from . import _native
from ._errors import DeviceError, OutOfMemoryError
from ._structs import struct

_OUT_OF_MEMORY, _OPAQUE_FD, _DEDICATED, _NON_BLOCKING, _DLPACK_CUDA = 2, 1, 1, 1, 2

_memory_desc = struct(
    "CUDA_EXTERNAL_MEMORY_HANDLE_DESC",
    type=c_int, handle=c_uint64 * 2, size=c_uint64, flags=c_uint, reserved=c_uint * 16,
)  # fmt: skip
_buffer_desc = struct(
    "CUDA_EXTERNAL_MEMORY_BUFFER_DESC",
    offset=c_uint64, size=c_uint64, flags=c_uint, reserved=c_uint * 16,
)  # fmt: skip


@functools.cache
def _driver() -> ctypes.CDLL:
    try:
        return ctypes.CDLL("libcuda.so.1")
    except OSError as error:
        raise DeviceError(f"CUDA needs NVIDIA's driver: {error}") from None


def _call(function: str, *arguments: Any) -> None:
    result = getattr(_driver(), function)(*arguments)
    if result:
        cause = ctypes.c_char_p()
        _driver().cuGetErrorString(result, byref(cause))
        kind = OutOfMemoryError if result == _OUT_OF_MEMORY else DeviceError
        raise kind(f"CUDA's {function} failed: {(cause.value or b'').decode()} ({result})")


def _device(ordinal: int) -> c_int:
    device = c_int()
    _call("cuDeviceGet", byref(device), ordinal)
    return device


def uuids() -> list[bytes]:
    """Of the devices that CUDA sees, in its order."""
    count, uuid = c_int(), ctypes.create_string_buffer(16)
    _call("cuInit", 0)
    _call("cuDeviceGetCount", byref(count))
    found = []
    for ordinal in range(count.value):
        _call("cuDeviceGetUuid_v2", uuid, _device(ordinal))
        found.append(uuid.raw)
    return found


class Context:
    """A device's primary context, which PyTorch, JAX and CuPy use too, and a stream for copies."""

    def __init__(self, ordinal: int) -> None:
        self.ordinal = ordinal
        self._context, self._stream, self._process = c_void_p(), c_void_p(), os.getpid()
        _call("cuDevicePrimaryCtxRetain", byref(self._context), _device(ordinal))
        with self.current():
            _call("cuStreamCreate", byref(self._stream), _NON_BLOCKING)

    @contextlib.contextmanager
    def current(self) -> Iterator[None]:
        _call("cuCtxPushCurrent_v2", self._context)
        try:
            yield
        finally:
            _call("cuCtxPopCurrent_v2", byref(c_void_p()))

    def synchronize(self) -> None:
        """Waits for the work of all streams, which may still read what their tensors have left."""
        with self.current():
            _call("cuCtxSynchronize")

    def copy(self, copies: list[tuple[int, int, int]]) -> None:
        """Takes the target, the source and the size of each, and waits for them."""
        with self.current():
            for target, source, size in copies:
                addresses = c_uint64(target), c_uint64(source)
                _call("cuMemcpyDtoDAsync_v2", *addresses, c_size_t(size), self._stream)
            _call("cuStreamSynchronize", self._stream)

    def free(self, address: c_uint64, imported: c_void_p) -> None:
        if os.getpid() != self._process:
            return
        with contextlib.suppress(DeviceError), self.current():  # a failed context frees it all
            _call("cuCtxSynchronize")
            _call("cuMemFree_v2", address)
            if imported:
                _call("cuDestroyExternalMemory", imported)


@functools.cache
def context_of(uuid: bytes, name: str) -> Context:
    seen = uuids()
    if uuid not in seen:
        raise DeviceError(
            f'to="cuda" needs a scene on a device that CUDA sees, and this one is on {name}. '
            'Create it with device="cuda"'
        )
    return Context(seen.index(uuid))


class Memory:
    """CUDA's own, or with a descriptor, which it takes over, the library's."""

    def __init__(self, context: Context, size: int, descriptor: int | None = None) -> None:
        address, imported = c_uint64(), c_void_p()
        with context.current():
            if descriptor is None:
                _call("cuMemAlloc_v2", byref(address), c_size_t(max(size, 1)))
            else:
                desc = _memory_desc(_OPAQUE_FD, (descriptor, 0), size, _DEDICATED)
                try:
                    _call("cuImportExternalMemory", byref(imported), byref(desc))
                except (DeviceError, OutOfMemoryError):
                    os.close(descriptor)
                    raise
                whole = _buffer_desc(size=size)
                _call("cuExternalMemoryGetMappedBuffer", byref(address), imported, byref(whole))
        self.address = address.value
        free: Any = weakref.finalize(self, context.free, address, imported)
        free.atexit = False  # a tensor may be used until the very end
        self.free = free


class CudaArray:
    """Finished pictures on the GPU, for `torch.from_dlpack()` and its twins in JAX and CuPy.

    They may be read on any stream, and last as long as this or any tensor made of it.
    """

    def __init__(
        self, owner: object, address: int, shape: tuple[int, ...], dtype: str, device: int
    ) -> None:
        self.shape, self.dtype, self.device = shape, np.dtype(dtype), device
        self._owner, self._address = owner, address

    def __repr__(self) -> str:
        return f"CudaArray(shape={self.shape}, dtype={self.dtype}, device={self.device})"

    def __reduce__(self) -> str:
        raise TypeError("a CudaArray cannot be pickled or copied; make a tensor of it")

    def __dlpack_device__(self) -> tuple[int, int]:
        return _DLPACK_CUDA, self.device

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        device = self.__dlpack_device__()
        if copy or (dl_device is not None and tuple(dl_device) != device):
            raise BufferError(f"it can only be shared as it is, on CUDA device {self.device}")
        item = self.dtype
        return _native.dlpack(self, self._address, self.shape, item.kind, item.itemsize, device)

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        data = self._address, False
        return {"version": 3, "shape": self.shape, "typestr": self.dtype.str, "data": data}
