#include "shapes.h"

#include <cmocka.h>

#include <string.h>

static void add_vertex(shape *s, vector point)
{
    store_floats(s->positions + (size_t)3 * s->desc.vertex_count++, plus(point, s->center));
}

static uint32_t add_quad(uint32_t *indices, uint32_t count, const uint32_t corners[4])
{
    static const int order[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6; i++)
        indices[count++] = corners[order[i]];
    return count;
}

// The first vertex that is where this one is.
static size_t first_alike(const shape *s, size_t vertex)
{
    const float *own = s->positions + 3 * vertex, *other = s->positions;
    while (other[0] != own[0] || other[1] != own[1] || other[2] != own[2])
        other += 3;
    return (size_t)(other - s->positions) / 3;
}

static void add_faces(shape *s, int first, int end)
{
    static const uint32_t faces[6][4] = {{4, 5, 7, 6}, {1, 0, 2, 3}, {5, 1, 3, 7},
                                         {0, 4, 6, 2}, {6, 7, 3, 2}, {0, 1, 5, 4}};
    for (int i = 0; i < 8; i++)
        add_vertex(s, (vector){i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1});
    s->desc.indices = s->indices[0];
    for (int i = first; i < end; i++)
        s->desc.index_count = add_quad(s->indices[0], s->desc.index_count, faces[i]);
}

static void make_box(shape *s, dice *d)
{
    add_faces(s, 0, 6);
    // Each level loses two more faces, and the last one all.
    s->desc.level_count = one_in(d, 3) ? 1 + below(d, SHAPE_LEVELS) : 0;
    for (uint32_t i = 0; i < s->desc.level_count; i++)
        s->levels[i] = (culet_level_desc){s->indices[0], 24 - 12 * i, 0.1F * (float)(i + 1)};
}

// In bands a few cells wide, so that clusters are patches, with cones narrow enough to cull.
static uint32_t join_grid(uint32_t *indices, uint32_t cells, uint32_t step)
{
    uint32_t count = 0, side = cells / step, band = side < 4 ? side : 4;
    for (uint32_t i = 0; i < side * side; i++) {
        uint32_t row = i / band % side, column = i / (band * side) * band + i % band;
        uint32_t low = step * (row * (cells + 1) + column), high = low + step * (cells + 1);
        count = add_quad(indices, count, (uint32_t[]){low, low + step, high + step, high});
    }
    return count;
}

static void make_grid(shape *s, dice *d, uint32_t halvings, bool is_round)
{
    uint32_t cells = 1U << halvings;
    for (uint32_t row = 0; row <= cells; row++) {
        for (uint32_t column = 0; column <= cells; column++) {
            vector flat = {2.0 * column / cells - 1, 2.0 * row / cells - 1, 0};
            double around = column < cells ? flat.x * TURN / 2 : -TURN / 2;
            double rise = flat.y * TURN / 4;
            double radius = row > 0 && row < cells ? cos(rise) : 0;
            vector bent = {sin(around) * radius, sin(rise), cos(around) * radius};
            add_vertex(s, is_round ? bent : flat);
        }
    }
    s->desc.indices = s->indices[0];
    s->desc.index_count = join_grid(s->indices[0], cells, 1);
    s->desc.level_count = one_in(d, 4) ? 0 : halvings < SHAPE_LEVELS ? halvings : SHAPE_LEVELS;
    double error = log_between(d, 0.003, 0.3);
    for (uint32_t i = 0; i < s->desc.level_count; i++) {
        uint32_t count = join_grid(s->indices[i + 1], cells, 2U << i);
        s->levels[i] = (culet_level_desc){s->indices[i + 1], count, (float)ldexp(error, (int)i)};
    }
}

static void make_large(shape *s, dice *d)
{
    make_grid(s, d, 5, !one_in(d, 3));
    assert_true(s->desc.index_count / 3 >= CULET_LARGE_MESH);
    double roughness = one_in(d, 2) ? log_between(d, 1e-4, 0.2) : 0;
    uint64_t seed = roll(d);
    for (size_t i = s->desc.vertex_count; i-- > 0;) {
        vector bump = within(&(dice){seed + first_alike(s, i)}, roughness);
        store_floats(s->positions + 3 * i, plus(VECTOR_OF(s->positions + 3 * i), bump));
    }
    if (one_in(d, 2))
        return;
    // A stray tetrahedron in a cluster of its own, which is clipped unless it is culled.
    vector stray = within(d, 30);
    uint32_t corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = s->desc.vertex_count;
        add_vertex(s, plus(stray, within(d, 0.1)));
    }
    s->desc.index_count = add_quad(s->indices[0], s->desc.index_count, corners);
    s->desc.index_count = add_quad(s->indices[0], s->desc.index_count,
                                   (uint32_t[]){corners[1], corners[0], corners[3], corners[2]});
}

