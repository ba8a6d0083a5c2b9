# Script: writes STEM.pc and STEM-library.cmake for the libraries made from ARCHIVE. The static one
# needs what the shared one, SHARED, was linked to, so OBJDUMP reads the list from there.
cmake_minimum_required(VERSION 3.25)

execute_process(COMMAND ${OBJDUMP} -p ${SHARED} OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "SONAME +([^\n]+)" line "${headers}")
set(soname ${CMAKE_MATCH_1})

# Files are named in full, since neither lib/culet nor a run-time package has the short links.
string(REGEX MATCHALL "NEEDED +[^\n]+" needs "${headers}")
list(TRANSFORM needs REPLACE "NEEDED +" "-l:")
list(FILTER needs EXCLUDE REGEX ":(ld-linux|lib(c|m|culet)\\.so)")
list(APPEND needs -l:libstdc++.so.6 -lm)
list(REMOVE_DUPLICATES needs)
list(JOIN needs " " needs)

cmake_path(GET STEM FILENAME package)
string(REGEX REPLACE "^culet_" "" name ${ARCHIVE})
if(name STREQUAL "culet")
    set(description "Draws millions of objects on Vulkan, and lets the GPU decide what is visible")
else()
    set(description "Model import, mesh cooking and text for Culet")
    set(requires "culet = ${VERSION}")
    set(over_shared culet::culet)
    set(over_static culet::culet_static)
    # A C++ program loads its own runtime first, so that must be the one that assimp needs.
    set(runtime "-L\${libdir}/culet -Wl,-rpath,\${libdir}/culet -l:libstdc++.so.6")
    set(shared_needs -l:libstdc++.so.6)
    set(shared_folders "\${prefix}/lib/culet")
endif()
# file(CONFIGURE) would leave an unchanged file older than what it is made from.
foreach(suffix .pc -library.cmake)
    file(READ ${CMAKE_CURRENT_LIST_DIR}/culet${suffix}.in text)
    string(CONFIGURE "${text}" text @ONLY)
    file(WRITE ${STEM}${suffix} "${text}")
endforeach()
