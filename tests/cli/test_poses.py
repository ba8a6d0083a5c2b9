"""--poses, against the door's geometry."""

import json
import math
import struct

from door import DOOR, PRIZE, SIGN, DoorTest

WIDTH, HEIGHT = 33, 21
FX, FY, CX, CY = 23, 19, 14.3, 11.6
LENS = f"--intrinsics={FX},{FY},{CX},{CY}"


def rotation(x, y, z, w):
    return [
        [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
        [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
        [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
    ]


def unit(*values):
    return [value / math.hypot(*values) for value in values]


# Places and quaternions with OpenCV's axes. (1, 0, 0, 0) faces the door; these are also rolled.
POSES = [([-1, 1, 10], unit(1, 0.2, 0.05, -0.04)), ([0.5, -1, 12], unit(1, -0.3, -0.03, 0.06))]


def matrix(place, turn, signs=(1, 1, 1)):
    rows = [[a * b for a, b in zip(row, signs, strict=True)] for row in rotation(*turn)]
    return [[*row, at] for row, at in zip(rows, place, strict=True)] + [[0, 0, 0, 1]]


def opengl(place, turn):
    return matrix(place, turn, (1, -1, -1))


class PosesTest(DoorTest):
    def setUp(self):
        super().setUp()
        lines = [[1e9 + 5 * i, *place, *turn] for i, (place, turn) in enumerate(POSES)]
        self.write("p.txt", "".join(" ".join(map(str, line)) + "\n" for line in lines))

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text)

    def write_npy(self, name, to_matrix):
        values = [value for pose in POSES for row in to_matrix(*pose) for value in row]
        header = "{'descr': '<f8', 'fortran_order': False, 'shape': (2, 4, 4), }".ljust(117) + "\n"
        data = b"\x93NUMPY\1\0\x76\0" + header.encode() + struct.pack("<32d", *values)
        (self.folder / name).write_bytes(data)

    def write_colmap(self, *cameras):
        """Its poses are from the world to the camera, and its pixel centres lie at halves."""
        lines = ""
        for i, (place, (x, y, z, w)) in enumerate(POSES):
            back = rotation(-x, -y, -z, w)
            shift = [-sum(a * b for a, b in zip(row, place, strict=True)) for row in back]
            fields = i + 1, w, -x, -y, -z, *shift, i % len(cameras) + 1, f"photo{i}.jpg"
            lines += " ".join(map(str, fields)) + "\n\n"
        self.write("colmap/images.txt", lines)
        self.write("colmap/cameras.txt", "".join(f"{i + 1} {c}\n" for i, c in enumerate(cameras)))

    def write_nerf(self, **lens):
        frames = [
            {"file_path": f"{i}.png", "transform_matrix": opengl(*pose)}
            for i, pose in enumerate(POSES)
        ]
        self.write("transforms.json", json.dumps(lens | {"frames": frames}))


PINHOLE = f"PINHOLE {WIDTH} {HEIGHT} {FX} {FY} {CX + 0.5} {CY + 0.5}"


class Poses(PosesTest):
    def depths(self, *options):
        self.culet("render", "door.gltf", *options, "--depth=d%d.npy")
        return [self.rows(f"d{frame}.npy") for frame in range(len(POSES))]

    def assert_same(self, pictures, expected):
        for picture, wanted in zip(pictures, expected, strict=True):
            for row, wanted_row in zip(picture, wanted, strict=True):
                self.assert_near(row, wanted_row)

    def test_depth_projected_back_lands_on_the_mesh(self):
        self.render("--poses=p.txt", LENS, "--depth=d%d.npy", "--ids=i%d.npy")
        squares = {DOOR: (0, 0, 3), SIGN: (-5, 4, 1)}
        for frame, pose in enumerate(POSES):
            ids, depths = self.rows(f"i{frame}.npy"), self.rows(f"d{frame}.npy")
            self.assertEqual({number for row in ids for number in row}, {0, DOOR, SIGN})
            for v, u in ((v, u) for v in range(HEIGHT) for u in range(WIDTH) if ids[v][u]):
                depth = depths[v][u]
                seen = (u - CX) / FX * depth, (v - CY) / FY * depth, depth, 1
                x, y, z, _ = (math.fsum(map(lambda a, b: a * b, r, seen)) for r in matrix(*pose))
                middle_x, middle_y, half = squares[ids[v][u]]
                self.assertAlmostEqual(z, 0, delta=2e-3)
                self.assertLess(max(abs(x - middle_x), abs(y - middle_y)), half + 2e-3)

    def test_all_formats_give_the_same_pictures(self):
        self.write_npy("cv.npy", matrix)
        self.write_npy("gl.npy", opengl)
        self.write_colmap(PINHOLE)
        self.write_nerf(w=WIDTH, h=HEIGHT, fl_x=FX, fl_y=FY, cx=CX + 0.5, cy=CY + 0.5)
        own = LENS, f"--size={WIDTH}x{HEIGHT}"
        expected = self.depths("--poses=p.txt", *own)
        for options in (
            ["--poses=cv.npy", *own],
            ["--poses=gl.npy", "--axes=opengl", *own],
            ["--poses=colmap"],
            ["--poses=transforms.json"],
        ):
            with self.subTest(options):
                self.assert_same(self.depths(*options), expected)

    def test_another_size_resizes_the_picture(self):
        self.write_colmap(PINHOLE)
        thrice = self.depths("--poses=colmap", f"--size={3 * WIDTH}x{3 * HEIGHT}")
        middles = [[row[1::3] for row in picture[1::3]] for picture in thrice]
        self.assert_same(middles, self.depths("--poses=colmap"))

    def test_a_field_of_view_is_the_files_or_the_users(self):
        self.write_nerf(camera_angle_x=2 * math.atan(2 * math.tan(math.radians(20))))
        self.write_colmap(PINHOLE)
        expected = self.depths("--poses=colmap", "--size=32x16", "--fov=40")
        self.assert_same(self.depths("--poses=transforms.json", "--size=32x16"), expected)

    def test_each_frame_has_its_cameras_size_and_distortion_is_named(self):
        self.write_colmap(PINHOLE, "SIMPLE_RADIAL 12 16 10 6 8 0.1")
        run = self.culet("verify", "door.gltf", "--poses=colmap", "--ids=%d.npy")
        self.assertIn("33x21, 2 frames", run.stdout)
        self.assertRegex(run.stderr, "culet: colmap: left out of the picture: .*distortion")
        sizes = [(len(rows[0]), len(rows)) for rows in map(self.rows, ("0.npy", "1.npy"))]
        self.assertEqual(sizes, [(WIDTH, HEIGHT), (12, 16)])

    def test_time_follows_the_frames_and_flow_the_camera(self):
        self.write("p.txt", "0 0 0 10 1 0 0 0\n0.001 0.3 0 10 1 0 0 0\n")
        lens = "--intrinsics=24,24,16,10"
        self.render("--poses=p.txt", lens, "--fps=1", "--ids=i%d.npy", "--flow=f%d.npy")
        self.assertEqual([self.rows(f"i{i}.npy")[10][16] for i in (0, 1)], [DOOR, PRIZE])
        self.assert_near(self.rows("f1.npy")[10][16], [24 * 0.3 / 12, 0])

    def test_frames_takes_the_first_poses(self):
        self.assertNotIn("only", self.render("--poses=p.txt", "--frames=1", "-o=a.png").stderr)
        run = self.render("--poses=p.txt", "-o=last.png", "--ids=%d.npy")
        self.assertRegex(
            run.stderr, "(?m)^culet: last.png gets only the last of 2 poses; %d.*$\n\\Z"
        )
        self.assertNotEqual(self.read("a.png"), self.read("last.png"))
        run = self.culet("explain", "door.gltf", "--size=9x9", "--poses=p.txt", "--object=1")
        self.assertIn("in frame 1,", run.stdout)

    def test_refusals(self):
        self.write_colmap(PINHOLE)
        self.write("bad.txt", "0 0 0 10 1 0 0 0\n1 2 3\n")
        before = self.files()
        for options, cause in {
            "--poses=p.txt --frames=3": "p.txt has 2 poses, too few",
            "--poses=p.txt --camera=0": "--poses places the camera",
            "--poses=p.txt --from=top": "--poses places the camera",
            "--poses=p.txt --up=0,0,1": "--poses places the camera",
            "--poses=p.txt --eye=0,0,1 --target=0,0,0": "--poses places the camera",
            "--axes=opengl": "--axes needs --poses",
            "--poses=p.txt --axes=ros": "wants opencv or opengl",
            "--poses=bad.txt": r"bad.txt.*\b2\b",
            "--poses=absent.txt": "absent.txt",
            "--poses=p.txt --stats=p.txt": "is an input",
            "--poses=colmap --stats=colmap/cameras.txt": "is an input",
        }.items():
            self.assertRegex(self.render(*options.split(), status=2).stderr, cause)
        self.assertEqual(self.files(), before)
