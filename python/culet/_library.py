"""The C API's functions, without their prefix. ctypes releases the GIL during each call."""

import ctypes
import itertools
from collections.abc import Callable
from ctypes import c_bool, c_char_p, c_double, c_int, c_int32, c_size_t, c_uint32, c_void_p
from typing import Any

from . import _native
from . import _structs as s
from ._errors import ArgumentError, DeviceError, Error, FileError, FormatError, OutOfMemoryError

WAIT = 1
MAX_BATCH_CAMERAS = 1 << 14
MAX_WORLDS = 1 << 18
MAX_VIEW_SIZE = 16384
MAX_SAMPLES = 64
HIDDEN, SELECTED = 1, 2

# By culet_result.
_EXCEPTIONS = {
    2: ArgumentError, 3: ArgumentError, 4: ArgumentError, 5: OutOfMemoryError, 6: OutOfMemoryError,
    7: DeviceError, 8: DeviceError, 9: DeviceError, 10: FileError, 11: FormatError, 12: FileError,
}  # fmt: skip

_library = ctypes.CDLL(_native.__file__)
_p, _handle, _result = c_void_p, s.handle, c_int


def text(utf8: bytes) -> str:
    return utf8.decode(errors="replace")


def exception(error: Any) -> Error:
    hint = "; give a larger memory= or lod=" if b"streaming_bytes" in error.message else ""
    return _EXCEPTIONS[error.code](text(error.message) + hint)


def check(result: int, error: Any) -> None:
    """Raises what a call has written to its culet_error."""
    if result:
        raise exception(error)


def strings(function: Callable[[Any, int], bytes | None], owner: Any) -> list[str]:
    """Lists what a function gives by index, up to its first NULL."""
    found = (function(owner, index) for index in itertools.count())
    return [
        text(each) for each in itertools.takewhile(lambda each: each is not None, found) if each
    ]


def _plain(name: str, result: Any, *arguments: Any) -> Callable[..., Any]:
    function = _library["culet_" + name]
    function.restype, function.argtypes = result, arguments
    return function


def _checked(name: str, result: Any, *arguments: Any) -> Callable[..., Any]:
    """Declares a call on a renderer, which raises when it fails."""

    def raise_failure(returned: Any, _: object, given: tuple[Any, ...]) -> Any:
        if returned.generation == 0 if result is _handle else returned != 0:
            raise exception(last_error(given[0]).contents)
        return returned

    function: Any = _plain(name, result, _p, *arguments)
    function.errcheck = raise_failure
    return function  # type: ignore[no-any-return]


version = _plain("version", c_char_p)
last_error = _plain("last_error", ctypes.POINTER(s.error), _p)
list_devices = _plain("list_devices", _result, _p, c_uint32, _p, _p)
renderer_create = _plain("renderer_create", _result, _p, _p)
renderer_destroy = _plain("renderer_destroy", None, _p)
renderer_device = _plain("renderer_device", ctypes.POINTER(s.device_info), _p)

mesh_create = _checked("mesh_create", _handle, _p)
mesh_destroy = _checked("mesh_destroy", _result, _handle)
texture_create = _checked("texture_create", _handle, _p)
texture_destroy = _checked("texture_destroy", _result, _handle)
material_defaults = _plain("material_defaults", s.material_desc)
material_create = _checked("material_create", _handle, _p)
material_destroy = _checked("material_destroy", _result, _handle)

instances_create = _checked("instances_create", _result, _p, c_size_t, _p)
instances_get = _checked("instances_get", _result, _p, c_size_t, _p)
instances_hide = _checked("instances_hide", _result, _p, c_size_t, c_bool)
instances_select = _checked("instances_select", _result, _p, c_size_t, c_bool)
instances_set_layers = _checked("instances_set_layers", _result, _p, c_size_t, c_uint32)
instances_set_tints = _checked("instances_set_tints", _result, _p, c_size_t, _p, c_size_t)
instances_move = _checked("instances_move", _result, _p, _p, c_size_t)
instances_destroy = _checked("instances_destroy", _result, _p, c_size_t)

