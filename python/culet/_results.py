"""The memory that pictures are handed over in, on the host or in CUDA.

It belongs to the caller, and depends on no scene. Fresh memory is slow to get and to touch, so the
last few blocks that callers have dropped are used again.
"""

import ctypes
import math
import os
import weakref
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from . import _cuda

Copy = tuple[int, int, int]  # the target's address, the source's, and the size

_SPARE_BLOCKS = 8
_MOST_THREADS = 16
_LEAST_FOR_A_THREAD = 1 << 20  # bytes


class _Lease:
    """What arrays keep alive in the place of a block, so that its end is noticed."""

    def __init__(self, block: Any, interface: dict[str, Any]) -> None:
        self.block = block
        self.__array_interface__ = interface


class _Results:
    def __init__(self) -> None:
        self._spares: deque[tuple[int, Any]] = deque(maxlen=_SPARE_BLOCKS)

    def _take_spare(self, size: int) -> Any:
        others, found = [], None
        while self._spares and found is None:
            spare = self._spares.pop()
            if spare[0] == size:
                found = spare[1]
            else:
                others.append(spare)
        self._spares.extend(reversed(others))
        return found

    def _lend(self, size: int, block: Any, interface: dict[str, Any]) -> _Lease:
        lease = _Lease(block, interface)
        ending: Any = weakref.finalize(lease, _give_back, weakref.ref(self._spares), size, block)
        ending.atexit = False  # the array may still be in use then
        return lease

    def close(self) -> None:
        self._spares = deque(maxlen=0)


def _give_back(spares: "weakref.ref[deque[tuple[int, Any]]]", size: int, block: Any) -> None:
    if (kept := spares()) is not None:
        kept.append((size, block))


class HostResults(_Results):
    def __init__(self) -> None:
        super().__init__()
        self._thread_count = min(len(os.sched_getaffinity(0)), _MOST_THREADS)
        self._threads = ThreadPoolExecutor(self._thread_count, "culet")

    def create(self, shape: tuple[int, ...], dtype: str) -> tuple[Any, int]:
        """Returns an array and its address."""
        size = math.prod(shape) * np.dtype(dtype).itemsize
        block = self._take_spare(size)
        if block is None:
            block = np.empty(size, np.uint8)
        address = block.ctypes.data
        interface = {"version": 3, "shape": shape, "typestr": dtype, "data": (address, False)}
        return np.asarray(self._lend(size, block, interface)), address

    def copy(self, copies: list[Copy]) -> None:
        """One core copies several times slower than the GPU draws."""
        step = max(sum(size for _, _, size in copies) // self._thread_count, _LEAST_FOR_A_THREAD)
        pieces = [
            (target + at, source + at, min(step, size - at))
            for target, source, size in copies
            for at in range(0, size, step)
        ]
        if all(size < _LEAST_FOR_A_THREAD for _, _, size in copies):
            for piece in pieces:
                ctypes.memmove(*piece)
            return
        try:
            for copying in [self._threads.submit(ctypes.memmove, *piece) for piece in pieces]:
                copying.result()
        except BaseException:  # such as Ctrl-C, after which both sides may be freed
            self._threads.shutdown(cancel_futures=True)
            self._threads = ThreadPoolExecutor(self._thread_count, "culet")
            raise

    def close(self) -> None:
        super().close()
        self._threads.shutdown(wait=False)


class CudaResults(_Results):
    def __init__(self, context: _cuda.Context) -> None:
        super().__init__()
        self.context = context
        self.copy = context.copy

    def create(self, shape: tuple[int, ...], dtype: str) -> tuple[Any, int]:
        size = math.prod(shape) * np.dtype(dtype).itemsize
        block = self._take_spare(size)
        if block is None:
            block = _cuda.Memory(self.context, size)
        else:
            self.context.synchronize()
        lease = self._lend(size, block, {})
        array = _cuda.CudaArray(lease, block.address, shape, dtype, self.context.ordinal)
        return array, block.address
