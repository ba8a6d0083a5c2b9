"""The installed wheel: its files, its command, and how it finds a driver."""

import importlib.metadata
import importlib.util
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
PACKAGE = Path(importlib.util.find_spec("culet").origin).parent
SCRIPT = Path(sys.executable).with_name("culet")
(LAVAPIPE,) = (CHECKOUT / ".env/share/vulkan/icd.d").glob("lvp*.json")
BARE = {name: value for name, value in os.environ.items() if not name.startswith(("VK_", "XDG_"))}
GLX, EGL = "libGLX_nvidia.so.0", "libEGL_nvidia.so.0"
COMMANDS = pytest.mark.parametrize("command", [[SCRIPT], [sys.executable, "-m", "culet"]])


def run(*command, status=0, **how):
    done = subprocess.run(command, capture_output=True, text=True, **how)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def binaries():
    return [PACKAGE / "bin/culet", *PACKAGE.rglob("*.so*")]


def test_it_is_a_small_wheel_for_the_stable_abi():
    assert PACKAGE.is_relative_to(sys.prefix)
    (wheel,) = (CHECKOUT / "build").glob("culet-*.whl")
    assert re.fullmatch(r"culet-[\d.]+-cp310-abi3-manylinux_2_\d+_x86_64\.whl", wheel.name)
    assert wheel.stat().st_size < 20e6
    assert sorted(importlib.metadata.requires("culet")) == ["numpy", "tqdm"]


def test_it_needs_only_the_c_library_and_knows_nothing_of_the_checkout():
    system = re.compile(r"(lib(c|m|dl|rt|pthread|gcc_s)|ld-linux.*)\.so.*")
    for binary in binaries():
        assert os.fsencode((CHECKOUT / ".env").resolve()) not in binary.read_bytes()
        for name in re.findall(r"NEEDED +(\S+)", run("objdump", "-p", binary).stdout):
            if not system.fullmatch(name) and binary.name != "libEGL.so.1":
                assert "-culet.so" in name and (PACKAGE / "lib" / name).is_file()


def test_the_work_of_others_has_its_licences():
    packages = {folder.name for folder in (PACKAGE / "licenses").iterdir() if any(folder.iterdir())}
    assert packages >= {"assimp", "libegl", "libglvnd", "libstdcxx", "libvulkan-loader", "sdl3"}
    assert "libglvnd" in (PACKAGE / "NOTICES").read_text()


@COMMANDS
def test_the_command_draws(command, tmp_path):
    (tmp_path / "plate.obj").write_text("v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n")
    view = "--eye=0,0,5", "--target=0,0,0", "--size=9x9"
    run(*command, "render", "plate.obj", *view, "--depth=d.npy", "--validate", cwd=tmp_path)
    assert np.load(tmp_path / "d.npy")[4, 4] == pytest.approx(5)
    assert "unknown command 'a b'" in run(*command, "a b", status=2).stderr


@COMMANDS
def test_a_closed_pipe_ends_the_command(command):
    reader, writer = os.pipe()
    os.close(reader)
    assert subprocess.run([*command, "--help"], stdout=writer).returncode == -signal.SIGPIPE
    os.close(writer)


def test_the_script_starts_without_numpy():
    done = run(sys.executable, "-X", "importtime", SCRIPT, "--version")
    assert done.stdout == f"culet {importlib.metadata.version('culet')}\n"
    assert "culet._driver" in done.stderr and "numpy" not in done.stderr


def test_the_command_says_why_there_is_no_driver(tmp_path):
    variables = {**BARE, "VK_DRIVER_FILES": str(tmp_path / "absent.json")}
    said = run(SCRIPT, "info", status=3, env=variables).stderr
    assert re.search(r"(?s)no Vulkan driver.*VK_DRIVER_FILES names \S+absent.json", said)


def test_no_symbol_binds_to_another_cxx_runtime():
    """As when PyTorch has put the system's where every library sees it."""
    runtime = run("cc", "-print-file-name=libstdc++.so.6").stdout.strip()
    load = f"import ctypes; ctypes.CDLL({str(PACKAGE / '_native.abi3.so')!r})"
    variables = {**os.environ, "LD_PRELOAD": runtime, "LD_DEBUG": "bindings"}
    log = run(sys.executable, "-c", load, env=variables).stderr
    bindings = re.findall(r"binding file (\S+) \[0\] to (\S+)", log)
    providers = {Path(to).name for user, to in bindings if user.startswith(str(PACKAGE))}
    assert "libstdc++-culet.so.6" in providers and "libstdc++.so.6" not in providers