environment_defaults = _plain("environment_defaults", s.environment)
environment_studio = _plain("environment_studio", s.environment)
get_environment = _plain("get_environment", s.environment, _p)
set_environment = _checked("set_environment", _result, _p)
set_environment_image = _checked("set_environment_image", _result, _p)
hdr_load = _plain("hdr_load", _result, c_char_p, _p, _p)
hdr_free = _plain("hdr_free", None, _p)
light_create = _checked("light_create", _handle, _p)
light_destroy = _checked("light_destroy", _result, _handle)

view_create = _checked("view_create", _handle, _p)
view_set_camera = _checked("view_set_camera", _result, _handle, _p)
view_cut = _checked("view_cut", _result, _handle)
view_coverage_alone = _checked("view_coverage_alone", _result, _handle, _p, _p)
view_destroy = _checked("view_destroy", _result, _handle)
render = _checked("render", _result, _p, c_size_t)

batch_create = _checked("batch_create", _handle, _p)
batch_render_from = _checked("batch_render_from", _result, _handle, _p, _p, c_size_t)
batch_cut = _checked("batch_cut", _result, _handle)
batch_update = _checked("batch_update", _result, _handle, _p)
batch_finish = _checked("batch_finish", _result, _handle, c_int)
batch_map = _checked("batch_map", _result, _handle, c_int, c_int, _p)
batch_export = _checked("batch_export", _result, _handle, c_int, _p)
batch_destroy = _checked("batch_destroy", _result, _handle)

camera_get_pose = _plain("camera_get_pose", _result, _p, c_int, _p, _p)
camera_set_matrices = _plain("camera_set_matrices", _result, _p, _p, _p, s.clip_space, _p)
camera_stereo = _plain("camera_stereo", _result, _p, c_uint32, c_uint32, c_double, c_double, _p, _p)

cook = _plain("cook", _result, _p, _p)
cooked_meshes = _plain("cooked_meshes", _p, _p)
cooked_destroy = _plain("cooked_destroy", None, _p)

model_load = _plain("model_load", _result, _p, _p)
model_cook = _plain("model_cook", _result, _p, c_char_p)
model_destroy = _plain("model_destroy", None, _p)
model_get_info = _plain("model_get_info", s.model_info, _p)
model_omission = _plain("model_omission", c_char_p, _p, c_uint32)
model_object_name = _plain("model_object_name", c_char_p, _p, c_uint32)
model_get_animation = _plain("model_get_animation", c_bool, _p, c_uint32, _p)
model_get_node = _plain("model_get_node", c_bool, _p, c_uint32, _p)
model_place = _plain("model_place", _result, _p, _p, _p, _p)

placement_destroy = _plain("placement_destroy", None, _p)
placement_abandon = _plain("placement_abandon", None, _p)
placement_move = _plain("placement_move", _result, _p, _p, _p)
placement_pose = _plain("placement_pose", _result, _p, c_int32, c_double, _p)
placement_instances = _plain("placement_instances", c_uint32, _p, _p, c_uint32)
placement_get_camera = _plain("placement_get_camera", c_bool, _p, c_uint32, _p)
placement_get_bounds = _plain("placement_get_bounds", c_bool, _p, _p, _p)
placement_get_object_bounds = _plain("placement_get_object_bounds", c_bool, _p, c_uint32, _p, _p)

trajectory_load = _plain("trajectory_load", _result, _p, _p)
trajectory_frames = _plain("trajectory_frames", _p, _p, _p)
trajectory_omission = _plain("trajectory_omission", c_char_p, _p, c_uint32)
trajectory_destroy = _plain("trajectory_destroy", None, _p)

set_poses = _plain("python_set_poses", c_size_t, _p, c_size_t, _p, c_int, _p)
set_intrinsics = _plain("python_set_intrinsics", c_size_t, _p, c_size_t, c_uint32, c_uint32, _p, _p)
make_transforms = _plain("python_make_transforms", c_size_t, _p, c_size_t, _p)
