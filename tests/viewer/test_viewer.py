"""The window, the camera and the culling of `culet view`."""

import json
import unittest

from compositor import BASICS, DECORATIONS, Compositor
from door import door_scene
from driver import PATIENCE, skip_without_tools, wait_until
from session import ViewerTest

SMALL_CITY = ["builtin:city", "--count", "4000", "--shadows", "off", "--size", "192x128"]

# X11's numbers for the keys that have these letters on a US keyboard.
PLACES = {"q": 24, "w": 25, "e": 26, "r": 27, "a": 38, "s": 39, "d": 40, "f": 41, "m": 58}


class Viewer(ViewerTest):
    def start(self):
        """Opens a scene that stands still, in a window too small for anything but messages."""
        self.launch(*SMALL_CITY)
        self.viewer.wait_for("^opened builtin:city")
        self.press("space", "^paused$")

    def scene_pixels(self, left=0, right=192):
        """Takes a screenshot, and gives the part of it that no message covers."""
        rows = self.colours(self.press("F12", r"^saved (.*\.png)$")[1])
        return tuple(tuple(row[left:right]) for row in rows[:88])

    def test_modes_keep_the_picture_and_paints_change_it(self):
        self.start()
        shaded = self.scene_pixels()
        for mode in ("frustum", "direct", "none", "occlusion"):
            self.press("m", f"^mode {mode}$")
            self.assertTrue(self.scene_pixels() == shaded, mode)
        pictures = [shaded]
        for paint in ("fate", "id", "depth", "level", "cluster"):
            self.press("p", f"^paint {paint}$")
            pictures.append(self.scene_pixels())
        self.press("p", "^paint hzb:0$")
        self.assertTrue(self.scene_pixels() == pictures[-3], "the finest mip is the depth")
        self.press("Up", "^paint hzb:1$")
        pictures.append(self.scene_pixels())
        self.assertEqual(len(set(pictures)), len(pictures))
        self.press("v", "^vsync off$")
        capture = self.press("F9", r"^saved (.*\.capture)$")[1]
        self.leave()
        self.culet("replay", capture, "-o", "again.png")

    def wait_for_lod(self, pixels):
        wait_until(lambda: self.captured("lod pixels") == pixels)

    def test_detail_is_full_at_rest_and_in_screenshots_unless_it_is_fixed(self):
        self.start()
        self.wait_for_lod(0)
        self.display.xdotool("keydown", "w")
        self.assertEqual(self.captured("lod pixels"), 1)
        self.display.xdotool("keyup", "w")
        self.wait_for_lod(0)

        self.viewer.keys("r", "F12")  # before the camera has rested
        hasty = self.viewer.wait_for(r"^saved (.*\.png)$")[1]
        pictures = {}
        for pixels in 1, 4, 16, 0:
            self.press("l", f"^lod {pixels}$")
            self.assertEqual(self.captured("lod pixels"), pixels)
            pictures[pixels] = self.scene_pixels()
        self.assertTrue(pictures[1] != pictures[0] == tuple(map(tuple, self.colours(hasty)[:88])))
        self.press("l", "^lod refines at rest$")
        self.leave()

    def test_it_is_temporal_while_it_moves_and_takes_samples_at_rest(self):
        self.launch("builtin:open", "--count=20", "--size=96x64", "--taa=on")
        self.viewer.wait_for("^opened ")
        self.press("space", "^paused$")
        wait_until(lambda: self.captured("samples") > 1)
        self.display.xdotool("keydown", "w")
        self.assertEqual(self.captured("samples"), 1)
        self.display.xdotool("keyup", "w")
        self.leave()

    def test_a_steered_camera_loses_the_planes_of_the_file(self):
        scene = door_scene()
        scene["cameras"][0]["perspective"] |= {"znear": 2, "zfar": 20}
        (self.folder / "door.gltf").write_text(json.dumps(scene))
        self.launch("door.gltf", "--size=96x64")
        self.viewer.wait_for("^opened door")
        self.assertEqual((self.captured("near"), self.captured("far")), (2, 20))
        self.display.xdotool("mousemove", "--window", self.viewer.window, 50, 30, "click", 4)
        self.assertLess(self.captured("near"), 1e-3)
        self.assertIsNone(self.captured("far"))
        self.leave()

    def test_a_panorama_gives_way_to_what_shows_one_frustum(self):
        self.launch("builtin:open", "--count=20", "--size=96x64", "--projection=equirect")
        self.viewer.wait_for("^opened ")
        self.press("o", "^outside on$")
        self.leave()

    def test_no_key_has_two_meanings_in_any_layout(self):
        for layout, variant in ("us", "dvorak"), ("us", "colemak"), ("fr", ""), ("ru", ""):
            with self.subTest(layout=layout, variant=variant):
                self.display.xdotool("key", "shift")  # the first key resets the server's layout
                self.display.set_layout(layout, "-variant", variant)
                self.start()
                said = len(self.viewer.lines)
                self.viewer.keys(*(PLACES[letter] for letter in "wasdqefrm"))
                self.viewer.wait_for("^mode frustum$")
                self.assertEqual(
                    self.viewer.lines[said:-1], ["camera frames all", "camera follows the scene"]
                )
                self.leave()

    def test_x11_is_used_where_wayland_would_give_no_title_bar(self):
        for number, (interfaces, driver, is_used) in enumerate(
            [(BASICS, None, False), (BASICS, "wayland", True), ([*BASICS, DECORATIONS], None, True)]
        ):
            path = self.folder / f"wayland-{number}"
            self.display.environment.pop("SDL_VIDEO_DRIVER", None)
            self.display.environment["WAYLAND_DISPLAY"] = str(path)
            if driver:
                self.display.environment["SDL_VIDEO_DRIVER"] = driver
            with (
                self.subTest(interfaces=interfaces, driver=driver),
                Compositor(path, interfaces) as wayland,
            ):
                self.launch(*SMALL_CITY)
                if not is_used:
                    self.viewer.wait_for("^opened builtin:city")
                    self.leave()
                self.assertEqual(wayland.is_used.wait(PATIENCE if is_used else 0), is_used)

    def drag(self, button):
        move = ["mousemove", "--window", self.viewer.window]
        self.display.xdotool(*move, 120, 50, "mousedown", button, *move, 150, 60)
        self.display.xdotool("mouseup", button)

    def test_the_camera_moves_freezes_and_picks(self):
        self.start()
        pictures = [self.scene_pixels()]
        self.viewer.click(96, 120)
        self.viewer.wait_for(r"^Object \d+ '.+' in frame")
        self.viewer.wait_for("is drawn in the")
        self.viewer.click(20, 10)
        self.viewer.wait_for("^selected nothing$")
        self.press("f", "^camera frames all$")
        pictures.append(self.scene_pixels())
        for button in (1, 2, 3):
            self.drag(button)
            pictures.append(self.scene_pixels())
        self.display.xdotool("click", 4)  # the wheel
        pictures.append(self.scene_pixels())
        self.display.xdotool("keydown", "w")
        pictures.append(self.scene_pixels())
        self.display.xdotool("keyup", "w")
        self.assertEqual(len(set(pictures)), len(pictures))
        self.press("r", "^camera follows the scene$")
        self.assertTrue(self.scene_pixels() == pictures[0])

        self.press("x", "^camera frozen$")
        inside, outside = self.scene_pixels(0, 96), self.scene_pixels(96, 192)
        self.drag(1)
        moved = self.scene_pixels(96, 192)
        self.assertTrue(moved != outside)
        self.press("c", "^culled objects hidden$")
        self.assertTrue(self.scene_pixels(96, 192) != moved)
        self.assertTrue(self.scene_pixels(0, 96) == inside)
        self.leave()

    def test_resizing_and_hiding_leave_the_picture_as_it_was(self):
        self.start()
        before = self.scene_pixels()
        for step in range(200):
            width, height = 1 + step * 37 % 97, 1 + step * 23 % 61
            self.viewer.resize(width, height)
            if step % 4 == 0:  # the others come in the middle of a frame
                self.viewer.wait_for(f"^size {width}x{height}$")
        self.viewer.resize(192, 128)
        self.viewer.wait_for("^size 192x128$")
        self.display.xdotool("windowunmap", "--sync", self.viewer.window)
        self.viewer.wait_for("^size 0x0$")
        self.display.xdotool("windowmap", "--sync", self.viewer.window)
        self.viewer.wait_for("^size 192x128$")
        self.assertTrue(self.scene_pixels() == before)
        self.leave()

    def test_a_damaged_pipeline_cache_is_replaced(self):
        self.start()
        self.leave()
        damaged = bytes(byte ^ 0x55 for byte in self.cache.read_bytes())
        self.cache.write_bytes(damaged)
        self.start()
        self.leave()
        self.assertNotEqual(self.cache.read_bytes(), damaged)
        self.assertEqual(list(self.cache.parent.iterdir()), [self.cache])

    def test_a_dropped_file_replaces_the_scene_unless_it_is_broken(self):
        self.start()
        city = self.scene_pixels()
        self.drop("broken.gltf", "{")
        self.viewer.wait_for("^not opened: .*broken.gltf")
        self.press("v", "^vsync off$")  # takes the long message off the picture
        self.assertTrue(self.scene_pixels() == city)
        scene = door_scene()
        scene["textures"] = [{"extensions": {"KHR_texture_basisu": {}}}]
        scene["materials"] = [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]
        scene["meshes"][0]["primitives"][0]["material"] = 0
        self.drop("a door.gltf", json.dumps(scene))
        self.viewer.wait_for("^opened .*a door.gltf")
        self.viewer.wait_for("^culet: .*a door.gltf: left out .*KHR_texture_basisu")
        self.assertTrue(self.scene_pixels() != city)
        self.leave()

    def test_without_a_scene_it_waits_for_a_good_file(self):
        self.launch("--size=96x64")
        self.viewer.wait_for("^size 96x64$")
        self.viewer.keys("k", "f", "Delete", "Tab", "F9", "v")  # all but the last need a scene
        self.viewer.wait_for("^vsync off$")
        self.drop("broken.gltf", "{")
        self.viewer.wait_for("^not opened: .*broken.gltf")
        self.drop("door.gltf", json.dumps(door_scene()))
        self.viewer.wait_for("^opened .*door.gltf: 3 objects$")
        self.leave()

    def test_a_missing_scene_is_bad_input(self):
        self.launch("missing.glb")
        self.assertEqual(self.viewer.finish(), 2)
        self.assertIn("missing.glb", self.viewer.output)


if __name__ == "__main__":
    skip_without_tools()
    unittest.main()