class Machine:
    """A folder that stands for the root of a machine, with lavapipe dressed as NVIDIA's driver."""

    # Like NVIDIA's, it starts only if libEGL opens and knows of it.
    DRIVER = """
        #include <dlfcn.h>
        #include <stdio.h>
        static void *real(const char *name) {
            void *egl = dlopen("libEGL.so.1", RTLD_NOW);
            if (egl) ((void *(*)(const char *))dlsym(egl, "eglGetProcAddress"))("eglAny");
            return egl ? dlsym(dlopen(LAVAPIPE, RTLD_NOW), name) : 0;
        }
        int __egl_Main(void) { fputs("EGL knows the vendor\\n", stderr); return 0; }
        int vk_icdNegotiateLoaderICDInterfaceVersion(unsigned *version) {
            int (*call)(unsigned *) = real(__func__);
            return call ? call(version) : -3;
        }
        void *vk_icdGetInstanceProcAddr(void *instance, const char *name) {
            void *(*call)(void *, const char *) = real(__func__);
            return call ? call(instance, name) : 0;
        }"""

    def __init__(self, root):
        self.root = root
        self.libraries = root / "lib"
        self.libraries.mkdir()
        self.variables = {**BARE, "LD_LIBRARY_PATH": str(self.libraries), "HOME": str(root)}
        self.variables |= {"XDG_DATA_DIRS": str(root / "usr/share")}
        self.variables["MESA_SHADER_CACHE_DISABLE"] = "true"

    def add(self, name, text=""):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def add_library(self, name, folder="lib", lacking=None):
        (self.root / folder).mkdir(parents=True, exist_ok=True)
        lavapipe = json.loads(LAVAPIPE.read_text())["ICD"]["library_path"]
        options = ["-shared", "-fPIC", f"-Wl,-soname,{name}", f'-DLAVAPIPE="{lavapipe}"']
        if lacking:
            self.add_library(lacking, "gone")
            options += ["-Wl,--no-as-needed", self.root / "gone" / lacking]
        run("cc", *options, "-xc", "-", "-o", self.root / folder / name, input=self.DRIVER)

    def python(self, code, lacking=()):
        """Runs code with `driver` looking at this machine, where those libraries do not load."""
        start = f"""if True:
            import ctypes, pathlib, sys
            import culet._driver as driver
            driver.ROOT = pathlib.Path({str(self.root)!r})
            loads = driver._loads
            driver._loads = lambda name: name not in {lacking!r} and loads(name)\n"""
        return run(sys.executable, "-c", start + code, env=self.variables)


@pytest.fixture
def machine(tmp_path):
    if Path("/dev/nvidiactl").exists() or list(Path("/etc/vulkan/icd.d").glob("*")):
        pytest.skip("this machine's own driver would be found")
    return Machine(tmp_path)


@pytest.mark.parametrize("has_x11", [True, False])
@pytest.mark.parametrize("has_manifest", [True, False])
def test_the_command_finds_nvidias_driver_once(machine, has_x11, has_manifest):
    machine.add("dev/nvidiactl")
    machine.add_library(EGL)
    machine.add_library(GLX, lacking=None if has_x11 else "libXabsent.so.6")
    if has_manifest:
        manifest = {"file_format_version": "1.0.0"}
        manifest["ICD"] = {"library_path": GLX, "api_version": "1.4.312"}
        machine.add("usr/share/vulkan/icd.d/nvidia_icd.json", json.dumps(manifest))
    machine.variables["LD_DEBUG"] = "files"
    code = "from culet.__main__ import main; sys.argv[1:] = ['info']; main()"
    done = machine.python(code, lacking=["libEGL.so.1", "libGLdispatch.so.0"])
    assert re.findall(r"(?m)^\d+: \w+", done.stdout) == ["0: llvmpipe"]
    native = done.stderr.partition("initialize program: culet")[2]
    assert f"calling init: {PACKAGE}/lib/libEGL/libEGL.so.1" in native
    assert "EGL knows the vendor" in native


@pytest.mark.parametrize("lacking", [[], ["libEGL.so.1"], ["libEGL.so.1", "libGLdispatch.so.0"]])
def test_only_what_the_machine_lacks_of_glvnd_is_supplied(machine, lacking):
    machine.add("dev/nvidiactl")
    for name in "libEGL.so.1", "libGLdispatch.so.0":
        (machine.libraries / name).symlink_to(CHECKOUT / ".env/lib" / name)
    code = "driver.prepare(); ctypes.CDLL('libEGL.so.1'); print(open('/proc/self/maps').read())"
    mapped = set(
        re.findall(r"/.*/lib(?:EGL|GLdispatch)\.so.*", machine.python(code, lacking).stdout)
    )
    assert len(mapped) == 2
    assert sorted(Path(path).name for path in mapped if path.startswith(str(PACKAGE))) == lacking


def test_the_diagnosis_names_what_is_missing(machine):
    def diagnosis():
        return machine.python("driver.prepare(); print(driver.diagnosis())").stdout

    assert "neither /dev/nvidia* nor /dev/dri" in diagnosis()
    machine.add("dev/dri/renderD128")
    assert "no Vulkan driver is installed" in diagnosis()
    machine.add("dev/nvidiactl")
    assert "none of the libraries" in diagnosis()
    machine.add_library("libcuda.so.1")
    assert "NVIDIA_DRIVER_CAPABILITIES" in diagnosis()
    machine.add_library(EGL, "usr/local/nvidia/lib64")
    assert "nvidia/lib64, which is not in LD_LIBRARY_PATH" in diagnosis()
    machine.add_library(EGL, lacking="libnvidia-glsi.so.1")
    assert "incomplete: libnvidia-glsi.so.1" in diagnosis()
    machine.add_library(EGL)
    assert "VK_LOADER_DEBUG" in diagnosis()
