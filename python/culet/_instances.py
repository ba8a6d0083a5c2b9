"""Finds the instances of any objects in any worlds, without a loop in Python."""

from dataclasses import dataclass

import numpy as np

from . import _inputs
from ._errors import ArgumentError
from ._inputs import Array

# An object's instances in the first world lie side by side, and those of the next a stride on.
_OBJECT = np.dtype([("first", "i8"), ("count", "i8"), ("stride", "i8"), ("exists", "?")])


def _append(table: Array, used: int, rows: Array) -> Array:
    if used + len(rows) > len(table):
        table = np.resize(table, 2 * used + len(rows))
    table[used : used + len(rows)] = rows
    return table


@dataclass(frozen=True)
class Selection:
    instances: Array
    shape: tuple[int, ...]  # of one value for each object in each world
    world_count: int
    sources: Array  # for each instance, the flat index of its value
    shared: Array  # the flat indices of the objects that are listed once for all worlds

    def values(self, name: str, given: Array) -> Array:
        """Returns one for each instance."""
        each = _inputs.spread(name, given, self.shape)
        if len(self.shared) and each.size and self.world_count > 1:
            common = each.reshape(self.world_count, -1)[:, self.shared]
            if (common != common[0]).any():
                raise ArgumentError(f"{name} differ between worlds for an object that is shared")
        return each.reshape(-1).take(self.sources)


class InstanceTable:
    def __init__(self) -> None:
        self.id_end = 1
        self._objects: Array = np.zeros(1, _OBJECT)  # by id
        self._handles: Array = np.zeros(0, np.uint64)
        self._handle_count = 0

    def add(self, first_id: int, counts: Array, instances: Array, is_shared: bool) -> None:
        """`instances` has a row for each world, in the order of the objects."""
        rows = np.zeros(first_id + len(counts) - self.id_end, _OBJECT)
        own = rows[first_id - self.id_end :]
        own["first"] = self._handle_count + np.cumsum(counts) - counts
        own["count"], own["stride"] = counts, 0 if is_shared else instances.shape[1]
        own["exists"] = True
        self._objects = _append(self._objects, self.id_end, rows)
        self._handles = _append(self._handles, self._handle_count, instances.reshape(-1))
        self.id_end += len(rows)
        self._handle_count += instances.size

    def remove(self, ids: range) -> None:
        self._objects["exists"][ids.start : ids.stop] = False

    def all_ids(self) -> Array:
        return np.flatnonzero(self._objects["exists"][: self.id_end])

    def check(self, ids: Array) -> None:
        exists = self._objects["exists"][np.where((ids > 0) & (ids < self.id_end), ids, 0)]
        if not exists.all():
            raise ArgumentError(f"there is no object with the id {ids.flat[exists.argmin()]}")

    def select(self, ids: Array, worlds: Array) -> Selection:
        objects = self._objects[ids.reshape(-1)]
        owners = np.repeat(np.arange(ids.size), objects["count"])
        starts = objects["first"] - (np.cumsum(objects["count"]) - objects["count"])
        columns, strides = starts[owners] + np.arange(len(owners)), objects["stride"][owners]
        shared, rows = strides == 0, np.arange(worlds.size)[:, None]
        own_places = columns[~shared] + worlds.reshape(-1, 1) * strides[~shared]
        own_sources = owners[~shared] + rows * ids.size
        shared &= worlds.size > 0
        return Selection(
            self._handles[np.concatenate([columns[shared], own_places.reshape(-1)])],
            worlds.shape + ids.shape,
            worlds.size,
            np.concatenate([owners[shared], own_sources.reshape(-1)]),
            owners[shared],
        )
