"""What is in the picture: objects by name, sections, glass, variants and further models."""

import json
import struct

from door import DoorTest, door_scene, with_buffer

WALL, LEAF, HANDLE, PANE = 1, 2, 3, 4
FLAT = "--eye=0,0,10", "--target=0,0,0", "--ortho=4", "--size=16x4"  # a unit is a pixel
CUBE = [(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]
FACES = (1, 5, 7, 3), (4, 0, 2, 6), (5, 4, 6, 7), (0, 1, 3, 2), (3, 7, 6, 2), (0, 4, 5, 1)


def house():
    """Cubes of side 2 in a row, at x = -6, -2, 2 and 6. The middle two are parts of a door, and
    the last is glass."""
    corners = [CUBE[face[i]] for face in FACES for i in (0, 1, 2, 0, 2, 3)]
    scene = with_buffer(struct.pack("<108f", *(value for corner in corners for value in corner)))
    bounds = {"min": [-1] * 3, "max": [1] * 3}
    variants = {"KHR_materials_variants": {"mappings": [{"material": 2, "variants": [1]}]}}

    def paint(*colour, **more):
        return {"pbrMetallicRoughness": {"baseColorFactor": colour, "metallicFactor": 0}, **more}

    return scene | {
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3"} | bounds
        ],
        "materials": [paint(1, 0, 0, 1), paint(1, 1, 1, 0.5, alphaMode="BLEND"), paint(0, 0, 1, 1)],
        "meshes": [
            {
                "primitives": [
                    {"attributes": {"POSITION": 0}, "material": 0, "extensions": variants}
                ]
            },
            {"primitives": [{"attributes": {"POSITION": 0}, "material": 1}]},
        ],
        "nodes": [
            {"name": "Wall [12]", "mesh": 0, "translation": [-6, 0, 0], "extras": {"id": 2**60}},
            {"name": "Tür", "children": [2, 3]},
            {"name": "Wall 1", "mesh": 0, "translation": [-2, 0, 0]},
            {"name": 'a$"\\\x1b', "mesh": 0, "translation": [2, 0, 0]},
            {"name": "pane", "mesh": 1, "translation": [6, 0, 0]},
        ],
        "scenes": [{"nodes": [0, 1, 4]}],
        "extensionsUsed": ["KHR_materials_variants"],
        "extensions": {"KHR_materials_variants": {"variants": [{"name": "red"}, {"name": "blue"}]}},
    }


class HouseTest(DoorTest):
    def setUp(self):
        super().setUp()
        self.save(house())

    def seen(self, *options):
        """The object at the middle of each cube."""
        self.render(*FLAT, "--ids=i.npy", *options)
        return self.rows("i.npy")[1][1::4]

    def explain(self, number, *options):
        return self.culet("explain", "door.gltf", *FLAT, "--object", number, *options).stdout


class Names(HouseTest):
    def test_objects_are_hidden_by_their_own_name_or_an_ancestors(self):
        for options, expected in (
            (["--hide=T?r"], [WALL, 0, 0, 0]),
            (["--hide=Wall [12]"], [0, LEAF, HANDLE, 0]),
            (["--hide=Wall [0-9]", "--hide=a$*"], [WALL, 0, 0, 0]),
            (["--hide=* 1", "--only=Tür", "--only=*]"], [WALL, 0, HANDLE, 0]),
        ):
            self.assertEqual(self.seen(*options), expected, options)
        self.assertIn("--only 'wall' matches no", self.render("--only=wall", status=2).stderr)

    def test_the_default_camera_frames_what_is_shown(self):
        for options in ["--only=Wall 1"], ["--clip=1,0,0,3.5", "--clip=-1,0,0,-0.5"]:
            self.render(
                *options, "--from=front", "--projection=ortho", "--size=22x22", "--ids=i.npy"
            )
            self.assertEqual(self.rows("i.npy")[11], [0] + [LEAF] * 20 + [0])

    def test_explain_names_the_option_that_took_an_object_away(self):
        for option, fate, reason in (
            ("--hide=Tür", "hidden", "it matches --hide 'Tür'"),
            ("--only=pane", "hidden", "it matches no --only"),
            ("--clip=1,0,0,0", "clipped", "it lies beyond --clip 1,0,0,0"),
        ):
            self.assertRegex(self.explain(LEAF, option), rf"\({fate}\)\n  because +{reason}\n")

    def test_tints_variants_and_outlines_change_colour_alone(self):
        def colours(*options):
            self.assertEqual(self.seen("--base-color=b.png", *options), [WALL, LEAF, HANDLE, 0])
            return self.colours("b.png")[1][1::4]

        red, green, blue, nothing = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)
        self.assertEqual(colours("--tint=0,1,0:Wall*"), [green, green, red, nothing])
        self.assertEqual(colours("--variant=blue"), [blue, blue, blue, nothing])
        self.assertRegex(
            self.culet("info", "door.gltf").stdout, r"variants +2\n +0: red\n +1: blue"
        )
        self.assertIn("blue", self.render("--variant=pink", status=2).stderr)

        def halves(*options):
            self.render(*FLAT, "--size=64x16", "--shadows=off", "-o=c.png", *options)
            rows = self.colours("c.png")
            return [[row[:32] for row in rows], [row[32:] for row in rows]]

        plain, selected = halves(), halves("--select=Wall [12]")
        self.assertNotEqual(selected[0], plain[0])
        self.assertEqual(selected[1], plain[1])
        self.assertNotEqual(halves("--edges")[1], plain[1])

    def test_a_built_in_scene_has_names_too(self):
        self.culet("render", "builtin:cad", "--count=300", "--size=32x32", "--coverage=c.json")
        name = self.json("c.json")[0]["name"]
        self.culet(
            "render",
            "builtin:cad",
            "--count=300",
            "--size=32x32",
            "--coverage=c.json",
            "--only",
            name,
        )
        self.assertEqual({seen["name"] for seen in self.json("c.json")}, {name})


