find_package(Vulkan 1.3 REQUIRED)
find_package(Threads REQUIRED GLOBAL)
find_path(CULET_VMA_INCLUDE_DIR vk_mem_alloc.h PATH_SUFFIXES vma HINTS ${Vulkan_INCLUDE_DIRS}
    REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*.slang)
add_library(culet STATIC ${sources})
culet_configure_target(culet)
culet_add_shaders(culet SHADERS ${shaders})

set_source_files_properties(base/result.c PROPERTIES
    COMPILE_DEFINITIONS CULET_VERSION="${PROJECT_VERSION}")
# Else GCC does not vectorize a choice between floats, and converting depths outlasts the frame.
set_source_files_properties(view/outputs.c PROPERTIES
    COMPILE_OPTIONS $<$<C_COMPILER_ID:GNU>:-fno-trapping-math>)
target_include_directories(culet PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_include_directories(culet SYSTEM PRIVATE ${CULET_VMA_INCLUDE_DIR})
target_link_libraries(culet PUBLIC Vulkan::Vulkan Threads::Threads)

culet_add_public_libraries(culet culet NEEDS Vulkan::Vulkan Threads::Threads)
if(LINUX)
    culet_embed_cxx_runtime(culet_shared)
endif()
