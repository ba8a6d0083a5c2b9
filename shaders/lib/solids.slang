// The solids of a job, and which of its clip planes may show a cap of each.
import lib.fates;
import lib.footprint;
import lib.members;
import lib.projection;
import lib.records;
import lib.rectangles;

solid_record solid_at(scene_root *scene, uint index)
{
    return scene->solids[within(index, scene->solid_count)];
}

member part_of(cull_context context, solid_record solid, uint part)
{
    return member(context,
                  context.scene->solid_parts[solid.first_part + within(part, solid.part_count)]);
}

bool is_placed_alike(instance_record a, instance_record b)
{
    return all(a.rows[0] == b.rows[0]) && all(a.rows[1] == b.rows[1]) &&
           all(a.rows[2] == b.rows[2]) && all(a.position_low == b.position_low);
}

// Only if its outside is drawn: a room that shows from within alone is no solid.
bool can_cap(cull_context context, solid_record solid, member m)
{
    return takes_part(context, m) && m.pipeline() < PIPELINE_MASKED &&
           (solid.is_inside_out == 0 || sides_of(&context.job->options, m.instance) == SIDES_BOTH);
}

bool straddles(eye_box box, float4 plane)
{
    float2 span = box.span(plane);
    return span.x < 0 && span.y >= 0;
}

struct section {
    uint2 rectangle = NO_RECTANGLE;
    uint planes = 0; // a bit for each
    uint size = 0;   // rises with the volume of its box
}

// `index` may be past the last.
section section_of(cull_context context, uint index)
{
    solid_record solid = solid_at(context.scene, index);
    instance_record instance = part_of(context, solid, 0).instance;
    float3 low = HUGE, high = -HUGE;
    bool is_whole = index < context.scene->solid_count;
    for (uint i = 0; i < solid.part_count && is_whole; i++) {
        member m = part_of(context, solid, i);
        is_whole = can_cap(context, solid, m) && is_placed_alike(m.instance, instance);
        low = min(low, m.mesh->center - m.mesh->extent);
        high = max(high, m.mesh->center + m.mesh->extent);
    }
    section made = section();
    if (!is_whole)
        return made;

    camera_record camera = load_camera(&context.job->camera);
    eye_box box = box_of_instance(camera, instance, (low + high) * 0.5, (high - low) * 0.5);
    [ForceUnroll]
    for (uint i = 0; i < MAX_PLANES; i++) {
        float4 plane = context.job->options.planes[i];
        if (i < context.job->options.plane_count && may_enter(camera, plane) &&
            straddles(box, plane))
            made.planes |= 1U << i;
    }
    if (made.planes == 0)
        return made;
    footprint area = footprint_in<false>(context.job, camera, box, false);
    if (area.kind >= coverage.bounded)
        made.rectangle = pack_rectangle(area.first, area.last);
    [ForceUnroll]
    for (uint i = 0; i < 3; i++) // a float's bits are about its logarithm
        made.size += asuint(sum_of_magnitudes(box.axes[i])) / 2;
    return made;
}
