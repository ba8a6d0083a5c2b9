culet_import_depend(deflate libdeflate.h deflate)

target_sources(culet_import_objects PRIVATE
    animations.c
    block.c
    geometry.c
    image.c
    materials.c
    nodes.c
    pages.c
    reader.c
    shared.c
    stream.c
    tables.c
    writer.c)
