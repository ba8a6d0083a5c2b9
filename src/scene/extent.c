#include "scene/extent.h"

#include "scene/scene.h"
#include "scene/transform.h"

// So few are measured afresh when any has moved. With more, the box only grows.
enum { MOST_MOVING_GROUPS = 96 };

static const world_box nothing = {{INFINITY, INFINITY, INFINITY},
                                  {-INFINITY, -INFINITY, -INFINITY}};

// Returns half of the longest side of the mesh's own box.
static double grow(world_box *box, const culet_transform *t, const mesh_record *mesh)
{
    double size = 0;
    for (int axis = 0; axis < 3; axis++) {
        vec3 row = {t->basis[axis], t->basis[3 + axis], t->basis[6 + axis]};
        double center = vec3_dot(row, widen(mesh->center)) + t->position[axis];
        double half = vec3_dot((vec3){fabs(row.x), fabs(row.y), fabs(row.z)}, widen(mesh->extent));
        box->low[axis] = MIN(box->low[axis], center - half);
        box->high[axis] = MAX(box->high[axis], center + half);
        size = MAX(size, half);
    }
    return size;
}

static double grow_by_instance(world_box *box, const scene *s, uint32_t slot)
{
    const instance_record *instance = scene_instance(s, slot);
    if (pipeline_of(instance->mesh_and_pipeline) == PIPELINE_NONE)
        return 0;
    culet_transform transform = instance_transform(instance);
    return grow(box, &transform, scene_mesh(s, mesh_of(instance->mesh_and_pipeline)));
}

static void grow_by_shared(world_box *box, const scene *s, uint32_t slot)
{
    if (world_of(s, slot) == 0)
        grow_by_instance(box, s, slot);
}

static void grow_by_group(world_box *box, const scene *s, uint32_t group)
{
    for (uint64_t lanes = group_lanes(scene_group(s, group)); lanes; lanes &= lanes - 1)
        grow_by_shared(box, s, scene_lanes(s, group)[lowest_bit(lanes)]);
}

static void grow_by_box(world_box *box, const world_box *other)
{
    for (int axis = 0; axis < 3; axis++) {
        box->low[axis] = MIN(box->low[axis], other->low[axis]);
        box->high[axis] = MAX(box->high[axis], other->high[axis]);
    }
}

static void measure(world_box *box, uint32_t sizes[SIZE_OCTAVES], const scene *s, uint32_t slot)
{
    double size = grow_by_instance(box, s, slot);
    if (size > 0 && !is_lines_or_points(pipeline_of(scene_instance(s, slot)->mesh_and_pipeline)))
        sizes[MIN(MAX(ilogb(size) + SIZE_OCTAVES / 2, 0), SIZE_OCTAVES - 1)]++;
}

void extent_add(scene *s, uint32_t slot)
{
    scene_extent *extent = &s->extent;
    if (extent_is_kept(extent) && world_of(s, slot) == 0)
        measure(groups_hold_as_moving(s, slot) ? &extent->moving : &extent->still, extent->sizes, s,
                slot);
}

void extent_note_move(scene *s, uint32_t slot)
{
    grow_by_shared(&s->extent.moving, s, slot);
}

void extent_note_transform(scene *s, uint32_t slot, const culet_transform *transform, uint32_t mesh)
{
    if (world_of(s, slot) == 0)
        grow(&s->extent.moving, transform, scene_mesh(s, mesh));
}

void extent_note_pose(scene *s, uint32_t mesh)
{
    for (uint32_t link = instances_first_of(s, mesh); extent_is_kept(&s->extent) && link;
         link = instances_next(s, link)) {
        move_sets_sync_instance(s, link - 1);
        grow_by_shared(&s->extent.moving, s, link - 1);
    }
}

static void measure_afresh(scene *s)
{
    scene_extent *extent = &s->extent;
    move_sets_sync(s);
    extent->frame = extent->fresh_frame = s->frame;
    extent->still = extent->moving = nothing;
    extent->departures = 0;
    memset(extent->sizes, 0, sizeof extent->sizes);
    const world_span shared = worlds_span(s, WORLD_GROUPS, 0);
    for (uint32_t i = 0; i < shared.count; i++) {
        uint32_t group = worlds_group(s, shared, i);
        for (uint64_t lanes = group_lanes(scene_group(s, group)); lanes; lanes &= lanes - 1)
            extent_add(s, scene_lanes(s, group)[lowest_bit(lanes)]);
    }
}

