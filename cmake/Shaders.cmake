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
    set(addresses "")
    foreach(source IN LISTS arg_SHADERS)
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${arg_DIRECTORY} NORMALIZE)
        cmake_path(GET source STEM name)
        culet_compile_shader(${source} ${arg_DIRECTORY} ${generated}/${name})
        target_sources(${target} PRIVATE ${generated}/${name}.c ${generated}/${name}_layout.c)
        set_property(TARGET ${target} APPEND PROPERTY CULET_SHADER_STEMS ${generated}/${name})
        string(APPEND declarations "extern const shader_code shader_${name};\n")
        string(APPEND addresses "&shader_${name}, ")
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
    find_program(CULET_SPIRV_AS spirv-as REQUIRED)
endfunction()

# Sets `command` to what runs CompileShader.cmake, but for the definitions that name its files.
function(culet_shader_command)
    set(command ${CMAKE_COMMAND} -D SLANGC=${CULET_SLANGC} -D SPIRV_OPT=${CULET_SPIRV_OPT}
        -D SPIRV_VAL=${CULET_SPIRV_VAL} -D SPIRV_DIS=${CULET_SPIRV_DIS}
        -D SPIRV_AS=${CULET_SPIRV_AS})
    return(PROPAGATE command)
endfunction()

function(culet_compile_shader source directory stem)
    set(scripts CompileShader ShaderCache EmbedShader AssertShaderLayout DescribeShaderInterface)
    list(TRANSFORM scripts REPLACE ".+" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/\\0.cmake")
    list(GET scripts 0 script)
    cmake_path(GET source FILENAME file_name)
    culet_shader_command()
    add_custom_command(
        OUTPUT ${stem}.raw.spv ${stem}.raw.spvasm ${stem}.spv ${stem}.c ${stem}_layout.c
            ${stem}.interface ${stem}.inputs
        COMMAND ${command} -D SOURCE=${source} -D DIRECTORY=${directory} -D STEM=${stem}
            -P ${script}
        DEPENDS ${source} ${scripts}
        DEPFILE ${stem}.d
        COMMENT "Compiling shader ${file_name}"
        VERBATIM)
endfunction()
