find_package(cmocka REQUIRED CONFIG)

include_directories(.) # for raster_under_test.h

# Runs a command as the test NAME, and again with the compute rasterizer as NAME_compute.
function(culet_test_both_rasterizers name)
    add_test(NAME ${name} COMMAND ${ARGN})
    add_test(NAME ${name}_compute COMMAND ${ARGN})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT_MODIFICATION CULET_TEST_RASTER=set:hardware)
    set_tests_properties(${name}_compute PROPERTIES
        ENVIRONMENT_MODIFICATION CULET_TEST_RASTER=set:compute)
    # Twins differ in little but shaders, which no sanitizer sees.
    if(name MATCHES "^(batches|diagnostics|failures)$") # whose compute runs take more of the C
        set_tests_properties(${name} PROPERTIES LABELS unsanitized)
    else()
        set_tests_properties(${name}_compute PROPERTIES LABELS unsanitized)
    endif()
endfunction()

# culet_add_test(NAME [BOTH_RASTERIZERS] SOURCES ... [LIBRARIES ...]): one cmocka program,
# build/tests/test_NAME.
function(culet_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg BOTH_RASTERIZERS "" "SOURCES;LIBRARIES")
    add_executable(test_${name} ${arg_SOURCES})
    culet_configure_target(test_${name})
    set_target_properties(test_${name} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(test_${name} PRIVATE cmocka::cmocka ${arg_LIBRARIES})
    if(arg_BOTH_RASTERIZERS)
        culet_test_both_rasterizers(${name} test_${name})
    else()
        add_test(NAME ${name} COMMAND test_${name})
    endif()
endfunction()

add_subdirectory(layer)
add_subdirectory(core)
add_subdirectory(raster)
add_subdirectory(queries)
add_subdirectory(views)
add_subdirectory(captures)
add_subdirectory(embedding)
add_subdirectory(shading)
add_subdirectory(materials)
add_subdirectory(glass)
add_subdirectory(environment)
add_subdirectory(lamps)
add_subdirectory(antialiasing)
add_subdirectory(occlusion)
add_subdirectory(failures)
add_subdirectory(import)
add_subdirectory(formats)
add_subdirectory(cooked)
add_subdirectory(trajectory)
add_subdirectory(decode)
add_subdirectory(canvas)
add_subdirectory(lod)
add_subdirectory(pages)
add_subdirectory(cli)
add_subdirectory(tooling)
add_subdirectory(scenes)
add_subdirectory(random)
add_subdirectory(properties)
add_subdirectory(acceptance)
add_subdirectory(player)
add_subdirectory(reload)
add_subdirectory(viewer)
add_subdirectory(install)
add_subdirectory(python)
add_subdirectory(fuzz)

# The preset `sanitize` leaves these out: they are slow, need a window, or run no code of ours.
foreach(folder acceptance player tooling viewer)
    set_property(DIRECTORY ${folder} PROPERTY LABELS unsanitized)
endforeach()

# These make the pipelines of the other tests again and again, and the validation layer would spend
# half of their time on checking the same shaders. The filter is for its notice that it does not.
if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.28)
    foreach(folder acceptance captures failures random viewer)
        get_property(tests DIRECTORY ${folder} PROPERTY TESTS)
        set_property(TEST ${tests} DIRECTORY ${folder} APPEND PROPERTY ENVIRONMENT_MODIFICATION
            VK_KHRONOS_VALIDATION_CHECK_SHADERS=set:false
            VK_KHRONOS_VALIDATION_MESSAGE_ID_FILTER=set:VALIDATION-SETTINGS)
    endforeach()
endif()
