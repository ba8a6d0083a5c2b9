"""Geometry from arrays, and its material."""

import contextlib
import ctypes
from ctypes import addressof, byref
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _inputs
from . import _library as c
from . import _structs as s
from ._devices import Renderer
from ._errors import ArgumentError
from ._inputs import Array

_ALPHA_MODES = ("opaque", "blend", "mask")


def _address(array: Array | None) -> int | None:
    return None if array is None else array.ctypes.data


class Mesh:
    """A copy of some arrays, for `Scene.add()`.

    `faces` is (F, 3) for triangles, counter-clockwise from outside, or (F, 2) for lines. Without
    it, the positions are a point cloud. Without `normals`, triangles are shaded flat.

    `color`, the vertices' `colors` and the (H, W, 3 or 4) `texture` multiply one another. Each is
    sRGB from 0 to 1, or uint8. `uvs` start at the texture's top left. Unless `alpha` says
    otherwise, a mesh is opaque, or blended if its `color` is translucent. The keywords from
    `transmission` on are as in glTF's extensions.
    """

    def __init__(
        self,
        positions: ArrayLike,
        faces: ArrayLike | None = None,
        *,
        normals: ArrayLike | None = None,
        colors: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
        texture: ArrayLike | None = None,
        color: ArrayLike | None = None,
        metallic: float = 0.0,
        roughness: float = 0.8,
        emissive: ArrayLike = (0, 0, 0),
        alpha: Literal["opaque", "blend", "mask"] | None = None,
        two_sided: bool = False,
        unlit: bool = False,
        transmission: float = 0.0,
        thickness: float = 0.0,
        ior: float = 1.5,
        clearcoat: float = 0.0,
        clearcoat_roughness: float = 0.0,
    ) -> None:
        points = _inputs.finite("positions", positions, "N 3")
        count = len(points)
        if count == 0:
            raise ArgumentError("positions is empty")
        self._box = np.array([points.min(axis=0), points.max(axis=0)])
        self._positions = points.astype(np.float32)
        self._faces = self._normals = self._colors = self._uvs = self._texture = None
        if faces is not None:
            corners = _inputs.indices("faces", faces, count, "F 3", "F 2")
            if corners.size == 0:
                raise ArgumentError("faces is empty")
            self._faces = np.ascontiguousarray(corners, np.uint32)
        if normals is not None:
            self._normals = _inputs.finite("normals", normals, f"{count} 3").astype(np.float32)
        if colors is not None:
            self._colors = _inputs.linear(_inputs.colors("colors", colors, f"{count}")).astype("f4")
        if uvs is not None:
            self._uvs = _inputs.finite("uvs", uvs, f"{count} 2").astype(np.float32)
        if texture is not None:
            if uvs is None:
                raise ArgumentError("a texture needs uvs")
            self._texture = _inputs.as_bytes(_inputs.colors("texture", texture, "H W"))

        if color is None:
            color = (0.85, 0.85, 0.85) if colors is None and texture is None else (1, 1, 1)
        rgba = _inputs.linear(_inputs.colors("color", color))
        desc = c.material_defaults()
        desc.base_color[:] = rgba
        desc.emissive[:] = _inputs.finite("emissive", emissive, "3")
        desc.metallic, desc.roughness = metallic, roughness
        desc.double_sided, desc.unlit = two_sided, unlit
        desc.transmission, desc.thickness, desc.ior = transmission, thickness, ior
        desc.clearcoat, desc.clearcoat_roughness = clearcoat, clearcoat_roughness
        default = "blend" if rgba[3] < 1 else "opaque"
        desc.alpha_mode = _inputs.choice("alpha", alpha or default, _ALPHA_MODES)
        self._material = bytes(desc)

    def _create(self, renderer: Renderer, has_levels: bool) -> tuple[Any, Any]:
        material = self._create_material(renderer)
        try:
            return self._create_geometry(renderer, has_levels), material
        except BaseException:
            c.material_destroy(renderer, material)
            raise

    def _create_geometry(self, renderer: Renderer, has_levels: bool) -> Any:
        faces, cooked, error = self._faces, ctypes.c_void_p(), s.error()
        mesh = s.mesh_desc(
            positions=_address(self._positions),
            normals=_address(self._normals),
            colors=_address(self._colors),
            uvs=(_address(self._uvs), None),
            vertex_count=len(self._positions),
            indices=_address(faces),
            index_count=0 if faces is None else faces.size,
            topology=2 if faces is None else 3 - faces.shape[1],
        )
        desc = s.cook_desc(addressof(mesh), 1, skip_levels=not has_levels, error=addressof(error))
        desc.keep_order = s.material_desc.from_buffer_copy(self._material).alpha_mode == 1
        c.check(c.cook(byref(desc), byref(cooked)), error)
        try:
            return c.mesh_create(renderer, c.cooked_meshes(cooked))
        finally:
            c.cooked_destroy(cooked)

    def _create_material(self, renderer: Renderer) -> Any:
        desc = s.material_desc.from_buffer_copy(self._material)
        with contextlib.ExitStack() as handles:  # a material keeps its textures
            if self._texture is not None:
                height, width, _ = self._texture.shape
                image = s.texture_desc(b"texture", width, height, _address(self._texture))
                desc.maps[0].texture = texture = c.texture_create(renderer, byref(image))
                handles.callback(c.texture_destroy, renderer, texture)
            return c.material_create(renderer, byref(desc))
