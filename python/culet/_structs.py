"""The C API's structs, each named as in the headers. A test compares their layouts."""

import ctypes
from ctypes import (
    c_bool,
    c_char,
    c_char_p,
    c_double,
    c_float,
    c_int,
    c_size_t,
    c_uint8,
    c_uint32,
    c_uint64,
    c_void_p,
)
from typing import Any

import numpy as np


def struct(name: str, /, **fields: Any) -> Any:
    """Returns a ctypes structure with these fields, in their order."""
    return type(name, (ctypes.Structure,), {"_fields_": list(fields.items())})


# Any handle. Arrays of them are kept as uint64.
handle = struct("culet_instance", slot=c_uint32, generation=c_uint32)
error = struct("culet_error", code=c_int, message=c_char * 1024)

device_info = struct(
    "culet_device_info",
    name=c_char * 256, driver=c_char * 512, missing=c_char * 512, kind=c_int,
    vulkan_version=c_uint32 * 3, memory_bytes=c_uint64, max_buffer_bytes=c_uint64,
    max_work_groups=c_uint32, max_view_size=c_uint32, subgroup_size=c_uint32,
    multi_draw=c_bool, anisotropy=c_bool, timestamps=c_bool, hardware_raster=c_bool,
    compute_raster=c_bool, raster=c_int, wide_lines=c_bool, uuid=c_uint8 * 16,
)  # fmt: skip
log_function = ctypes.CFUNCTYPE(None, c_void_p, c_int, c_char_p)
logger = struct("culet_logger", write=log_function, user=c_void_p)
allocator = struct("culet_allocator", resize=c_void_p, user=c_void_p)
device_limits = struct(
    "culet_device_limits",
    max_buffer_bytes=c_uint64, max_work_groups=c_uint32, max_cluster_work=c_uint32,
    no_multi_draw=c_bool, max_primitive_bits=c_uint32,
)  # fmt: skip
renderer_desc = struct(
    "culet_renderer_desc",
    device=c_char_p, frames_in_flight=c_uint32, validate=c_bool, check_memory=c_bool,
    limits=device_limits, logger=logger, allocator=allocator, error=c_void_p, raster=c_int,
    streaming_bytes=c_uint64,
)  # fmt: skip

mesh_desc = struct(
    "culet_mesh_desc",
    label=c_char_p, positions=c_void_p, normals=c_void_p, colors=c_void_p, tangents=c_void_p,
    uvs=c_void_p * 2, vertex_count=c_uint32, indices=c_void_p, index_count=c_uint32,
    topology=c_int, levels=c_void_p, level_count=c_uint32, joints=c_void_p, weights=c_void_p,
    influences=c_uint32, joint_count=c_uint32, targets=c_void_p, target_count=c_uint32,
    clusters=c_void_p, cluster_count=c_uint32, hierarchy=c_void_p,
)  # fmt: skip
texture_desc = struct(
    "culet_texture_desc",
    label=c_char_p, width=c_uint32, height=c_uint32, pixels=c_void_p, linear=c_bool,
)  # fmt: skip
sampler = struct(
    "culet_sampler",
    wrap_u=c_int, wrap_v=c_int, nearest_when_magnified=c_bool, nearest_when_minified=c_bool,
    mips=c_int,
)  # fmt: skip
material_map = struct(
    "culet_map", texture=handle, sampler=sampler, uv_set=c_uint32, transform=c_float * 6
)
material_desc = struct(
    "culet_material_desc",
    base_color=c_float * 4, metallic=c_float, roughness=c_float, emissive=c_float * 3,
    normal_scale=c_float, occlusion_strength=c_float, alpha_mode=c_int, alpha_cutoff=c_float,
    double_sided=c_bool, unlit=c_bool, maps=material_map * 18, transmission=c_float,
    thickness=c_float, attenuation_color=c_float * 3, attenuation_distance=c_float, ior=c_float,
    specular=c_float, specular_color=c_float * 3, clearcoat=c_float, clearcoat_roughness=c_float,
    clearcoat_normal_scale=c_float, sheen_color=c_float * 3, sheen_roughness=c_float,
    iridescence=c_float, iridescence_ior=c_float, iridescence_thickness=c_float * 2,
    anisotropy=c_float, anisotropy_rotation=c_float,
)  # fmt: skip

transform = struct("culet_transform", position=c_double * 3, basis=c_float * 9)
instance_desc = struct(
    "culet_instance_desc",
    mesh=c_uint64, material=c_uint64, position=c_double * 3, basis=c_void_p, id=c_uint32,
    tint=c_uint8 * 4, layers=c_uint32, flags=c_uint32, world=c_uint32,
)  # fmt: skip
instance_info = struct(
    "culet_instance_info",
    mesh=handle, material=handle, transform=transform, id=c_uint32, tint=c_uint8 * 4,
    layers=c_uint32, flags=c_uint32, world=c_uint32,
)  # fmt: skip

environment = struct(
    "culet_environment",
    to_sun=c_float * 3, sun=c_float * 3, zenith=c_float * 3, horizon=c_float * 3,
    ground=c_float * 3, sunward=c_float * 3, surroundings=c_int, rotation=c_float,
    intensity=c_float, background_blur=c_float,
)  # fmt: skip
environment_image = struct(
    "culet_environment_image", pixels=c_void_p, width=c_uint32, height=c_uint32, no_sun=c_bool
)
light_desc = struct(
    "culet_light_desc",
    kind=c_int, position=c_double * 3, direction=c_float * 3, color=c_float * 3, range=c_float,
    inner_angle=c_float, outer_angle=c_float, world=c_uint32, casts_shadows=c_bool,
    exposed_for=c_float,
)  # fmt: skip

