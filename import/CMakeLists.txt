# Few builds of Jansson have a CMake package, but all have this.
find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson>=2.14)
find_package(meshoptimizer 1.0 REQUIRED CONFIG GLOBAL)
find_package(Threads REQUIRED GLOBAL)
set(dependencies PkgConfig::JANSSON meshoptimizer::meshoptimizer Threads::Threads)

# The tests link these objects, to reach what the library does not export.
add_library(culet_import_objects OBJECT load.c plan.c save.c)
culet_configure_target(culet_import_objects)
target_include_directories(culet_import_objects PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(culet_import_objects PUBLIC culet ${dependencies})
# An exception of meshoptimizer passes through C on its way to cook/bad_alloc.cpp.
target_compile_options(culet_import_objects PRIVATE $<$<C_COMPILER_ID:GNU,Clang>:-fexceptions>)

add_library(culet_import STATIC $<TARGET_OBJECTS:culet_import_objects>)
culet_configure_target(culet_import)
target_link_libraries(culet_import PUBLIC culet PRIVATE ${dependencies})

foreach(folder base decode text cook model cooked gltf assimp trajectory hdr)
    add_subdirectory(${folder})
endforeach()

get_target_property(dependencies culet_import LINK_LIBRARIES)
list(REMOVE_ITEM dependencies culet)
culet_add_public_libraries(culet_import import OVER culet NEEDS ${dependencies})

# A C++ program loads its own runtime first, so that must be the one that assimp needs.
cmake_path(REPLACE_FILENAME CULET_ASSIMP_LIBRARY libstdc++.so.6 OUTPUT_VARIABLE cxx_runtime)
if(LINUX AND EXISTS ${cxx_runtime})
    target_link_libraries(culet_import_shared INTERFACE ${cxx_runtime})
endif()
