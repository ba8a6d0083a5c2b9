// From the six faces of a cube to a panorama.
#include "shade/shade.h"

void add_panorama_face(frame *f, const view_targets *targets, gather_args args)
{
    enum { FACE_LIGHT = 2, FACE_UNLIT = 3, STORED_VISIBILITY = 7, STORED_DEPTH = 8 };
    const view_targets *face = &targets->faces[args.face].targets;
    const use_kind use = args.face == 0 ? USE_COMPUTE_WRITE : USE_COMPUTE_UPDATE;
    shader_call call = CALL(f, specialized(f, KERNEL(panorama, gather_face)), args);
    use_visibility(f, &call, face);
    bind_image(f, &call, FACE_LIGHT, face->outputs[CULET_LINEAR], USE_COMPUTE_SAMPLE);
    bind_image(f, &call, FACE_UNLIT, face->unlit_share, USE_COMPUTE_SAMPLE);
    bind_shaded_images(f, &call, targets, use);
    bind_image(f, &call, STORED_VISIBILITY, targets->visibility[PHASE_MAIN], use);
    bind_image(f, &call, STORED_DEPTH, depth_of(targets), use);
    add_dispatch(f, "panorama", call, grid_tiles(targets->grid));
}
