"""Poses, lenses and trajectories."""

import json
import subprocess
import sys

import numpy as np
import pytest
from props import FRONT, SIZE, SQUARE, K, assert_same, at, random_poses, write_room

import culet

GEOMETRY = "depth", "ids"


def seen_points(depth, k, pose):
    """OpenCV's formulas."""
    v, u = np.nonzero(np.isfinite(depth))
    rays = np.stack([(u - k[0, 2]) / k[0, 0], (v - k[1, 2]) / k[1, 1], np.ones(len(u))], axis=1)
    return rays * depth[v, u, None] @ pose[:3, :3].T + pose[:3, 3]


@pytest.mark.parametrize("seed", range(3))
def test_depth_projected_back_lands_on_the_mesh(scene, seed):
    random = np.random.default_rng(seed)
    tilted = culet.look_at(random.uniform(-1, 1, 3), (3, 2, 9)) @ at(scale=3)
    scene.add(SQUARE, tilted)
    poses = random_poses(random, 6)
    ks = np.tile(np.eye(3), (6, 1, 1))
    ks[:, [0, 1, 0, 1], [0, 1, 2, 2]] = random.uniform([18, 18, 8, 6], [30, 30, 24, 18], (6, 4))
    depths = scene.render(poses, ks, SIZE, ["depth"])["depth"]
    for depth, k, pose in zip(depths, ks, poses, strict=True):
        points = (seen_points(depth, k, pose) - tilted[:3, 3]) @ np.linalg.inv(tilted[:3, :3]).T
        assert len(points) > 50
        snapping = depth[np.isfinite(depth)] / k[0, 0] / 256  # the grid that vertices lie on
        assert (3 * np.abs(points[:, 2]) < snapping).all()
        assert 0.9 < np.abs(points[:, :2]).max() < 1.001


def test_all_spellings_of_a_camera_agree(scene):
    scene.add(SQUARE, [at(1, 2), at(-2, 0, -1, 2)])
    poses = random_poses(np.random.default_rng(1), 3).astype(np.float32)
    wanted = scene.render(poses.astype(np.float64), K, SIZE, GEOMETRY)
    strided = np.repeat(poses, 2, axis=0)[::2]
    for given in poses, poses.tolist(), list(poses), strided, np.asfortranarray(poses):
        assert_same(scene.render(given, K.tolist(), list(SIZE), GEOMETRY), wanted)
    assert_same(scene.render(poses, [K.T.copy().T] * 3, SIZE, GEOMETRY), wanted)
    flipped = poses @ np.diag([1, -1, -1, 1])
    assert_same(scene.render(flipped, K, SIZE, GEOMETRY, axes="opengl"), wanted)
    matrix = [[1.25, 0, 0, 0], [0, 5 / 3, 0, 0], [0, 0, -1, -0.2], [0, 0, -1, 0]]
    for lens in {"fov": np.degrees(2 * np.arctan(0.6))}, {"projection": matrix}:
        np.testing.assert_array_equal(scene.render(poses, size=SIZE, **lens)["ids"], wanted["ids"])


def box_of(ids):
    rows, columns = np.nonzero(ids)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def test_each_lens_and_plane(scene):
    square = scene.add(SQUARE)

    def box(**lens):
        return box_of(scene.render(FRONT, size=SIZE, outputs=["ids"], **lens)["ids"])

    assert box(K=K) == (14, 10, 18, 14)
    assert box(K=K, stereo=1) == (12, 10, 16, 14)
    assert box(K=K, stereo=(-1, 10)) == (14, 10, 18, 14)
    assert box(K=K, jitter=(1, 0)) == (13, 10, 17, 14)
    assert box(ortho=8) == (13, 9, 19, 15)
    off_centre = [[1 / 4, 0, 0, -0.5], [0, 1 / 3, 0, 0], [0, 0, -0.1, -1], [0, 0, 0, 1]]
    assert box(projection=off_centre) == (4, 8, 12, 16)
    for planes in {"near": 10.5}, {"far": 9.5}:
        assert not scene.render(FRONT, K, SIZE, ["ids"], **planes)["ids"].any()

    scene.move(square, at(z=-5000))
    assert box(ortho=8) == (13, 9, 19, 15)
    scene.move(square, at(z=12, scale=9))
    all_around = scene.render(FRONT, size=(32, 16), outputs=["depth"], projection="equirect")
    assert all_around["depth"][8, 0] == pytest.approx(2 / np.cos(np.pi / 32) ** 2, 1e-3)
    assert np.isinf(all_around["depth"][8, 16])


def test_a_files_camera(scene, tmp_path):
    scene.add(write_room(tmp_path))
    (camera,) = scene.cameras
    assert (camera.name, camera.lens["near"]) == ("front", 1)
    np.testing.assert_allclose(camera.pose, FRONT)
    assert scene.render(camera.pose, size=SIZE, **camera.lens)["depth"][12, 16] == pytest.approx(10)


