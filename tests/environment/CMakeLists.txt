culet_add_test(environment BOTH_RASTERIZERS SOURCES test_environment.c exposure.c images.c
    LIBRARIES studio)
culet_add_test(environment_map SOURCES test_map.c LIBRARIES core_internals)
target_include_directories(test_environment_map PRIVATE ../random)

culet_add_test(file_exposure SOURCES test_file_exposure.c ../import/fixture.c
    LIBRARIES cooked_compare culet_import_objects)
target_include_directories(test_file_exposure PRIVATE ../import)
target_compile_definitions(test_file_exposure PRIVATE FOLDER="${CMAKE_CURRENT_BINARY_DIR}/")

culet_add_test(hdr_files SOURCES test_files.c LIBRARIES culet_import_objects)
target_include_directories(test_hdr_files PRIVATE ../random)
