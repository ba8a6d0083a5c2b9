"""What `Scene.add()` puts into a renderer: a file's model or a mesh, once for each world."""

import ctypes
import json
import math
import os
from collections.abc import Callable, Iterator
from ctypes import addressof, byref
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from . import _inputs
from . import _library as c
from . import _structs as s
from ._devices import Renderer
from ._inputs import Array, Path
from ._mesh import Mesh

ALL_ANIMATIONS, NO_ANIMATION = -1, -2
NOTHING = np.array([[math.inf] * 3, [-math.inf] * 3])  # a box

NameTest = Callable[[str], object]


@dataclass(frozen=True)
class Placement:
    """Stands for all that one call of `Scene.add()` has added."""

    index: int
    ids: range
    animations: tuple[tuple[str, float], ...]  # the name and the seconds of each


@dataclass(frozen=True)
class Object:
    id: int  # its value in the ID picture, in every world
    name: str
    extras: Any = field(compare=False)  # what its file's author has added; None without any
    node: int | None  # among its file's nodes
    placement: int  # the index of its Placement
    # Its lowest and highest corner as the first world places and poses it, whatever `Scene.move()`
    # has done. None if it draws nothing.
    bounds: Array | None = field(compare=False, repr=False)


@dataclass(frozen=True, eq=False)
class Camera:
    """One of a file's own, for `scene.render(camera.pose, **camera.lens)`."""

    name: str
    pose: Array
    lens: dict[str, Any]
    aspect: float | None


@dataclass(frozen=True)
class ModelFile:
    path: bytes | None
    root: bytes | None
    scene: bytes | None
    variant: bytes | None


def model_file(
    path: Path, root: Path | None, scene: str | int | None, variant: str | int | None
) -> ModelFile:
    file, folder = (each and os.path.abspath(each) for each in (path, root))
    given = {"path": file, "root": folder, "scene": scene, "variant": variant}
    return ModelFile(**{key: _inputs.c_string(key, value) for key, value in given.items()})


@dataclass
class Addition:
    """All that it takes to make a placement again."""

    source: ModelFile | Mesh
    matrices: Array  # (N, 4, 4): one for a model, and one for each copy of a mesh
    name: str
    extras: Any
    is_shared: bool
    index: int = 0
    first_id: int = 1
    # By world, since it was added.
    places: dict[int, Array] = field(default_factory=dict)
    poses: dict[int, tuple[int, float]] = field(default_factory=dict)


def load_model(file: ModelFile, has_levels: bool) -> Any:
    model, error = ctypes.c_void_p(), s.error()
    desc = s.model_desc(**vars(file), error=addressof(error), skip_levels=not has_levels)
    c.check(c.model_load(byref(desc), byref(model)), error)
    return model


def _model_transform(matrix: Array) -> Any:
    return s.model_transform(tuple(matrix[:3, 3]), tuple(matrix[:3, :3].T.flat))


def _bounds(getter: Callable[..., bool], *arguments: Any) -> Array | None:
    box = np.empty((2, 3))
    return box if getter(*arguments, box[0].ctypes, box[1].ctypes) else None


