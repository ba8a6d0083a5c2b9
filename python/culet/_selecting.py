"""From the ways in which a caller names objects, placements and worlds to what they stand for."""

import fnmatch
import re
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _inputs
from ._contents import Contents, Placed
from ._errors import ArgumentError
from ._inputs import Array
from ._instances import Selection
from ._placements import Object, PlacedModel, Placement

# Ids, objects, placements or globs: one, or any number.
Objects = ArrayLike | Object | Placement | Iterable[int | str | Object | Placement]


def find(contents: Contents, glob: str) -> list[int]:
    """Exporters write names such as "Door [1207]", so a glob is first taken as it stands."""
    patterns = [re.escape(glob)] * ("[" in glob) + [fnmatch.translate(glob)]
    for pattern in map(re.compile, patterns):
        if found := [
            number for each in contents.placed.values() for number in each.find(pattern.fullmatch)
        ]:
            break
    return found


def find_placed(contents: Contents, placement: Placement) -> Placed:
    placed = contents.placed.get(placement.index)
    if not placed or placed.placement != placement:
        raise ArgumentError("that placement has been removed, or is another scene's")
    return placed


def _unchecked_ids(contents: Contents, objects: Objects) -> Array:
    if isinstance(objects, str):
        found = contents.table.all_ids() if objects == "*" else np.array(find(contents, objects))
        if objects != "*" and not len(found):
            raise ArgumentError(f"{objects!r} matches no whole name of an object or its ancestors")
        return found
    if isinstance(objects, Object):
        return np.array(objects.id)
    if isinstance(objects, Placement):
        own = find_placed(contents, objects).placement.ids
        return np.arange(own.start, own.stop)
    given: Any = objects
    if isinstance(given, Iterable) and not hasattr(given, "__array__"):
        given = list(given)
        if any(isinstance(one, str | Object | Placement) for one in given):
            return np.concatenate([_unchecked_ids(contents, one).reshape(-1) for one in given])
    return _inputs.indices("objects", given, 2**32, "...")


def ids(contents: Contents, objects: Objects) -> Array:
    found = _unchecked_ids(contents, objects)
    contents.table.check(found)
    return found


def _worlds(contents: Contents, worlds: ArrayLike | None) -> Array:
    if worlds is None:
        return contents.all_worlds()
    return _inputs.indices("worlds", worlds, contents.description.worlds or 1, "", "W")


def _refuse_shared(contents: Contents, worlds: ArrayLike | None) -> None:
    if worlds is not None and contents.description.worlds is not None:
        raise ArgumentError("what is shared is the same in all worlds, so it takes no `worlds`")


def select(contents: Contents, objects: Objects, worlds: ArrayLike | None) -> Selection:
    chosen = contents.table.select(ids(contents, objects), _worlds(contents, worlds))
    if len(chosen.shared):
        _refuse_shared(contents, worlds)
    return chosen


def copies(contents: Contents, model: PlacedModel, worlds: ArrayLike | None) -> Array:
    if not model.addition.is_shared:
        return _worlds(contents, worlds)
    _refuse_shared(contents, worlds)
    return np.zeros((), np.int64)


def animations(
    contents: Contents, placement: Placement | None, wanted: int | str
) -> list[tuple[PlacedModel, int]]:
    """Returns the animated models that have it, each with its own index for it."""
    placed = [find_placed(contents, placement)] if placement else contents.models()
    models = [m for m in placed if isinstance(m, PlacedModel) and m.placement.animations]
    found = [(m, index) for m in models if (index := m.find_animation(wanted)) is not None]
    if not found and wanted not in ("all", "none"):
        names = dict.fromkeys(name for m in models for name, _ in m.placement.animations)
        raise ArgumentError(f"there is no animation {wanted!r} among {['all', 'none', *names]}")
    return found


def matrices(contents: Contents, objects: Objects, worlds: ArrayLike | None) -> Array:
    chosen = contents.table.select(ids(contents, objects), _worlds(contents, worlds))
    transforms = contents.infos(chosen.instances)["transform"]
    found = np.full((*chosen.shape, 4, 4), np.nan)
    each = found.reshape(-1, 4, 4)
    each[chosen.sources, :3, :3] = transforms["basis"].reshape(-1, 3, 3).swapaxes(1, 2)
    each[chosen.sources, :3, 3] = transforms["position"]
    each[chosen.sources, 3] = 0, 0, 0, 1
    if len(chosen.shared):
        by_world = found.reshape(chosen.world_count, -1, 4, 4)
        by_world[:, chosen.shared] = by_world[0, chosen.shared]
    return found
