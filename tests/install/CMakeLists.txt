if(NOT TARGET culet_installed)
    return()
endif()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_package(Vulkan REQUIRED)

# The tests compile this themselves. The target tells clang-tidy how.
add_library(install_importer OBJECT EXCLUDE_FROM_ALL consumer/importer.c)
culet_configure_target(install_importer)
target_link_libraries(install_importer PRIVATE culet)

list(JOIN CMAKE_PREFIX_PATH ":" dependencies)
list(JOIN CULET_GAMES " " games)
set(variables
    "BUILD=${PROJECT_BINARY_DIR}" "CMAKE=${CMAKE_COMMAND}" "CPACK=${CMAKE_CPACK_COMMAND}"
    "CC=${CMAKE_C_COMPILER}" "CXX=${CMAKE_CXX_COMPILER}" "NM=${CMAKE_NM}"
    "GENERATOR=${CMAKE_GENERATOR}" "MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}"
    "PKG_CONFIG=${PKG_CONFIG_EXECUTABLE}" "DEPENDENCIES=${dependencies}"
    "VULKAN_INCLUDE=${Vulkan_INCLUDE_DIR}" "VULKAN_DATA=${CULET_VULKAN_DATA_DIR}"
    "CULET=$<TARGET_FILE:culet_cli>" "GAMES=${games}"
    "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli:${PROJECT_SOURCE_DIR}/tests/player")

foreach(name Installed Archive Packs Subproject)
    string(TOLOWER install_${name} test)
    add_test(NAME ${test} COMMAND Python3::Interpreter -B -m unittest -v test_install.${name}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${test} PROPERTIES ENVIRONMENT "${variables}" LABELS unsanitized)
endforeach()
set_tests_properties(install_archive install_subproject PROPERTIES COST 30)
