"""Draws any number of cameras in batches, two in turn, and hands their pictures over."""

import contextlib
import ctypes
import math
from collections import deque
from collections.abc import Callable, Generator, Sequence
from ctypes import byref
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from . import _cuda, _inputs, _options
from . import _library as c
from . import _structs as s
from ._cameras import Cameras
from ._devices import Renderer
from ._errors import ArgumentError
from ._progress import progress_bar
from ._results import CudaResults, HostResults

_DEFAULT_BUDGET = 2048 << 20  # or a quarter of the device's memory
_WORK_BYTES = 48  # that a batch needs for each pixel, besides its arrays
_SOFTWARE_PIXELS = 1 << 20  # of a batch, so that Ctrl-C is not kept waiting
_IDLE_BATCHES = 8


@dataclass(frozen=True)
class Output:
    name: str
    number: int  # its culet_output
    dtype: str
    channels: tuple[int, ...]

    @property
    def pixel_bytes(self) -> int:
        return np.dtype(self.dtype).itemsize * math.prod(self.channels)


_OUTPUTS = [
    Output("color", 0, "|u1", (4,)),
    Output("depth", 1, "<f4", ()),
    Output("ids", 2, "<u4", ()),
    Output("raw_depth", 3, "<f4", ()),
    Output("linear", 4, "<f4", (4,)),
    Output("normals", 5, "<f4", (3,)),
    Output("flow", 6, "<f4", (2,)),
    Output("base_color", 7, "|u1", (4,)),
]


def find_outputs(names: str | Sequence[str]) -> list[Output]:
    known = [output.name for output in _OUTPUTS]
    wanted = dict.fromkeys([names] if isinstance(names, str) else names)
    if not wanted:
        raise ArgumentError("outputs is empty")
    return [_OUTPUTS[_inputs.choice("each of outputs", name, known)] for name in wanted]


@dataclass(frozen=True)
class Job:
    cameras: Cameras
    outputs: list[Output]
    to_cuda: bool
    options: dict[str, Any]
    prepare: Callable[[int], None]  # readies the scene for the cameras from an index on

    @property
    def has_flow(self) -> bool:
        return any(output.name == "flow" for output in self.outputs)

    @property
    def is_step(self) -> bool:
        """Its flow starts from the scene as the last such job found it."""
        return self.has_flow and "previous" in self.options


@dataclass(eq=False)
class _Batch:
    handle: Any
    kind: tuple[Any, ...]  # all that cannot be updated
    capacity: int
    size: int  # bytes
    imported: dict[str, _cuda.Memory] = field(default_factory=dict)


