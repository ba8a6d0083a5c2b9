# A user's project, in C alone, which gets Culet in the way that VIA names.
cmake_minimum_required(VERSION 3.25)
project(consumer C)

if(VIA STREQUAL "find_package")
    find_package(culet 0.1 REQUIRED COMPONENTS import)
elseif(VIA STREQUAL "FetchContent")
    include(FetchContent)
    FetchContent_Declare(culet GIT_REPOSITORY ${URL} GIT_TAG main)
    FetchContent_MakeAvailable(culet)
else()
    # The folders that FetchContent used, so that the library is compiled once for both.
    add_subdirectory(${PROJECT_BINARY_DIR}/_deps/culet-src _deps/culet-build)
endif()

foreach(suffix "" _static)
    add_executable(picture${suffix} ../../../examples/first_picture.c)
    target_link_libraries(picture${suffix} PRIVATE culet::culet${suffix})
    if(TARGET culet::import)
        add_executable(importer${suffix} importer.c)
        target_link_libraries(importer${suffix} PRIVATE culet::import${suffix})
    endif()
endforeach()
