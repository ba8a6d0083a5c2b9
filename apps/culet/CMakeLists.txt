# CMake's FindPNG would also ask for zlib's headers, which a shared libpng does not need.
find_path(CULET_PNG_INCLUDE_DIR png.h REQUIRED)
find_library(CULET_PNG_LIBRARY NAMES png png16 REQUIRED)
find_package(OpenEXR 3.1 CONFIG REQUIRED GLOBAL)
find_package(PkgConfig REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

# All but main(), so that the tests can link it.
add_library(culet_command STATIC
    bench/batch_player.c
    bench/bench.c
    bench/json.c
    bench/player.c
    bench/table.c
    capture/comparison.c
    capture/diff.c
    capture/difference_picture.c
    capture/replay.c
    cook/cook.c
    explain/explain.c
    info/info.c
    options/content_values.c
    options/lens_values.c
    options/options.c
    options/table.c
    options/values.c
    output/annotation_job.c
    output/capture_facts.c
    output/capture_file.c
    output/coco_file.c
    output/explanation.c
    output/exr_file.c
    output/frame_name.c
    output/job_queue.c
    output/json_file.c
    output/npy_file.c
    output/object_lists.c
    output/output_names.c
    output/picture.c
    output/picture_job.c
    output/png_file.c
    output/recorder.c
    output/rle_masks.c
    output/staged_files.c
    output/stats_file.c
    output/summary.c
    poses.c
    render/render.c
    run.c
    verify/compare.c
    verify/report.c
    verify/verification.c
    verify/verify.c
)
culet_configure_target(culet_command)
target_include_directories(culet_command PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(culet_command SYSTEM PUBLIC ${CULET_PNG_INCLUDE_DIR})
target_link_libraries(culet_command PUBLIC
    culet_scenes culet_support ${CULET_PNG_LIBRARY} OpenEXR::OpenEXRCore PkgConfig::jansson)

add_subdirectory(viewer)

add_executable(culet_cli main.c)
culet_configure_target(culet_cli)
set_target_properties(culet_cli PROPERTIES OUTPUT_NAME culet)
target_link_libraries(culet_cli PRIVATE culet_command culet_viewer)
