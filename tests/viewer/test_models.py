"""Looking into a model with `culet view`, judged by what it says and by the window's pixels."""

import json
import os
import time
import unittest
from pathlib import Path

from door import door_scene
from driver import Screen, skip_without_tools, wait_until
from pump import BLUE, BOLTS, GREEN, RED, pump_model
from session import ViewerTest

PLAIN = ["--lod=0", "--shadows=off"]
HEAD_ON = ["--eye=0,0,12", "--target=0,0,0"]
IDLE_FRAMES = 5  # For messages and hints that come and go, and for counters to settle.
TRIANGLE_STL = (
    "solid t\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n"
    "endloop\nendfacet\nendsolid t\n"
)

# Where things are in a window of this size, whose letters are 8 pixels wide.
WIDTH, HEIGHT, LETTER, BAR, ROW = 640, 400, 8, 24, 18
TOOLS = (
    "Open,Tree,,Hide,Isolate,Show all,,Frame,Front,Side,Top,Ortho,Reset,",
    "Edges,Section,,Pause,Culling,Help",
)
TREE_TOP, TREE_WIDTH, SECTION_Y = 76, 230, 364
PICTURE = (TREE_WIDTH, 52, WIDTH - TREE_WIDTH, 300)
SIDE_PANEL = (376, 52, 264, 324)
PANEL_GREY, CHOSEN_BLUE, OCCLUDED_RED = 0x1F2227, 0x3065AA, 0xCC3840


def is_near(pixel, colour):
    return all(abs((pixel >> bit & 255) - (colour >> bit & 255)) <= 2 for bit in (0, 8, 16))


def is_outline(pixel):
    return pixel >> 16 > 240 and 120 < pixel >> 8 & 255 < 180 and pixel & 255 < 70


