set(CULET_VULKAN_DATA_DIR "" CACHE PATH
    "A folder with icd.d and explicit_layer.d, which the command and the tests also search")

find_package(Threads REQUIRED GLOBAL)

add_library(culet_support STATIC
    bundled_vulkan.c command_line.c failure.c file_clashes.c name_glob.c platform.c text.c
    threading.c)
culet_configure_target(culet_support)
target_include_directories(culet_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(culet_support PUBLIC culet Threads::Threads)
set_source_files_properties(bundled_vulkan.c PROPERTIES
    COMPILE_DEFINITIONS CULET_VULKAN_DATA_DIR="${CULET_VULKAN_DATA_DIR}")
if(WIN32)
    target_sources(culet_support INTERFACE utf8.rc)
endif()
