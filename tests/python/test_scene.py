"""What a scene holds, and its edits."""

import dataclasses
import os
import pickle

import numpy as np
import pytest
from props import (
    CORNERS,
    FACES,
    FRONT,
    SIZE,
    SQUARE,
    K,
    assert_same,
    at,
    random_poses,
    random_transforms,
    write_room,
)

import culet


def middle(scene, output, **options):
    return scene.render(FRONT, K, SIZE, [output], **options)[output][12, 16]


def test_a_files_objects(scene, tmp_path):
    room = scene.add(write_room(tmp_path), at(y=1), name="room")
    wall, door = scene.objects
    assert [wall.id, door.id] == list(room.ids)
    assert (wall.name, wall.node, wall.extras) == ("Wall é", 0, None)
    assert (door.name, door.node, door.extras) == ("Door [7]", 3, {"fire": [30]})
    np.testing.assert_array_equal(door.bounds, [[-1, 0, 0], [1, 2, 0]])
    np.testing.assert_array_equal(scene.bounds, [[-6, -5, -10], [6, 7, 0]])
    assert room.animations == (("open", 1),)
    assert scene.find("Door [7]") == scene.find("Doors") == scene.find("D?or *") == [door.id]
    assert (scene.find("room"), scene.find("Door")) == (list(room.ids), [])


def test_hiding_in_all_its_spellings(scene, tmp_path):
    room = scene.add(write_room(tmp_path))
    wall, door = scene.objects
    for named in door.id, [door.id], np.uint32([door.id]), door, [door], "Doors", {"Door*", door}:
        scene.hide(named)
        assert set(scene.render(FRONT, K, SIZE, "ids")["ids"].flat) == {0, wall.id}
        scene.show()
    scene.hide([])
    assert middle(scene, "ids") == door.id
    scene.only(wall)
    assert middle(scene, "ids") == wall.id
    scene.show(room)
    scene.set_layers(door, 2)
    assert (middle(scene, "ids", layers=1), middle(scene, "ids", layers=2)) == (wall.id, door.id)
    scene.remove(room)
    assert (middle(scene, "ids"), scene.objects, scene.bounds) == (0, [], None)
    for stale in door, room, "Doors", 0, -1, 1.0, [True]:
        with pytest.raises(culet.ArgumentError):
            scene.hide(stale)


def test_moving_placing_and_posing(scene, tmp_path):
    room = scene.add(write_room(tmp_path))
    wall, door = room.ids
    scene.pose(0.5, "open")
    np.testing.assert_array_equal(scene.transforms(door), at(2))
    assert middle(scene, "ids") == wall
    assert middle(scene, "ids", time=0) == door
    scene.place(room, at(z=1))
    assert middle(scene, "depth") == pytest.approx(9)

    matrices = random_transforms(np.random.default_rng(0), 2).astype(np.float32)
    scene.move([door, wall], matrices)
    np.testing.assert_array_equal(scene.transforms([wall, door]), matrices[::-1])
    for wrong, message in [
        ([at(), at(1).T], r"transforms\[1\] does not end in the row 0 0 0 1"),
        (at(np.inf), "transforms is not finite"),
        ([at()] * 3, r"transforms has the shape \(3,\)"),
    ]:
        with pytest.raises(culet.ArgumentError, match=message):
            scene.move(room, wrong)
    np.testing.assert_array_equal(scene.transforms([door, wall]), matrices)


def test_meshes_from_arrays(scene):
    texture = np.uint8([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [255, 255, 255]]])
    texture = texture.repeat(8, axis=0).repeat(8, axis=1)
    uvs = (CORNERS[:, :2] * [1, -1] + 1) / 2
    painted = scene.add(culet.Mesh(CORNERS * 4, FACES, uvs=uvs, texture=texture), extras={"a": 1})
    pictures = scene.render(FRONT, K, SIZE, ["base_color", "normals"])
    np.testing.assert_array_equal(pictures["base_color"][8:17:8, 12:21:8, :3], texture[::8, ::8])
    np.testing.assert_allclose(pictures["normals"][12, 16], [0, 0, 1], atol=1e-6)
    assert scene.objects[0].extras == {"a": 1}
    scene.tint(painted, np.uint8([10, 100, 200]))
    assert middle(scene, "base_color").tolist() == [10, 100, 200, 255]
    scene.tint(painted, None)
    assert_same(scene.render(FRONT, K, SIZE, ["base_color", "normals"]), pictures)
    scene.remove(painted)

    cloud = scene.add(culet.Mesh([[0.25, -0.25, 0]], colors=[[1, 0.2, 0]]))
    line = scene.add(culet.Mesh([[-2, 2.25, 0], [2, 2.25, 0]], [[0, 1]]))
    pictures = scene.render(FRONT, K, SIZE, ["ids", "base_color"])
    assert [(pictures["ids"] == each.ids[0]).sum() for each in (cloud, line)] == [1, 8]
    assert pictures["base_color"][12, 16].tolist() == [255, 51, 0, 255]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"faces": [[0, 1, 4]]}, r"faces\[0, 2\] is 4, not from 0 to 3"),
        ({"faces": [[0, 1, 2, 3]]}, r"faces must have the shape \(F, 3\)"),
        ({"positions": CORNERS * [1, np.nan, 1]}, r"positions\[0, 1\] is not finite"),
        ({"normals": CORNERS[:3]}, r"normals must have the shape \(4, 3\)"),
        ({"texture": np.ones((2, 2, 3))}, "needs uvs"),
        ({"roughness": -1}, "roughness"),
    ],
)
def test_a_wrong_mesh_is_named(scene, changes, message):
    with pytest.raises(culet.ArgumentError, match=message):
        scene.add(culet.Mesh(**{"positions": CORNERS, "faces": FACES, **changes}))
    assert scene.placements == []


