# The test presets have the Vulkan loader look in this folder. The tests under Wine and those of
# installed programs go without the layer, and so leave specialization to the driver.
add_library(specializing_layer MODULE layer.c specialize.c)
culet_configure_target(specializing_layer)
find_package(Vulkan REQUIRED)
target_link_libraries(specializing_layer PRIVATE Vulkan::Headers)
set_target_properties(specializing_layer PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(TARGET specializing_layer POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/layer.json .
    VERBATIM)

culet_add_test(specialize SOURCES test_specialize.c specialize.c LIBRARIES Vulkan::Headers)
