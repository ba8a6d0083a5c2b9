"""Handing pictures to other frameworks. Those that need CUDA are skipped without it."""

import gc
import pickle
import weakref

import numpy as np
import pytest
from props import SIZE, SQUARE, K, assert_same, random_poses, random_transforms

import culet

OUTPUTS = "color", "depth", "ids", "flow"


class OnTheHost(culet.CudaArray):
    def __dlpack_device__(self):
        return 1, 0


@pytest.mark.parametrize("dtype", ["|u1", "<u4", "<f4"])
def test_a_capsule_keeps_its_memory_as_long_as_it_is_used(dtype):
    values = np.arange(24, dtype=dtype)
    alive = weakref.ref(values)
    array = OnTheHost(values, values.ctypes.data, (2, 3, 4), dtype, 0)
    array.__dlpack__()  # which nobody consumes
    tensor = np.from_dlpack(array)
    del values, array
    assert alive() is not None
    np.testing.assert_array_equal(tensor, np.arange(24, dtype=dtype).reshape(2, 3, 4), strict=True)
    del tensor
    assert alive() is None


def test_cuda_says_what_it_lacks(scene):
    if "NVIDIA" in scene.device.driver:
        pytest.skip("it lacks nothing")
    with pytest.raises(culet.DeviceError, match="CUDA"):
        scene.render(np.eye(4), to="cuda")


@pytest.fixture
def poses(scene):
    if "NVIDIA" not in scene.device.driver:
        pytest.skip("no CUDA")
    random = np.random.default_rng(0)
    scene.add(SQUARE, random_transforms(random, 12))
    return random_poses(random, 50)


@pytest.mark.parametrize("name", ["torch", "jax.numpy", "cupy"])
def test_each_framework_gets_the_pictures(scene, poses, name):
    framework = pytest.importorskip(name)
    wanted = scene.render(poses, K, SIZE, OUTPUTS)
    with pickle.loads(pickle.dumps(scene)) as own:
        pictures = own.render(poses, K, SIZE, OUTPUTS, to="cuda", budget=1)
        tensors = {key: framework.from_dlpack(each) for key, each in pictures.items()}
        del pictures
        own.render(poses[::-1], K, SIZE, OUTPUTS, to="cuda")
    gc.collect()
    to_host = {"torch": lambda t: t.cpu().numpy(), "cupy": lambda t: t.get()}.get(name, np.asarray)
    assert_same({key: to_host(each) for key, each in tensors.items()}, wanted)


def test_memory_is_not_reused_under_a_kernel_that_has_yet_to_read_it(scene, poses):
    torch = pytest.importorskip("torch")
    wanted = scene.render(poses, K, SIZE, "depth")["depth"]
    copies = []
    with torch.cuda.stream(torch.cuda.Stream()):
        for pictures in scene.stream(poses, K, SIZE, "depth", batch_size=5, to="cuda"):
            depth = torch.from_dlpack(pictures["depth"])
            torch.cuda._sleep(20_000_000)
            copies.append(depth.clone())
    torch.cuda.synchronize()
    np.testing.assert_array_equal(torch.cat(copies).cpu().numpy(), wanted)
