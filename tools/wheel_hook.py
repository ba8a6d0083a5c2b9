"""Hatchling's hook: builds the wheel's files with `make`, and sets its libraries apart from any
others in the process.

auditwheel cannot do that here. It never bundles the C++ runtime, and assimp needs a newer one than
most systems have.
"""

import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).resolve().parents[1]
STAGE = ROOT / "build/wheel"
PACKAGE = STAGE / "culet"
LIBRARIES = PACKAGE / "lib"
PRIVATE = "culet"

# pip hides the interpreter's packages through PYTHONPATH, and tools/environment.sh may need pip.
VARIABLES = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
VARIABLES["PATH"] = os.pathsep.join(
    [str(Path(sys.executable).parent), *os.get_exec_path(), str(ROOT / ".env/bin")]
)


def output(*command: str | Path) -> str:
    return subprocess.check_output(command, env=VARIABLES, text=True)


def install() -> None:
    shutil.rmtree(STAGE, ignore_errors=True)
    subprocess.run(["make", "-C", ROOT, "PRESET=default", "python"], env=VARIABLES, check=True)
    cmake = ROOT / ".env/bin/cmake"
    output(cmake, "--install", ROOT / "build", "--component", "python", "--prefix", STAGE)
    for link in [path for path in PACKAGE.rglob("*") if path.is_symlink()]:
        link.unlink()


def forget_environment(binary: Path) -> None:
    """Conda writes its prefix into libraries, as a place to look for drivers. Where the wheel is
    installed, that folder may be anyone's."""
    prefix = os.fsencode((ROOT / ".env").resolve())
    nowhere = b"/dev/null".ljust(len(prefix), b"/")[: len(prefix)]
    binary.write_bytes(binary.read_bytes().replace(prefix, nowhere))


def soname(library: Path) -> str:
    return output("patchelf", "--print-soname", library).strip()


def isolate(programs: list[Path], libraries: list[Path]) -> None:
    """Gives the libraries private names, and has all of them find each other in LIBRARIES."""
    names = {library: soname(library) for library in libraries}
    private = {name: name.replace(".so", f"-{PRIVATE}.so") for name in names.values()}
    replacements = [word for pair in private.items() for word in ("--replace-needed", *pair)]

    # Two C++ runtimes would still share their unique symbols, and then mix up their locales.
    (runtime,) = (library for library in libraries if names[library] == "libstdc++.so.6")
    defined = output("nm", "--dynamic", "--defined-only", runtime)
    symbols = set(re.findall(r"(?m) [^A] (\w+)(?:@.*)?$", defined))
    table = STAGE / "symbols"
    table.write_text("".join(f"{name} {PRIVATE}{name}\n" for name in sorted(symbols)))

    for binary in programs + libraries:
        output("patchelf", "--rename-dynamic-symbols", table, binary)
        output("patchelf", *replacements, binary)
        if binary in names:
            binary = binary.rename(LIBRARIES / private[names[binary]])
            output("patchelf", "--set-soname", binary.name, binary)
        folder = os.path.relpath(LIBRARIES, binary.parent)
        output("patchelf", "--set-rpath", f"$ORIGIN/{folder}", binary)
    table.unlink()


def platform_tag(binaries: list[Path]) -> str:
    versions = re.findall(r"\bGLIBC_2\.(\d+)", output("objdump", "-p", *binaries))
    return f"manylinux_2_{max(map(int, versions))}_{platform.machine()}"


class Hook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            sys.exit("Culet has no editable install: run `make python`, and import build/python.")
        install()
        programs = [PACKAGE / "_native.abi3.so", PACKAGE / "bin/culet"]
        libraries = [*PACKAGE.glob("lib*.so.*"), *LIBRARIES.glob("*.so*")]
        glvnd = list(LIBRARIES.glob("*/*.so.*"))
        binaries = programs + libraries + glvnd
        output("strip", "--strip-unneeded", *binaries)
        for binary in binaries:
            forget_environment(binary)
        build_data["tag"] = f"cp310-abi3-{platform_tag(binaries)}"
        build_data["pure_python"] = False
        build_data["force_include"][str(PACKAGE)] = PACKAGE.name

        isolate(programs, libraries)
        # NVIDIA's driver opens these by their own names.
        for library in glvnd:
            library.rename(library.with_name(soname(library)))
