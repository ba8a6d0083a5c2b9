"""--annotations, against the pictures of IDs and the door's geometry."""

from door import DOOR, PRIZE, SIGN, door_scene
from test_poses import CX, CY, FX, FY, LENS, PINHOLE, POSES, PosesTest, matrix


def run_lengths(text):
    lengths, number, bits = [], 0, 0
    for code in (ord(character) - 48 for character in text):
        number, bits = number | code % 32 << bits, bits + 5
        if code < 32:
            signed = number - (code // 16 << bits)
            lengths.append(signed + (lengths[-2] if len(lengths) > 2 else 0))
            number = bits = 0
    return lengths


def decode(mask):
    """Rows of 0 and 1."""
    height, _ = mask["size"]
    columns = [i % 2 for i, run in enumerate(run_lengths(mask["counts"])) for _ in range(run)]
    return [columns[y::height] for y in range(height)]


class Annotations(PosesTest):
    def assert_describes(self, annotations, ids):
        self.assertEqual([a["object"] for a in annotations], sorted(set().union(*ids) - {0}))
        for each in annotations:
            mask = [[int(number == each["object"]) for number in row] for row in ids]
            self.assertEqual(decode(each["segmentation"]), mask)
            seen = [(x, y) for y, row in enumerate(mask) for x, bit in enumerate(row) if bit]
            xs, ys = zip(*seen, strict=True)
            box = [min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1]
            self.assertEqual((each["bbox"], each["area"], each["iscrowd"]), (box, len(seen), 0))
            self.assertTrue(0 < each["visible_fraction"] <= 1)

    def test_masks_decode_to_the_ids(self):
        scene = "builtin:open", "--count=60", "--size=61x47", "--frames=3", "--fps=1"
        self.culet("render", *scene, "--annotations=a.json", "--ids=%d.npy")
        annotations = self.json("a.json")["annotations"]
        self.assertEqual([a["id"] for a in annotations], list(range(1, len(annotations) + 1)))
        self.assertTrue(any("\\" in a["segmentation"]["counts"] for a in annotations))
        for frame in range(3):
            own = [a for a in annotations if a["image_id"] == frame]
            self.assert_describes(own, self.rows(f"{frame}.npy"))

    def test_frames_that_are_full_and_empty_in_files_of_their_own(self):
        self.write("p.txt", "0 0 0 1 1 0 0 0\n1 0 0 1 0 0 0 1\n")
        self.render("--poses=p.txt", "--annotations=%d.json", "--projection=pinhole")
        full, empty = self.json("0.json"), self.json("1.json")
        self.assertEqual(run_lengths(full["annotations"][0]["segmentation"]["counts"]), [0, 693])
        self.assertEqual(([i["id"] for i in empty["images"]], empty["annotations"]), ([1], []))
        self.assertEqual(full["categories"], empty["categories"])

    def test_images_have_their_cameras_and_names(self):
        self.write_colmap(PINHOLE)
        self.render("--poses=p.txt", LENS, "--annotations=a.json", '-o=é"%02d.png')
        images = self.json("a.json")["images"]
        for frame, (image, pose) in enumerate(zip(images, POSES, strict=True)):
            facts = [image[key] for key in ("id", "width", "height", "file_name")]
            self.assertEqual(facts, [frame, 33, 21, f'é"0{frame}.png'])
            self.assertEqual(image["K"], [[FX, 0, CX], [0, FY, CY], [0, 0, 1]])
            for row, expected in zip(image["pose"], matrix(*pose), strict=True):
                self.assert_near(row, expected)
        self.render("--poses=colmap", "--ortho=9", "--annotations=a.json")
        images = [(image["file_name"], image["K"]) for image in self.json("a.json")["images"]]
        self.assertEqual(images, [("photo0.jpg", None), ("photo1.jpg", None)])

    def test_a_square_that_is_half_hidden(self):
        scene = door_scene()
        scene["nodes"][1] |= {"translation": [3, 0, -2], "scale": [1, 1, 1]}
        scene["nodes"][2] |= {"name": "prize", "translation": [-5, 5, 0]}  # half out of view
        self.save(scene)
        camera = "--eye=0,0,10", "--target=0,0,0", "--ortho=10", "--size=40x20"
        self.culet("verify", "door.gltf", *camera, "--frames=2", "--annotations=a.json")
        coco = self.json("a.json")
        keys = "object", "category_id", "area", "visible_fraction"
        self.assertEqual(
            [[each[key] for key in keys] for each in coco["annotations"]],
            [[DOOR, 1, 144, 1], [PRIZE, 2, 8, 0.5], [SIGN, 2, 8, 1]] * 2,
        )
        names = [(each["id"], each["name"]) for each in coco["categories"]]
        self.assertEqual(names, [(1, "door \x1b[31m"), (2, "prize")])

    def test_a_replay_has_the_same_masks(self):
        self.render("--annotations=a.json", "--capture=a.capture")
        self.culet("replay", "a.capture", "--annotations=b.json")
        first, again = self.json("a.json"), self.json("b.json")
        self.assertEqual([each["name"] for each in again["categories"]], ["object"])
        expected = [each | {"category_id": 1} for each in first["annotations"]]
        self.assertEqual(again["annotations"], expected)

    def test_a_full_disk_is_named(self):
        run = self.render("--annotations=/dev/full", "-o=a.png", status=2)
        self.assertIn("/dev/full: No space", run.stderr)
        self.assertEqual(self.files(), ["door.gltf", "p.txt"])
