"""Starts NVIDIA's Vulkan driver in containers made for CUDA, and says what a machine lacks.

Such a container has the driver's libraries, but often neither the manifests that name them, nor
libglvnd's libEGL, which the driver opens, nor X11, which one of its two entry libraries links.
Only what is missing is supplied. Other drivers need no help.
"""

import ctypes
import functools
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

PACKAGE = Path(__file__).parent
MANIFESTS = PACKAGE / "manifests"
ROOT = Path("/")

# Either is the Vulkan driver. The first can also present to X11 windows.
GLX, EGL = "libGLX_nvidia.so.0", "libEGL_nvidia.so.0"
GLVND = "libGLdispatch.so.0", "libEGL.so.1"  # the second links the first
CHOICES = "VK_DRIVER_FILES", "VK_ICD_FILENAMES"  # with one set, the loader looks nowhere else


def prepare() -> None:
    """Call before Vulkan is first used. Later calls do nothing."""
    _supply()


def prepare_command() -> None:
    """The same, for a program that this process is about to become."""
    for library in _supply():
        _append("LD_LIBRARY_PATH", library.parent)


def diagnosis() -> str:
    """A sentence on why no driver or device was found."""
    return lack() or (
        "This machine has a GPU and a driver that did not start; VK_LOADER_DEBUG=error,warn in "
        "the environment makes the loader say why."
    )


def lack() -> str:
    """A sentence on what keeps this machine from drawing on a GPU; empty if nothing is seen to."""
    for name in CHOICES:
        for path in _paths(name):
            if path.is_absolute() and not path.exists():
                return f"{name} names {path}, which does not exist, and hides all other drivers."
    if _has_nvidia():
        return _lack_of_nvidia()
    nodes = sorted(ROOT.glob("dev/dri/renderD*"))
    if not nodes:
        return (
            "This machine shows no GPU: it has neither /dev/nvidia* nor /dev/dri. Start a "
            "container with `--gpus all` or `--device /dev/dri`, or draw on the CPU with a "
            "recent lavapipe."
        )
    if not any(os.access(node, os.R_OK | os.W_OK) for node in nodes):
        return f"This user may not open {nodes[0]}: join the group that owns it, usually `render`."
    if not any(map(_read_manifests, _vulkan_places())):
        return f"This machine has a GPU, {nodes[0]}, but no Vulkan driver is installed."
    return ""


def _lack_of_nvidia() -> str:
    if _loads(GLX) or _loads(EGL):
        return ""
    if not _load_error(EGL).startswith(f"{EGL}: cannot open"):
        return f"NVIDIA's graphics driver is incomplete: {_load_error(EGL)}."
    for library in ROOT.glob(f"usr/local/nvidia/lib*/{EGL}"):
        return f"NVIDIA's driver is in {library.parent}, which is not in LD_LIBRARY_PATH."
    if _loads("libcuda.so.1"):
        return (
            f"This machine has NVIDIA's driver for CUDA, but not for graphics ({EGL}). Start a "
            "container with NVIDIA_DRIVER_CAPABILITIES=all; on a host, install the driver's "
            "graphics libraries (Ubuntu: libnvidia-gl-VERSION)."
        )
    return "This machine has an NVIDIA GPU, but none of the libraries of NVIDIA's driver."


@functools.cache
def _supply() -> list[Path]:
    """Returns the package's libraries that it loaded in place of the machine's."""
    if not _has_nvidia():
        return []
    vendors = [ROOT / "etc/glvnd/egl_vendor.d", ROOT / "usr/share/glvnd/egl_vendor.d"]
    is_chosen = {"__EGL_VENDOR_LIBRARY_FILENAMES", "__EGL_VENDOR_LIBRARY_DIRS"} & set(os.environ)
    if not is_chosen and not _listed(EGL, vendors):
        for folder in MANIFESTS / "egl", *vendors:
            _append("__EGL_VENDOR_LIBRARY_DIRS", folder)

    # Once loaded, a library answers to its bare name.
    copies = [PACKAGE / "lib" / name.partition(".")[0] / name for name in GLVND]
    supplied = [copy for copy in copies if not _loads(copy.name) and _loads(str(copy))]

    # A second manifest of a working driver would list each GPU twice.
    if not any(_listed(name, _vulkan_places()) and _loads(name) for name in (GLX, EGL)):
        for name in filter(_loads, (GLX, EGL)):
            _append("VK_ADD_DRIVER_FILES", MANIFESTS / f"{name.partition('.')[0]}.json")
            break
    return supplied


def _has_nvidia() -> bool:
    return (ROOT / "dev/nvidiactl").exists()


@functools.cache
def _load_error(library: str) -> str:
    try:
        ctypes.CDLL(library)
    except OSError as error:
        return str(error)
    return ""


def _loads(library: str) -> bool:
    return not _load_error(library)


def _vulkan_places() -> list[Path]:
    """The manifests, and folders of them, that the Vulkan loader reads."""
    home = Path(os.path.expanduser("~"))
    bases = [
        *(_paths("XDG_CONFIG_HOME") or [home / ".config"]),
        *(_paths("XDG_CONFIG_DIRS") or [ROOT / "etc/xdg"]),
        ROOT / "etc",
        *(_paths("XDG_DATA_HOME") or [home / ".local/share"]),
        *(_paths("XDG_DATA_DIRS") or [ROOT / "usr/local/share", ROOT / "usr/share"]),
    ]
    searched = _paths("VK_ADD_DRIVER_FILES") + [base / "vulkan/icd.d" for base in bases]
    return next(filter(None, map(_paths, CHOICES)), searched)


def _read_manifests(place: Path) -> bytes:
    text = b""
    with suppress(OSError):
        for manifest in place.glob("*.json") if place.is_dir() else [place]:
            with suppress(OSError):
                text += manifest.read_bytes()
    return text


def _listed(library: str, places: Iterable[Path]) -> bool:
    stem = library.partition(".")[0].encode()
    return any(stem in _read_manifests(place) for place in places)


def _paths(variable: str) -> list[Path]:
    return [Path(path) for path in os.environ.get(variable, "").split(os.pathsep) if path]


def _append(variable: str, path: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [os.environ.get(variable), str(path)]))
