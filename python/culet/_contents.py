"""A renderer with all that a scene has put into it, and the description that makes it again."""

import copy
import dataclasses
import os
import weakref
from collections import Counter
from ctypes import byref
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from . import _library as c
from . import _structs as s
from ._cameras import Surroundings
from ._devices import Renderer
from ._drawing import Drawer
from ._inputs import Array
from ._instances import InstanceTable
from ._lighting import Environment, Light, environment_desc, lasting, light_desc, load_surroundings
from ._mesh import Mesh
from ._placements import NOTHING, Addition, ModelFile, PlacedMesh, PlacedModel, enclose, load_model

Placed = PlacedModel | PlacedMesh


@dataclass(frozen=True)
class Edits:
    """What has been done to instances, by their places in a selection of all."""

    moved_ids: Array
    transforms: Array
    styled: Array
    tints: Array
    layers: Array
    flags: Array


@dataclass
class Description:
    """All that a scene pickles."""

    device: str | int | None
    raster: str
    validate: bool
    worlds: int | None
    memory: int | None = None
    has_levels: bool = False
    additions: dict[int, Addition] = field(default_factory=dict)  # by index
    next_index: int = 0
    next_id: int = 1
    lights: tuple[Light, ...] = ()
    environment: Environment = field(default_factory=Environment)
    edits: Edits | None = None


def _destroy(
    process: int,
    renderer: Renderer,
    drawer: Drawer,
    placed: dict[int, Placed],
    models: dict[Any, Any],
) -> None:
    if os.getpid() != process:  # a fork has none of the driver's threads
        return
    drawer.close()
    for each in placed.values():
        while isinstance(each, PlacedModel) and each.copies:
            c.placement_abandon(each.copies.pop())
    while models:
        c.model_destroy(models.popitem()[1])
    renderer.destroy()