static void make_slivers(shape *s, dice *d)
{
    for (uint32_t left = 1 + below(d, 8); left > 0; left--) {
        vector start = within(d, 1);
        add_vertex(s, start);
        add_vertex(s, within(d, 1));
        add_vertex(s, plus(start, within(d, one_in(d, 8) ? 0 : log_between(d, 1e-6, 1))));
    }
}

static void make_fins(shape *s, dice *d)
{
    for (uint32_t left = 1 + below(d, 6); left > 0; left--) {
        uint32_t axis = below(d, 3);
        double level = below(d, 3) - 1.0;
        for (int i = 0; i < 3; i++) {
            double point[3];
            store_doubles(point, within(d, 1));
            point[axis] = level;
            add_vertex(s, VECTOR_OF(point));
        }
    }
}

// Returns `values`, or now and then NULL.
static const float *maybe_filled(dice *d, float *values, uint32_t count, double low, double high)
{
    if (one_in(d, 3))
        return NULL;
    fill_between(d, values, count, low, high);
    return values;
}

static void add_attributes(shape *s, dice *d)
{
    uint32_t count = s->desc.vertex_count;
    s->desc.normals = maybe_filled(d, s->normals, 3 * count, -1, 1);
    s->desc.colors = maybe_filled(d, s->colors, 4 * count, 0.3, 1);
    for (size_t i = 0, step = below(d, 3); s->desc.colors && step > 0 && i < count; i += step)
        s->colors[4 * i + 3] = 1;
    s->desc.tangents = maybe_filled(d, s->tangents, 4 * count, -1, 1);
    for (size_t i = 0; i < count; i++)
        s->tangents[4 * i + 3] = one_in(d, 2) ? 1 : -1;
    for (int set = 0; set < 2; set++)
        s->desc.uvs[set] = maybe_filled(d, s->uvs[set], 2 * count, -0.5, 1.5);
}

static void add_clusters(shape *s, dice *d)
{
    culet_mesh_desc *desc = &s->desc;
    uint32_t most = (uint32_t)log_between(d, s->is_large ? 20 : 1, CULET_CLUSTER_TRIANGLES + 1);
    desc->clusters = s->clusters;
    for (uint32_t level = 0; level <= desc->level_count; level++) {
        uint32_t full = desc->indices ? desc->index_count : desc->vertex_count;
        for (uint32_t left = (level ? s->levels[level - 1].index_count : full) / 3; left > 0;) {
            uint32_t size = 1 + below(d, left < most ? left : most);
            s->clusters[desc->cluster_count++] = (uint8_t)size;
            left -= size;
        }
    }
}

void shape_make(shape *s, dice *d, shape_kind kind)
{
    s->desc = (culet_mesh_desc){.positions = s->positions, .levels = s->levels};
    s->center = kind < SHAPE_TRAY && one_in(d, 4) ? within(d, log_between(d, 1, 300)) : (vector){0};
    s->unit = 1;
    s->is_large = kind == SHAPE_LARGE;
    switch (kind) {
    case SHAPE_LARGE:
        make_large(s, d);
        break;
    case SHAPE_BOX:
        make_box(s, d);
        break;
    case SHAPE_TRAY:
        add_faces(s, 0, 5);
        break;
    case SHAPE_LID:
        add_faces(s, 5, 6);
        break;
    case SHAPE_SHEET:
        make_grid(s, d, one_in(d, 3) ? 1 + below(d, 2) : 0, false);
        break;
    case SHAPE_SPHERE:
        make_grid(s, d, one_in(d, 4) ? 4 : 2 + below(d, 2), true);
        break;
    case SHAPE_SLIVERS:
        make_slivers(s, d);
        break;
    case SHAPE_FINS:
        make_fins(s, d);
        break;
    default:
        // Vertices that no triangle uses, or nothing at all.
        s->desc.indices = s->indices[0];
        for (uint32_t left = below(d, 3); left > 0; left--)
            add_vertex(s, within(d, 1));
    }
    add_attributes(s, d);
    if (one_in(d, 5))
        add_clusters(s, d);
}

