include_guard(GLOBAL)

# culet_add_shaders(TARGET [DIRECTORY dir] SHADERS name.slang ...)
#
# Compiles each file, with all its entry points, to one SPIR-V module, which TARGET's sources find
# in "shader_code.h" as shader_NAME. Files are relative to DIRECTORY, by default shaders/, which
# goes on the include path of both languages. The build fails where C and Slang disagree on the
# layout of a SHARED_STRUCT in DIRECTORY/shared/*.h. Call it once, where TARGET is defined.
function(culet_add_shaders target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "DIRECTORY" "SHADERS")
    if(NOT arg_DIRECTORY)
        set(arg_DIRECTORY ${PROJECT_SOURCE_DIR}/shaders)
    endif()
    culet_find_shader_tools()

    set(generated ${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders)
    set(declarations "")
    foreach(source IN LISTS arg_SHADERS)
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${arg_DIRECTORY} NORMALIZE)
        cmake_path(GET source STEM name)
        culet_compile_shader(${source} ${arg_DIRECTORY} ${generated}/${name})
        target_sources(${target} PRIVATE ${generated}/${name}.c ${generated}/${name}_layout.c)
        string(APPEND declarations "extern const shader_code shader_${name};\n")
    endforeach()
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/shader_code.h.in ${generated}/shader_code.h)
    target_include_directories(${target} PRIVATE ${generated} ${arg_DIRECTORY})
endfunction()

function(culet_find_shader_tools)
    list(TRANSFORM CMAKE_PREFIX_PATH APPEND /lib/python3*/site-packages/slangtorch/bin
        OUTPUT_VARIABLE wheel_patterns)
    if(wheel_patterns)
        file(GLOB wheel_directories ${wheel_patterns})
    endif()
    find_program(CULET_SLANGC slangc HINTS ${wheel_directories} REQUIRED)
    find_program(CULET_SPIRV_OPT spirv-opt REQUIRED)
    find_program(CULET_SPIRV_VAL spirv-val REQUIRED)
    find_program(CULET_SPIRV_DIS spirv-dis REQUIRED)
endfunction()

# Makes STEM.spv, STEM.c, which embeds it, and STEM_layout.c, which checks the shared structs.
function(culet_compile_shader source directory stem)
    set(scripts ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    cmake_path(GET source FILENAME file_name)
    # Some builds of slangc lack an optimiser of their own, so spirv-opt does that for all of them.
    # Warning 41012 lists capabilities that sampling might need, and that the output does not have.
    add_custom_command(
        OUTPUT ${stem}.raw.spv ${stem}.raw.spvasm ${stem}.spv ${stem}.c ${stem}_layout.c
        COMMAND ${CULET_SLANGC} ${source} -I ${directory} -target spirv -profile spirv_1_6 -O0
            -fvk-use-entrypoint-name -matrix-layout-column-major -fvk-use-scalar-layout
            -fp-mode precise -warnings-disable 41012 -depfile ${stem}.d -o ${stem}.raw.spv
        COMMAND ${CULET_SPIRV_OPT} -O --scalar-block-layout --target-env=vulkan1.3
            ${stem}.raw.spv -o ${stem}.spv
        COMMAND ${CULET_SPIRV_VAL} --scalar-block-layout --target-env vulkan1.3 ${stem}.spv
        COMMAND ${CULET_SPIRV_DIS} --raw-id --no-indent ${stem}.raw.spv -o ${stem}.raw.spvasm
        COMMAND ${CMAKE_COMMAND} -D SPIRV=${stem}.spv -D OUTPUT=${stem}.c
            -P ${scripts}/EmbedShader.cmake
        COMMAND ${CMAKE_COMMAND} -D ASSEMBLY=${stem}.raw.spvasm -D SHARED=${directory}/shared
            -D OUTPUT=${stem}_layout.c -P ${scripts}/AssertShaderLayout.cmake
        DEPENDS ${source} ${scripts}/EmbedShader.cmake ${scripts}/AssertShaderLayout.cmake
        DEPFILE ${stem}.d
        COMMENT "Compiling shader ${file_name}"
        VERBATIM)
endfunction()