def test_the_command_draws_the_same_pictures(scene, tmp_path):
    room = scene.add(write_room(tmp_path))
    poses = random_poses(np.random.default_rng(2), 2) @ np.diag([1, -1, -1, 1])
    frames = [{"transform_matrix": pose.tolist(), "file_path": "é"} for pose in poses]
    lens = {"fl_x": 50, "fl_y": 44, "cx": 30, "cy": 21, "w": 64, "h": 48}
    (tmp_path / "transforms.json").write_text(json.dumps({**lens, "frames": frames}))
    words = "render room.gltf --poses transforms.json --size 32x24 --raster compute --fps 2"
    words += " --linear linear%d.npy --depth depth%d.npy --flow flow%d.npy --annotations coco.json"
    subprocess.run([sys.executable, "-m", "culet", *words.split()], cwd=tmp_path, check=True)

    trajectory = culet.read_poses(tmp_path / "transforms.json")
    assert (trajectory.K[0, 0, 2], trajectory.names[1], len(trajectory[1:])) == (29.5, "é", 1)
    pictures = scene.render(trajectory, size=SIZE, outputs=["linear", "depth", "flow"], fps=2)
    for name, own in pictures.items():
        theirs = [np.load(tmp_path / f"{name}{frame}.npy") for frame in range(2)]
        np.testing.assert_allclose(own, theirs, rtol=1e-5, atol=1e-4, err_msg=name)
    assert scene.render(tmp_path / "transforms.json", outputs="ids")["ids"].shape == (2, 48, 64)

    coco = pytest.importorskip("pycocotools.coco").COCO(tmp_path / "coco.json")
    ids = scene.render(trajectory, size=SIZE, outputs=["ids"], fps=2)["ids"] - (room.ids[0] - 1)
    for frame, seen in enumerate(scene.coverage(trajectory, size=SIZE, fps=2)):
        labels = coco.loadAnns(coco.getAnnIds(imgIds=[frame]))
        assert len(labels) == 2
        for label, own in zip(labels, seen, strict=True):
            np.testing.assert_array_equal(coco.annToMask(label), ids[frame] == label["object"])
            assert (label["area"], tuple(label["bbox"])) == (own.area, own.bbox)
            assert label["visible_fraction"] == pytest.approx(own.visible_fraction, 1e-5)


SCALED = np.stack([FRONT, FRONT @ at(scale=2)])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"poses": SCALED}, r"poses\[1\]: it is not rigid, as it scales x by 2"),
        ({"poses": [FRONT.T]}, r"poses\[0\]: .* transposed"),
        ({"poses": FRONT @ np.diag([1, 1, -1, 1])}, "poses: .*mirror"),
        ({"poses": FRONT * np.nan}, "poses: .*finite"),
        (
            {"poses": np.zeros((2, 3, 4))},
            r"poses must have the shape \(..., 4, 4\), not \(2, 3, 4\)",
        ),
        ({"poses": [[1, 2], [3]]}, "poses is not an array"),
        ({"poses": None}, "poses must hold real numbers"),
        ({"K": K.T}, "K is not .* transposed"),
        ({"K": [K] * 3}, r"K has the shape \(3, 3, 3\)"),
        ({"K": K * [[-1], [1], [1]]}, r"K\[0\]: fx and fy"),
        ({"size": None}, "needs a size"),
        ({"size": (32, 0)}, r"size\[1\]"),
        ({"size": (32.5, 8)}, r"size\[0\]"),
        ({"fov": 40}, "K and fov"),
        ({"far": 1e-9}, "far must lie past"),
        ({"outputs": ["rgb"]}, "one of 'color'"),
        ({"to": "torch"}, "to must be"),
        ({"shadows": "no"}, "shadows must be"),
        ({"background": (255, 0, 0)}, "background must be from 0 to 1"),
        ({"clip": np.ones((7, 4))}, "limit is 6"),
        ({"line_width": 100}, "line_width is 100"),
        ({"worlds": 1}, "worlds is 1"),
        ({"animation": "walk"}, "no animation 'walk'"),
    ],
)
def test_what_is_wrong_is_named(scene, changes, message):
    with pytest.raises(culet.ArgumentError, match=message):
        scene.render(**{"poses": [FRONT] * 2, "K": K, "size": SIZE, **changes})


def test_other_mistakes(scene, tmp_path):
    with pytest.raises(TypeError, match="no keyword 'shadow'"):
        scene.render(FRONT, shadow=False)
    with pytest.raises(ValueError, match="straight along"):
        culet.look_at((0, 5, 0), (0, 0, 0))
    (tmp_path / "poses.txt").write_text("0 0 0 0 0 0 0 1\n1 0 0 zero 0 0 0 1\n")
    with pytest.raises(culet.FormatError, match="line 2"):
        culet.read_poses(tmp_path / "poses.txt")
