add_library(culet_scenes STATIC
    builtin_list.c
)
culet_configure_target(culet_scenes)
target_include_directories(culet_scenes PUBLIC
    ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
