// Reports what the culler's own code makes of each box.
import lib.footprint;
import lib.records;

#include "shared/probe.h"

[[vk::push_constant]]
probe_args args;
[[vk::binding(0)]]
Texture2D<float> hzb;

[shader("compute")]
[numthreads(PROBE_THREADS, 1, 1)]
void probe_boxes(uint3 id: SV_DispatchThreadID)
{
    camera_record camera = *args.camera;
    mesh_record *mesh = args.meshes + id.x;
    footprint area =
        footprint_of(camera, clip_box(camera, box_of_instance(camera, args.instances[id.x],
                                                              mesh->center, mesh->extent)));

    probe_answer answer;
    answer.is_outside = uint(area.kind == coverage.outside_frustum);
    answer.is_between_samples = uint(area.kind == coverage.between_samples);
    answer.is_hidden = uint(is_hidden(area, hzb, args.mips));
    answer.first = uint2(area.first);
    answer.end = uint2(area.last + 1);
    answer.nearest = area.nearest;
    args.answers[id.x] = answer;
}
