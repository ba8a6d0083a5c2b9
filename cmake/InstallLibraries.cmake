# Culet's own programs and tests link plain archives, whose internal names have no prefix. Everyone
# else gets the libraries made here, from the same objects, which define culet_ names alone.

# Joins the members of an archive in one object, so that its other names can be made local. COMDAT
# groups are dissolved: a linker could drop ours for the host's, which our code could no longer see.
function(culet_seal archive object)
    add_custom_command(OUTPUT ${object}
        COMMAND ${CMAKE_LINKER} -r --force-group-allocation
            --whole-archive $<TARGET_FILE:${archive}> -o ${object}
        COMMAND ${CMAKE_OBJCOPY} --wildcard --localize-hidden --keep-global-symbol=culet_* ${object}
        DEPENDS ${archive}
        COMMENT "Hiding the internals of ${archive}"
        VERBATIM)
    add_custom_target(${archive}_sealed DEPENDS ${object})
endfunction()

# culet_add_public_libraries(ARCHIVE NAME [OVER ARCHIVE] NEEDS library...)
#
# Makes ARCHIVE_shared and ARCHIVE_static, also called culet::NAME and culet::NAME_static. Each links
# the library of its own kind that was made from the archive after OVER.
function(culet_add_public_libraries archive name)
    if(NOT LINUX)
        add_library(culet::${name} ALIAS ${archive})
        add_library(culet::${name}_static ALIAS ${archive})
        return()
    endif()
    cmake_parse_arguments(PARSE_ARGV 2 arg "" OVER NEEDS)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${archive}.o)
    culet_seal(${archive} ${object})

    add_library(${archive}_shared SHARED ${object})
    add_library(${archive}_static STATIC ${object})
    foreach(kind shared static)
        set(target ${archive}_${kind})
        add_dependencies(${target} ${archive}_sealed)
        set_target_properties(${target} PROPERTIES OUTPUT_NAME ${archive}
            ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/public
            LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/public)
        target_include_directories(${target} INTERFACE ${PROJECT_SOURCE_DIR}/include)
        target_link_libraries(${target} PRIVATE ${arg_NEEDS} m)
        if(arg_OVER)
            target_link_libraries(${target} PUBLIC ${arg_OVER}_${kind})
        endif()
    endforeach()

    # Before 1.0, each minor version may change the interface.
    set_target_properties(${archive}_shared PROPERTIES LINKER_LANGUAGE CXX
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
        INSTALL_RPATH "$ORIGIN;$ORIGIN/culet")
    target_link_options(${archive}_shared PRIVATE LINKER:--exclude-libs,ALL)
    # The host's project may not have enabled C++.
    set_target_properties(${archive}_static PROPERTIES LINKER_LANGUAGE C)
    target_link_libraries(${archive}_static PRIVATE stdc++)

    add_library(culet::${name} ALIAS ${archive}_shared)
    add_library(culet::${name}_static ALIAS ${archive}_static)
endfunction()

# A process has one shared C++ runtime, and the driver may need a newer one than ours. Its unused
# parts are left out, as some need a newer C library than all the rest.
function(culet_embed_cxx_runtime target)
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc
        LINKER:--as-needed,--gc-sections)
endfunction()
