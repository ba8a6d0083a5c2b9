"""Batches, streams, flow, worlds, and the life of results."""

import gc
import signal
import threading

import numpy as np
import pytest
from props import (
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

ALL = "color", "depth", "ids", "raw_depth", "linear", "normals", "flow", "base_color"
THREE_PICTURES = 0.6  # MiB, in each of two batches


@pytest.fixture
def poses(scene):
    random = np.random.default_rng(0)
    scene.add(SQUARE, random_transforms(random, 12))
    return random_poses(random, 10)


def test_shapes_and_types(scene, poses):
    pictures = scene.render(poses.reshape(2, 5, 4, 4), K, SIZE, ALL)
    found = {name: (each.shape[4:], each.dtype.name) for name, each in pictures.items()}
    assert found == {
        "color": ((4,), "uint8"), "depth": ((), "float32"), "ids": ((), "uint32"),
        "raw_depth": ((), "float32"), "linear": ((4,), "float32"), "normals": ((3,), "float32"),
        "flow": ((2,), "float32"), "base_color": ((4,), "uint8"),
    }  # fmt: skip
    assert all(a.shape[:4] == (2, 5, 24, 32) and a.flags.writeable for a in pictures.values())
    assert scene.render(poses[:0], K, SIZE)["color"].shape == (0, 24, 32, 4)
    assert list(scene.stream(poses[:0], K, SIZE)) == []


def test_the_budget_and_the_grouping_change_no_byte(scene, poses):
    wanted = scene.render(poses, K, SIZE, ALL)
    for budget in 1e-3, THREE_PICTURES:
        assert_same(scene.render(poses, K, SIZE, ALL, budget=budget), wanted)
    for batch_size, join in (None, np.stack), (2, np.concatenate), (7, np.concatenate):
        parts = list(
            scene.stream(poses, K, SIZE, ALL, batch_size=batch_size, budget=THREE_PICTURES)
        )
        assert len(parts) == -(-10 // (batch_size or 1))
        assert_same({name: join([part[name] for part in parts]) for name in ALL}, wanted)


def test_large_results_are_copied_whole(scene, poses):
    lens = {"size": (400, 300), "outputs": ["ids"], "fov": 60}
    singles = [scene.render(pose, **lens)["ids"] for pose in poses[:5]]
    np.testing.assert_array_equal(scene.render(poses[:5], **lens)["ids"], singles)


def test_keywords_last_for_one_call(scene, poses):
    plain = scene.render(poses[:2], K, SIZE)
    empty = plain["ids"] == 0
    assert (scene.render(poses[:2], K, SIZE, background="none")["color"][empty, 3] == 0).any()
    red = scene.render(poses[:2], K, SIZE, background=(1, 0, 0), clip=(0, 0, 1, -99))
    assert (red["color"] == [255, 0, 0, 255]).all()
    for off in False, "off":
        assert (scene.render(poses[:2], K, SIZE, shadows=off)["color"] != plain["color"]).any()
    assert_same(scene.render(poses[:2], K, SIZE), plain)


def test_results_outlive_later_calls_and_the_scene():
    scene = culet.Scene(raster="compute")
    square = scene.add(SQUARE)
    rows = []
    for step in range(12):
        scene.move(square, at(z=-step))
        rows.append(scene.render([FRONT], K, SIZE, "depth")["depth"][0, 12])  # a view of it
        scene.render([FRONT], K, SIZE, "depth", far=1)  # dropped at once, and its memory reused
    unfinished = scene.stream([FRONT] * 4, K, SIZE, "depth", budget=1e-3)
    next(unfinished)
    scene.close()
    with pytest.raises(culet.Error, match="closed"):
        next(unfinished)
    del scene, unfinished
    gc.collect()
    np.testing.assert_allclose([row[16] for row in rows], range(10, 22), rtol=1e-6)


def test_streams_and_threads_take_turns(scene, poses):
    wanted = scene.render(poses, K, SIZE, "ids")["ids"]
    found = {}

    def draw(first):
        each = scene.stream(poses[first:], K, SIZE, "ids", budget=1e-3)
        found[first] = [pictures["ids"] for pictures in each]

    threads = [threading.Thread(target=draw, args=[first]) for first in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    for first in range(3):
        np.testing.assert_array_equal(found[first], wanted[first:])


def test_ctrl_c_stops_a_long_call_and_leaves_the_scene_whole(scene, poses, capsys):
    wanted = scene.render(poses, K, SIZE, "ids", progress=True)
    assert "10/10" in capsys.readouterr().err
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        scene.render(np.tile(poses, (10000, 1, 1)), K, SIZE, "ids", budget=1e-3)
    assert_same(scene.render(poses, K, SIZE, "ids"), wanted)


def test_flow(scene, tmp_path):
    room = scene.add(write_room(tmp_path))
    path = [at(x) @ FRONT for x in (0, 0.25, 0.25)]

    def flows(poses, **options):
        return scene.render(poses, K, SIZE, "flow", **options)["flow"][..., 12, 16, 0]

    assert flows(path, budget=1e-3) == pytest.approx([0, 0.5, 0], abs=1e-4)
    assert flows(path, fps=16) == pytest.approx([0, 0, -0.5], abs=1e-4)
    scene.pose(0)
    assert flows(path[1], previous=path[0]) == pytest.approx(0.5, abs=1e-4)
    scene.move(room.ids[1], at(0.5))
    assert flows(path[:1]) == 0
    assert flows(path[1], previous=path[1], exposure=2) == pytest.approx(-1, abs=1e-4)


def test_coverage(scene):
    back, front = scene.add(SQUARE, [at(), at(1, 0, 0.01)]).ids
    assert scene.coverage([FRONT], K, SIZE) == [
        [culet.Coverage(back, 8, (14, 10, 2, 4), 0.5), culet.Coverage(front, 16, (16, 10, 4, 4), 1)]
    ]


@pytest.mark.parametrize("seed", range(2))
def test_each_world_is_as_a_scene_of_its_own(worlds, scene, seed):
    random = np.random.default_rng(seed)
    start, matrices = random_transforms(random, 6), random_transforms(random, 4, 6)
    tints, poses = random.uniform(0, 1, (4, 6, 3)), random_poses(random, 4, 2)
    floor = worlds.add(SQUARE, at(z=-4, scale=6), shared=True)
    things = worlds.add(SQUARE, start)
    worlds.move(things, matrices)
    worlds.tint(things, tints)
    worlds.hide(things.ids[0], worlds=2)
    worlds.lights = [culet.Light(position=(0, 0, 4), color=(20, 0, 0), world=3)]
    together = worlds.render(poses, K, SIZE, ["depth", "color"], sun=(0, 1, 2))
    chosen = worlds.render(poses[[3, 0], 1], K, SIZE, ["depth"], worlds=[3, 0])
    np.testing.assert_array_equal(chosen["depth"], together["depth"][[3, 0], 1])
    np.testing.assert_allclose(worlds.transforms(things), matrices, rtol=1e-6)

    for world in range(4):
        added = scene.add(SQUARE, at(z=-4, scale=6)), scene.add(SQUARE, matrices[world])
        scene.tint(added[1], tints[world])
        scene.hide(added[1].ids[0], world == 2)
        scene.lights = [culet.Light(position=(0, 0, 4), color=(20, 0, 0))] * (world == 3)
        near = {"near": 1e-5 * np.linalg.norm(np.diff(worlds.bounds, axis=0)) / 2}
        alone = scene.render(poses[world], K, SIZE, ["depth", "color"], sun=(0, 1, 2), **near)
        assert_same(alone, {name: each[world] for name, each in together.items()})
        for placement in added:
            scene.remove(placement)

    with pytest.raises(culet.ArgumentError, match="4 worlds"):
        worlds.render(poses[:3], K, SIZE)
    with pytest.raises(culet.ArgumentError, match="shared"):
        worlds.hide(floor, worlds=1)
    with pytest.raises(culet.ArgumentError, match="shared"):
        worlds.move(floor, matrices[:, :1])
