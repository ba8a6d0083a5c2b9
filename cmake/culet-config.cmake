# Defines culet::culet and culet::import, which are shared, and the same names ending in _static.
# find_package(culet COMPONENTS import) requires the second, which a build may leave out.
function(culet_import_targets folder)
    get_filename_component(prefix "${folder}/../../.." REALPATH)
    include("${folder}/culet-library.cmake")
    include("${folder}/culet-import-library.cmake" OPTIONAL)
endfunction()

if(NOT TARGET culet::culet)
    culet_import_targets("${CMAKE_CURRENT_LIST_DIR}")
endif()

foreach(culet_component IN LISTS culet_FIND_COMPONENTS)
    if(TARGET culet::${culet_component})
        set(culet_${culet_component}_FOUND TRUE)
    elseif(culet_FIND_REQUIRED_${culet_component})
        set(culet_FOUND FALSE)
        set(culet_NOT_FOUND_MESSAGE "This installation has no component '${culet_component}'.")
    endif()
endforeach()
