# culet_import_depend(NAME HEADER LIBRARY...): the target culet_NAME, which the import library links.
# The packages' own CMake and pkg-config files are missing or ask for more than a shared library
# needs.
function(culet_import_depend name header)
    string(TOUPPER CULET_${name} prefix)
    find_path(${prefix}_INCLUDE_DIR ${header} REQUIRED)
    find_library(${prefix}_LIBRARY NAMES ${ARGN} REQUIRED)
    add_library(culet_${name} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(culet_${name} PROPERTIES
        IMPORTED_LOCATION ${${prefix}_LIBRARY}
        INTERFACE_INCLUDE_DIRECTORIES ${${prefix}_INCLUDE_DIR})
    target_link_libraries(culet_import_objects PUBLIC culet_${name})
    target_link_libraries(culet_import PRIVATE culet_${name})
endfunction()

culet_import_depend(draco draco/compression/decode.h draco)
culet_import_depend(jpeg jpeglib.h jpeg)
culet_import_depend(png png.h png png16)
culet_import_depend(webp webp/decode.h webp)

target_sources(culet_import_objects PRIVATE draco.cpp image.c jpeg.c meshopt.c png.c webp.c)
