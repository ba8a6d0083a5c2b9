"""Uses `culet view` in a real window, as a user does, with Vulkan validation on."""

import re
import subprocess
import sys
from pathlib import Path

from driver import PATIENCE, Display, Program
from harness import CULET, CommandTest


class ViewerTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.display = self.enterContext(Display())
        self.cache = self.folder / "data" / "culet" / "pipelines.cache"

    def launch(self, *arguments, **environment):
        command = [CULET, "view", *arguments, "--validate"]
        if "--taa=on" not in arguments:  # few tests look at edges, and samples take time
            command += ["--taa=off", "--samples=1"]
        environment["XDG_DATA_HOME"] = self.folder / "data"
        environment.setdefault("SDL_MOUSE_DOUBLE_CLICK_TIME", 0)  # no click depends on the clock
        self.viewer = self.enterContext(Program(self.display, command, self.folder, **environment))

    def press(self, key, answer):
        self.viewer.keys(key)
        return self.viewer.wait_for(answer)

    def leave(self):
        self.viewer.keys("Escape")
        self.assertEqual(self.viewer.finish(), 0, self.viewer.output)
        self.assertNotIn("validation", self.viewer.output)

    def captured(self, fact):
        capture = self.press("F9", r"^saved (.*\.capture)$")[1]
        value = re.search(rf"(?m)^  {fact} +(\S+)$", self.culet("info", capture).stdout)[1]
        return None if value == "none" else float(value.replace(",", ""))

    def drop(self, name, text):
        (self.folder / name).write_text(text)
        script = Path(__file__).with_name("drop.py")
        command = [sys.executable, script, self.viewer.window, self.folder / name]
        subprocess.run(command, env=self.display.environment, check=True, timeout=PATIENCE)
