# The target `pack` puts each of the Player's games in pack/NAME of the build folder, from where it
# can be moved to any machine that has a Vulkan driver. `pack_NAME` packs one.

function(culet_list_programs folder result)
    get_directory_property(programs DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS programs)
        get_target_property(type ${target} TYPE)
        if(NOT type STREQUAL "EXECUTABLE")
            list(REMOVE_ITEM programs ${target})
        endif()
    endforeach()
    get_directory_property(subfolders DIRECTORY ${folder} SUBDIRECTORIES)
    foreach(subfolder IN LISTS subfolders)
        culet_list_programs(${subfolder} more)
        list(APPEND programs ${more})
    endforeach()
    set(${result} ${programs} PARENT_SCOPE)
endfunction()

# The game's objects are linked again, with a bundled_vulkan.c that knows no build environment.
function(culet_link_for_packing game)
    add_executable(${game}_packed $<TARGET_OBJECTS:${game}>
        ${PROJECT_SOURCE_DIR}/apps/support/bundled_vulkan.c)
    culet_configure_target(${game}_packed)
    get_target_property(libraries ${game} LINK_LIBRARIES)
    target_link_libraries(${game}_packed PRIVATE ${libraries})
    target_compile_definitions(${game}_packed PRIVATE CULET_VULKAN_DATA_DIR="")
    # A process has one shared C++ runtime, and the driver may need a newer one than ours.
    target_link_options(${game}_packed PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed)
    set_target_properties(${game}_packed PROPERTIES
        OUTPUT_NAME ${game}
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/pack-staging
        INSTALL_RPATH "$ORIGIN/lib")
endfunction()

function(culet_pack_game game)
    culet_link_for_packing(${game})
    set(component COMPONENT pack_${game} EXCLUDE_FROM_ALL)
    install(TARGETS ${game}_packed RUNTIME_DEPENDENCY_SET ${game}_libraries
        RUNTIME DESTINATION . ${component})
    if(POLICY CMP0207)
        install(CODE "cmake_policy(SET CMP0207 NEW)" ${component})
    endif()
    # The C library is the machine's, and the Vulkan loader comes with its driver. So do X11 and
    # Wayland, which SDL opens by name when it runs.
    install(RUNTIME_DEPENDENCY_SET ${game}_libraries
        PRE_EXCLUDE_REGEXES "^libvulkan\\." "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so"
        LIBRARY DESTINATION lib ${component})
    install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION . ${component})
    install(FILES ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/PackNotices.txt RENAME NOTICES
        DESTINATION . ${component})

    set(folder ${PROJECT_BINARY_DIR}/pack/${game})
    add_custom_target(pack_${game}
        COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}
        COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --component pack_${game}
            --prefix ${folder} --strip
        COMMENT "Packing ${game}"
        VERBATIM)
    add_dependencies(pack_${game} ${game}_packed)
    add_dependencies(pack pack_${game})
endfunction()

if(TARGET culet_player AND LINUX)
    add_custom_target(pack)
    culet_list_programs(${PROJECT_SOURCE_DIR}/apps/player CULET_GAMES)
    foreach(game IN LISTS CULET_GAMES)
        culet_pack_game(${game})
    endforeach()
endif()
