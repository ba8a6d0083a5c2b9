"""`python -m culet`: the process becomes the native command."""

import os
import signal
import sys

from . import _driver


def main() -> None:
    _driver.prepare_command()
    os.environ["CULET_DRIVER_NOTE"] = _driver.lack()
    # A window's surface must come from the loader that made the instance.
    for loader in _driver.PACKAGE.glob("lib/libvulkan*"):
        os.environ["SDL_VULKAN_LIBRARY"] = str(loader)
    # Python ignores these, and the command would inherit that.
    for number in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(number, signal.SIG_DFL)
    os.execv(_driver.PACKAGE / "bin/culet", ["culet", *sys.argv[1:]])


if __name__ == "__main__":
    main()
