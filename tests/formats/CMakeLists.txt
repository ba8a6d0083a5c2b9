# The formats other than glTF. The tests write their files into the build folder.
foreach(part broken files meshes scenes)
    culet_add_test(formats_${part} SOURCES test_${part}.c fixture.c samples.c
        LIBRARIES cooked_compare culet_import_objects)
    target_compile_definitions(test_formats_${part} PRIVATE
        FOLDER="${CMAKE_CURRENT_BINARY_DIR}/${part}/")
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${part}/models/maps)
endforeach()

set(CULET_ASSIMP_MODELS /usr/share/assimp/models CACHE PATH "Debian's assimp-testmodels, to test with")
culet_add_test(formats_debian SOURCES test_debian.c LIBRARIES culet_import_objects)
target_compile_definitions(test_formats_debian PRIVATE MODELS="${CULET_ASSIMP_MODELS}/")
set_tests_properties(formats_debian PROPERTIES SKIP_RETURN_CODE 77 LABELS unsanitized)
