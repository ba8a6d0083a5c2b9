"""Lenses, and the outputs that depend on them, against the door's geometry."""

import math

from door import DOOR, SIGN, DoorTest, door_scene

FACING = "--eye=0,0,10", "--target=0,0,0"


def object_at(x, y):
    """In the plane z = 0."""
    return DOOR if max(abs(x), abs(y)) < 3 else SIGN if max(abs(x + 5), abs(y - 4)) < 1 else 0


class Lenses(DoorTest):
    def assert_sees(self, options, point_of_pixel):
        self.render(*options, "--ids=i.npy")
        expected = [[object_at(*point_of_pixel(x, y)) for x in range(33)] for y in range(21)]
        self.assertEqual(self.rows("i.npy"), expected)
        self.assertEqual({number for row in expected for number in row}, {0, DOOR, SIGN})

    def test_intrinsics_are_opencvs(self):
        for camera in FACING, ["--camera=flat"]:
            self.assert_sees(
                [*camera, "--intrinsics=23,17,20.3,11.6"],
                lambda x, y: (10 * (x - 20.3) / 23, -10 * (y - 11.6) / 17),
            )

    def test_up_turns_the_picture(self):
        options = *FACING, "--up=-2,0,1", "--intrinsics=17,17,16,10"
        self.assert_sees(options, lambda x, y: ((y - 10) / 1.7, (x - 16) / 1.7))

    def test_an_eye_of_a_stereo_pair_converges(self):
        for offset in 2, -2:  # halfway to where it converges, half of the offset is left
            self.assert_sees(
                [*FACING, "--intrinsics=17,17,16,10", f"--stereo={offset},20"],
                lambda x, y, left=offset / 2: (left + (x - 16) / 1.7, (10 - y) / 1.7),
            )

    def test_the_far_plane_cuts(self):
        self.assert_centre("--far=10.1", DOOR, 10)
        self.assert_centre("--far=9.9", 0, math.inf)
        self.assertIn("--far must lie past", self.render("--far=0.05", status=2).stderr)

    def test_a_panoramas_depth_is_the_distance(self):
        options = "--eye=0,0,2", "--target=1,0,2", "--projection=equirect", "--size=32x16"
        self.render(*options, "--depth=d.npy")
        depths = self.rows("d.npy")
        for x, y in (8, 8), (5, 6), (10, 10):  # the door is a quarter turn to the left
            across, down = (x + 0.5 - 8) * math.pi / 16, (y + 0.5 - 8) * math.pi / 16
            self.assertAlmostEqual(depths[y][x], 2 / math.cos(across) / math.cos(down), delta=0.1)
        self.assertEqual(depths[8][24], math.inf)


class Outputs(DoorTest):
    def test_normals_are_in_the_world_and_flow_points_back(self):
        scene = door_scene()
        scene["animations"][0]["samplers"][0]["interpolation"] = "LINEAR"  # 50 units a second
        scene["nodes"][0]["rotation"] = [math.sin(0.25), 0, 0, math.cos(0.25)]
        self.save(scene)
        options = *FACING, "--ortho=10.5", "--frames=2", "--fps=100", "--normals=n.npy"
        self.render(*options, "--flow=f%d.npy", "--ids=i.npy")
        normals = {DOOR: [0, -math.sin(0.5), math.cos(0.5)], SIGN: [0, 0, 1], 0: [0, 0, 0]}
        pictures = [self.rows(name) for name in ("i.npy", "n.npy", "f0.npy", "f1.npy")]
        for rows in zip(*pictures, strict=True):
            for number, normal, first, second in zip(*rows, strict=True):
                self.assert_near(normal, normals[number])
                self.assertEqual(first, [0, 0])
                self.assert_near(second, [-1 if number == DOOR else 0, 0])

    def test_linear_light_follows_the_exposure(self):
        light = []
        for exposure in 1, 64:
            self.render(f"--exposure={exposure}", "--background=none", "--linear=l.npy")
            self.assertEqual(self.rows("l.npy")[0][0], [0, 0, 0, 0])
            light.append(self.rows("l.npy")[10][16])
        self.assertGreater(light[1][0], 1)
        self.assert_near([value / 64 for value in light[1][:3]] + light[1][3:], light[0])

    def test_their_names_are_checked_like_any_others(self):
        for options, cause in {
            "--normals=a.npy --flow=a.npy": "two outputs",
            "--objects=1.json --coverage=%d.json --frames=2": "two outputs",
            "--base-color=a.npy": "not .npy",
            "--linear=a.exr": "not .exr",
            "--add=b --coverage=b": "is an input",
        }.items():
            (self.folder / "b").write_bytes(self.read("door.gltf"))
            self.assertIn(cause, self.render(*options.split(), status=2).stderr)
        self.assertEqual(self.files(), ["b", "door.gltf"])
