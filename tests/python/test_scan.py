"""The scene of tools/make_scan.py, which needs this folder's NumPy."""

import sys
from pathlib import Path

import numpy as np
import pytest

sys.path.append(str(Path(__file__).resolve().parents[2] / "tools"))
import make_scan
from scan_surface import Surface


@pytest.fixture(scope="module")
def surface():
    return Surface.make()


def test_tiles_share_their_rims_and_are_whole_surfaces(surface, tmp_path):
    cells, tiles = 100, []  # more than one band
    for tile in 27, 28, 35:
        make_scan.write_tile(surface, cells, tile, tmp_path / "t.bin")
        vectors, corners = np.split(np.fromfile(tmp_path / "t.bin", "u4"), [6 * (cells + 1) ** 2])
        tiles.append(vectors.reshape(2, cells + 1, cells + 1, 3))
    np.testing.assert_array_equal(tiles[0][:, :, -1], tiles[1][:, :, 0])
    np.testing.assert_array_equal(tiles[0][:, -1], tiles[2][:, 0])
    corners = corners.reshape(2 * cells**2, 3).tolist()
    edges = {(each[i - 1], each[i]) for each in corners for i in range(3)}
    assert len(edges) == 3 * len(corners)
    assert sum((b, a) not in edges for a, b in edges) == 4 * cells


def test_normals_are_those_of_the_surface_and_some_face_down(surface):
    east, south = np.random.default_rng(1).uniform(-500, 500, (2, 2000))  # doubles, to difference
    positions, normals = surface.at(east, south)
    along = [surface.at(east + x, south + z)[0] - positions for x, z in ((0, 1e-7), (1e-7, 0))]
    across = np.cross(*along)
    np.testing.assert_allclose(across / np.linalg.norm(across, axis=1)[:, None], normals, atol=1e-3)
    assert 0 < (normals[:, 1] < 0).mean() < 0.1
