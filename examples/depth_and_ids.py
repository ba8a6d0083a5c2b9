"""Renders a scene's depth and IDs, and lists the objects that cover the most pixels.

Usage: depth_and_ids.py CULET SCENE [OPTION ...]
"""

import subprocess
import sys
import tempfile

import numpy as np

if len(sys.argv) < 3:
    sys.exit(__doc__)

with tempfile.TemporaryDirectory() as folder:
    depth_file, ids_file = f"{folder}/depth.npy", f"{folder}/ids.npy"
    outputs = ["--depth", depth_file, "--ids", ids_file]
    subprocess.run([sys.argv[1], "render", *sys.argv[2:], *outputs], check=True)
    depth = np.load(depth_file)  # float32 (height, width); inf where nothing is
    ids = np.load(ids_file)  # uint32; 0 where nothing is

assert np.array_equal(np.isfinite(depth), ids != 0)
objects, pixels = np.unique(ids[ids != 0], return_counts=True)
for i in np.argsort(pixels)[::-1][:5]:
    nearest = depth[ids == objects[i]].min()
    print(f"object {objects[i]} covers {pixels[i]} pixels, from {nearest:.2f} away")