void shape_turn_inside_out(shape *s)
{
    for (int level = 0; level <= SHAPE_LEVELS; level++) {
        for (uint32_t *at = s->indices[level]; at < s->indices[level] + SHAPE_INDICES; at += 3) {
            uint32_t first = at[0];
            at[0] = at[1];
            at[1] = first;
        }
    }
}

void shape_set_topology(shape *s, culet_topology topology)
{
    s->desc.topology = topology;
    if (topology != CULET_TRIANGLES)
        s->desc.level_count = s->desc.cluster_count = 0;
    if (topology == CULET_LINES && !s->desc.indices)
        s->desc.vertex_count &= ~1U;
}

void shape_rescale(shape *s, double unit_length)
{
    s->unit = unit_length;
    s->center = times(s->center, s->unit);
    for (uint32_t i = 0; i < 3 * s->desc.vertex_count; i++)
        s->positions[i] *= (float)s->unit;
    for (uint32_t i = 0; i < s->desc.level_count; i++)
        s->levels[i].error *= (float)s->unit;
}

static void add_targets(shape *s, dice *d)
{
    culet_mesh_desc *desc = &s->desc;
    desc->target_count = below(d, SHAPE_TARGETS + 1);
    desc->targets = s->targets;
    for (uint32_t i = 0; i < desc->target_count; i++) {
        const float *offsets = maybe_filled(d, s->offsets[i], 3 * desc->vertex_count, -0.2, 0.5);
        s->targets[i] = (culet_morph_target){.positions = offsets,
                                             .normals = one_in(d, 2) ? offsets : NULL,
                                             .tangents = desc->normals};
    }
}

static void add_skin(shape *s, dice *d)
{
    culet_mesh_desc *desc = &s->desc;
    desc->influences = 1 + below(d, SHAPE_INFLUENCES);
    desc->joint_count = 1 + below(d, SHAPE_JOINTS);
    desc->joints = s->joints;
    desc->weights = s->weights;
    for (uint32_t i = 0; i < desc->influences * desc->vertex_count; i++) {
        s->joints[i] = (uint16_t)below(d, desc->joint_count);
        s->weights[i] = i % desc->influences && one_in(d, 3) ? 0 : (float)log_between(d, 0.01, 2);
    }
}

// Makes the vertices that are in one place move as one.
static void close_seams(shape *s)
{
    size_t count = s->desc.influences;
    for (size_t i = 0; i < s->desc.vertex_count; i++) {
        size_t first = first_alike(s, i);
        memmove(s->joints + i * count, s->joints + first * count, count * sizeof *s->joints);
        memmove(s->weights + i * count, s->weights + first * count, count * sizeof *s->weights);
        for (int target = 0; target < SHAPE_TARGETS; target++)
            store_floats(s->offsets[target] + 3 * i, VECTOR_OF(s->offsets[target] + 3 * first));
    }
}

void shape_rig(shape *s, dice *d, bool may_tear)
{
    add_targets(s, d);
    if (s->desc.target_count == 0 || one_in(d, 2))
        add_skin(s, d);
    if (!may_tear)
        close_seams(s);
}

pose shape_pose(const shape *s, dice *d)
{
    pose made;
    double bend = log_between(d, 0.01, 1.5);
    vector leap = within(d, log_between(d, 0.01, 30));
    for (int i = 0; i < SHAPE_JOINTS; i++) {
        float *joint = made.joints[i];
        fill_between(d, joint, 9, -bend, bend);
        // It bends around the shape's centre.
        vector drift = plus(times(VECTOR_OF(joint), s->center.x),
                            plus(times(VECTOR_OF(joint + 3), s->center.y),
                                 times(VECTOR_OF(joint + 6), s->center.z)));
        store_floats(joint + 9, minus(plus(leap, within(d, bend)), drift));
        for (int diagonal = 0; diagonal < 9; diagonal += 4)
            joint[diagonal] += 1;
    }
    fill_between(d, made.weights, SHAPE_TARGETS, -4 * bend, 4 * bend);
    return made;
}
