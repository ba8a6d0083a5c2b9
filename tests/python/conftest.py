"""Scenes are slow to start on a software driver, so most tests take turns with two of them."""

import pytest

import culet


def lend(scene):
    yield scene
    for placement in scene.placements:
        scene.remove(placement)
    scene.lights, scene.environment = [], culet.Environment()


@pytest.fixture(scope="session")
def plain_scene():
    with culet.Scene(raster="compute", validate=True) as scene:
        yield scene


@pytest.fixture(scope="session")
def scene_of_worlds():
    with culet.Scene(worlds=4, raster="compute", validate=True) as scene:
        yield scene


@pytest.fixture
def scene(plain_scene):
    yield from lend(plain_scene)


@pytest.fixture
def worlds(scene_of_worlds):
    yield from lend(scene_of_worlds)