class PlacedModel:
    """A culet_placement for each world, all with the same ids."""

    def __init__(self, renderer: Renderer, model: Any, addition: Addition, worlds: range) -> None:
        self.addition, self.model = addition, model
        self.copies: list[Any] = []
        info, animation = c.model_get_info(model), s.model_animation()
        animations: list[tuple[str, float]] = []
        while c.model_get_animation(model, len(animations), byref(animation)):
            animations.append((c.text(animation.name), animation.duration))
        ids = range(addition.first_id, addition.first_id + info.objects)
        self.placement = Placement(addition.index, ids, tuple(animations))
        self.instances = np.empty((len(worlds), info.instances), np.uint64)
        try:
            for world in worlds:
                self._add_copy(renderer, world)
            infos = np.empty(info.instances, s.INSTANCE_INFO)
            c.instances_get(renderer, self.instances.ctypes, len(infos), infos.ctypes)
        except BaseException:
            self.destroy(renderer)
            raise
        self.instances = self.instances[:, np.argsort(infos["id"], kind="stable")]
        self.counts = np.bincount(infos["id"] - ids.start, minlength=len(ids))  # by object
        box = _bounds(c.placement_get_bounds, self.copies[0])
        self.box = NOTHING if box is None else box

    def _add_copy(self, renderer: Renderer, world: int) -> None:
        copy, error = ctypes.c_void_p(), s.error()
        transform = _model_transform(self.addition.matrices[0])
        desc = s.placement_desc(transform, self.addition.first_id, addressof(error), world)
        c.check(c.model_place(self.model, renderer, byref(desc), byref(copy)), error)
        row = self.instances[len(self.copies)]
        self.copies.append(copy)
        c.placement_instances(copy, row.ctypes, len(row))
        if self.placement.animations:  # as the command starts
            c.check(c.placement_pose(copy, ALL_ANIMATIONS, 0, byref(error)), error)

    def place(self, copy: int, matrix: Array) -> None:
        error = s.error()
        moved = _model_transform(matrix)
        c.check(c.placement_move(self.copies[copy], byref(moved), byref(error)), error)
        self.addition.places[copy] = matrix.copy()

    def pose(self, copy: int, animation: int, seconds: float) -> None:
        error = s.error()
        c.check(c.placement_pose(self.copies[copy], animation, seconds, byref(error)), error)
        self.addition.poses[copy] = animation, seconds

    def find_animation(self, wanted: int | str) -> int | None:
        names = [name for name, _ in self.placement.animations]
        if wanted in names:
            return names.index(str(wanted))
        if wanted in range(len(names)):
            return int(wanted)
        return {"all": ALL_ANIMATIONS, "none": NO_ANIMATION}.get(str(wanted))

    def _nodes(self) -> Iterator[Any]:
        node, index = s.model_node(), 0
        while c.model_get_node(self.model, index, byref(node)):
            yield node
            index += 1

    def _name(self, number: int) -> str:
        return c.text(c.model_object_name(self.model, number))

    def objects(self) -> list[Object]:
        found = [
            Object(
                self.placement.ids[number - 1],
                self._name(number),
                node.extras and json.loads(node.extras),
                node.file_index,
                self.placement.index,
                _bounds(c.placement_get_object_bounds, self.copies[0], number),
            )
            for node in self._nodes()
            for number in range(node.first_object, node.first_object + node.objects)
        ]
        return sorted(found, key=lambda each: each.id)

    def find(self, matches: NameTest) -> list[int]:
        """The name that it was added by is as that of its nodes' parent."""
        if self.addition.name and matches(self.addition.name):
            return list(self.placement.ids)
        found, subtree_end = [], 0
        for index, node in enumerate(self._nodes()):
            if index >= subtree_end and matches(c.text(node.name)):
                subtree_end = index + node.descendants + 1
            for number in range(node.first_object, node.first_object + node.objects):
                if index < subtree_end or matches(self._name(number)):
                    found.append(self.placement.ids[number - 1])
        return sorted(found)

    def cameras(self) -> list[Camera]:
        found: list[Camera] = []
        own = s.model_camera()
        while c.placement_get_camera(self.copies[0], len(found), byref(own)):
            camera, columns, error = own.camera, np.empty((4, 4)), s.error()
            c.check(c.camera_get_pose(byref(camera), 0, columns.ctypes, byref(error)), error)
            lens = {"near": camera.near_plane, "far": camera.far_plane or None}
            if camera.ortho_height:
                lens["ortho"] = camera.ortho_height
            else:
                lens["fov"] = math.degrees(camera.fov_y)
            found.append(Camera(c.text(own.name), columns.T.copy(), lens, own.aspect or None))
        return found

    def destroy(self, _: Renderer) -> None:
        while self.copies:
            c.placement_destroy(self.copies.pop())


class PlacedMesh:
    """An object for each matrix, with an instance in each world."""

    def __init__(
        self, renderer: Renderer, handles: Array, addition: Addition, worlds: range
    ) -> None:
        assert isinstance(addition.source, Mesh)
        self.addition = addition
        ids = range(addition.first_id, addition.first_id + len(addition.matrices))
        self.placement = Placement(addition.index, ids, ())
        self.counts = np.ones(len(ids), np.int64)

        transforms = _inputs.transforms("transform", addition.matrices, "N 4 4")
        descs = np.zeros((len(worlds), len(ids)), s.INSTANCE_DESC)
        descs["mesh"], descs["material"] = handles
        descs["position"] = transforms["position"]
        descs["basis"] = transforms["basis"].ctypes.data + transforms.itemsize * np.arange(len(ids))
        descs["id"] = np.arange(ids.start, ids.stop)
        descs["world"] = np.arange(worlds.start, worlds.stop)[:, None]
        self.instances = np.empty(descs.shape, np.uint64)
        c.instances_create(renderer, descs.ctypes, descs.size, self.instances.ctypes)

        low, high = addition.source._box
        bases = addition.matrices[:, :3, :3]
        centers = bases @ ((low + high) / 2) + addition.matrices[:, :3, 3]
        reach = np.abs(bases) @ ((high - low) / 2)
        self._boxes = np.stack([centers - reach, centers + reach], axis=1)
        self.box = enclose(self._boxes)

    def objects(self) -> list[Object]:
        own = self.addition
        each = zip(self.placement.ids, self._boxes.copy(), strict=True)
        return [Object(number, own.name, own.extras, None, own.index, box) for number, box in each]

    def find(self, matches: NameTest) -> list[int]:
        return list(self.placement.ids) if matches(self.addition.name) else []

    def destroy(self, renderer: Renderer) -> None:
        c.instances_destroy(renderer, self.instances.ctypes, self.instances.size)


def enclose(boxes: Any) -> Array:
    """Returns the box around any number of boxes."""
    corners = np.reshape(boxes, (-1, 2, 3))
    low, high = corners[:, 0].min(0, initial=math.inf), corners[:, 1].max(0, initial=-math.inf)
    return np.array([low, high])
