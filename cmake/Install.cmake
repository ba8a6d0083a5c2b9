# What `cmake --install` and CPack put in a prefix. See docs/installing.md.
include(CMakePackageConfigHelpers)
include(${CMAKE_CURRENT_LIST_DIR}/InstallPortable.cmake)

function(culet_install_library archive package)
    install(TARGETS ${archive}_shared RUNTIME_DEPENDENCY_SET culet_libraries
        LIBRARY DESTINATION lib)
    install(TARGETS ${archive}_static ARCHIVE DESTINATION lib)

    set(stem ${PROJECT_BINARY_DIR}/public/${package})
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/InstallDescribe.cmake)
    add_custom_command(OUTPUT ${stem}.pc ${stem}-library.cmake
        COMMAND ${CMAKE_COMMAND} -D OBJDUMP=${CMAKE_OBJDUMP} -D VERSION=${PROJECT_VERSION}
            -D SHARED=$<TARGET_FILE:${archive}_shared> -D ARCHIVE=${archive} -D STEM=${stem}
            -P ${script}
        DEPENDS ${archive}_shared ${script} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/culet.pc.in
            ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/culet-library.cmake.in
        COMMENT "Describing ${package} for pkg-config and CMake"
        VERBATIM)
    add_custom_target(${archive}_described ALL DEPENDS ${stem}.pc)
    add_dependencies(installable ${archive}_described ${archive}_static)
    install(FILES ${stem}.pc DESTINATION lib/pkgconfig)
    install(FILES ${stem}-library.cmake DESTINATION lib/cmake/culet)
endfunction()

# All that is installed, without the tests and the games.
add_custom_target(installable)

culet_install_library(culet culet)
if(CULET_BUILD_IMPORT)
    culet_install_library(culet_import culet-import)
    install(DIRECTORY include/culet DESTINATION include)
else()
    install(DIRECTORY include/culet DESTINATION include REGEX "culet_(hdr|import|text|trajectory)\\.h$" EXCLUDE)
endif()

if(CULET_BUILD_APPS)
    culet_link_portable(culet_installed culet_cli culet "$ORIGIN/../lib/culet"
        apps/culet/viewer/reload/absent.c)
    add_dependencies(installable culet_installed)
    install(TARGETS culet_installed RUNTIME_DEPENDENCY_SET culet_libraries RUNTIME DESTINATION bin)
endif()

# What the system's packages provide is left to them.
culet_bundle_libraries(culet_libraries lib/culet NOT_FROM "^(/usr)?/lib(64)?/")

write_basic_package_version_file(public/culet-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/culet-config.cmake ${PROJECT_BINARY_DIR}/public/culet-config-version.cmake
    DESTINATION lib/cmake/culet)
install(FILES LICENSE DESTINATION share/doc/culet)
install(FILES cmake/InstallNotices.txt RENAME NOTICES DESTINATION share/doc/culet)
culet_bundle_licenses(lib/culet share/doc/culet/licenses)

# The environment's manifest of the validation layer gives a bare file name, which only the loader
# that lies beside that file can find. Installed programs use another loader, and need this copy.
set(manifest ${CULET_VULKAN_DATA_DIR}/explicit_layer.d/VkLayer_khronos_validation.json)
if(EXISTS ${manifest})
    file(READ ${manifest} layer)
    string(JSON library GET "${layer}" layer library_path)
    cmake_path(ABSOLUTE_PATH library BASE_DIRECTORY ${CULET_VULKAN_DATA_DIR}/../../lib NORMALIZE)
    string(JSON layer SET "${layer}" layer library_path "\"${library}\"")
    file(WRITE ${PROJECT_BINARY_DIR}/layers/VkLayer_khronos_validation.json "${layer}")
endif()

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_PACKAGE_FILE_NAME culet-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
    set(CPACK_STRIP_FILES ON)
    include(CPack)
endif()
