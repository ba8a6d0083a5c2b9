# Script: compiles the Slang file SOURCE, with DIRECTORY on the include path, by the programs SLANGC,
# SPIRV_AS, SPIRV_DIS, SPIRV_OPT and SPIRV_VAL. The build and shader reload both run it. It makes:
#
#   STEM.spv        the module
#   STEM.c          which embeds it
#   STEM_layout.c   which checks the shared structs
#   STEM.interface  all that the module expects of the library, one fact to a line
#   STEM.inputs     the files that it was made from, relative to DIRECTORY, one to a line
#   STEM.d          the same, for the build
cmake_minimum_required(VERSION 3.25)

function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(list_inputs)
    file(READ ${STEM}.d rule)
    separate_arguments(paths UNIX_COMMAND "${rule}")
    list(POP_FRONT paths) # the output
    file(REAL_PATH ${DIRECTORY} base)
    set(inputs "\n") # so that each name lies between two line breaks
    foreach(path IN LISTS paths)
        file(REAL_PATH ${path} path)
        cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${base})
        string(APPEND inputs "${path}\n")
    endforeach()
    file(WRITE ${STEM}.inputs "${inputs}")
endfunction()

# Culling needs a NaN to fail every comparison. Vulkan promises that only to an entry point that
# asks, and Slang has no option to ask for all.
function(preserve_nans)
    file(READ ${ASSEMBLY} text)
    string(REGEX MATCHALL "OpEntryPoint [^\n]*\n" entries "${text}")
    list(JOIN entries "" block)
    string(REGEX REPLACE "OpEntryPoint [A-Za-z]+ (%[0-9]+)[^\n]*"
        "OpExecutionMode \\1 SignedZeroInfNanPreserve 32" modes "${block}")
    string(REPLACE "${block}" "${block}${modes}" text "${text}")
    file(WRITE ${STEM}.controlled.spvasm "OpCapability SignedZeroInfNanPreserve\n${text}")
    run(${SPIRV_AS} --target-env vulkan1.3 ${STEM}.controlled.spvasm -o ${STEM}.raw.spv)
endfunction()

set(SPIRV ${STEM}.spv)
set(ASSEMBLY ${STEM}.raw.spvasm)
set(SHARED ${DIRECTORY}/shared)

include(${CMAKE_CURRENT_LIST_DIR}/ShaderCache.cmake)
find_cache_entry(entry)
if(EXISTS "${entry}")
    restore_outputs(${entry})
    return()
endif()

# Some builds of slangc lack an optimiser of their own, so spirv-opt does that for all of them.
# Warning 41012 lists capabilities that sampling might need, and that the output does not have.
run(${SLANGC} ${SOURCE} -I ${DIRECTORY} -I ${CMAKE_CURRENT_LIST_DIR}/../shaders
    -target spirv -profile spirv_1_6 -O0
    -fvk-use-entrypoint-name -matrix-layout-column-major -fvk-use-scalar-layout
    -fp-mode precise -warnings-disable 41012 -depfile ${STEM}.d -o ${STEM}.raw.spv)
run(${SPIRV_DIS} --raw-id --no-indent ${STEM}.raw.spv -o ${ASSEMBLY})
preserve_nans()
run(${SPIRV_OPT} -O --scalar-block-layout --target-env=vulkan1.3 ${STEM}.raw.spv -o ${SPIRV})
run(${SPIRV_VAL} --scalar-block-layout --target-env vulkan1.3 ${SPIRV})
list_inputs()

set(OUTPUT ${STEM}.c)
include(${CMAKE_CURRENT_LIST_DIR}/EmbedShader.cmake)
set(OUTPUT ${STEM}_layout.c)
include(${CMAKE_CURRENT_LIST_DIR}/AssertShaderLayout.cmake)
set(OUTPUT ${STEM}.interface)
include(${CMAKE_CURRENT_LIST_DIR}/DescribeShaderInterface.cmake)

if(entry)
    store_outputs(${entry})
endif()
