# The Python package. The target python_package makes it importable from this build folder, and the
# component `python` is what tools/wheel_hook.py adds to the wheel.
include(${PROJECT_SOURCE_DIR}/cmake/InstallPortable.cmake)

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_path(CULET_DLPACK_INCLUDE_DIR dlpack/dlpack.h REQUIRED)
set(package ${CMAKE_CURRENT_BINARY_DIR}/culet)

file(GLOB sources CONFIGURE_DEPENDS native/*.c)
add_library(python_native MODULE ${sources})
culet_configure_target(python_native)
set_target_properties(python_native PROPERTIES
    PREFIX "" OUTPUT_NAME _native SUFFIX .abi3.so LIBRARY_OUTPUT_DIRECTORY ${package})
target_compile_definitions(python_native PRIVATE Py_LIMITED_API=0x030A0000)
target_include_directories(python_native SYSTEM PRIVATE ${CULET_DLPACK_INCLUDE_DIR})
target_link_libraries(python_native PRIVATE
    Python3::Module culet::culet culet::import ${CMAKE_DL_LIBS})
# The package finds the functions of both libraries through this module.
target_link_options(python_native PRIVATE LINKER:--no-as-needed)

culet_link_portable(python_command culet_cli culet "$ORIGIN/../lib"
    ${PROJECT_SOURCE_DIR}/apps/culet/viewer/reload/absent.c driver_note.c)
set_target_properties(python_command PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${package}/bin)

add_custom_target(python_package)
add_dependencies(python_package python_native python_command)

# Links, so that an edit needs no build.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    *.py *.pyi *.json *.typed)
foreach(file IN LISTS files)
    cmake_path(GET file PARENT_PATH folder)
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${folder})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${CMAKE_CURRENT_BINARY_DIR}/${file} SYMBOLIC)
endforeach()

set(component COMPONENT python EXCLUDE_FROM_ALL)

install(TARGETS python_native culet_shared culet_import_shared python_command
    RUNTIME_DEPENDENCY_SET python_libraries
    LIBRARY DESTINATION culet ${component} NAMELINK_SKIP
    RUNTIME DESTINATION culet/bin ${component})
# A process must have one unwinder, and every manylinux system has it.
culet_bundle_libraries(python_libraries culet/lib NOT_NAMED "^libgcc_s[.]" OPTIONS ${component})

# For NVIDIA's driver, each in a folder of its own, as a machine may lack only one: see _driver.py.
foreach(name libEGL.so.1 libGLdispatch.so.0)
    find_library(CULET_${name} ${name} REQUIRED)
    file(REAL_PATH ${CULET_${name}} library)
    cmake_path(GET name STEM folder)
    install(PROGRAMS ${library} DESTINATION culet/lib/${folder} ${component})
endforeach()

file(READ ${PROJECT_SOURCE_DIR}/cmake/InstallNotices.txt notices)
string(REPLACE "In lib/culet, unchanged and replaceable, unless the system provided them:"
    "In lib, replaceable, and changed only in the names that they are linked by:" notices "${notices}")
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/NOTICES "${notices}"
    "  libglvnd                 Copyright NVIDIA Corporation. MIT-style licences,\n"
    "                           https://gitlab.freedesktop.org/glvnd/libglvnd\n")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/NOTICES DESTINATION culet ${component})
culet_bundle_licenses("culet/lib[/A-Za-z]*" culet/licenses ${component})
