option(CULET_BUILD_FUZZERS "Link the fuzzers, which needs the preset `fuzz`" OFF)

add_executable(seed_captures seed_captures.c)
culet_configure_target(seed_captures)
set_target_properties(seed_captures PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(seed_captures PRIVATE culet_import culet_support)

# Every build compiles the harnesses, so that they keep up with the code.
function(add_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;WRAP")
    if(CULET_BUILD_FUZZERS)
        add_executable(fuzz_${name} ${arg_SOURCES})
        list(TRANSFORM arg_WRAP PREPEND LINKER:--wrap=)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer ${arg_WRAP})
    else()
        add_library(fuzz_${name} OBJECT ${arg_SOURCES})
    endif()
    culet_configure_target(fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE ${arg_LIBRARIES})
endfunction()

add_fuzzer(gltf SOURCES gltf.c model.c LIBRARIES culet_import_objects)
target_include_directories(fuzz_gltf PRIVATE ../random)

add_fuzzer(cooked SOURCES cooked.c model.c LIBRARIES culet_import_objects
    WRAP libdeflate_crc32 libdeflate_alloc_compressor)
target_include_directories(fuzz_cooked PRIVATE ../random)

add_fuzzer(trajectory SOURCES trajectory.c LIBRARIES culet_import_objects)

add_fuzzer(capture SOURCES capture.c no_gpu.c LIBRARIES core_internals
    WRAP gpu_open gpu_close gpu_create_buffer gpu_create_image gpu_reserve_buffer gpu_retire
        gpu_set_texture sky_lut_init frame_begin frame_free culet_render)

# The import tests' files are the fuzzers' seeds.
set(seed_makers accessors animation broken deformation materials pointers scene tree)
list(TRANSFORM seed_makers PREPEND test_import_)
add_custom_target(fuzzers)
add_dependencies(fuzzers fuzz_gltf fuzz_cooked fuzz_capture fuzz_trajectory seed_captures
    ${seed_makers} test_cooked_golden)
