"""Cooked files."""

import pickle
import sys
from pathlib import Path

import numpy as np
import pytest
from props import SIZE, K, assert_same

import culet

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))
from hills import damage_a_fine_page, write_hills

POSES = culet.look_at([[0, 0.5, 3.5], [0, 12, 1]], target=[0, 0, 0])


@pytest.fixture
def cooked(tmp_path, capsys):
    write_hills(tmp_path)
    culet.cook(tmp_path / "hills.gltf", tmp_path / "h.culet", threads=2, progress=True)
    assert "cooking" in capsys.readouterr().err
    return tmp_path / "h.culet"


def test_a_cooked_file_draws_as_its_source_until_it_is_damaged(scene, cooked):
    def draw(path):
        placement = scene.add(path)
        try:
            assert [each.name for each in scene.objects] == ["hills"]
            return scene.render(POSES, K, SIZE, ["depth"])
        finally:
            scene.remove(placement)

    source = draw(cooked.with_name("hills.gltf"))
    assert np.isfinite(source["depth"]).any()
    assert_same(draw(cooked), source)
    damage_a_fine_page(cooked)
    with pytest.raises(culet.FormatError, match=r"h\.culet.*page"):
        draw(cooked)


def test_memory_outlasts_a_pickle_and_is_named_when_it_is_too_little(cooked):
    with culet.Scene(cooked, memory=1, raster="compute") as scene:
        copy = pickle.loads(pickle.dumps(scene))
    with copy:
        with pytest.raises(culet.ArgumentError, match=r"MiB.*memory= or lod=$"):
            copy.render(POSES, K, SIZE, ["depth"])
        assert np.isfinite(copy.render(POSES[1], K, SIZE, ["depth"], lod=2)["depth"]).any()


def test_failures_name_their_cause(tmp_path):
    with pytest.raises(culet.FileError, match=r"missing\.glb"):
        culet.cook(tmp_path / "missing.glb", tmp_path / "m.culet")
    with pytest.raises(culet.ArgumentError, match="memory"):
        culet.Scene(memory=0)
    assert not list(tmp_path.iterdir())
