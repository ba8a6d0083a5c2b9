find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

# All but main(), so that the tests can link it.
add_library(culet_command STATIC
    compare.c
    frame_name.c
    info.c
    options.c
    output_names.c
    pending_picture.c
    picture_files.c
    recorder.c
    render.c
    run.c
    staged_files.c
    stats_file.c
    verify.c
    verify_report.c
)
culet_configure_target(culet_command)
target_include_directories(culet_command PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(culet_command PUBLIC culet_scenes culet_support PNG::PNG PkgConfig::jansson)

add_executable(culet_cli main.c)
culet_configure_target(culet_cli)
set_target_properties(culet_cli PROPERTIES OUTPUT_NAME culet)
target_link_libraries(culet_cli PRIVATE culet_command)
