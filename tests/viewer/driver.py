"""Drives a program in a real window, on an X display of the test's own."""

import os
import queue
import re
import shutil
import subprocess
import sys
import threading
import time
from array import array
from ctypes import CDLL, c_int, c_ulong, c_void_p, string_at

SKIPPED = 77  # The exit status that CTest's SKIP_RETURN_CODE is set to.
PATIENCE = 60  # Seconds. Only a failing test waits this long.


def skip_without_tools():
    for tool in ("Xvfb", "xdotool", "setxkbmap"):
        if not shutil.which(tool):
            print(f"skipped: {tool} is not installed")
            sys.exit(SKIPPED)


def wait_until(condition, explain=str):
    """Returns the first true value of `condition()`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"it never came about\n{explain()}"
        time.sleep(0.02)
    return value


class Display:
    """An Xvfb server. `environment` is what a program needs to appear on it."""

    def __init__(self, width=1280, height=800):
        read, write = os.pipe()
        screen = ["-screen", "0", f"{width}x{height}x24"]
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", str(write), "-nolisten", "tcp", "-noreset", *screen],
            pass_fds=[write],
            stderr=subprocess.DEVNULL,
        )
        os.close(write)
        with os.fdopen(read) as pipe:
            number = pipe.readline().strip()
        assert number, "Xvfb did not start"
        self.environment = {**os.environ, "DISPLAY": f":{number}", "SDL_VIDEO_DRIVER": "x11"}

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.check_output(command, env=self.environment, text=True, timeout=PATIENCE)

    def set_layout(self, *arguments):
        subprocess.run(
            ["setxkbmap", *arguments], env=self.environment, check=True, timeout=PATIENCE
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.terminate()
        self.server.wait()


class Screen:
    """Reads the pixels of a display. Windows lie on a black root."""

    def __init__(self, display):
        self.x = x = CDLL("libX11.so.6")
        x.XOpenDisplay.restype = x.XGetImage.restype = c_void_p
        x.XDefaultRootWindow.restype = c_ulong
        self.connection = c_void_p(x.XOpenDisplay(display.environment["DISPLAY"].encode()))
        self.root = c_ulong(x.XDefaultRootWindow(self.connection))

    def read(self, left, top, width, height):
        """0xRRGGBB for each pixel, row after row."""
        all_planes, z_pixmap, data_offset = c_ulong(0xFFFFFF), c_int(2), 16
        area = (left, top, width, height)
        image = self.x.XGetImage(self.connection, self.root, *area, all_planes, z_pixmap)
        pixels = array(
            "I", string_at(c_void_p.from_address(image + data_offset), 4 * width * height)
        )
        self.x.XDestroyImage(c_void_p(image))
        return pixels

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.x.XCloseDisplay(self.connection)


class Program:
    """A program with one window. `lines` is what was read so far of its stdout and stderr."""

    def __init__(self, display, command, cwd=None, **environment):
        self.display = display
        self.lines = []
        self._unread = queue.Queue()
        self._window = None
        self.process = subprocess.Popen(
            list(map(str, command)),
            cwd=cwd,
            env={**display.environment, **{name: str(v) for name, v in environment.items()}},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with self.process.stdout as stream:
            for line in stream:
                self._unread.put(line.rstrip("\n"))
        self._unread.put(None)

    @property
    def output(self):
        return "\n".join(self.lines)

    @property
    def window(self):
        if not self._window:
            search = ["search", "--sync", "--onlyvisible", "--pid", self.process.pid]
            self._window = self.display.xdotool(*search).split()[0]
        return self._window

    def wait_for(self, pattern):
        """Reads on to the next line that matches the regular expression, and returns the match."""
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                line = self._unread.get(timeout=max(0, deadline - time.monotonic()))
            except queue.Empty:
                line = None
            assert line is not None, f"no line matched {pattern!r} in:\n{self.output}"
            self.lines.append(line)
            if match := re.search(pattern, line):
                return match

    def keys(self, *keys):
        self.display.xdotool("windowfocus", "--sync", self.window, "key", *keys)

    def click(self, x, y):
        self.display.xdotool("mousemove", "--window", self.window, x, y, "click", 1)

    def resize(self, width, height):
        self.display.xdotool("windowsize", self.window, width, height)

    def finish(self):
        """Waits for the program to end, reads the rest of its output and returns its status."""
        status = self.process.wait(PATIENCE)
        self.lines.extend(iter(self._unread.get, None))
        return status

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