// Rounded down to a power of two. Each octave counts `growth` times as much as the one before.
static double median_size(const uint32_t sizes[SIZE_OCTAVES], double growth)
{
    double sums[SIZE_OCTAVES];
    double sum = 0;
    double weight = 1;
    for (int i = 0; i < SIZE_OCTAVES; i++) {
        sums[i] = sum += sizes[i] * weight;
        weight *= growth;
    }
    int octave = 0;
    while (2 * sums[octave] < sum)
        octave++;
    return ldexp(1, octave - SIZE_OCTAVES / 2);
}

static scene_scale scale_of(world_box box, const uint32_t sizes[SIZE_OCTAVES])
{
    return (scene_scale){box, median_size(sizes, 1), median_size(sizes, 2)};
}

static bool is_outdated(const scene *s, uint64_t frame)
{
    return MAX(s->still_changed, s->moving_changed) >= frame;
}

void extent_update(scene *s, bool forgets)
{
    scene_extent *extent = &s->extent;
    forgets &= worlds_instances_seen(s, 0) <= MOST_REMEASURED;
    if (extent->is_given || !is_outdated(s, forgets ? extent->fresh_frame : extent->frame))
        return;
    // By then, the edits have cost about as much as this does.
    if (forgets || extent->frame == 0 ||
        2 * extent->departures >= slots_in_use(&s->instances.slots))
        measure_afresh(s);
    const index_array *moving = &s->groups.moving;
    if (moving->count <= MOST_MOVING_GROUPS) {
        move_sets_sync(s);
        extent->moving = nothing;
        for (size_t i = 0; i < moving->count; i++)
            grow_by_group(&extent->moving, s, moving->items[i]);
    }
    extent->frame = s->frame;
    extent->scale = scale_of(extent->still, extent->sizes);
    grow_by_box(&extent->scale.box, &extent->moving);
}

static void measure_groups(measurement *sum, const scene *s, uint32_t world, bool moves)
{
    const world_span seen = worlds_span(s, WORLD_GROUPS, world);
    for (uint32_t i = seen.shared; i < seen.count; i++) {
        uint32_t index = worlds_group(s, seen, i);
        const group_record *group = scene_group(s, index);
        for (uint64_t lanes = group->moves == moves ? group_lanes(group) : 0; lanes;
             lanes &= lanes - 1)
            measure(&sum->box, sum->sizes, s, scene_lanes(s, index)[lowest_bit(lanes)]);
    }
}

static void measure_world(scene *s, uint32_t world)
{
    world_extent *own = &s->extent.worlds.items[world];
    move_sets_sync(s);
    if (s->still_changed >= own->frame) {
        own->still = (measurement){.box = nothing};
        measure_groups(&own->still, s, world, false);
    }
    measurement sum = own->still;
    measure_groups(&sum, s, world, true);
    grow_by_box(&sum.box, &s->extent.scale.box);
    for (int i = 0; i < SIZE_OCTAVES; i++)
        sum.sizes[i] += s->extent.sizes[i];
    own->scale = scale_of(sum.box, sum.sizes);
    own->frame = s->frame;
}

// Else it holds nothing that world 0 does not.
static bool is_measured_apart(const scene *s, uint32_t world)
{
    return world > 0 && world < s->worlds.states.count && !s->extent.is_given;
}

culet_result extent_update_world(scene *s, uint32_t world)
{
    scene_extent *extent = &s->extent;
    if (!is_measured_apart(s, world))
        return CULET_OK;
    TRY(ARRAY_EXTEND(s->ctx, &extent->worlds, (size_t)world + 1));
    uint64_t measured = extent->worlds.items[world].frame;
    if (is_outdated(s, measured) || measured < extent->fresh_frame)
        measure_world(s, world);
    return CULET_OK;
}

const scene_scale *extent_scale(const scene *s, uint32_t world)
{
    return is_measured_apart(s, world) ? &s->extent.worlds.items[world].scale : &s->extent.scale;
}