class Sections(HouseTest):
    def test_a_cap_has_its_objects_id_and_the_planes_depth(self):
        cut = "--clip=0,0,-2,1", "--depth=d.npy"
        for options, number, depth in (
            ([], LEAF, 9.5),
            (["--caps=off"], 0, float("inf")),
            (["--caps=off", "--two-sided"], LEAF, 11),
        ):
            self.assertEqual(self.seen(*cut, *options)[1], number)
            self.assertAlmostEqual(self.rows("d.npy")[1][5], depth, 4)

    def test_the_default_camera_faces_the_cut(self):
        for side in 1, -1:
            hit = self.render(
                "--only=Wall 1", f"--clip={side},0,0,{2 * side}", "--pick=16,10"
            ).stdout
            self.assertEqual(json.loads(hit)["normal"], [-side, 0, 0])

    def test_solid_glass_owns_its_pixels(self):
        self.assertEqual(self.seen("--glass=solid")[3], PANE)
        self.assertIn("owns none", self.explain(PANE))
        self.assertIn("shows in 4 of them", self.explain(PANE, "--glass=solid"))

    def test_every_mode_agrees_on_every_output_and_a_capture_keeps_the_settings(self):
        options = "--clip=0,-1,-1,0.3", "--hide=Wall 1", "--glass=solid", "--edges", "--select=a*"
        outputs = "--normals=n.npy", "--flow=f.npy", "--base-color=b.png", "--linear=l.npy"
        self.assert_verifies(
            "door.gltf", "--size=48x32", "--frames=2", *options, *outputs, "--capture=a"
        )
        self.assertRegex(self.culet("info", "a").stdout, r"clip plane 1 +0,-\S+,-\S+,0\.\d+\n")
        report = self.culet("replay", "a", "--normals=m.npy").stdout
        self.assertRegex(report, "normals +equal\nflow +equal\nbase +equal\n\nThe replay equals")
        self.assertEqual(self.read("m.npy"), self.read("n.npy"))
        self.render("--capture=b", "--size=48x32", "--normals=n.npy")
        self.assertRegex(
            self.culet("diff", "a", "b", status=1).stdout,
            "(?s)glass +solid in A; clear.*normals +different in",
        )
        self.assertIn(
            "captured with --flow", self.culet("replay", "b", "--flow=f.npy", status=2).stderr
        )

    def test_lines_and_points_are_as_wide_as_asked(self):
        for mode, option in (0, "--point-size=3"), (1, "--line-width=3"):
            scene = door_scene()
            scene["accessors"][0]["count"] = 2  # from (-1, -1) to (1, -1)
            scene["meshes"][0]["primitives"][0]["mode"] = mode
            scene["scenes"] = [{"nodes": [0]}]
            self.save(scene)
            self.render("--eye=0,0,10", "--target=0,0,0", "--ortho=21", option, "--ids=i.npy")
            self.assertEqual(sum(row[14] for row in self.rows("i.npy")), 3)


class Lists(HouseTest):
    def test_objects_are_listed_with_their_nodes_extras_and_bounds(self):
        self.render("--objects=o.json", "--hide=Tür")
        nodes = house()["nodes"]
        expected = [
            {
                "id": number,
                "node": node,
                "name": nodes[node]["name"],
                "extras": nodes[node].get("extras"),
                "bounds": [[x - 1, -1, -1], [x + 1, 1, 1]],
            }
            for number, node, x in ((1, 0, -6), (2, 2, -2), (3, 3, 2), (4, 4, 6))
        ]
        self.assertEqual(self.json("o.json"), expected)
        listed = self.culet("info", "door.gltf", "--objects=/dev/stdout").stdout
        self.assertEqual(json.loads(listed), expected)

    def test_coverage_and_picks_tell_what_is_where(self):
        hit = self.render(*FLAT, "--hide=a*", "--coverage=c%d.json", "--frames=2", "--pick=4,1,1")
        for name in "c0.json", "c1.json":
            self.assertEqual(
                [
                    (o["id"], o["name"], o["pixels"], *o["rectangle"].values())
                    for o in self.json(name)
                ],
                [(WALL, "Wall [12]", 4, 1, 1, 2, 2), (LEAF, "Wall 1", 4, 5, 1, 2, 2)],
            )
        hit = json.loads(hit.stdout)
        self.assertEqual((hit["id"], hit["pixel"], hit["normal"]), (LEAF, [5, 1], [0, 0, 1]))
        self.assert_near([*hit["position"], hit["depth"]], [-2.5, 0.5, 1, 9])
        self.assertEqual(self.render(*FLAT, "--pick=4,1").stdout, "null\n")
        self.assertIn("outside the picture", self.render(*FLAT, "--pick=16,1", status=2).stderr)

    def test_further_placements_follow_in_number_and_have_their_own_pose(self):
        (self.folder / "other.gltf").write_text(json.dumps(door_scene()))
        more = "--add=door.gltf --at=0,0,9,90 --add=other.gltf --add=other.gltf --at=0,7,0,0,2"
        self.culet("info", "door.gltf", *more.split(), "--objects=o.json")
        objects = self.json("o.json")
        self.assertEqual([o["placement"] for o in objects], [0] * 4 + [1] * 4 + [2] * 3 + [3] * 3)
        for number, low in (5, [-1, -1, 14]), (9, [-3, -3, 0]), (12, [47, 4, 0]):
            self.assert_near(objects[number - 1]["bounds"][0], low)
        self.assertEqual(
            self.seen(*more.split(), "--only=Wall*", "--only=door*"), [WALL, LEAF, 9, 0]
        )
