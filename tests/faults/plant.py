"""Show that the tests can fail: plant each fault of faults.py in a copy of the tree, and require
that its test then fails. `make faults` runs this."""

import argparse
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from faults import FAULTS, Fault

ROOT = Path(__file__).resolve().parents[2]
TOOLS = ROOT / ".env" / "bin"
SOURCES = ["apps", "cmake", "common", "examples", "import", "include", "shaders", "src", "tests"]
PROJECT_FILES = ["CMakeLists.txt", "CMakePresets.json"]
# What builds soonest, and still runs the tests quickly.
OPTIONS = ["-DCMAKE_BUILD_TYPE=Quick", "-DCMAKE_C_FLAGS_QUICK=-O1", "-DCMAKE_CXX_FLAGS_QUICK=-O0"]
OPTIONS += ["-DCULET_BUILD_PYTHON=OFF"]
CTEST_FAILED = 8


def restore(sound: str, path: str) -> None:
    if not os.path.exists(path) or os.stat(path).st_mtime_ns != os.stat(sound).st_mtime_ns:
        shutil.copy2(sound, path)


class Copy:
    """A copy of the tree, with a build of it and a spare of that build."""

    def __init__(self, folder: Path, jobs: int) -> None:
        self.folder = folder
        self.tree = folder / "tree"
        self.build = self.tree / "build"
        self.sound_build = folder / "sound-build"
        self.jobs = jobs
        shutil.rmtree(folder, ignore_errors=True)
        for name in SOURCES:
            shutil.copytree(ROOT / name, self.tree / name)
        for name in PROJECT_FILES:
            shutil.copy2(ROOT / name, self.tree)
        (self.tree / ".env").symlink_to(TOOLS.parent)

    def run(self, tool: str, *arguments: str, cases: str = "*", may_return: int = 0) -> int:
        command = [str(TOOLS / tool), *arguments, "--preset", "default"]
        # The first case that fails settles it.
        env = {**os.environ, "CMOCKA_TEST_FILTER": cases, "CMOCKA_TEST_ABORT": "1"}
        for check in "CHECK_SHADERS", "VALIDATE_SYNC":  # half of a test's time
            env[f"VK_KHRONOS_VALIDATION_{check}"] = "false"
        done = subprocess.run(command, cwd=self.tree, env=env, capture_output=True, text=True)
        if done.returncode not in (0, may_return):
            sys.exit(f"{done.stdout}{done.stderr}\nerror: `{' '.join(command)}` failed")
        return done.returncode

    def compile(self, tests: list[str]) -> None:
        # The acceptance tests are one program.
        names = ("acceptance" if "acceptance" in test else test for test in tests)
        targets = [f"test_{name.removesuffix('_compute')}" for name in names]
        targets.append("specializing_layer")
        self.run("cmake", "--build", "--target", *targets, "--parallel", str(self.jobs))

    def prepare(self, faults: list[Fault]) -> None:
        """A test that fails without a fault would seem to catch them all, so each must pass."""
        self.run("cmake", *OPTIONS)
        self.compile(sorted({fault.test for fault in faults}))
        for test, cases in sorted({(fault.test, fault.cases) for fault in faults}):
            self.run("ctest", "-R", f"^{test}$", cases=cases)
        shutil.copytree(self.build, self.sound_build)

    def catches(self, fault: Fault) -> bool:
        source = self.tree / fault.file
        kept = source.rename(self.tree / "kept")
        source.write_text(kept.read_text("utf-8").replace(fault.old, fault.new), "utf-8")
        if fault.modules:
            shutil.copystat(kept, source)  # so that the build sees no other module as outdated
            for name in fault.modules.split():
                (module,) = self.build.rglob(f"{name}.spv")
                module.unlink()
        self.compile([fault.test])
        log = str(self.folder / f"{fault.name}.log")
        arguments = ["-R", f"^{fault.test}$", "-O", log]
        status = self.run("ctest", *arguments, cases=fault.cases, may_return=CTEST_FAILED)
        # All goes back with its old times, so that the next fault rebuilds only what it touches.
        kept.replace(source)
        shutil.copytree(self.sound_build, self.build, copy_function=restore, dirs_exist_ok=True)
        return status == CTEST_FAILED


def stale_faults(faults: list[Fault]) -> list[str]:
    complaints = []
    for fault in faults:
        source = ROOT / fault.file
        count = source.read_text("utf-8").count(fault.old) if source.is_file() else 0
        if count != 1:
            complaints.append(f'error: "{fault.name}": {fault.file} has {count} of {fault.old!r}')
    return complaints


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--only", default="", help="plant those whose names hold this text")
    parser.add_argument("--check", action="store_true", help="only check that each still applies")
    arguments = parser.parse_args()
    faults = [fault for fault in FAULTS if arguments.only in fault.name]
    if not faults:
        sys.exit(f'error: no fault has "{arguments.only}" in its name')
    if complaints := stale_faults(faults):
        sys.exit("\n".join([*complaints, "Mend tests/faults/faults.py."]))
    if arguments.check:
        return 0

    copy = Copy(ROOT / "build-faults", arguments.jobs)
    copy.prepare(faults)
    print(f"{'Fault':<40}{'Test':<26}{'Result':<8}Seconds", flush=True)
    missed = 0
    for fault in faults:
        start = time.monotonic()
        print(f"{fault.name:<40}{fault.test:<26}", end="", flush=True)
        caught = copy.catches(fault)
        print(f"{'caught' if caught else 'MISSED':<8}{time.monotonic() - start:7.1f}", flush=True)
        missed += not caught
    print(f"{len(faults) - missed} passed, {missed} failed")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
