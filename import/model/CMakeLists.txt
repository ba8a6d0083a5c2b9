target_sources(culet_import_objects PRIVATE
    affine.c
    animation.c
    attach.c
    bounds.c
    camera.c
    choice.c
    deformer.c
    glossy.c
    light.c
    material.c
    mesh.c
    model.c
    node.c
    omission.c
    pose.c
    values.c)