class Contents:
    def __init__(self, description: Description) -> None:
        self.description = description
        self.process = os.getpid()
        self.renderer = Renderer(
            description.device, description.raster, description.validate, description.memory
        )
        self.drawer = Drawer(self.renderer)
        self.table = InstanceTable()
        self.placed: dict[int, Placed] = {}
        self.box = NOTHING  # around all as it was added
        self.moved_ids: set[int] = set()
        self._models: dict[ModelFile, Any] = {}
        self._meshes: dict[Mesh, tuple[Any, Any]] = {}  # with their materials
        self._uses: Counter[ModelFile | Mesh] = Counter()
        self._lights: list[Any] = []
        self.destroy = weakref.finalize(
            self, _destroy, self.process, self.renderer, self.drawer, self.placed, self._models
        )
        for addition in description.additions.values():
            self._restore(self.add(addition))
        self._surroundings = load_surroundings(self.renderer, description.environment.surroundings)
        self.set_lights(description.lights)
        if description.edits:
            self._restore_edits(description.edits)

    def all_worlds(self) -> Array:
        worlds = self.description.worlds
        return np.zeros((), np.int64) if worlds is None else np.arange(worlds)

    def models(self) -> list[PlacedModel]:
        return [each for each in self.placed.values() if isinstance(each, PlacedModel)]

    def _place(self, addition: Addition) -> Placed:
        source, count = addition.source, self.description.worlds
        has_levels = self.description.has_levels
        worlds = range(1) if count is None or addition.is_shared else range(1, count + 1)
        if isinstance(source, ModelFile):
            if source not in self._models:
                self._models[source] = load_model(source, has_levels)
            return PlacedModel(self.renderer, self._models[source], addition, worlds)
        if source not in self._meshes:
            self._meshes[source] = source._create(self.renderer, has_levels)
        handles = np.frombuffer(b"".join(map(bytes, self._meshes[source])), np.uint64)
        return PlacedMesh(self.renderer, handles, addition, worlds)

    def _release(self, source: ModelFile | Mesh) -> None:
        self._uses[source] -= 1
        if self._uses[source] > 0:
            return
        del self._uses[source]
        if isinstance(source, ModelFile):
            c.model_destroy(self._models.pop(source, None))
        elif source in self._meshes:
            mesh, material = self._meshes.pop(source)
            c.mesh_destroy(self.renderer, mesh)
            c.material_destroy(self.renderer, material)

    def add(self, addition: Addition) -> Placed:
        self._uses[addition.source] += 1
        try:
            placed = self._place(addition)
        except BaseException:
            self._release(addition.source)
            raise
        self.placed[addition.index] = placed
        self.table.add(addition.first_id, placed.counts, placed.instances, addition.is_shared)
        self.box = enclose([self.box, placed.box])
        return placed

    def remove(self, index: int) -> None:
        placed = self.placed[index]
        placed.destroy(self.renderer)
        del self.placed[index]
        self._release(placed.addition.source)
        self.table.remove(placed.placement.ids)
        self.moved_ids.difference_update(placed.placement.ids)
        self.box = enclose([each.box for each in self.placed.values()])

    def set_environment(self, environment: Environment) -> None:
        self.light_by(environment)  # fails before a picture is replaced
        source = environment.surroundings
        if source is not self.description.environment.surroundings:
            source = lasting(source)
            self._surroundings = load_surroundings(self.renderer, source)
        self.description.environment = dataclasses.replace(environment, surroundings=source)

    def light_by(self, environment: Environment) -> None:
        """With the surroundings that were last set."""
        c.set_environment(self.renderer, byref(environment_desc(environment, self._surroundings)))

    def set_lights(self, lights: tuple[Light, ...]) -> None:
        descs = [light_desc(light, self.description.worlds) for light in lights]
        made: list[Any] = []
        try:
            for desc in descs:
                made.append(c.light_create(self.renderer, byref(desc)))
            made, self._lights = self._lights, made
        finally:
            for light in reversed(made):
                c.light_destroy(self.renderer, light)

    def infos(self, instances: Array) -> Array:
        infos = np.empty(len(instances), s.INSTANCE_INFO)
        c.instances_get(self.renderer, instances.ctypes, len(infos), infos.ctypes)
        return infos

    def _instances_of(self, ids: Array) -> Array:
        return self.table.select(ids, self.all_worlds()).instances

    def _corners(self, radius: float) -> Array:
        """Allows for all that has moved, by the positions of its instances."""
        positions = self.infos(self._instances_of(self.table.all_ids()))["transform"]["position"]
        positions = positions[np.isfinite(positions).all(axis=1)]
        around = np.stack([positions - radius, positions + radius], axis=1)
        box = enclose([self.box, enclose(around)]) if len(around) else np.zeros((2, 3))
        return np.stack(np.meshgrid(*box.T), axis=-1).reshape(-1, 3)

    def surroundings(self) -> Surroundings:
        radius = float(np.linalg.norm(np.maximum(self.box[1] - self.box[0], 0) / 2)) or 1
        return Surroundings(self.description.worlds, radius, lambda: self._corners(radius))

    def describe(self) -> Description:
        """Returns a description that later edits leave as it is."""
        moved_ids = np.array(sorted(self.moved_ids), np.int64)
        infos = self.infos(self._instances_of(self.table.all_ids()))
        styled = np.flatnonzero(infos["tint"].any(axis=1) | (infos["layers"] != 1) | infos["flags"])
        described = copy.copy(self.description)
        described.edits = Edits(
            moved_ids,
            np.ascontiguousarray(self.infos(self._instances_of(moved_ids))["transform"]),
            styled,
            *(infos[name][styled] for name in ("tint", "layers", "flags")),
        )
        described.additions = {
            index: dataclasses.replace(each, places=dict(each.places), poses=dict(each.poses))
            for index, each in described.additions.items()
        }
        return described

    def _restore(self, placed: Placed) -> None:
        if isinstance(placed, PlacedModel):
            for world, matrix in placed.addition.places.items():
                placed.place(world, matrix)
            for world, pose in placed.addition.poses.items():
                placed.pose(world, *pose)

    def _restore_edits(self, edits: Edits) -> None:
        r = self.renderer
        moved = self._instances_of(edits.moved_ids)
        c.instances_move(r, moved.ctypes, edits.transforms.ctypes, len(moved))
        self.moved_ids.update(edits.moved_ids.tolist())
        styled = self._instances_of(self.table.all_ids())[edits.styled]
        if edits.tints.any():
            c.instances_set_tints(r, styled.ctypes, len(styled), edits.tints.ctypes, len(styled))
        for layers in set(edits.layers.tolist()) - {1}:
            some = styled[edits.layers == layers]
            c.instances_set_layers(r, some.ctypes, len(some), layers)
        for flag, edit in (c.HIDDEN, c.instances_hide), (c.SELECTED, c.instances_select):
            if len(some := styled[edits.flags & flag != 0]):
                edit(r, some.ctypes, len(some), True)
