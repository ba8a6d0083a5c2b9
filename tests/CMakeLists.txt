find_package(cmocka REQUIRED CONFIG)

# culet_add_test(NAME SOURCES ... [LIBRARIES ...]): one cmocka program, build/tests/test_NAME.
function(culet_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(test_${name} ${arg_SOURCES})
    culet_configure_target(test_${name})
    set_target_properties(test_${name} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(test_${name} PRIVATE cmocka::cmocka ${arg_LIBRARIES})
    add_test(NAME ${name} COMMAND test_${name})
endfunction()

add_subdirectory(core)
add_subdirectory(import)
add_subdirectory(decode)
add_subdirectory(canvas)
add_subdirectory(lod)
add_subdirectory(cli)
add_subdirectory(tooling)
add_subdirectory(scenes)
add_subdirectory(random)
add_subdirectory(properties)
add_subdirectory(acceptance)