def test_bad_files_name_their_cause(scene, tmp_path):
    with pytest.raises(OSError, match=r"none\.glb"):
        scene.add(tmp_path / "none.glb")
    (tmp_path / "bad.gltf").write_text("{")
    with pytest.raises(culet.FormatError, match=r"bad\.gltf"):
        scene.add(tmp_path / "bad.gltf")
    with pytest.raises(culet.ArgumentError, match="no device"):
        culet.Scene(device="no such card")


def test_light(scene):
    scene.add(culet.Mesh(CORNERS, FACES, color=(1, 1, 1), roughness=1))
    black = 0, 0, 0
    scene.environment = culet.Environment(
        sun=(0, 0, -1), sun_color=(np.pi, 0, 0), zenith=black, horizon=black, ground=black
    )
    assert middle(scene, "linear").tolist() == [0, 0, 0, 1]
    assert middle(scene, "linear", sun=(0, 0, 1))[0] == pytest.approx(1, 0.05)
    scene.lights = [culet.Light(position=(0.25, -0.25, 2), color=(0, 4 * np.pi, 0))]
    assert middle(scene, "linear", exposure=0.5)[:3] == pytest.approx([0, 0.5, 0], 0.05)
    with pytest.raises(culet.ArgumentError, match="light"):
        scene.lights = [culet.Light(), culet.Light(color=(-1, 0, 0))]
    assert middle(scene, "linear")[:3] == pytest.approx([0, 1, 0], 0.05)


def test_surroundings(scene, tmp_path, monkeypatch):
    scene.add(culet.Mesh(CORNERS, FACES, color=(1, 1, 1), metallic=1, roughness=0))
    picture = np.zeros((8, 16, 3))
    picture[:, 4:12, 0] = picture[:, :4, 1] = picture[:, 12:, 1] = 0.5  # red towards -Z
    scene.environment = culet.Environment(picture)
    picture[:] = 0
    assert middle(scene, "linear")[:3] == pytest.approx([0, 0.5, 0], abs=0.02)
    scene.environment = dataclasses.replace(scene.environment, rotation=180, intensity=2)
    assert middle(scene, "linear")[:3] == pytest.approx([1, 0, 0], abs=0.02)

    monkeypatch.chdir(tmp_path)
    head = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n"
    (tmp_path / "blue.hdr").write_bytes(head + bytes([0, 0, 128, 128]) * 2)
    scene.environment = culet.Environment("blue.hdr")
    assert scene.environment.surroundings == str(tmp_path / "blue.hdr")
    with pytest.raises(culet.FileError, match="absent"):
        scene.environment = culet.Environment("absent.hdr")
    with pytest.raises(culet.ArgumentError, match="blur"):
        scene.environment = culet.Environment(picture, background_blur=2)
    assert middle(scene, "linear")[:3] == pytest.approx([0, 0, 0.5], abs=0.02)


def test_a_pickled_scene_draws_the_same_bytes(worlds, tmp_path):
    random = np.random.default_rng(3)
    worlds.remove(worlds.add(SQUARE))
    room = worlds.add(write_room(tmp_path))
    floor = worlds.add(SQUARE, at(0, -3, -4, 3), shared=True)
    squares = worlds.add(SQUARE, random_transforms(random, 5))
    worlds.place(room, at(1), worlds=2)
    worlds.pose(random.uniform(0, 1, 4))
    worlds.move(squares.ids[1:], random_transforms(random, 4, 4))
    worlds.tint(squares, random.uniform(0, 1, (4, 5, 3)))
    worlds.hide(squares.ids[0], worlds=[1, 3])
    worlds.set_layers(squares.ids[1], 2, worlds=0)
    worlds.select(floor)
    worlds.lights = [culet.Light(position=(0, 0, 4), color=(9, 0, 0), world=1)]
    worlds.environment = culet.Environment(random.random((4, 8, 3)), sun=(1, 1, 3))

    saved = pickle.dumps(pickle.loads(pickle.dumps(worlds)))
    assert len(saved) < 8000
    poses = random_poses(random, 4)
    wanted = worlds.render(poses, K, SIZE, layers=1)
    with pickle.loads(saved) as again:
        assert again.objects == worlds.objects
        assert_same(again.render(poses, K, SIZE, layers=1), wanted)
        assert again.add(SQUARE).ids[0] == squares.ids[-1] + 1
    with pytest.raises(culet.Error, match="closed"):
        again.render(poses)


def test_levels_of_detail_are_made_when_first_wanted():
    x, y = np.mgrid[-1:1:30j, -1:1:30j]
    cells = np.arange(900).reshape(30, 30)[:-1, :-1].reshape(-1, 1, 1)
    faces = (cells + np.array([[0, 30, 1], [1, 30, 31]])).reshape(-1, 3)
    scene = culet.Scene(raster="compute")
    dome = scene.add(culet.Mesh(np.stack([x, y, -x * x - y * y], -1).reshape(-1, 3), faces))
    scene.move(dome, at(z=3))
    full, coarse = (scene.render(FRONT, K, SIZE, "depth", lod=n)["depth"][12, 16] for n in (0, 1))
    assert 1e-3 < abs(coarse - full) < 0.35  # a pixel at that depth
    assert scene.render(FRONT, K, SIZE, "depth")["depth"][12, 16] == full


@pytest.mark.filterwarnings("ignore:This process")
def test_a_fork_is_refused_rather_than_hung(scene):
    child = os.fork()
    if child == 0:
        try:
            scene.render(FRONT)
        except culet.Error as error:
            os._exit(7 if "fork" in str(error) else 1)
        os._exit(1)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 7
