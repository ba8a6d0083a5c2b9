target_sources(culet_import_objects PRIVATE
    colmap.c
    colmap_binary.c
    colmap_model.c
    colmap_text.c
    columns.c
    fields.c
    frames.c
    lens.c
    load.c
    nerf.c
    npy.c
    number.cpp
    pose.c
    reader.c
    tum.c)
