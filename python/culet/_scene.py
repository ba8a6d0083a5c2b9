"""The scene: what it holds, its edits, and the calls that draw it."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import os
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from . import _inputs, _options, _selecting
from . import _library as c
from ._cameras import Poses, make_cameras
from ._contents import Contents, Description
from ._coverage import Coverage, measure_coverage
from ._cuda import CudaArray
from ._devices import Device
from ._drawing import Job, find_outputs
from ._errors import ArgumentError, Error
from ._inputs import Array, Path
from ._lighting import Environment, Light
from ._mesh import Mesh
from ._options import Options
from ._placements import Addition, Camera, Object, PlacedModel, Placement, model_file
from ._selecting import Objects
from ._trajectory import warn_of_omissions

if TYPE_CHECKING:
    from typing_extensions import Unpack

_USUAL = ("color", "depth", "ids")


class Scene:
    """A file's model, or an empty scene to `add()` to. Threads take turns in using one.

    `device` is an index into `devices()`, part of a name, or "cuda:N" as PyTorch counts. By default
    it is the best that CUDA_VISIBLE_DEVICES allows. With `worlds`, there are so many copies of all
    that is added. `memory` is the most MiB of the device's for the meshes of cooked files. The
    other keywords are as the command's options.
    """

    def __init__(
        self,
        path: Path | None = None,
        *,
        worlds: int | None = None,
        device: str | int | None = None,
        raster: Literal["auto", "hardware", "compute"] = "auto",
        memory: int | None = None,
        root: Path | None = None,
        scene: str | int | None = None,
        variant: str | int | None = None,
        validate: bool = False,
    ) -> None:
        if worlds is not None:
            worlds = _inputs.count("worlds", worlds, c.MAX_WORLDS)
        self.__setstate__(Description(device, raster, validate, worlds, memory))
        self._contents: Contents | None = Contents(self._description)
        if path is not None:
            self.add(path, root=root, scene=scene, variant=variant)

    # ---- Its life -------------------------------------------------------------------------------

    def __getstate__(self) -> Description:
        if self._contents is None and not self._is_closed:
            return self._description
        with self._use() as contents:
            return contents.describe()

    def __setstate__(self, description: Description) -> None:
        """Leaves the device for later, as a scene may pass through machines that have none."""
        self._description = description
        self._contents = None
        self._lock = threading.RLock()
        self._is_closed = False
        self._objects: list[Object] | None = None

    def __enter__(self) -> Scene:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Frees the device's memory now. Pictures stay valid."""
        with self._lock:
            if self._contents:
                self._contents.destroy()
            self._contents, self._is_closed = None, True

    @contextlib.contextmanager
    def _use(self) -> Iterator[Contents]:
        if self._contents and self._contents.process != os.getpid():
            raise Error("a scene does not survive a fork; start workers by 'spawn', and pickle it")
        with self._lock:
            if self._is_closed:
                raise Error("the scene has been closed")
            self._contents = self._contents or Contents(self._description)
            yield self._contents

    # ---- What it holds --------------------------------------------------------------------------

    @property
    def device(self) -> Device:
        with self._use() as contents:
            return contents.renderer.device

    @property
    def worlds(self) -> int | None:
        return self._description.worlds

    @property
    def bounds(self) -> Array | None:
        """The lowest and the highest corner of all as it was added. None if it draws nothing."""
        with self._use() as contents:
            return contents.box.copy() if np.isfinite(contents.box).all() else None

    @property
    def placements(self) -> list[Placement]:
        with self._use() as contents:
            return [each.placement for each in contents.placed.values()]

    @property
    def objects(self) -> list[Object]:
        """In the order of their ids, which count from 1."""
        with self._use() as contents:
            if self._objects is None:
                self._objects = [o for each in contents.placed.values() for o in each.objects()]
            return self._objects[:]

    @property
    def cameras(self) -> list[Camera]:
        with self._use() as contents:
            return [camera for model in contents.models() for camera in model.cameras()]

    def find(self, glob: str) -> list[int]:
        """Returns the ids of the objects whose whole name matches, or that of an ancestor."""
        with self._use() as contents:
            return _selecting.find(contents, glob)

    def add(
        self,
        source: Path | Mesh,
        transform: ArrayLike | None = None,
        *,
        name: str = "",
        extras: Any = None,
        shared: bool = False,
        root: Path | None = None,
        scene: str | int | None = None,
        variant: str | int | None = None,
    ) -> Placement:
        """Adds a file's objects, or a mesh as an object for each of (N, 4, 4) transforms.

        A source that is added again is loaded once. What is `shared` is one for all worlds.
        """
        shapes = ["4 4", "N 4 4"] if isinstance(source, Mesh) else ["4 4"]
        transform = np.eye(4) if transform is None else transform
        _inputs.transforms("transform", transform, *shapes)
        matrices = np.array(transform, np.float64).reshape(-1, 4, 4)
        if isinstance(source, Mesh):
            addition = Addition(source, matrices, name, extras, shared)
        else:
            file = model_file(source, root, scene, variant)
            addition = Addition(file, matrices, name, extras, shared)
        with self._use() as contents:
            own = contents.description
            addition.index, addition.first_id = own.next_index, own.next_id
            placed = contents.add(addition)
            own.additions[addition.index] = addition
            own.next_index, own.next_id = addition.index + 1, placed.placement.ids.stop
            self._objects = None
            if isinstance(placed, PlacedModel) and not isinstance(source, Mesh):
                warn_of_omissions(source, c.strings(c.model_omission, placed.model))
            return placed.placement

    def remove(self, placement: Placement) -> None:
        """Its ids are not given out again."""
        with self._use() as contents:
            contents.remove(_selecting.find_placed(contents, placement).placement.index)
            del contents.description.additions[placement.index]
            self._objects = None

    # ---- Edits ----------------------------------------------------------------------------------
    #
    # Each applies to the `worlds` that it is given, or else to all. Values broadcast to the shape
    # of the worlds followed by that of the objects, such as (W, N, 4, 4).

    def hide(
        self, objects: Objects, hidden: bool = True, *, worlds: ArrayLike | None = None
    ) -> None:
        """They neither show, occlude nor cast shadows."""
        self._set(c.instances_hide, objects, worlds, hidden)

    def show(self, objects: Objects = "*", *, worlds: ArrayLike | None = None) -> None:
        self._set(c.instances_hide, objects, worlds, False)

    def only(self, objects: Objects, *, worlds: ArrayLike | None = None) -> None:
        """Shows these, and hides all others."""
        with self._use() as contents:
            shown = _selecting.ids(contents, objects)
            self.hide(np.setdiff1d(contents.table.all_ids(), shown), worlds=worlds)
            self.show(shown, worlds=worlds)

    def select(
        self, objects: Objects, selected: bool = True, *, worlds: ArrayLike | None = None
    ) -> None:
        """Outlines what shows of them."""
        self._set(c.instances_select, objects, worlds, selected)

    def set_layers(self, objects: Objects, layers: int, *, worlds: ArrayLike | None = None) -> None:
        """Takes a bit for each layer. A call draws what shares one with its own `layers`."""
        self._set(
            c.instances_set_layers, objects, worlds, _inputs.count("layers", layers, 2**32 - 1)
        )

    def _set(
        self, edit: Callable[..., Any], objects: Objects, worlds: ArrayLike | None, value: int
    ) -> None:
        with self._use() as contents:
            instances = _selecting.select(contents, objects, worlds).instances
            edit(contents.renderer, instances.ctypes, len(instances), value)

    def tint(
        self, objects: Objects, colors: ArrayLike | None, *, worlds: ArrayLike | None = None
    ) -> None:
        """Replaces their base colour with sRGB, by the share of its alpha. None takes that away."""
        given = _inputs.colors("colors", (0, 0, 0, 0) if colors is None else colors, "...")
        with self._use() as contents:
            chosen = _selecting.select(contents, objects, worlds)
            tints = chosen.values("colors", _inputs.as_bytes(given).view(np.uint32)[..., 0])
            count = len(tints)
            c.instances_set_tints(
                contents.renderer, chosen.instances.ctypes, count, tints.ctypes, count
            )

    def move(
        self, objects: Objects, transforms: ArrayLike, *, worlds: ArrayLike | None = None
    ) -> None:
        """Sets the matrices from their meshes to the world, which may scale, shear and mirror."""
        given = _inputs.transforms("transforms", transforms, "... 4 4")
        with self._use() as contents:
            ids = _selecting.ids(contents, objects)
            chosen = _selecting.select(contents, ids, worlds)
            each = chosen.values("transforms", given)
            c.instances_move(contents.renderer, chosen.instances.ctypes, each.ctypes, len(each))
            contents.moved_ids.update(ids.reshape(-1).tolist())

    def transforms(self, objects: Objects, *, worlds: ArrayLike | None = None) -> Array:
        """Returns the matrices that `move()` sets. Those of what draws nothing are NaN."""
        with self._use() as contents:
            return _selecting.matrices(contents, objects, worlds)

    def place(
        self, placement: Placement, transform: ArrayLike, *, worlds: ArrayLike | None = None
    ) -> None:
        """Moves a file's model as a whole, with its lights, and undoes `move()` for its objects."""
        _inputs.transforms("transform", transform, "... 4 4")
        with self._use() as contents:
            model = _selecting.find_placed(contents, placement)
            if not isinstance(model, PlacedModel):
                raise ArgumentError("that placement is of a mesh, whose objects move() takes")
            copies = _selecting.copies(contents, model, worlds)
            matrices = _inputs.spread(
                "transform", np.asarray(transform, np.float64), (*copies.shape, 4, 4)
            )
            for copy, matrix in zip(copies.flat, matrices.reshape(-1, 4, 4), strict=True):
                model.place(int(copy), matrix)
            self._objects = None

    def pose(
        self,
        seconds: ArrayLike,
        animation: int | str = "all",
        *,
        placement: Placement | None = None,
        worlds: ArrayLike | None = None,
    ) -> None:
        """Poses all files' models, or one, at a moment of an animation, of "all" or of "none"."""
        moments = _inputs.finite("seconds", seconds, "...")
        with self._use() as contents:
            for model, index in _selecting.animations(contents, placement, animation):
                copies = _selecting.copies(contents, model, worlds)
                each = _inputs.spread("seconds", moments, copies.shape)
                for copy, moment in zip(copies.flat, each.flat, strict=True):
                    model.pose(int(copy), index, float(moment))
            self._objects = None

    @property
    def environment(self) -> Environment:
        return self._description.environment

    @environment.setter
    def environment(self, environment: Environment) -> None:
        with self._use() as contents:
            contents.set_environment(environment)

    @property
    def lights(self) -> Sequence[Light]:
        """Those that have been assigned to this. A file's own come with its model."""
        return self._description.lights

    @lights.setter
    def lights(self, lights: Sequence[Light]) -> None:
        with self._use() as contents:
            contents.set_lights(tuple(lights))
            contents.description.lights = tuple(lights)

    # ---- Drawing --------------------------------------------------------------------------------

    def _contents_for(self, options: dict[str, Any]) -> Contents:
        """Levels of detail take long to make, so the scene is made again when they are wanted."""
        with self._use() as contents:
            if options.get("lod", 0) > 0 and not contents.description.has_levels:
                self._contents = Contents(dataclasses.replace(contents.describe(), has_levels=True))
                self._description = self._contents.description
            return self._contents or contents

    def _prepare(self, contents: Contents, options: dict[str, Any], index: int) -> None:
        if "fps" in options or (index == 0 and options.keys() & {"time", "animation"}):
            moment = options.get("time", 0) + index / _inputs.positive("fps", options.get("fps", 1))
            self.pose(moment, options.get("animation", "all"))
        environment = self.environment
        if "sun" in options:
            environment = dataclasses.replace(environment, sun=options["sun"])
        contents.light_by(environment)

    def _plan(
        self,
        poses: Poses,
        K: ArrayLike | None,
        size: Sequence[int] | None,
        outputs: Sequence[str],
        to: str,
        keywords: Options,
    ) -> tuple[Contents, Job]:
        options, wanted = _options.given(keywords), find_outputs(outputs)
        to_cuda = bool(_inputs.choice("to", to, ("numpy", "cuda")))
        if "previous" in options and "fps" in options:
            raise ArgumentError("previous and fps each say what flow is measured from; give one")
        contents = self._contents_for(options)
        has_flow = any(output.name == "flow" for output in wanted)
        cameras = make_cameras(poses, K, size, contents.surroundings(), options, has_flow)
        prepare = functools.partial(self._prepare, contents, options)
        return contents, Job(cameras, wanted, to_cuda, options, prepare)

    @overload
    def render(
        self,
        poses: Poses,
        K: ArrayLike | None = None,
        size: Sequence[int] | None = None,
        outputs: Sequence[str] = _USUAL,
        *,
        to: Literal["numpy"] = "numpy",
        **options: Unpack[Options],
    ) -> dict[str, Array]: ...

    @overload
    def render(
        self,
        poses: Poses,
        K: ArrayLike | None = None,
        size: Sequence[int] | None = None,
        outputs: Sequence[str] = _USUAL,
        *,
        to: Literal["cuda"],
        **options: Unpack[Options],
    ) -> dict[str, CudaArray]: ...

    def render(
        self,
        poses: Poses,
        K: ArrayLike | None = None,
        size: Sequence[int] | None = None,
        outputs: Sequence[str] = _USUAL,
        *,
        to: Literal["numpy", "cuda"] = "numpy",
        **options: Unpack[Options],
    ) -> dict[str, Any]:
        """Draws a picture from each pose, and returns an array for each output.

        `poses` is (..., 4, 4), from the camera to the world, or a trajectory or its file. `K` is
        OpenCV's (3, 3) for all, or one for each. `size` is the width and the height. The arrays are
        (..., H, W), with the channels last.
        """
        with self._use():
            contents, job = self._plan(poses, K, size, outputs, to, options)
            return contents.drawer.draw_all(job)

    def stream(
        self,
        poses: Poses,
        K: ArrayLike | None = None,
        size: Sequence[int] | None = None,
        outputs: Sequence[str] = _USUAL,
        *,
        batch_size: int | None = None,
        to: Literal["numpy", "cuda"] = "numpy",
        **options: Unpack[Options],
    ) -> Generator[dict[str, Any], None, None]:
        """As `render()`, but yields each pose's pictures, or those of `batch_size` poses at a time.

        It draws ahead of the loop, so an edit within that shows only some pictures later.
        """
        if batch_size is not None:
            batch_size = _inputs.count("batch_size", batch_size, 2**31)
        with self._use():
            contents, job = self._plan(poses, K, size, outputs, to, options)
        return self._take_turns(contents.drawer.draw_each(job, batch_size))

    def _take_turns(
        self, pictures: Generator[dict[str, Any], None, None]
    ) -> Generator[dict[str, Any], None, None]:
        with contextlib.closing(pictures):
            while True:
                with self._use():
                    each = next(pictures, None)
                if each is None:
                    return
                yield each

    def coverage(
        self,
        poses: Poses,
        K: ArrayLike | None = None,
        size: Sequence[int] | None = None,
        **options: Unpack[Options],
    ) -> list[list[Coverage]]:
        """Returns, for each pose in turn, a box and a visible fraction for each object seen."""
        with self._use():
            contents, job = self._plan(poses, K, size, ["ids"], "numpy", options)
            return measure_coverage(contents.renderer, job.cameras, job.options, job.prepare)
