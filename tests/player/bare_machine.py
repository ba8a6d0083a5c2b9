"""Stands in for a machine that has a Vulkan driver and nothing of the build."""

import contextlib
import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

UNSHARE = ["unshare", "--map-root-user", "--mount"]


def install_driver(environment, folder):
    """Copies the software driver and the loader, and returns the variables that find them."""
    (manifest,) = (environment / "share/vulkan/icd.d").glob("lvp*.json")
    description = json.loads(manifest.read_text())
    driver = Path(description["ICD"]["library_path"])
    needed = re.findall(r"=> (/.*) \(0x", subprocess.check_output(["ldd", driver], text=True))

    # Only the loader is on the search path, so the driver cannot supply what a pack lacks.
    private, public = folder / "private", folder / "public"
    private.mkdir(parents=True)
    public.mkdir()
    shutil.copy(environment / "lib/libvulkan.so.1", public)
    for library in (driver, *map(Path, needed)):
        if library.resolve().is_relative_to(environment):
            shutil.copy(library, private)
    description["ICD"]["library_path"] = str(private / driver.name)
    (folder / "driver.json").write_text(json.dumps(description))
    return {"LD_LIBRARY_PATH": public, "VK_DRIVER_FILES": folder / "driver.json"}


def hiding(folders):
    """What to put before a command so that it finds these empty; nothing if that is forbidden."""
    mounts = [f"mount -t tmpfs none {shlex.quote(str(folder))}" for folder in folders]
    prefix = [*UNSHARE, "sh", "-c", " && ".join([*mounts, 'exec "$@"']), "sh"]
    works = shutil.which("unshare") and subprocess.run([*prefix, "true"], cwd="/").returncode == 0
    return prefix if works else []


def listening_sockets(process):
    """The inodes of all that listen on the network which the process sees, or take datagrams."""

    def rows(table):
        path = process / "net" / table
        return [line.split() for line in path.read_text().splitlines()[1:]] if path.exists() else []

    tcp = {row[9] for row in rows("tcp") + rows("tcp6") if row[3] == "0A"}
    udp = {row[9] for row in rows("udp") + rows("udp6")}
    return tcp | udp | {row[6] for row in rows("unix") if int(row[3], 16) & 0x10000}


class Watcher:
    """Gathers what a process has mapped and opened, each time that it is asked to look."""

    def __init__(self, pid):
        self.process = Path(f"/proc/{pid}")
        self.files, self.sockets, self.listening = set(), set(), set()

    def descriptors(self):
        for link in (self.process / "fd").iterdir():
            with contextlib.suppress(FileNotFoundError):  # It was closed meanwhile.
                yield link.readlink()

    def look(self):
        # The process may end at any moment.
        with contextlib.suppress(OSError):
            mapped = re.findall(r"(?m) (/.*)$", (self.process / "maps").read_text())
            opened = list(self.descriptors())
            sockets = set(re.findall(r"socket:\[(\d+)\]", " ".join(map(str, opened))))
            self.listening |= sockets & listening_sockets(self.process)
            self.sockets |= sockets
            self.files.update(map(Path, mapped), (path for path in opened if path.is_absolute()))
