# The tests write their files into the build folder.
set(folder ${CMAKE_CURRENT_BINARY_DIR}/files)
file(MAKE_DIRECTORY ${folder}/project/sparse/0)
culet_add_test(trajectory
    SOURCES fixture.c main.c test_colmap.c test_nerf.c test_npy.c test_tum.c
    LIBRARIES culet_import)
target_include_directories(test_trajectory PRIVATE ../random)
target_compile_definitions(test_trajectory PRIVATE FOLDER="${folder}/")
