# Few builds of Jansson have a CMake package, but all have this.
find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson>=2.14)

# The tests link these objects, to reach what the library does not export.
add_library(culet_import_objects OBJECT
    accessor.c
    affine.c
    animation.c
    arena.c
    attach.c
    buffer.c
    camera.c
    container.c
    document.c
    file.c
    geometry.c
    material.c
    mesh.c
    message.c
    model.c
    node.c
    pose.c
    uri.c)
culet_configure_target(culet_import_objects)
target_link_libraries(culet_import_objects PUBLIC culet PkgConfig::JANSSON)

add_library(culet_import $<TARGET_OBJECTS:culet_import_objects>)
add_library(culet::import ALIAS culet_import)
culet_configure_target(culet_import)
target_link_libraries(culet_import PUBLIC culet PRIVATE PkgConfig::JANSSON)
