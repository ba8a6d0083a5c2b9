"""Edits a copy of the shaders under a running viewer, and looks at its window."""

import os
import shutil
import tempfile
import unittest
from pathlib import Path

from driver import Display, Program, Screen, skip_without_tools, wait_until

SHADERS = Path(__file__).resolve().parents[2] / "shaders"
SCREEN_SIZE = (800, 400)
RED, GREEN, BLUE = 0xFF0000, 0x00FF00, 0x0000FF
SKY = "light_sample sky_at(shade_args shading, float2 pixel)\n{\n"


class Reload(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="my shaders ")))
        self.shaders = shutil.copytree(SHADERS, self.folder / "shaders")
        display = self.enterContext(Display(*SCREEN_SIZE))
        self.screen = self.enterContext(Screen(display))
        self.width = 320
        command = [os.environ["CULET"], "view", "builtin:empty", "--validate", "--size", "320x240"]
        variables = {"CULET_SHADER_DIR": self.shaders, "XDG_DATA_HOME": self.folder}
        self.viewer = self.enterContext(Program(display, command, self.folder, **variables))

    def edit(self, name, *replacements):
        """Saves the original file with the replacements made, in one step as editors do."""
        text = (SHADERS / name).read_text()
        for old, new in replacements:
            self.assertIn(old, text)
            text = text.replace(old, new, 1)
        (self.folder / "draft").write_text(text)
        (self.folder / "draft").replace(self.shaders / name)

    def paint_sky(self, expression):
        self.edit("lib/lighting.slang", (SKY, f"{SKY}return {{ {expression}, true }};\n"))

    def columns_with(self, colour):
        """How many columns, of every eighth, show the colour. A message hides part of some."""
        pixels, width = self.screen.read(0, 0, *SCREEN_SIZE), SCREEN_SIZE[0]
        return sum(colour in pixels[x::width] for x in range(0, width, 8))

    def wait_until_filled(self, colour):
        wait_until(
            lambda: self.columns_with(colour) >= self.width // 8,
            lambda: f"no {colour:06x}\n{self.viewer.output}",
        )

    def assert_reloaded(self, modules, colour):
        self.assertEqual(self.viewer.wait_for("^shaders (.*)")[1], f"reloaded: {modules}")
        self.wait_until_filled(colour)

    def assert_refused(self, cause, colour):
        self.assertRegex(self.viewer.wait_for("^shaders (.*)")[1], f"^not reloaded: .*{cause}")
        # A wider window fills with the colour only if new frames are drawn with it.
        self.width += 32
        self.viewer.resize(self.width, 240)
        self.wait_until_filled(colour)

    def test_good_and_bad_edits(self):
        self.viewer.wait_for("^opened ")
        self.viewer.keys("b", "space")  # the picture alone, and nothing else to draw a frame for
        self.viewer.wait_for("^paused$")
        self.assertEqual(self.columns_with(RED), 0)
        self.paint_sky("float3(1, 0, 0)")
        self.assert_reloaded("blend_tiles shade", RED)

        self.paint_sky("float3(0, 1, 0) + + )")
        self.assert_refused(r"does not compile: .*lib/lighting\.slang.\d+", RED)
        self.paint_sky("float3(0, 1, 0)")
        self.assert_reloaded("blend_tiles shade", GREEN)

        turn = ("return args", "color.rgb = color.brg;\nreturn args")
        for change, cause in [
            (("binding(0)", "binding(6)"), "binding 6 in set 0 of copy_color"),
            (("copy_color", "renamed"), "the entry point renamed"),
            (('[shader("vertex")]', ""), "no entry point cover_viewport"),
        ]:
            self.edit("deliver.slang", turn, change)
            self.assert_refused(cause, GREEN)
        self.edit("deliver.slang", turn)
        self.assert_reloaded("deliver", BLUE)

        record = "SHARED_STRUCT(bins_args)\n{\n"
        self.edit("shared/passes.h", (record, f"{record}uint2 added;\n"))
        self.assert_refused(r"disagree on the \w+ of bins_args", BLUE)

        self.viewer.keys("Escape")
        self.assertEqual(self.viewer.finish(), 0, self.viewer.output)
        self.assertNotRegex(self.viewer.output, "(?i)validation|VUID")


if __name__ == "__main__":
    skip_without_tools()
    unittest.main()
