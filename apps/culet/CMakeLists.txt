# CMake's FindPNG would also ask for zlib's headers, which a shared libpng does not need.
find_path(CULET_PNG_INCLUDE_DIR png.h REQUIRED)
find_library(CULET_PNG_LIBRARY NAMES png png16 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

# All but main(), so that the tests can link it.
add_library(culet_command STATIC
    bench.c
    bench_json.c
    bench_player.c
    bench_table.c
    capture_comparison.c
    capture_facts.c
    capture_file.c
    compare.c
    diff.c
    difference_picture.c
    explain.c
    explanation_json.c
    explanation_text.c
    frame_name.c
    info.c
    json_file.c
    options.c
    output_names.c
    pending_picture.c
    picture_files.c
    recorder.c
    render.c
    replay.c
    run.c
    staged_files.c
    stats_file.c
    summary.c
    verification.c
    verify.c
    verify_report.c
)
culet_configure_target(culet_command)
target_include_directories(culet_command PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(culet_command SYSTEM PUBLIC ${CULET_PNG_INCLUDE_DIR})
target_link_libraries(culet_command PUBLIC
    culet_scenes culet_support ${CULET_PNG_LIBRARY} PkgConfig::jansson)

add_subdirectory(reload)
target_link_libraries(culet_command PUBLIC culet_reload)

add_subdirectory(viewer)

add_executable(culet_cli main.c)
culet_configure_target(culet_cli)
set_target_properties(culet_cli PROPERTIES OUTPUT_NAME culet)
target_link_libraries(culet_cli PRIVATE culet_command culet_viewer)