class Models(ViewerTest):
    def open(self, *arguments, size=(WIDTH, HEIGHT), **environment):
        (self.folder / "pump.gltf").write_text(pump_model())
        self.screen = self.enterContext(Screen(self.display))
        self.launch("pump.gltf", "--size={}x{}".format(*size), *PLAIN, *arguments, **environment)
        self.viewer.wait_for("^opened pump.gltf: 5 objects$")
        self.display.xdotool("windowmove", "--sync", self.viewer.window, 0, 0)

    def see(self, condition, area=PICTURE):
        """Waits until a part of the window meets the condition, and returns its pixels."""
        return wait_until(
            lambda: condition(pixels := self.screen.read(*area)) and pixels,
            lambda: self.viewer.output,
        )

    def see_only(self, *colours):
        return self.see(lambda pixels: {RED, GREEN, BLUE} & set(pixels) == set(colours))

    def see_colour(self, colour, area, is_there=True):
        self.see(lambda pixels: any(is_near(p, colour) for p in set(pixels)) == is_there, area)

    def box_of(self, test, area=PICTURE):
        """Left, top, right and bottom of the pixels that pass the test; empty if none does."""
        pixels, (left, top, width, _) = self.screen.read(*area), area
        passing = set(filter(test, set(pixels)))
        found = [i for i, pixel in enumerate(pixels) if pixel in passing]
        xs, ys = [left + i % width for i in found], [top + i // width for i in found]
        return (min(xs), ys[0], max(xs), ys[-1]) if found else ()

    def see_box(self, test, condition=bool, area=PICTURE):
        return wait_until(
            lambda: (box := self.box_of(test, area)) and condition(box) and box,
            lambda: f"{self.box_of(test, area)}\n{self.viewer.output}",
        )

    def middle_of(self, colour, area=PICTURE):
        left, top, right, bottom = self.see_box(colour.__eq__, area=area)
        return (left + right) // 2, (top + bottom) // 2

    def click(self, x, y, answer):
        self.viewer.click(x, y)
        return self.viewer.wait_for(answer)

    def click_tool(self, name, answer):
        for row, tools in enumerate(TOOLS):
            x = LETTER // 2
            for label in tools.split(","):
                if label == name:
                    self.click(x + 2 * LETTER, BAR * row + BAR // 2, answer)
                    return
                x += LETTER * (len(label) + 2 if label else 1)
        self.fail(name)

    def click_row(self, row, answer, x=120):
        return self.click(x, TREE_TOP + ROW * row + ROW // 2, answer)

    def see_current_row(self, row):
        area = (TREE_WIDTH - 40, TREE_TOP, 1, 160)
        self.see_box(
            lambda p: is_near(p, CHOSEN_BLUE), lambda b: b[1] == TREE_TOP + ROW * row, area
        )

    def drag(self, start, end):
        move = ["mousemove", "--window", self.viewer.window]
        self.display.xdotool(*move, *start, "mousedown", 1, *move, *end, "mouseup", 1)

    def test_selecting_hiding_and_searching(self):
        self.display.xdotool("key", "shift")  # the first key resets the server's layout
        self.display.set_layout("de")
        self.open(*HEAD_ON)
        plain = self.see_only(RED, GREEN, BLUE)
        red, green, blue = map(self.middle_of, (RED, GREEN, BLUE))
        self.select_in_the_picture(red, blue)
        self.select_glass(green)
        self.hide_and_isolate(red, plain)
        self.walk_and_scroll()
        self.search()
        self.leave()

    def select_in_the_picture(self, red, blue):
        housing = self.box_of(RED.__eq__)
        self.click(*red, "^selected housing$")
        for line in (r"part: H-17\\x07", r"mass\.kg: 4\.5", "size: 2 . 2 . 2", "material: red"):
            self.viewer.wait_for(f"^  {line}$")
        self.see_box(is_outline, lambda box: max(map(abs, map(int.__sub__, box, housing))) < 6)
        self.see_current_row(2)  # the tree has unfolded the pump
        self.display.xdotool("keydown", "ctrl")
        self.click(*blue, r"^selected Tür\\x1b\[31m\\x0aB$")
        self.viewer.wait_for("^  selected: 2 objects$")
        self.see_box(is_outline, lambda box: box[0] < red[0] and box[2] > blue[0])
        self.click_row(4, "^selected housing$")
        self.display.xdotool("keyup", "ctrl")
        self.click_row(4, "^selected Tür")
        self.see_box(is_outline, lambda box: red[0] < box[0] < blue[0] < box[2])

    def select_glass(self, rotor):
        above = (rotor[0], rotor[1] - 86)  # where the spare rotor shows through the pane
        self.click(*above, "^selected pane$")
        self.see_box(is_outline, lambda box: box[1] < above[1] - 20 < box[3] < rotor[1])
        self.see_colour(OCCLUDED_RED, SIDE_PANEL, is_there=False)
        self.click_tool("Culling", "^counters on$")
        shown = self.viewer.wait_for("^  rectangle .*; (.*)")[1]
        told = self.culet("explain", "pump.gltf", "--size=64x40", "--object=4").stdout
        self.assertIn(f"; {shown}\n", told)
        self.assertIn("blended", shown)
        self.see_colour(OCCLUDED_RED, SIDE_PANEL)
        self.press("Tab", "^counters off$")

    def hide_and_isolate(self, red, plain):
        self.click(*red, "^selected housing$")
        self.click_tool("Hide", "^1 object hidden$")
        self.see_only(GREEN, BLUE)
        self.click_row(1, "^selected pump$")
        self.click_tool("Isolate", "^3 objects hidden$")
        self.see_only(RED, GREEN)
        self.click_row(3, "^4 objects hidden$", x=TREE_WIDTH - 22)  # the rotor's check box
        self.see_only(RED)
        self.click_tool("Show all", "^0 objects hidden$")
        self.click(WIDTH - 9, 60, "^selected nothing$")
        self.see(plain.__eq__)

    def walk_and_scroll(self):
        self.click_row(1, "^selected pump$")
        self.viewer.keys("Left", "Down")
        self.viewer.wait_for("^selected Tür")
        self.click_row(5, "^selected bolts$")
        self.viewer.click(24, TREE_TOP + ROW * 5 + 9)  # unfolds them
        self.press("Down", "^selected bolt 0$")
        self.display.xdotool("click", "--repeat", 4, "--delay", 1, 5)  # the wheel
        self.press("v", "^vsync off$")
        self.click_row(0, "^selected bolt 6$")
        self.drag((TREE_WIDTH - 6, 100), (TREE_WIDTH - 6, 390))
        self.press("v", "^vsync on$")
        self.click_row(8, f"^selected bolt {BOLTS - 1}$")

    def search(self):
        self.click(100, TREE_TOP - BAR // 2, "^searching$")
        self.viewer.keys("shift+t", "shift+34")  # the key that has Ü
        self.viewer.wait_for("^found 1 for 'TÜ'$")
        self.click_row(1, "^selected Tür")
        self.press("ctrl+f", "^searching$")
        self.viewer.keys("BackSpace", "BackSpace", *"rot")  # R and O steer nothing now
        self.viewer.wait_for("^found 2 for 'rot'$")
        self.press("Down", "^selected spare rotor$")
        self.press("Return", "^  selected: 2 objects$")
        self.press("i", "^3 objects hidden$")
        self.see_only(GREEN)
        self.press("ctrl+f", "^searching$")
        self.viewer.keys("ctrl+BackSpace", *"kg")  # among the extras
        self.viewer.wait_for("^found 1 for 'kg'$")
        self.press("Escape", "^search cleared$")
        self.drag((TREE_WIDTH - 2, 300), (TREE_WIDTH + 100, 300))
        self.see_colour(PANEL_GREY, (TREE_WIDTH + 80, 340, 1, 30))
        self.assertNotRegex(self.viewer.output, "camera follows|outside on|\x1b")

    def test_views_sections_and_edges(self):
        self.open(*HEAD_ON, "--clip=-1,0,0,1.5", "--hide=housing", "--edges")
        edged = self.see_only(GREEN)
        self.click_tool("Edges", "^edges off$")
        self.see(lambda pixels: pixels.count(GREEN) > edged.count(GREEN))
        self.press("u", "^0 objects hidden$")
        self.see_only(RED, GREEN)
        self.cut()
        self.look_along_axes()
        self.leave()

    def cut(self):
        self.click(TREE_WIDTH + 100, SECTION_Y, "^section keeps x > 1.5$")
        self.see_only(BLUE)
        self.drag((500, SECTION_Y), (420, SECTION_Y))
        self.assertTrue(-2 < float(self.viewer.wait_for("^section keeps x > (.*)")[1]) < -1)
        whole = self.see_only(GREEN, BLUE).count(GREEN)
        self.click(TREE_WIDTH + 64, SECTION_Y, r"^section keeps z < \S+$")
        self.press("period", "^section keeps z < 0.02")
        self.see(lambda pixels: RED in pixels and pixels.count(GREEN) < 0.9 * whole)
        self.click_tool("Section", "^section off$")
        self.see_only(RED, GREEN, BLUE)

    def look_along_axes(self):
        def is_square(box):
            return abs((box[2] - box[0]) - (box[3] - box[1])) <= 1

        self.click_tool("Ortho", "^camera orthographic$")
        self.click_tool("Side", "^camera looks from the right$")
        self.see_only(BLUE, GREEN)
        self.press("3", "^camera looks from the left$")
        self.see_only(RED, GREEN)
        self.click_tool("Top", "^camera looks from above$")
        self.see_only(RED, GREEN, BLUE)
        left, top, right, _ = self.see_box(RED.__eq__, is_square)  # no side of it shows
        corner = ["mousemove", "--window", self.viewer.window, right, top]
        self.display.xdotool(*corner, "click", 4)
        zoomed = self.see_box(RED.__eq__, lambda box: box[0] < left - 8)
        self.assertLess(abs(zoomed[2] - right) + abs(zoomed[1] - top), 4, "it stays in place")
        self.drag((400, 300), (400, 280))
        self.see_box(RED.__eq__, lambda box: box[3] - box[1] > zoomed[3] - zoomed[1] + 4)
        self.click_tool("Front", "^camera looks from the front$")
        self.see_box(BLUE.__eq__, lambda box: is_square(box) and box[1] > 200)
        self.click(*self.middle_of(BLUE), "^selected Tür")
        self.click_tool("Frame", "^camera frames the selection$")
        self.see_box(BLUE.__eq__, lambda box: box[2] - box[0] > 260)
        self.press("5", "^camera perspective$")
        self.click_tool("Reset", "^camera follows the scene$")
        self.see_only(RED, GREEN, BLUE)

    def frame_number(self):
        return int(self.press("F9", "^captured frame (.*)")[1].replace(",", ""))

    def frames_in_a_second(self):
        """Beyond those that asking takes. The pointer wanders over the picture meanwhile."""
        before = self.frame_number()
        for step in range(10):
            self.display.xdotool("mousemove", 400 + step, 200)
            time.sleep(0.1)
        return self.frame_number() - before - 1

    def is_asleep(self):
        pid = self.viewer.process.pid
        return all(") S " in Path(f"/proc/{pid}/task/{pid}/stat").read_text() for _ in range(500))

    def test_idling_opening_and_small_windows(self):
        dialog = self.folder / "zenity"  # stands in for the desktop's
        dialog.write_text('#!/bin/sh\n[ "$1" = --version ] && echo 4.0.0 || echo door.gltf\n')
        dialog.chmod(0o755)
        path = f"{self.folder}:{os.environ['PATH']}"
        self.open(*HEAD_ON, "--taa=on", PATH=path, SDL_FILE_DIALOG_DRIVER="zenity")
        self.click(*self.middle_of(RED), "^selected housing$")
        self.assertLessEqual(self.frames_in_a_second(), IDLE_FRAMES)
        wait_until(self.is_asleep)

        self.press("Delete", "^1 object hidden$")
        self.drop("broken.stl", "solid")
        self.viewer.wait_for(r"^not opened: .*broken\.stl: \w")
        self.see_only(GREEN, BLUE)
        self.drop("t.stl", TRIANGLE_STL)
        self.viewer.wait_for(r"^opened .*t\.stl: 1 object$")
        self.see_only()

        scene = door_scene()
        scene["animations"][0]["samplers"][0]["interpolation"] = "LINEAR"
        (self.folder / "door.gltf").write_text(json.dumps(scene))
        self.click_tool("Open", "^opened door.gltf")
        wait_until(lambda: self.frames_in_a_second() > IDLE_FRAMES)
        self.click_tool("Pause", "^paused$")
        self.press("Tab", "^counters on$")
        self.assertLessEqual(self.frames_in_a_second(), IDLE_FRAMES)

        self.viewer.resize(320, 200)
        self.viewer.wait_for("^size 320x200$")
        panel = (160, 40, 160, 140)
        self.display.xdotool("mousemove", 250, 120, "click", 5)
        self.see_colour(OCCLUDED_RED, panel)
        self.press("h", "^help on$")
        self.see_colour(OCCLUDED_RED, panel, is_there=False)
        self.press("Escape", "^help off$")
        self.press("b", "^bars off$")
        self.see_colour(PANEL_GREY, (0, 0, 320, 100), is_there=False)
        self.leave()

    def test_double_clicks_on_a_dense_screen(self):
        settings = {"SDL_VIDEO_X11_SCALING_FACTOR": 2, "SDL_MOUSE_DOUBLE_CLICK_TIME": 10**6}
        self.open(*HEAD_ON, size=(800, 500), **settings)
        area = (300, 80, 500, 380)
        red = self.middle_of(RED, area)
        self.click(*red, "^selected housing$")
        self.click(*red, "^camera frames the selection$")
        row = self.see_box(lambda p: is_near(p, CHOSEN_BLUE), area=(230, 110, 1, 200))
        self.assertGreater(row[3] - row[1], 1.2 * ROW)
        self.click(150, row[1] - 10, "^selected pump$")
        self.click(150, row[1] - 10, "^camera frames the selection$")
        self.leave()


if __name__ == "__main__":
    skip_without_tools()
    unittest.main()
