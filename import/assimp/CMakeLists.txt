# First, since assimp exports an older copy of it.
culet_import_depend(miniz miniz/miniz.h miniz)
culet_import_depend(assimp assimp/Importer.hpp assimp)

# Conda's assimp needs the C++ runtime beside it, which may be newer than the compiler's. Programs
# find that one when they run; linking to it would undo a packed game's static runtime.
if(LINUX)
    target_link_options(culet_assimp INTERFACE LINKER:--allow-shlib-undefined)
endif()

# No header here may have the name of one of assimp's, which it would hide.
target_sources(culet_import_objects PRIVATE
    animations.c
    archive.c
    assimp.c
    cameras.c
    collada.c
    extras.c
    fbx.c
    files.c
    geometry.c
    ifc.c
    images.c
    materials.c
    meshes.c
    nodes.c
    obj.c
    parser.cpp
    ply.c
    reader.c
    skins.c
    stl.c
    three_mf.c
    xml.c)