class Drawer:
    """Keeps the batches of its latest jobs, since creating one costs more than drawing it."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._idle: list[_Batch] = []  # the latest last
        self._steps: list[_Batch] = []  # the same, of those that hold a scene for flow
        self._host = HostResults()
        self._cuda: CudaResults | None = None

    def close(self) -> None:
        """The batches themselves go with the renderer."""
        for results in self._host, self._cuda:
            if results:
                results.close()
        self._idle, self._steps = [], []

    def _cuda_results(self) -> CudaResults:
        device = self._renderer.device
        self._cuda = self._cuda or CudaResults(_cuda.context_of(device.uuid, device.name))
        return self._cuda

    def _results(self, job: Job) -> HostResults | CudaResults:
        return self._cuda_results() if job.to_cuda else self._host

    def _budget(self, job: Job) -> float:
        if "budget" in job.options:
            return _inputs.positive("budget", job.options["budget"]) * 2**20
        return min(_DEFAULT_BUDGET, self._renderer.device.memory / 4)

    @staticmethod
    def _picture_bytes(job: Job) -> int:
        arrays = sum(output.pixel_bytes for output in job.outputs)
        return math.prod(job.cameras.size) * (_WORK_BYTES + arrays)

    def _most_a_batch(self, job: Job) -> int:
        pixels, count = math.prod(job.cameras.size), len(job.cameras.now)
        widest = pixels * max(output.pixel_bytes for output in job.outputs)
        most = min(c.MAX_BATCH_CAMERAS, self._renderer.max_buffer_bytes // widest)
        if job.is_step and count > most:
            raise ArgumentError(f"with `previous`, a call takes up to {most} such pictures")
        if job.is_step:
            return count
        if self._renderer.device.kind == "software":
            most = min(most, _SOFTWARE_PIXELS // pixels)
        most = min(most, int(self._budget(job) // (2 * self._picture_bytes(job))))
        return 1 if "fps" in job.options else max(most, 1)

    def _destroy(self, batch: _Batch) -> None:
        for memory in batch.imported.values():
            memory.free()
        c.batch_destroy(self._renderer, batch.handle)

    def _create(self, job: Job, desc: Any, kind: tuple[Any, ...]) -> _Batch:
        size = desc.capacity * self._picture_bytes(job)
        while self._idle and (
            len(self._idle) >= _IDLE_BATCHES
            or size + sum(each.size for each in self._idle) > self._budget(job)
        ):
            self._destroy(self._idle.pop(0))
        while len(self._steps) >= _IDLE_BATCHES:
            self._destroy(self._steps.pop(0))
        batch = _Batch(c.batch_create(self._renderer, byref(desc)), kind, desc.capacity, size)
        try:
            for output in job.outputs if job.to_cuda else ():
                array, context = s.exported_array(), self._cuda_results().context
                c.batch_export(self._renderer, batch.handle, output.number, byref(array))
                batch.imported[output.name] = _cuda.Memory(context, array.bytes, array.descriptor)
        except BaseException:
            self._destroy(batch)
            raise
        return batch

    def _take(self, job: Job, capacity: int) -> _Batch:
        desc = s.batch_desc(
            **_options.desc_fields(job.options, job.cameras.size),
            capacity=capacity,
            outputs=sum(1 << output.number for output in job.outputs),
            exported=job.to_cuda,
        )
        kind = job.cameras.size, desc.outputs, desc.exported, desc.mode
        kept = self._steps if job.is_step else self._idle
        for batch in reversed(kept):
            if batch.kind == kind and capacity <= batch.capacity <= 4 * capacity:
                desc.capacity = batch.capacity
                c.batch_update(self._renderer, batch.handle, byref(desc))
                kept.remove(batch)
                return batch
        return self._create(job, desc, kind)

    def _submit(self, job: Job, batch: _Batch, first: int, end: int) -> None:
        job.prepare(first)
        if not (job.is_step or ("fps" in job.options and first > 0)):
            c.batch_cut(self._renderer, batch.handle)
        now, earlier = job.cameras.now[first:end], job.cameras.earlier[first:end]
        c.batch_render_from(self._renderer, batch.handle, now.ctypes, earlier.ctypes, len(now))

    def _wait(self, job: Job, batch: _Batch) -> list[int]:
        """Returns the address of each output."""
        c.batch_finish(self._renderer, batch.handle, c.WAIT)
        self._renderer.check_validation()
        if job.to_cuda:
            return [batch.imported[output.name].address for output in job.outputs]
        pixels, found = ctypes.c_void_p(), []
        for output in job.outputs:
            c.batch_map(self._renderer, batch.handle, output.number, c.WAIT, byref(pixels))
            found.append(pixels.value or 0)
        return found

    def _draw_batches(self, job: Job) -> Generator[tuple[int, int, list[int]], None, None]:
        """Yields the range of cameras of each, and its addresses. The next is under way by then."""
        if len(job.cameras.now) == 0:
            return
        count, most = len(job.cameras.now), self._most_a_batch(job)
        step = math.ceil(count / math.ceil(count / most))  # so that they are alike
        # A batch measures flow from its own last call.
        turns = 1 if step == count or (job.has_flow and "fps" in job.options) else 2
        capacity = count if job.is_step else min(1 << (step - 1).bit_length(), most)
        batches: list[_Batch] = []
        pending: deque[tuple[int, int, _Batch]] = deque()
        try:
            batches += [self._take(job, capacity)]
            batches += [self._take(job, capacity) for _ in range(turns - 1)]
            for turn, first in enumerate(range(0, count, step)):
                end = min(first + step, count)
                self._submit(job, batches[turn % turns], first, end)
                pending.append((first, end, batches[turn % turns]))
                while len(pending) == turns or (pending and end == count):
                    start, stop, batch = pending.popleft()
                    yield start, stop, self._wait(job, batch)
        finally:
            (self._steps if job.is_step else self._idle).extend(batches)

    def _create_arrays(self, job: Job, shape: tuple[int, ...]) -> dict[str, tuple[Any, int]]:
        results = self._results(job)
        width, height = job.cameras.size
        return {
            o.name: results.create((*shape, height, width, *o.channels), o.dtype)
            for o in job.outputs
        }

    def _draw(
        self, job: Job, group: int, shape_of: Callable[[int], tuple[int, ...]]
    ) -> Generator[dict[str, Any], None, None]:
        """Yields the pictures of `group` cameras at a time. `shape_of` takes their number."""
        count, results = len(job.cameras.now), self._results(job)
        sizes = [math.prod(job.cameras.size) * output.pixel_bytes for output in job.outputs]
        with (
            progress_bar(count, job.options.get("progress")) as advance,
            contextlib.closing(self._draw_batches(job)) as batches,
        ):
            for first, end, sources in batches:
                for start in range(first - first % group, end, group):
                    stop = min(start + group, count)
                    if start >= first:
                        arrays = self._create_arrays(job, shape_of(stop - start))
                    low, high = max(start, first), min(stop, end)
                    results.copy(
                        [
                            (
                                target + (low - start) * size,
                                source + (low - first) * size,
                                (high - low) * size,
                            )
                            for (_, target), source, size in zip(
                                arrays.values(), sources, sizes, strict=True
                            )
                        ]
                    )
                    advance(high - low)
                    if high == stop:
                        yield {name: array for name, (array, _) in arrays.items()}

    def draw_all(self, job: Job) -> dict[str, Any]:
        count, shape = len(job.cameras.now), job.cameras.shape
        if count == 0:
            return {name: array for name, (array, _) in self._create_arrays(job, shape).items()}
        (pictures,) = self._draw(job, count, lambda _: shape)
        return pictures

    def draw_each(self, job: Job, group: int | None) -> Generator[dict[str, Any], None, None]:
        return self._draw(job, group or 1, lambda count: (count,) if group else ())
