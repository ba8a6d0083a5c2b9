"""Draws scenes to colour, depth and ID pictures, thousands in one call. See docs/python.md."""

from . import _library
from ._cooking import cook
from ._coverage import Coverage
from ._cuda import CudaArray
from ._devices import Device, devices
from ._errors import ArgumentError, DeviceError, Error, FileError, FormatError, OutOfMemoryError
from ._lighting import Environment, Light
from ._mesh import Mesh
from ._options import Options
from ._placements import Camera, Object, Placement
from ._scene import Scene
from ._trajectory import Trajectory, look_at, read_poses

__version__: str = _library.version().decode()

__all__ = [
    "ArgumentError", "Camera", "Coverage", "CudaArray", "Device", "DeviceError", "Environment",
    "Error", "FileError", "FormatError", "Light", "Mesh", "Object", "Options", "OutOfMemoryError",
    "Placement", "Scene", "Trajectory", "cook", "devices", "look_at", "read_poses",
]  # fmt: skip
