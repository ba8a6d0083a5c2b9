# The test presets have the Vulkan loader look in this folder. Most tests under Wine, and those of
# installed programs, go without the layer, and so leave specialization to the driver.
find_package(Vulkan REQUIRED)
find_package(SPIRV-Tools REQUIRED CONFIG)
find_package(SPIRV-Tools-opt REQUIRED CONFIG)
add_library(specialize OBJECT specialize.c)
culet_configure_target(specialize)
set_target_properties(specialize PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(specialize PUBLIC Vulkan::Headers SPIRV-Tools-opt)

set(variants ${CMAKE_CURRENT_BINARY_DIR}/variants)
add_library(specializing_layer MODULE layer.c variants.c)
culet_configure_target(specializing_layer)
target_compile_definitions(specializing_layer PRIVATE VARIANTS="${variants}")
target_link_libraries(specializing_layer PRIVATE specialize)
set_target_properties(specializing_layer PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(TARGET specializing_layer POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/layer.json .
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${variants}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${variants}
    VERBATIM)

culet_add_test(specialize SOURCES test_specialize.c LIBRARIES specialize)
