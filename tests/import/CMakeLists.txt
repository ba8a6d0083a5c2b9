# The tests write their files into the build folder.
foreach(part accessors animation attach broken deformation files lobes materials mutation omissions
        placements pointers scene tree)
    culet_add_test(import_${part}
        SOURCES test_${part}.c fixture.c
        LIBRARIES cooked_compare culet_import_objects)
    target_compile_definitions(test_import_${part} PRIVATE
        FOLDER="${CMAKE_CURRENT_BINARY_DIR}/${part}/")
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${part})
endforeach()
target_link_libraries(test_import_attach PRIVATE culet_support)
target_link_libraries(test_import_placements PRIVATE culet_support)
target_include_directories(test_import_placements PRIVATE ../random)
target_include_directories(test_import_tree PRIVATE ../random)
target_sources(test_import_accessors PRIVATE draco_triangle.cpp)