camera = struct(
    "culet_camera",
    position=c_double * 3, forward=c_double * 3, up=c_double * 3, fov_y=c_double,
    ortho_height=c_double, near_plane=c_double, far_plane=c_double, aspect=c_double,
    shift=c_double * 2, jitter=c_double * 2, panorama=c_bool, world=c_uint32,
)  # fmt: skip
intrinsics = struct("culet_intrinsics", fx=c_double, fy=c_double, cx=c_double, cy=c_double)
clip_space = struct("culet_clip_space", zero_to_one=c_bool, y_down=c_bool, reversed=c_bool)
rect = struct("culet_rect", x=c_uint32, y=c_uint32, width=c_uint32, height=c_uint32)
look = struct(
    "culet_look",
    exposure=c_float, no_tone_mapping=c_bool, no_shadows=c_bool, shadow_distance=c_double,
    plain_background=c_bool, background=c_float * 4, edges=c_bool, cap_color=c_float * 4,
    selection_color=c_float * 3, no_ambient_occlusion=c_bool, samples=c_uint32, temporal=c_bool,
    render_scale=c_float, lamp_shadows=c_bool, no_auto_exposure=c_bool,
)  # fmt: skip
draw_options = struct(
    "culet_draw_options",
    layers=c_uint32, clip_planes=c_double * 4 * 6, no_caps=c_bool, two_sided=c_bool,
    solid_glass=c_bool, line_width=c_float, point_size=c_float,
)  # fmt: skip
view_desc = struct(
    "culet_view_desc",
    label=c_char_p, width=c_uint32, height=c_uint32, viewport=rect, camera=camera, mode=c_int,
    lod_pixels=c_float, look=look, no_scene=c_bool, canvases=handle * 8, draw=draw_options,
    outputs=c_uint32, interactive=c_bool,
)  # fmt: skip
batch_desc = struct(
    "culet_batch_desc",
    label=c_char_p, width=c_uint32, height=c_uint32, capacity=c_uint32, outputs=c_uint32,
    stays_on_gpu=c_bool, exported=c_bool, mode=c_int, lod_pixels=c_float, look=look,
    draw=draw_options,
)  # fmt: skip
exported_array = struct("culet_exported_array", descriptor=c_int, bytes=c_uint64)
coverage = struct("culet_coverage", id=c_uint32, pixels=c_uint32, bounds=rect)
coverage_list = struct("culet_coverage_list", objects=ctypes.POINTER(coverage), count=c_size_t)

progress_function = ctypes.CFUNCTYPE(None, c_void_p, c_char_p, c_size_t, c_size_t)
progress = struct("culet_progress", report=progress_function, user=c_void_p)
cook_desc = struct(
    "culet_cook_desc",
    meshes=c_void_p, mesh_count=c_size_t, skip_levels=c_bool, keep_order=c_bool,
    keep_borders=c_bool, threads=c_uint32, error=c_void_p, progress=progress,
    hierarchy_triangles=c_uint32,
)  # fmt: skip
model_desc = struct(
    "culet_model_desc",
    path=c_char_p, error=c_void_p, skip_levels=c_bool, threads=c_uint32, scene=c_char_p,
    progress=progress, root=c_char_p, skip_images=c_bool, variant=c_char_p,
)  # fmt: skip
model_info = struct(
    "culet_model_info",
    generator=c_char_p, objects=c_uint32, instances=c_uint32, meshes=c_uint32,
    materials=c_uint32, cameras=c_uint32, animations=c_uint32, textures=c_uint32,
    lights=c_uint32, scenes=c_uint32, scene=c_uint32, triangles=c_uint64, nodes=c_uint32,
    variants=c_uint32, variant=c_uint32,
)  # fmt: skip
model_animation = struct("culet_model_animation", name=c_char_p, duration=c_double)
model_camera = struct("culet_model_camera", name=c_char_p, camera=camera, aspect=c_double)
model_transform = struct("culet_model_transform", position=c_double * 3, basis=c_double * 9)
model_node = struct(
    "culet_model_node",
    name=c_char_p, extras=c_char_p, file_index=c_uint32, parent=c_uint32, descendants=c_uint32,
    local=model_transform, world=model_transform, hidden=c_bool, mesh=c_uint32,
    first_object=c_uint32, objects=c_uint32,
)  # fmt: skip
placement_desc = struct(
    "culet_placement_desc",
    transform=model_transform, first_id=c_uint32, error=c_void_p, world=c_uint32,
)  # fmt: skip

trajectory_desc = struct("culet_trajectory_desc", path=c_char_p, axes=c_int, error=c_void_p)
trajectory_frame = struct(
    "culet_trajectory_frame",
    pose=c_double * 16, intrinsics=intrinsics, width=c_uint32, height=c_uint32, fov_x=c_double,
    seconds=c_double, name=c_void_p,
)  # fmt: skip

# Those that come in arrays.
CAMERA, TRANSFORM = np.dtype(camera), np.dtype(transform)
INSTANCE_DESC, INSTANCE_INFO = np.dtype(instance_desc), np.dtype(instance_info)
TRAJECTORY_FRAME = np.dtype(trajectory_frame)
